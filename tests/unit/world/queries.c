#include "support/rig.h"

TEST(casts_find_the_first_body_that_the_filter_lets_through) {
    rig *r = rig_start();
    orr_node near = rig_crate(r->world, NULL, 3, 0, 0);
    orr_node_desc wall = {.form.body = {ORR_MOTION_STATIC, .layers.member = 4},
                          .pose.position.x = 6};
    orr_node far = rig_add(r->world, wall, rig_cube(2));
    orr_cast cast = {.direction = {5, 0, 0}, .distance = 10};
    orr_hit hit;
    ck_assert(orr_world_cast(r->world, &cast, &hit) && hit.node.id == near.id);
    ck_assert_float_eq_tol(hit.distance, 2.5f, 1e-4f);
    assert_vec3_near(hit.normal, 1e-5f, -1, 0, 0);

    cast.filter.ignore = near;
    cast.shape = &(orr_shape_desc){.kind = ORR_SHAPE_SPHERE, .radius = 0.5f};
    ck_assert(orr_world_cast(r->world, &cast, &hit) && hit.node.id == far.id);
    ck_assert_float_eq_tol(hit.distance, 4.5f, 0.01f);

    orr_pose elsewhere = {{8, 0, 0}, ORR_QUAT_IDENTITY};
    ck_assert(orr_world_cast_node(r->world, &cast, far, elsewhere, &hit));
    ck_assert_float_eq_tol(hit.distance, 6.5f, 0.01f);

    cast.filter.ignore_layers = 4;
    ck_assert(!orr_world_cast(r->world, &cast, &hit));
    ck_assert(!orr_world_cast_node(r->world, &cast, far, elsewhere, &hit));
    ck_assert_uint_eq(orr_world_error_count(r->world), 0);
    cast.direction = (orr_vec3){0};
    assert_refused(r->world, orr_world_cast(r->world, &cast, &hit), "direction");
    rig_stop(r);
}

TEST(an_overlap_counts_beyond_the_room_given) {
    rig *r = rig_start();
    for (int i = 0; i < 5; i++)
        rig_crate(r->world, NULL, 200000 + 2.0f * (float)i, 0, 0);
    orr_shape_desc probe = rig_cube(4);
    probe.offset.position.x = 200002;
    orr_node found[2];
    ck_assert_uint_eq(orr_world_overlap(r->world, &probe, NULL, found, 2), 3);
    ck_assert(orr_node_exists(r->world, found[1]));
    rig_stop(r);
}

static bool answer_as_seen(void *context, const orr_cast *cast, orr_hit *hit) {
    (void)context;
    *hit = (orr_hit){.distance = orr_vec3_length(cast->direction)};
    return true;
}

TEST(a_cast_as_a_player_saw_it_goes_to_the_program) {
    rig *r = rig_start();
    orr_world_set_host(r->world, &(orr_world_host){.cast_as_seen = answer_as_seen});
    orr_cast cast = {.direction = {0, -9, 0}, .distance = 1, .seen_by = rig_join(r->world, "ann")};
    orr_hit hit;
    ck_assert(orr_world_cast(r->world, &cast, &hit));
    ck_assert_float_eq_tol(hit.distance, 1, 1e-6f);
    rig_stop(r);
}
