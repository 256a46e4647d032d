// Draws with real OpenGL, and reads the pixels back.
#include "base/math.h"
#include "render/canvas.h"
#include "render/picture.h"
#include "render/window.h"
#include "support/display.h"
#include "support/test.h"

enum {
    SIDE = 128
};

static orr_window window;
static orr_meshes meshes;
static orr_queue *queue;
static orr_picture *picture;
static const orr_lens *lens;
static uint8_t pixels[SIDE][SIDE][3]; // the bottom row first

static void start(orr_quality quality) {
    test_start_display();
    orr_error error;
    ck_assert_msg(orr_window_open(&window, SIDE, SIDE, true, &error), "%s", error.text);
    queue = orr_queue_create(window.gpu);
    orr_meshes_init(&meshes, window.gpu);
    picture = orr_picture_create(&meshes, quality, &error);
    ck_assert_msg(picture, "%s", error.text);
}

// The sun stands in the -x half of the sky, 45 degrees up.
static void begin(orr_vec3 eye, float pitch) {
    orr_picture_frame frame = {
        {eye, 0, pitch, 1}, orr_sky_afternoon(), .width = SIDE, .height = SIDE};
    frame.sky.to_sun = (orr_vec3){-1, 1, 0};
    lens = orr_picture_begin(picture, &frame);
}

static void add(orr_mesh_id mesh, orr_vec3 position, orr_vec3 scale, orr_rgba color) {
    orr_picture_add(
        picture, mesh,
        &(orr_instance){{position, ORR_QUAT_IDENTITY}, scale, 0, color, {.roughness = 255}});
}

static void finish(void) {
    orr_picture_enqueue(picture, queue);
    orr_queue_execute(queue);
    window.gpu->read_pixels(window.gpu, (orr_target){0}, (orr_region){0, 0, SIDE, SIDE}, **pixels);
    ck_assert_uint_eq(window.gpu->errors, 0);
}

static const uint8_t *pixel(int x, int y) {
    return pixels[SIDE - 1 - y][x];
}

static const uint8_t *pixel_at(orr_vec3 point) {
    float place[2];
    ck_assert_float_gt(orr_lens_project(lens, point, place), 0);
    return pixel((int)place[0], (int)place[1]);
}

static bool is_mostly(const uint8_t *color, int channel) {
    return color[channel] > color[(channel + 1) % 3] + 30 &&
           color[channel] > color[(channel + 2) % 3] + 30;
}

static void check_ball_and_shadow(orr_vec3 origin) {
    begin(orr_vec3_add(origin, (orr_vec3){0, 5, 9}), -0.35f);
    add(ORR_MESH_BOX, orr_vec3_add(origin, (orr_vec3){.y = -1}), (orr_vec3){9, 1, 9},
        orr_rgba_of(0xc0c0c0, 1));
    add(ORR_MESH_ROUND, orr_vec3_add(origin, (orr_vec3){.y = 2}), (orr_vec3){1, 1, 1},
        orr_rgba_of(0xe02020, 1));
    finish();
    ck_assert(is_mostly(pixel_at(orr_vec3_add(origin, (orr_vec3){.y = 2})), 0));
    ck_assert_int_gt(pixel(SIDE / 2, 0)[2], pixel(SIDE / 2, 0)[0] + 10);

    int lit = pixel_at(orr_vec3_add(origin, (orr_vec3){.x = -2}))[0];
    ck_assert_int_lt(pixel_at(orr_vec3_add(origin, (orr_vec3){.x = 2}))[0], lit - 50);
    for (int i = -30; i <= 30; i++) // open ground does not shadow itself
        ck_assert_int_ge(pixel_at(orr_vec3_add(origin, (orr_vec3){0.1f * (float)i, 0, 2}))[0],
                         lit - 8);
}

TEST_EACH(a_ball_casts_a_shadow_near_the_origin_and_far_from_it, 3) {
    start((orr_quality)_i);
    check_ball_and_shadow((orr_vec3){0});
    check_ball_and_shadow((orr_vec3){9000, 300, -7000});
}

