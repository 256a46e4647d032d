// Paints with real OpenGL, and reads the textures back.
#include <string.h>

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
static orr_loader *loader;
static orr_paintwork *work;
static orr_coats coats;
static orr_coat *coat;
static orr_chart chart;
static orr_brushwork brushwork;
static orr_random dice;
static orr_vec3 gravity = {.y = -9.8f};
static uint8_t pixels[SIDE * LAYERS][SIDE][3];

// The wall is 7.5 m square, and faces +z at z = 0.5.
static void start_with(bool real, uint32_t layers) {
    orr_error error;
    if (real) {
        test_start_display();
        ck_assert_msg(orr_window_open(&window, SIDE, SIDE, true, &error), "%s", error.text);
    }
    gpu = real ? window.gpu : &orr_gpu_create_null()->gpu;
    queue = orr_queue_create(gpu);
    work = orr_paintwork_create(gpu, loader, &error);
    ck_assert_msg(work, "%s", error.text);
    orr_paint_plan plan = {{16, 1 << 4, {[3].channel = ORR_CHANNEL_NORMAL}, layers},
                           {7.5f, 7.5f, 1},
                           .width = SIDE,
                           .height = SIDE};
    ck_assert(orr_chart_init(&chart, &plan, NULL, NULL) && chart.width == SIDE);
    coat = orr_coats_add(&coats, wall, &plan, NULL);
}

static void start(bool real) {
    start_with(real, LAYERS);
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
    orr_paintwork_enqueue(work, queue, gravity, 0.2f);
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

TEST_EACH(drips_cross_into_the_next_tile_whichever_way_is_down, 4) {
    start_with(true, 1);
    int x = (_i == 0) - (_i == 1), y = (_i == 2) - (_i == 3);
    gravity = (orr_vec3){(float)x, (float)y, 0};
    frame(NULL, NULL);
    // It ends about two texels short of the middle four tiles' edge.
    dot((orr_brush){2, .color = ORANGE, .wet = true}, 0.19f + 0.88f * (float)x,
        -0.19f + 0.88f * (float)y);
    int beyond[2] = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < (pass ? 16 : 1); i++)
            frame(NULL, NULL);
        read_back(work->sheets.items->color.target, 1);
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++)
                beyond[pass] += pixels[row][column][0] && x * (column - 64) - y * (row - 64) > 33;
    }
    ck_assert_int_eq(beyond[0], 0);
    ck_assert_int_gt(beyond[1], 3);
}

TEST(a_lone_layer_of_colour_is_shown_as_the_daemon_has_it) {
    start_with(true, 1);
    for (int i = 0; i < 30; i++)
        dot((orr_brush){3, ORR_SET(0), ORR_SET(0.4f), .color = (uint32_t)orr_random_next(&dice)},
            (float)i / 5 - 3, orr_random_between(&dice, -3, 3));
    coat->layers[0] = (orr_paint_layer){.blend = ORR_BLEND_MULTIPLY, .opacity = ORR_SET(0.7f)};
    frame(NULL, NULL);
    ck_assert_int_gt(painted(0, SIDE), 1000);
    int wrong = 0;
    for (size_t i = 0; i < sizeof pixels / LAYERS; i++)
        wrong += ((const uint8_t *)pixels)[i] != orr_coat_color(coat, i / 3).bytes[i % 3];
    ck_assert_int_eq(wrong, 0);
}

static void show_wall(orr_picture *picture, float half_width) {
    orr_picture_begin(
        picture, &(orr_picture_frame){
                     {{0, 0, 5}, 0, 0, 1}, orr_sky_afternoon(), .width = SIDE, .height = SIDE});
    orr_picture_add(picture, ORR_MESH_BOX,
                    &(orr_instance){{.rotation = ORR_QUAT_IDENTITY},
                                    {half_width, 3.75f, 0.5f},
                                    .color = {90, 90, 200, 255},
                                    .finish = {215, .pattern = ORR_PATTERN_TILED_BOX}});
}

// A box of another size is not taken for the painted one, so the paint is blended over it.
TEST_EACH(paint_mixed_into_a_box_looks_as_it_does_blended_over_it, 2) {
    static uint8_t blended[SIDE * SIDE * 3];
    start_with(true, _i ? LAYERS : 1);
    orr_meshes meshes;
    orr_meshes_init(&meshes, gpu);
    orr_picture *picture = orr_picture_create(&meshes, ORR_QUALITY_LOW, NULL);
    dot((orr_brush){3, ORR_SET(0.3f), .color = ORANGE}, 0, 0);
    show_wall(picture, 3.8f);
    frame(NULL, picture);
    read_back((orr_target){0}, 1);
    memcpy(blended, pixels, sizeof blended);
    show_wall(picture, 3.75f);
    frame(NULL, picture);
    read_back((orr_target){0}, 1);
    int most = 0;
    for (size_t i = 0; i < sizeof blended; i++)
        most = ORR_MAX(most, abs(((const uint8_t *)pixels)[i] - blended[i]));
    ck_assert_msg(most > 0 && most < 12, "they differ by %d", most);
    orr_picture_destroy(picture);
    orr_meshes_free(&meshes);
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

static orr_time stand_still(void *context) {
    (void)context;
    return 0;
}

static orr_asset_progress read_packed(void *packed, orr_asset asset, size_t size,
                                      orr_writer *into) {
    (void)asset;
    return orr_asset_copy_slice(*(orr_bytes *)packed, size, into);
}

static bool is_placed_after_a_frame(void) {
    orr_loader_join(loader);
    orr_loader_update(loader);
    orr_paintwork_take(work, &coats);
    orr_paintwork_place(work, wall, &(orr_pose){.rotation = ORR_QUAT_IDENTITY});
    orr_paintwork_enqueue(work, queue, gravity, 0);
    orr_queue_execute(queue);
    return work->sheets.items->placed;
}

TEST(a_model_is_charted_by_the_loader_and_its_coat_may_go_meanwhile) {
    static const orr_model_vertex corners[] = {{.u = 0}, {{8, 0, 0}, .u = 1}, {{0, 8, 0}, .v = 1}};
    static orr_bytes packed;
    packed.data = orr_model_encode(&(orr_model){.triangle_count = 1,
                                                .vertices = corners,
                                                .vertex_count = 3,
                                                .vertex_indices = (uint32_t[]){0, 1, 2},
                                                .parts = &(orr_model_part){.triangle_count = 1},
                                                .part_count = 1},
                                   &packed.size, NULL);
    loader = orr_loader_create(&(orr_loader_host){&packed, stand_still, read_packed});
    start_with(false, 1);
    orr_paint_plan plan = {
        {16, .layer_count = 1}, .model = {{1}}, .model_scale = 1, .width = SIDE, .height = SIDE};
    orr_coats_add(&coats, wall, &plan, NULL);
    ck_assert(!is_placed_after_a_frame());
    orr_loader_update(loader);
    ck_assert_int_eq(work->sheets.items->charting->load.state, ORR_LOAD_DECODING);
    orr_coats_add(&coats, wall, &plan, NULL);
    orr_paintwork_take(work, &coats);
    ck_assert(!is_placed_after_a_frame());
    ck_assert(is_placed_after_a_frame());
    ck_assert_uint_eq(work->sheets.items->chart.corners.count, 3);
    orr_paintwork_destroy(work);
    orr_loader_destroy(loader);
}
