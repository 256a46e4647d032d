#include "stage.h"

typedef struct tower {
    orr_physics *physics;
    orr_body floor, lower, upper, bystander;
} tower;

static tower build_tower(void) {
    tower built = {.physics = stage_under_gravity()};
    built.floor = add_floor(built.physics);
    built.lower = ADD(built.physics, cube(1), .at.y = 0.5f);
    built.upper = ADD(built.physics, cube(1), .at.y = 1.5f);
    built.bystander = ADD(built.physics, cube(1), .at = {5, 0.5f, 0});
    return built;
}

static tower sleeping_tower(void) {
    tower built = build_tower();
    ck_assert_uint_eq(count_events(built.physics, 60, ORR_PHYSICS_SLEPT), 3);
    return built;
}

TEST(the_last_move_is_the_resting_pose_and_then_nothing_is_done) {
    orr_physics *physics = stage_under_gravity();
    add_floor(physics);
    orr_body box = ADD(physics, cube(1), .at.y = 1, .tag = 5);
    await_event(physics, 100, ORR_PHYSICS_SLEPT);
    uint32_t count;
    orr_physics_move last = *orr_physics_moves(physics, &count);
    ck_assert(count == 1 && last.fell_asleep && last.tag == 5);
    run_for(physics, 10);
    orr_body_state now = orr_physics_state(physics, box);
    ck_assert_mem_eq(&now, &last.state, sizeof now);
    orr_physics_moves(physics, &count);
    orr_physics_stats stats = orr_physics_get_stats(physics);
    ck_assert(count == 0 && stats.awake_bodies == 0 && stats.contacts == 0);
}

TEST(an_island_wakes_as_a_whole_and_alone) {
    tower set = sleeping_tower();
    orr_physics_add_impulse(set.physics, set.upper, (orr_vec3){100, 0, 0});
    ck_assert_uint_eq(count_events(set.physics, 1, ORR_PHYSICS_WOKE), 2);
    ck_assert(orr_physics_is_awake(set.physics, set.lower));
    ck_assert(!orr_physics_is_awake(set.physics, set.bystander));
}

TEST(a_blow_wakes_a_sleeper_in_time_to_take_it) {
    tower set = sleeping_tower();
    ADD(set.physics, orr_shape_sphere(0.4f), .at = {8, 0.6f, 0}, .velocity.x = -20,
        .desc.mass = 1000);
    orr_physics_event blow = await_event(set.physics, 20, ORR_PHYSICS_CONTACT_BEGAN);
    ck_assert(blow.a.id == set.bystander.id);
    run_for(set.physics, 1);
    ck_assert_float_lt(velocity_of(set.physics, set.bystander).x, -8);
}

TEST_EACH(what_loses_its_support_falls, 6) {
    tower set = sleeping_tower();
    orr_shape small = cube(0.2f);
    if (_i == 0)
        orr_physics_remove_body(set.physics, set.lower);
    else if (_i == 1)
        orr_physics_set_enabled(set.physics, set.floor, false);
    else if (_i == 2)
        ck_assert(orr_physics_set_pose(set.physics, set.floor, (orr_pose){.position.y = -9}, NULL));
    else if (_i == 3)
        ck_assert(orr_physics_set_shapes(set.physics, set.lower, &small, 1, NULL));
    else
        ck_assert(orr_physics_change_body(
            set.physics, set.lower, &(orr_body_desc){.layers.ignores = _i == 4, .sensor = _i == 5},
            NULL));
    run_for(set.physics, 25);
    ck_assert_float_lt(position_of(set.physics, set.upper).y, 0.8f);
}

TEST(a_change_of_gravity_wakes_everything) {
    tower set = sleeping_tower();
    ck_assert(orr_physics_configure(set.physics, &(orr_physics_settings){.gravity.y = 1}, NULL));
    ck_assert_uint_eq(orr_physics_get_stats(set.physics).awake_bodies, 3);
}

TEST(a_nudge_or_no_velocity_wakes_nothing) {
    tower set = sleeping_tower();
    orr_physics_nudge(set.physics, set.upper, (orr_vec3){1e6f, 0, 0}, (orr_vec3){0});
    ck_assert(orr_physics_set_velocity(set.physics, set.upper, (orr_vec3){0}, (orr_vec3){0}, NULL));
    ck_assert_uint_eq(count_events(set.physics, 2, ORR_PHYSICS_WOKE), 0);
}

TEST(a_body_that_never_sleeps_keeps_its_island_awake) {
    tower set = build_tower();
    ck_assert(orr_physics_change_body(set.physics, set.upper,
                                      &(orr_body_desc){.never_sleeps = true}, NULL));
    ck_assert_uint_eq(count_events(set.physics, 90, ORR_PHYSICS_SLEPT), 1);
}

TEST(settled_bodies_sleep_where_they_are) {
    tower set = build_tower();
    orr_physics_settle(set.physics, set.lower);
    orr_physics_settle(set.physics, set.upper);
    ck_assert_uint_eq(count_events(set.physics, 1, ORR_PHYSICS_SLEPT), 2);
    ck_assert_float_eq(position_of(set.physics, set.upper).y, 1.5f);
    orr_physics_wake(set.physics, set.upper);
    ck_assert(orr_physics_is_awake(set.physics, set.lower));
}

TEST_EACH(a_platform_carries_its_load_however_slowly_it_moves, 2) {
    float speed = _i ? 2 : 0.02f;
    orr_physics *physics = stage_under_gravity();
    orr_body platform = ADD(physics, orr_shape_box((orr_vec3){6, 1, 6}), .at.y = -0.5f,
                            .desc.motion = ORR_MOTION_KINEMATIC);
    orr_body load = ADD(physics, cube(1), .at.y = 0.5f);
    ck_assert_uint_eq(count_events(physics, 60, ORR_PHYSICS_SLEPT), 2);
    ck_assert(orr_physics_set_velocity(physics, platform, (orr_vec3){speed, speed, 0},
                                       (orr_vec3){0}, NULL));
    ck_assert_uint_eq(count_events(physics, 120, ORR_PHYSICS_SLEPT), 0);
    assert_vec3_near(velocity_of(physics, load), 0.002f, speed, speed, 0);
}