// A square of two metres that faces +z, with (0, 0) of its textures at the top left.
static orr_mesh_id add_square(const orr_model_texture *texture, orr_model_part part) {
    static const orr_model_vertex vertices[] = {{{-1, 1, 0}, {0, 0, 1}, 0, 0},
                                                {{-1, -1, 0}, {0, 0, 1}, 0, 1},
                                                {{1, -1, 0}, {0, 0, 1}, 1, 1},
                                                {{1, 1, 0}, {0, 0, 1}, 1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    part.triangle_count = 2;
    return orr_meshes_add_model(&meshes, &(orr_model){.triangle_count = 2,
                                                      .vertices = vertices,
                                                      .vertex_count = 4,
                                                      .vertex_indices = indices,
                                                      .parts = &part,
                                                      .part_count = 1,
                                                      .textures = texture,
                                                      .texture_count = 1});
}

static void show_square(orr_mesh_id square) {
    begin((orr_vec3){.z = 3}, 0);
    add(square, (orr_vec3){0}, (orr_vec3){1, 1, 1}, orr_rgba_of(0xffffff, 1));
    finish();
}

TEST(textures_and_normal_maps_lie_the_right_way_round) {
    start(ORR_QUALITY_LOW);
    const uint8_t colors[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255};
    show_square(
        add_square(&(orr_model_texture){2, 2, colors}, (orr_model_part){.color_texture = 1}));
    ck_assert(is_mostly(pixel_at((orr_vec3){-0.5f, 0.5f, 0}), 0));
    ck_assert(is_mostly(pixel_at((orr_vec3){0.5f, 0.5f, 0}), 1));
    ck_assert(is_mostly(pixel_at((orr_vec3){-0.5f, -0.5f, 0}), 2));

    // As in glTF, red leans right and green up. These lean left, right, up and down.
    const uint8_t leanings[] = {38,  128, 218, 255, 218, 128, 218, 255,
                                128, 218, 218, 255, 128, 38,  218, 255};
    show_square(
        add_square(&(orr_model_texture){2, 2, leanings}, (orr_model_part){.normal_texture = 1}));
    ck_assert_int_gt(pixel_at((orr_vec3){-0.5f, 0.5f, 0})[0],
                     pixel_at((orr_vec3){0.5f, 0.5f, 0})[0] + 30);
    ck_assert_int_gt(pixel_at((orr_vec3){-0.5f, -0.5f, 0})[0],
                     pixel_at((orr_vec3){0.5f, -0.5f, 0})[0] + 30);
}

TEST(glass_and_the_canvas_blend_over_what_is_behind_them) {
    start(ORR_QUALITY_LOW);
    orr_canvas *canvas = orr_canvas_create(window.gpu, NULL, NULL);
    orr_canvas_begin(canvas, (orr_target){0}, SIDE, SIDE, 2);
    orr_canvas_panel(canvas, (orr_rect){0, 0, 20, 20}, 0, orr_rgba_of(0x102030, 1));
    orr_canvas_text(canvas, 2, 0, &(orr_text_style){14, .color = orr_rgba_of(0xffff00, 1)}, "█");
    orr_canvas_enqueue(canvas, queue);

    begin((orr_vec3){.z = 6}, 0);
    add(ORR_MESH_BOX, (orr_vec3){1, 0, 0}, (orr_vec3){1, 1, 0.1f}, orr_rgba_of(0x00ff00, 0.5f));
    add(ORR_MESH_BOX, (orr_vec3){0, 0, -2}, (orr_vec3){9, 9, 0.1f}, orr_rgba_of(0xff0000, 1));
    finish();
    const uint8_t *bare = pixel_at((orr_vec3){-1, 0, 0}), *tinted = pixel_at((orr_vec3){1, 0, 0});
    ck_assert(tinted[0] > bare[0] / 2 && tinted[0] < bare[0] - 20 && tinted[1] > bare[1] + 30);

    ck_assert_mem_eq(pixel(12, 16), "\xff\xff\x00", 3);
    ck_assert_mem_eq(pixel(39, 0), "\x10\x20\x30", 3);
    ck_assert_mem_eq(pixel(0, 39), "\x10\x20\x30", 3);
    ck_assert(is_mostly(pixel(40, 39), 0));
    orr_canvas_destroy(canvas);
}

TEST(the_nearer_glass_is_on_top_from_either_side) {
    start(ORR_QUALITY_LOW);
    for (int green_is_nearer = 0; green_is_nearer < 2; green_is_nearer++) {
        begin((orr_vec3){.z = 6}, 0);
        add(ORR_MESH_BOX, (orr_vec3){0}, (orr_vec3){1, 1, 0.1f}, orr_rgba_of(0xff0000, 0.8f));
        add(ORR_MESH_ROUND, (orr_vec3){.z = green_is_nearer ? 2 : -2}, (orr_vec3){1, 1, 1},
            orr_rgba_of(0x00ff00, 0.8f));
        finish();
        ck_assert(is_mostly(pixel(SIDE / 2, SIDE / 2), green_is_nearer));
    }
}

TEST(the_drivers_complaints_are_counted) {
    start(ORR_QUALITY_LOW);
    window.gpu->create_texture(window.gpu, &(orr_texture_desc){.width = -1, .height = 1});
    ck_assert_uint_eq(window.gpu->errors, 1);
}
