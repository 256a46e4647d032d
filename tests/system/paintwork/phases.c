// Paints with real OpenGL, and reads the textures back.
#include "base/math.h"
#include "base/random.h"
#include "render/paint/state.h"
#include "render/window.h"
#include "support/display.h"
#include "support/test.h"

enum {
    SIDE = 128, // of the wall's layers, in texels
    LAYERS = 4,
    ORANGE = 0x7f4000ff,
};

static const orr_node wall = {1};
static orr_window window;
static orr_gpu *gpu;
static orr_queue *queue;
static orr_paintwork *work;
static orr_coats coats;
static orr_coat *coat;
static orr_chart chart;
static orr_brushwork brushwork;
static orr_random dice;
static uint8_t pixels[SIDE * LAYERS][SIDE][3];

// The wall is 7.5 m square, and faces +z at z = 0.5.
static void start(bool real) {
    orr_error error;
    if (real) {
        test_start_display();
        ck_assert_msg(orr_window_open(&window, SIDE, SIDE, true, &error), "%s", error.text);
    }
    gpu = real ? window.gpu : &orr_gpu_create_null()->gpu;
    queue = orr_queue_create(gpu);
    work = orr_paintwork_create(gpu, NULL, NULL, &error);
    ck_assert_msg(work, "%s", error.text);
    orr_paint_plan plan = {{16, 1 << 4, {[3].channel = ORR_CHANNEL_NORMAL}, LAYERS},
                           {7.5f, 7.5f, 1},
                           .width = SIDE,
                           .height = SIDE};
    ck_assert(orr_chart_init(&chart, &plan, NULL, NULL) && chart.width == SIDE);
    coat = orr_coats_add(&coats, wall, &plan, NULL);
}

static void commit(void *context, const orr_paint_mark *mark) {
    orr_coats_mark(context, coat, mark);
}

static void dot(orr_brush brush, float x, float y) {
    orr_brushwork_lay(&brushwork, &(orr_stroke){brush, &(orr_vec3){x, y, 0.5f}, .point_count = 1});
    orr_brushwork_mark(&brushwork, &brush, coat->layers[brush.layer].channel, &chart,
                       (orr_pose){.rotation = ORR_QUAT_IDENTITY}, commit, &coats);
}

static void scribble(int count) {
    static const uint8_t image[] = {255, 0, 90, 10, 200, 0, 0, 255, 140};
    for (int i = 0; i < count; i++) {
        uint64_t bits = orr_random_next(&dice);
        bool pictured = (bits >> 16 & 7) == 0;
        dot((orr_brush){orr_random_between(&dice, 0.1f, 0.6f), ORR_SET((float)(bits & 3) / 3),
                        ORR_SET(bits & 4 ? 0.01f : 0.9f), .shape = bits >> 3 & 1,
                        .image = pictured ? image : NULL, .image_side = pictured ? 3 : 0,
                        .layer = bits >> 8 & 3, .color = (uint32_t)(bits >> 32) | 255,
                        .normal = {1, 0, 1}, .erase = (bits >> 4 & 7) == 0},
            (float)(bits >> 20 & 63) / 8 - 4, orr_random_between(&dice, -4, 4));
    }
}

static void frame(const orr_aimed_brush *aim, orr_picture *picture) {
    orr_paintwork_take(work, &coats);
    orr_paintwork_place(work, wall, &(orr_pose){.rotation = ORR_QUAT_IDENTITY});
    if (aim)
        orr_paintwork_preview(work, aim);
    orr_paintwork_enqueue(work, queue, (orr_vec3){.y = -9.8f}, 0.2f);
    if (picture) {
        orr_paintwork_show(work, picture);
        orr_picture_enqueue(picture, queue);
    }
    orr_queue_execute(queue);
    ck_assert_uint_eq(gpu->errors, 0);
}

static void read_back(orr_target target, int layers) {
    gpu->read_pixels(gpu, target, (orr_region){0, 0, SIDE, SIDE * layers}, **pixels);
}

static void assert_matches_the_coat(void) {
    const uint8_t *bytes = (const uint8_t *)pixels;
    int wrong = 0;
    read_back(work->sheets.items->layers.target, LAYERS);
    for (size_t i = 0; i < sizeof pixels; i++)
        wrong += bytes[i] != coat->texels[i / 3].bytes[i % 3];
    ck_assert_int_eq(wrong, 0);
    read_back(work->sheets.items->color.target, 1);
    for (size_t i = 0; i < sizeof pixels / LAYERS; i++)
        wrong += bytes[i] != orr_coat_color(coat, i / 3).bytes[i % 3];
    ck_assert_int_eq(wrong, 0);
}

