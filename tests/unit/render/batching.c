#include "base/math.h"
#include "render/picture.h"
#include "support/test.h"

static orr_null_gpu *null;
static orr_meshes meshes;
static orr_queue *queue;
static orr_picture *picture;

static void start(void) {
    null = orr_gpu_create_null();
    queue = orr_queue_create(&null->gpu);
    orr_meshes_init(&meshes, &null->gpu);
    picture = orr_picture_create(&meshes, ORR_QUALITY_HIGH, NULL);
}

// The camera is at the origin and looks down -z, with a square view of 90 degrees.
static void begin(int side) {
    orr_picture_begin(picture, &(orr_picture_frame){{.field_of_view = ORR_PI / 2},
                                                    orr_sky_afternoon(),
                                                    .width = side,
                                                    .height = side});
}

static void add(orr_mesh_id mesh, orr_vec3 position, float radius) {
    orr_picture_add(picture, mesh,
                    &(orr_instance){{position, ORR_QUAT_IDENTITY},
                                    {radius, radius, radius},
                                    .color = orr_rgba_of(0xffffff, 1)});
}

typedef struct tally {
    uint32_t seen, casting; // instances
    uint32_t most_draws;    // in any one pass
    uint32_t indices;       // of the last mesh seen
} tally;

static tally finish(void) {
    orr_picture_enqueue(picture, queue);
    orr_queue_execute(queue);
    tally counted = {0};
    orr_phase phase = ORR_PHASE_SETUP;
    orr_pass pass = {0};
    uint32_t draws = 0;
    ORR_EACH (operation, &null->last_submission.operations) {
        if (operation->kind == ORR_OPERATION_BEGIN_PHASE)
            phase = operation->phase;
        if (operation->kind == ORR_OPERATION_PASS)
            pass = operation->pass;
        draws = operation->kind == ORR_OPERATION_DRAW ? draws + 1 : 0;
        counted.most_draws = ORR_MAX(counted.most_draws, draws);
        if (!draws || !operation->draw.instances.id)
            continue;
        if (phase == ORR_PHASE_COMPOSITION)
            counted.seen += operation->draw.instance_count;
        else if (pass.viewport.width == orr_preset_of(ORR_QUALITY_HIGH)->shadow_size)
            counted.casting += operation->draw.instance_count;
        counted.indices = operation->draw.count;
    }
    return counted;
}

TEST(twenty_thousand_bodies_take_a_few_draws_and_no_allocation) {
    start();
    uint64_t allocations = 0;
    for (int frame = 0; frame < 3; frame++) {
        allocations = test_allocations();
        begin(1000);
        for (uint32_t i = 0; i < 20000; i++) {
            uint32_t row = i / 10;
            add(i % 3, (orr_vec3){(float)(i % 10) - 5, -2, -6 - 0.1f * (float)row}, 0.4f);
        }
        tally counted = finish();
        ck_assert_uint_eq(counted.seen, 20000);
        ck_assert_uint_le(counted.most_draws, 8);
    }
    ck_assert_uint_eq(test_allocations(), allocations);
}

static void add_glass(orr_mesh_id mesh, float distance) {
    orr_picture_add(picture, mesh,
                    &(orr_instance){{{.z = -distance}, ORR_QUAT_IDENTITY},
                                    {9, 9, 9},
                                    .color = orr_rgba_of(0xffffff, 0.5f)});
}

// How many instances at the end of the last submission are drawn from far to near. Those of each
// draw always must be.
static uint32_t count_in_order(void) {
    const orr_instance *instances = NULL;
    uint32_t in_order = 0;
    float last = -INFINITY;
    ORR_EACH (operation, &null->last_submission.operations) {
        if (operation->kind == ORR_OPERATION_UPLOAD_BUFFER && !instances)
            instances = operation->buffer_upload.data;
        if (operation->kind != ORR_OPERATION_DRAW || !operation->draw.instances.id || !instances)
            continue;
        for (uint32_t i = 0; i < operation->draw.instance_count; i++) {
            orr_instance instance = instances[operation->draw.first_instance + i];
            if (instance.color.alpha == UINT8_MAX)
                break;
            if (instance.pose.position.z < last)
                ck_assert_uint_eq(i, 0);
            in_order = instance.pose.position.z < last ? 1 : in_order + 1;
            last = instance.pose.position.z;
        }
    }
    return in_order;
}

