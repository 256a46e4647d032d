#include "stage.h"

TEST(a_contact_begins_once_with_its_point_and_impulse_and_ends_once) {
    orr_physics *physics = stage_in_space();
    orr_body floor = add_floor(physics);
    orr_body ball = ADD(physics, orr_shape_sphere(0.5f), .at = {3, 1, 4}, .velocity.y = -4,
                        .tag = 9, .desc = {.mass = 2, .material.restitution = 0.5f});
    orr_physics_event began = await_event(physics, 20, ORR_PHYSICS_CONTACT_BEGAN);
    ck_assert(began.a.id == floor.id && began.b.id == ball.id && began.tag_b == 9);
    assert_vec3_near(began.point, 0.01f, 3, 0, 4);
    assert_vec3_near(began.normal, 1e-5f, 0, 1, 0);
    ck_assert_float_eq_tol(began.impulse, 2 * (4 + 2), 0.1f);
    await_event(physics, 3, ORR_PHYSICS_CONTACT_ENDED);
    ck_assert_uint_eq(count_events(physics, 30, ORR_PHYSICS_CONTACT_BEGAN), 0);
}

TEST(a_contact_outlasts_sliding_and_sleep_but_not_its_body) {
    orr_physics *physics = stage_under_gravity();
    add_floor(physics);
    orr_body box = ADD(physics, cube(1), .at.y = 0.5f, .velocity.x = 5, .tag = 4);
    await_event(physics, 1, ORR_PHYSICS_CONTACT_BEGAN);
    ck_assert_uint_eq(count_events(physics, 120, ORR_PHYSICS_CONTACT_ENDED), 0);
    orr_physics_remove_body(physics, box);
    ck_assert_uint_eq(await_event(physics, 1, ORR_PHYSICS_CONTACT_ENDED).tag_b, 4);
}

TEST(the_touches_of_a_box_bear_its_weight) {
    orr_physics *physics = stage_under_gravity();
    orr_body floor = add_floor(physics), box = ADD(physics, cube(1), .at.y = 0.5f, .desc.mass = 10);
    run_for(physics, 60);
    orr_physics_touch touches[8];
    ck_assert_uint_eq(orr_physics_touches(physics, floor, touches, 3), 3);
    ck_assert_float_eq_tol(touches[0].normal.y, -1, 1e-5f);
    ck_assert_uint_eq(orr_physics_touches(physics, box, touches, 8), 4);
    float impulse = 0;
    for (int i = 0; i < 4; i++) {
        ck_assert(touches[i].other.id == floor.id && touches[i].normal.y > 0.999f);
        assert_vec3_near(orr_vec3_abs(touches[i].point), 0.002f, 0.5f, 0, 0.5f);
        impulse += touches[i].impulse;
    }
    ck_assert_float_eq_tol(impulse, 10 * GRAVITY * DT, 0.01f);
}

TEST_EACH(a_sensor_reports_a_compound_once_each_way_and_does_not_stop_it, 2) {
    orr_physics *physics = stage_in_space();
    orr_body gate = ADD(physics, cube(2), .desc = {ORR_MOTION_STATIC, .sensor = true});
    orr_body visitor = ADD(physics, cube(1), .at.x = -4, .velocity.x = 6,
                           .desc.motion = _i ? ORR_MOTION_KINEMATIC : ORR_MOTION_DYNAMIC);
    orr_shape halves[2] = {cube(1), cube(1)};
    halves[1].offset.position.x = -1;
    ck_assert(orr_physics_set_shapes(physics, visitor, halves, 2, NULL));
    orr_physics_event entered = await_event(physics, 30, ORR_PHYSICS_SENSOR_ENTERED);
    ck_assert(entered.a.id == gate.id && entered.b.id == visitor.id);
    ck_assert_float_eq_tol(position_of(physics, visitor).x, -1.4f, 0.11f);
    ck_assert_uint_eq(count_events(physics, 20, ORR_PHYSICS_SENSOR_ENTERED), 0);
    await_event(physics, 30, ORR_PHYSICS_SENSOR_LEFT);
    ck_assert_float_eq_tol(position_of(physics, visitor).x, 2.6f, 0.11f);
}

// Wherever the steps happen to fall, and unless it goes by or a wall stops it first.
TEST_EACH(a_thin_sensor_reports_a_fast_compound_once_each_way, 24) {
    bool beside = _i == 22, walled = _i == 23;
    orr_physics *physics = stage_in_space();
    orr_shape pane = orr_shape_box((orr_vec3){0.02f, 2, 2});
    orr_body gate = ADD(
        physics, pane, .desc = {_i % 2 ? ORR_MOTION_KINEMATIC : ORR_MOTION_STATIC, .sensor = true});
    if (walled)
        ADD(physics, pane, .at.x = -0.6f, .desc.motion = ORR_MOTION_STATIC);
    orr_body shot = ADD(physics, cube(0.2f), .at = {-4 - 0.1f * (float)_i, beside ? 1.2f : 0, 0},
                        .velocity.x = 120);
    orr_shape halves[2] = {cube(0.2f), cube(0.2f)};
    halves[1].offset.position.x = -0.2f;
    ck_assert(orr_physics_set_shapes(physics, shot, halves, 2, NULL));
    uint32_t entered = 0, left = 0;
    for (int step = 0; step < 10; step++) {
        run_for(physics, 1);
        uint32_t count;
        const orr_physics_event *events = orr_physics_events(physics, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].a.id != gate.id || events[i].b.id != shot.id)
                continue;
            entered += events[i].type == ORR_PHYSICS_SENSOR_ENTERED;
            left += events[i].type == ORR_PHYSICS_SENSOR_LEFT;
            ck_assert_uint_le(left, entered);
        }
    }
    ck_assert_uint_eq(entered, !beside && !walled);
    ck_assert_uint_eq(left, entered);
}

TEST(a_sensor_put_around_a_sleeper_finds_it_without_waking_it) {
    orr_physics *physics = stage_in_space();
    orr_body sleeper = ADD(physics, cube(1));
    await_event(physics, 60, ORR_PHYSICS_SLEPT);
    orr_body zone = ADD(physics, cube(4), .desc = {ORR_MOTION_STATIC, .sensor = true});
    await_event(physics, 1, ORR_PHYSICS_SENSOR_ENTERED);
    orr_physics_remove_body(physics, zone);
    await_event(physics, 1, ORR_PHYSICS_SENSOR_LEFT);
    ck_assert(!orr_physics_is_awake(physics, sleeper));
}

TEST(a_body_that_leaves_the_bounds_says_so) {
    orr_physics *physics = stage_with(
        (orr_physics_settings){.gravity.y = -GRAVITY, .bounds = {{-5, -5, -5}, {5, 5, 5}}});
    orr_body body = ADD(physics, cube(1));
    orr_physics_event left = await_event(physics, 70, ORR_PHYSICS_LEFT_BOUNDS);
    ck_assert(left.a.id == body.id);
    ck_assert_float_eq_tol(left.point.y, -5.1f, 0.1f);
}