TEST(the_device_gets_the_daemons_bytes_at_any_frame_rate) {
    start(true);
    for (int stamps = 1; stamps < 3000; stamps *= 3) {
        scribble(stamps);
        frame(NULL, NULL);
        ck_assert_uint_eq(work->uploads.capacity, 0);
    }
    for (orr_blend blend = 0; blend <= ORR_BLEND_OVERLAY; blend++) {
        coat->layers[1].blend = blend;
        coat->layers[2] = (orr_paint_layer){.opacity = ORR_SET(0.5f), .hidden = blend % 2};
        coat->restyles++;
        frame(NULL, NULL);
        assert_matches_the_coat();
    }
    scribble(12000); // more than the journal holds
    frame(NULL, NULL);
    ck_assert_uint_gt(work->uploads.capacity, 0);
    assert_matches_the_coat();
}

TEST(a_frames_stamps_are_one_draw_and_a_steady_frame_allocates_nothing) {
    start(false);
    uint64_t before = 0;
    for (int i = 0; i < 8; i++) {
        scribble(2000);
        before = test_allocations();
        frame(NULL, NULL);
    }
    ck_assert_uint_eq(test_allocations(), before);
    uint32_t draws[ORR_PHASE_COUNT] = {0}, stamps = 0;
    orr_phase phase = 0;
    ORR_EACH (operation, &((orr_null_gpu *)gpu)->last_submission.operations) {
        phase = operation->kind == ORR_OPERATION_BEGIN_PHASE ? operation->phase : phase;
        draws[phase] += operation->kind == ORR_OPERATION_DRAW;
        if (operation->kind == ORR_OPERATION_DRAW && phase == ORR_PHASE_DRAW)
            stamps += operation->draw.instance_count;
    }
    ck_assert(draws[ORR_PHASE_DRAW] == 1 && stamps > 1800 && draws[ORR_PHASE_COMMIT] == 2);
    frame(NULL, NULL);
    ck_assert_uint_eq(orr_queue_measure(queue).draws, 0);
}

// How many texels of the material have red in them, in some rows.
static int painted(int first_row, int end_row) {
    int count = 0;
    read_back(work->sheets.items->color.target, 1);
    for (int y = first_row; y < end_row; y++)
        for (int x = 0; x < SIDE; x++)
            count += pixels[y][x][0] > 0;
    return count;
}

TEST(wet_paint_runs_down_and_dries_and_leaves_the_dry_layers_alone) {
    start(true);
    frame(NULL, NULL);
    dot((orr_brush){2, .color = ORANGE, .wet = true}, 0, 0); // rows 45 to 77
    frame(NULL, NULL);
    ck_assert_int_eq(painted(78, SIDE), 0);
    for (int i = 0; i < 16; i++)
        frame(NULL, NULL);
    ck_assert(painted(78, SIDE) > 10 && painted(0, 44) == 0);
    ck_assert_uint_eq(orr_queue_measure(queue).draws, 0);
    dot((orr_brush){20, .erase = true}, 0, 0);
    frame(NULL, NULL);
    assert_matches_the_coat();
}

TEST(an_own_stroke_shows_in_the_picture_at_once_and_then_gives_way) {
    start(true);
    orr_meshes meshes;
    orr_meshes_init(&meshes, gpu);
    orr_picture *picture = orr_picture_create(&meshes, ORR_QUALITY_LOW, NULL);
    orr_picture_begin(
        picture, &(orr_picture_frame){
                     {{0, 0, 5}, 0, 0, 1}, orr_sky_afternoon(), .width = SIDE, .height = SIDE});
    orr_picture_add(picture, ORR_MESH_BOX,
                    &(orr_instance){{.rotation = ORR_QUAT_IDENTITY},
                                    {3.75f, 3.75f, 0.5f},
                                    .color = {0, 0, 255, 255}});
    frame(&(orr_aimed_brush){{0, 0, 5}, {0, 0, -1}, 8, {2, .color = ORANGE}}, picture);
    read_back((orr_target){0}, 1);
    ck_assert_int_gt(pixels[SIDE / 2][SIDE / 2][0], pixels[SIDE / 2][SIDE / 2][2] + 20);
    ck_assert_int_lt(pixels[SIDE / 2][8][0], pixels[SIDE / 2][8][2]);
    for (int i = 0; i < 6; i++)
        frame(NULL, NULL);
    ck_assert_int_eq(painted(0, SIDE), 0);
    orr_picture_destroy(picture);
    orr_meshes_free(&meshes);
}