TEST(glass_is_drawn_from_far_to_near_whatever_its_mesh) {
    start();
    begin(1000);
    for (uint32_t i = 0; i < 12; i++)
        add_glass(i * 5 % 12 % 3, 20 + (float)(i * 5 % 12) / 1000);
    ck_assert_uint_eq(finish().seen, 12);
    ck_assert_uint_eq(count_in_order(), 12);
}

TEST(a_crowd_of_glass_keeps_to_twenty_draws_with_the_nearest_in_order) {
    start();
    uint64_t allocations = 0;
    for (int frame = 0; frame < 3; frame++) {
        allocations = test_allocations();
        begin(1000);
        for (uint32_t i = 0; i < 10000; i++) {
            uint32_t rank = i * 7919 % 10000;
            add_glass(rank % 3, 20 + 0.1f * (float)rank);
            add(i % 3, (orr_vec3){0, -2, -6 - 0.1f * (float)i}, 0.4f);
        }
        tally counted = finish();
        if (frame == 2)
            ck_assert_uint_eq(test_allocations(), allocations);
        ck_assert_uint_eq(counted.seen, 20000);
        ck_assert_uint_le(counted.most_draws, 20);
        ck_assert_uint_ge(count_in_order(), 5);
    }
}

TEST_EACH(the_low_preset_smooths_edges_unless_the_device_is_software, 2) {
    start();
    orr_picture_destroy(picture);
    null->gpu.software = _i;
    picture = orr_picture_create(&meshes, ORR_QUALITY_LOW, NULL);
    begin(100);
    finish();
    int resolves = 0;
    ORR_EACH (operation, &null->last_submission.operations)
        resolves += operation->kind == ORR_OPERATION_RESOLVE;
    ck_assert_int_eq(resolves, !null->gpu.software);
}

TEST(only_what_reaches_into_the_view_is_drawn) {
    start();
    const struct {
        orr_vec3 position;
        uint32_t seen;
    } cases[] = {{{0, 0, -10}, 1},     {{0, 0, 10}, 0},       {{11.3f, 0, -10}, 1},
                 {{11.5f, 0, -10}, 0}, {{0, -11.3f, -10}, 1}, {{0, -11.5f, -10}, 0},
                 {{0, 0, 0.5f}, 1}};
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        begin(1000);
        add(ORR_MESH_ROUND, cases[i].position, 1);
        ck_assert_msg(finish().seen == cases[i].seen, "case %zu", i);
    }
}

TEST(what_is_out_of_sight_still_casts_its_shadow) {
    start();
    begin(1000);
    add(ORR_MESH_BOX, orr_vec3_add_scaled((orr_vec3){0, -2, -5}, orr_sky_afternoon().to_sun, 200),
        1);
    tally counted = finish();
    ck_assert_uint_eq(counted.seen, 0);
    ck_assert_uint_eq(counted.casting, 4);
}

TEST(a_mesh_is_culled_where_its_triangles_are) {
    start();
    const orr_model_vertex far_from_its_origin[] = {
        {.position = {0, 0, -5000}}, {.position = {1, 0, -5000}}, {.position = {0, 1, -5000}}};
    orr_mesh triangle = {.index_count = 3};
    orr_mesh_enclose(&triangle, far_from_its_origin, (uint32_t[]){0, 1, 2});
    orr_mesh_id mesh = orr_meshes_add(&meshes, triangle);
    begin(1000);
    add(mesh, (orr_vec3){0, 0, 4990}, 1);
    ck_assert_uint_eq(finish().seen, 1);
}

TEST(a_distant_sphere_has_fewer_triangles) {
    start();
    begin(1000);
    add(ORR_MESH_ROUND, (orr_vec3){0, 0, -3}, 0.5f);
    uint32_t near = finish().indices;
    begin(1000);
    add(ORR_MESH_ROUND, (orr_vec3){0, 0, -100}, 0.5f);
    ck_assert_uint_lt(10 * finish().indices, near);
}

TEST(resizing_and_destroying_leave_nothing_on_the_device) {
    start();
    for (int side = 100; side < 110; side++) {
        begin(side);
        finish();
    }
    orr_picture_destroy(picture);
    orr_meshes_free(&meshes);
    ck_assert_uint_gt(null->resources_made, 40);
    ck_assert_uint_eq(null->resources_alive, 0);
}
