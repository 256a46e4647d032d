#include "fixture.h"
#include "rig/pilot.h"

static void settle(rig_player *player, double seconds) {
    rig_run(player->rig, seconds);
    rig_forget_measures(player);
}

static rig_player *join_as(rig *test, const orr_controller_desc *controller) {
    rig_player *player = rig_join(test, &fixture_client);
    ck_assert(orr_player_set_controller(test->world, rig_player_id(player), controller));
    ck_assert(orr_player_respawn(test->world, rig_player_id(player), &(orr_vec3){0, 1.2f, 0}));
    settle(player, 2.5);
    return player;
}

static rig_player *join_as_ball(rig *test) {
    return join_as(test, &(orr_controller_desc){.kind = ORR_CONTROLLER_BALL});
}

static void go_ahead(rig_player *player) {
    orr_link_set_input(player->link, (orr_input){.forward = 1});
}

// The least and greatest step along -z that a node makes from one frame to the next.
typedef struct strides {
    orr_node node;
    float least, most, last_z;
    uint32_t frames, predicted_frames;
} strides;

static void measure_stride(rig_player *player) {
    strides *self = player->context;
    const orr_view_node *node = rig_seen(player, self->node);
    float stride = self->last_z - node->pose.position.z;
    if (self->frames++ > 0) {
        self->least = orr_min(self->least, stride);
        self->most = orr_max(self->most, stride);
    }
    self->predicted_frames += node->predicted;
    self->last_z = node->pose.position.z;
}

static strides watch_strides(rig_player *player, orr_node node, double seconds) {
    strides result = {node, INFINITY, -INFINITY, 0, 0, 0};
    player->context = &result;
    player->look = measure_stride;
    rig_run(player->rig, seconds);
    player->look = NULL;
    player->context = NULL;
    return result;
}

TEST_EACH(own_input_moves_the_own_body_on_the_next_frame, 3) {
    rig *test = fixture_range();
    rig_player *player = join_as(test, &(orr_controller_desc){.kind = (orr_controller_kind)_i});
    player->blocked = true;
    float before = orr_link_view(player->link, test->now)->own->pose.position.z;
    go_ahead(player);
    rig_run(test, 1.0 / 144);
    ck_assert_float_lt(orr_link_view(player->link, test->now)->own->pose.position.z,
                       before - 1e-5f);
    ck_assert_float_eq_tol(fixture_true_position(player).z, before, 1e-4f);
    rig_destroy(test);
}

TEST_EACH(moving_freely_needs_next_to_no_correction, 3) {
    rig *test = fixture_range();
    orr_controller_desc controller = {.kind = (orr_controller_kind)_i,
                                      .dashes = {{ORR_ACTION_JUMP, {0, 0, -300}, 1}}};
    rig_player *player = join_as(test, &controller);
    rig_pilot pilot = {.range = 40, .jumps = true};
    rig_pilot_start(&pilot, player);
    rig_run(test, 12);
    ck_assert_double_gt(orr_distribution_mean(&player->measures[ORR_MEASURE_SPEED]), 4);
    ck_assert_double_lt(fixture_correction(player, 99), 0.01);
    rig_destroy(test);
}

TEST_EACH(steady_motion_has_no_repeated_or_doubled_step, 2) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    player->frame_rate = _i ? 144 : 59;
    go_ahead(player);
    rig_run(test, 3);
    float even =
        -orr_body_velocity(test->world, rig_own_node(player)).z / (float)player->frame_rate;
    strides own = watch_strides(player, rig_own_node(player), 4);
    ck_assert_float_gt(own.least, 0.95f * even);
    ck_assert_float_lt(own.most, 1.05f * even);
    rig_destroy(test);
}

TEST(ploughing_through_crates_is_predicted_from_those_near_by) {
    rig *test = fixture_range();
    for (int row = 0; row < 20; row++)
        for (int column = 0; column < 15; column++)
            fixture_box(test, (orr_vec3){(float)column - 7.3f, 0.25f, -3 - (float)row},
                        (orr_vec3){0.5f, 0.5f, 0.5f}, (orr_body_desc){.material.density = 100});
    rig_player *player = join_as_ball(test);
    go_ahead(player);
    rig_run(test, 1.8);
    orr_link_stats stats = orr_link_get_stats(player->link);
    ck_assert(stats.bodies == 301 && stats.predicted_bodies > 5 && stats.predicted_bodies < 60);
    rig_run(test, 1.5);
    ck_assert_double_lt(fixture_correction(player, 99), 0.1);
    rig_destroy(test);
}

TEST(a_load_on_a_chain_is_predicted_through_its_joints) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    orr_node last = rig_own_node(player);
    for (int i = 1; i <= 3; i++) {
        orr_node load = fixture_box(test, (orr_vec3){0, 0.5f, 4 * (float)i}, (orr_vec3){1, 1, 1},
                                    (orr_body_desc){.mass = 300});
        ck_assert(orr_joint_create(test->world, NULL, last, load,
                                   &(orr_joint_desc){.type = ORR_JOINT_DISTANCE})
                      .id);
        last = load;
    }
    rig_run(test, 1);
    go_ahead(player);
    rig_run(test, 3);
    ck_assert(rig_seen(player, last)->predicted);
    ck_assert_float_lt(orr_node_pose(test->world, last).position.z, 6);
    ck_assert_double_lt(fixture_correction(player, 100), 0.02);
    rig_destroy(test);
}

TEST(a_tether_with_six_freedoms_is_predicted) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    orr_joint_desc tether = {ORR_JOINT_SIX_DOF, .frame_a.position = fixture_true_position(player)};
    tether.freedoms[ORR_FREEDOM_X].spring = (orr_joint_spring){0.5f, 1, .target = 2};
    tether.freedoms[ORR_FREEDOM_Z].limit = (orr_joint_limit){true, -3, 3};
    ck_assert(orr_joint_create(test->world, NULL, (orr_node){0}, rig_own_node(player), &tether).id);
    settle(player, 2);
    go_ahead(player);
    rig_run(test, 3);
    ck_assert_float_gt(fixture_true_position(player).x, 0.5f);
    ck_assert_float_eq_tol(fixture_true_position(player).z, -3, 0.05f);
    ck_assert_double_lt(fixture_correction(player, 100), 0.02);
    rig_destroy(test);
}

// The second wheel is far off, and so heavy that the ball would roll away from a prediction that
// lacked it.
TEST(a_gear_is_predicted_with_its_ratio) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    orr_node wheel = fixture_box(test, (orr_vec3){6, 5, 0}, (orr_vec3){1, 1, 1},
                                 (orr_body_desc){.mass = 200, .gravity_scale = ORR_SET(0)});
    orr_joint_desc gear = {ORR_JOINT_GEAR, .ratio = 3};
    gear.frame_a.rotation =
        orr_quat_conjugate(orr_node_pose(test->world, rig_own_node(player)).rotation);
    ck_assert(orr_joint_create(test->world, NULL, rig_own_node(player), wheel, &gear).id);
    settle(player, 1);
    go_ahead(player);
    rig_run(test, 2);
    float spin = orr_body_angular_velocity(test->world, rig_own_node(player)).x;
    ck_assert_float_lt(spin, -0.5f);
    ck_assert_float_eq_tol(orr_body_angular_velocity(test->world, wheel).x, 3 * spin, 0.1f);
    ck_assert(rig_seen(player, wheel)->predicted);
    ck_assert_double_lt(fixture_correction(player, 100), 0.02);
    rig_destroy(test);
}

TEST_EACH(passing_through_a_body_of_the_same_collision_group_is_predicted, 2) {
    rig *test = fixture_range();
    orr_node wall =
        fixture_box(test, (orr_vec3){0, 1, -4}, (orr_vec3){8, 2, 1},
                    (orr_body_desc){.motion = _i ? ORR_MOTION_STATIC : ORR_MOTION_DYNAMIC});
    rig_player *player = join_as_ball(test);
    orr_collision_desc group = {.group = 7};
    ck_assert(orr_body_set_collision(test->world, wall, &group) &&
              orr_body_set_collision(test->world, rig_own_node(player), &group));
    settle(player, 1);
    go_ahead(player);
    rig_run(test, 2.5);
    ck_assert_float_lt(fixture_true_position(player).z, -6);
    ck_assert_double_lt(fixture_correction(player, 100), 0.01);
    rig_destroy(test);
}

TEST(a_fall_through_a_hole_in_a_height_field_is_predicted) {
    rig *test = fixture_range();
    float heights[9][9] = {0};
    heights[2][4] = heights[1][4] = NAN;
    orr_geometry_desc field = {ORR_SHAPE_HEIGHT_FIELD, .heights = *heights, 9, 9, 3};
    orr_shape_desc shape = {field.kind, .geometry = orr_asset_create(test->world, NULL, &field)};
    orr_node_desc deck = {.form = {&shape, 1, .body.motion = ORR_MOTION_STATIC},
                          .pose.position.y = 30};
    ck_assert(orr_node_create(test->world, &deck).id);
    rig_player *player = join_as_ball(test);
    ck_assert(orr_player_respawn(test->world, rig_player_id(player), &(orr_vec3){0, 30.6f, 0}));
    settle(player, 2);
    ck_assert_float_gt(fixture_true_position(player).y, 30);
    go_ahead(player);
    while (fixture_true_position(player).y > 27)
        rig_run(test, 0.05);
    ck_assert_float_gt(fixture_true_position(player).z, -12); // where the field ends
    ck_assert_double_lt(fixture_correction(player, 100), 0.01);
    rig_destroy(test);
}

TEST_EACH(a_ride_on_a_moving_platform_is_predicted, 8) {
    const orr_vec3 velocities[] = {{3, 0, 0}, {0, 2, 0}, {0, 0, 0}, {2, 1, 0}};
    rig *test = fixture_range();
    orr_node platform = fixture_box(test, (orr_vec3){2, 0.12f, 0}, (orr_vec3){16, 0.2f, 16},
                                    (orr_body_desc){.motion = ORR_MOTION_KINEMATIC});
    rig_player *player = join_as(test, &(orr_controller_desc){.kind = ORR_CONTROLLER_CHARACTER});
    orr_body_set_velocity(test->world, platform, velocities[_i % 4]);
    orr_body_set_angular_velocity(test->world, platform, (orr_vec3){0, _i % 4 < 2 ? 0 : 1, 0});
    settle(player, 1);
    orr_link_set_input(player->link, (orr_input){.forward = _i < 4 ? 0 : 0.3f});
    rig_run(test, 2);
    ck_assert(rig_seen(player, platform)->predicted);
    ck_assert_double_lt(fixture_correction(player, 100), 0.002);
    rig_destroy(test);
}

TEST(an_updraught_is_predicted) {
    rig *test = fixture_range();
    orr_shape_desc region = {.kind = ORR_SHAPE_BOX, .size = {10, 40, 20}};
    orr_node_desc draught = {.form = {&region,
                                      1,
                                      {.motion = ORR_MOTION_STATIC},
                                      .volume = {ORR_VOLUME_FORCE, .acceleration = {0, 15, 0}}},
                             .pose.position = {0, 0, -15}};
    ck_assert(orr_node_create(test->world, &draught).id);
    rig_player *player = join_as_ball(test);
    go_ahead(player);
    rig_run(test, 2.5);
    ck_assert_float_gt(fixture_true_position(player).y, 2);
    ck_assert_double_lt(fixture_correction(player, 100), 0.01);
    rig_destroy(test);
}

TEST(a_body_passes_through_prediction_without_a_pop) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    orr_node passer = fixture_box(test, (orr_vec3){1.2f, 0.5f, 15}, (orr_vec3){0.5f, 0.5f, 0.5f},
                                  (orr_body_desc){.gravity_scale = ORR_SET(0)});
    orr_body_set_velocity(test->world, passer, (orr_vec3){0, 0, -6});
    rig_run(test, 1);
    strides seen = watch_strides(player, passer, 4);
    ck_assert(seen.predicted_frames > 10 && !rig_seen(player, passer)->predicted);
    // An even stride is 0.1 m, and the two clocks are about 1.8 m apart at this speed.
    ck_assert_float_gt(seen.least, 0.04f);
    ck_assert_float_lt(seen.most, 0.26f);
    rig_destroy(test);
}

TEST(a_shove_that_was_not_foreseen_is_eased_in) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    orr_body_set_velocity(test->world, rig_own_node(player), (orr_vec3){0, 0, -8});
    strides own = watch_strides(player, rig_own_node(player), 4);
    double correction = fixture_correction(player, 100);
    ck_assert_double_gt(correction, 0.5);
    ck_assert_double_lt(own.most, correction / 3);
    ck_assert_float_eq_tol(own.last_z, fixture_true_position(player).z, 0.002f);
    rig_destroy(test);
}

TEST(players_who_jostle_are_drawn_without_jumps) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    rig_player *other = rig_join(test, &fixture_client);
    orr_player_respawn(test->world, rig_player_id(other), &(orr_vec3){0.1f, 0.5f, -8});
    rig_run(test, 1);
    orr_link_set_input(other->link, (orr_input){.forward = -0.5f});
    go_ahead(player);
    strides seen = watch_strides(player, rig_own_node(other), 3);
    ck_assert_uint_gt(seen.predicted_frames, 10);
    ck_assert(seen.least > -0.25f && seen.most < 0.25f);
    ck_assert_double_lt(fixture_correction(player, 100), 0.25);
    rig_destroy(test);
}

TEST(a_stack_beside_the_player_stands_as_it_does_on_the_daemon) {
    rig *test = fixture_range();
    orr_node top = {0};
    for (int level = 0; level < 4; level++)
        for (int i = level; i < 8 - level; i++)
            top = fixture_box(test, (orr_vec3){(float)i - 3.5f, 0.5f + (float)level, -1.5f},
                              (orr_vec3){1, 1, 1}, (orr_body_desc){0});
    rig_player *player = join_as_ball(test);
    orr_player_respawn(test->world, rig_player_id(player), &(orr_vec3){0, 4.6f, -1.5f});
    rig_run(test, 4);
    uint64_t replays = orr_link_get_stats(player->link).replays;
    rig_run(test, 2);
    ck_assert(rig_seen(player, top)->predicted);
    orr_vec3 truth = orr_node_pose(test->world, top).position;
    ck_assert_float_lt(orr_vec3_distance(rig_seen(player, top)->pose.position, truth), 0.005f);
    ck_assert_uint_eq(orr_link_get_stats(player->link).replays, replays);
    rig_destroy(test);
}

TEST(a_respawn_is_a_jump) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    orr_player_respawn(test->world, rig_player_id(player), &(orr_vec3){0, 0.5f, -3});
    ck_assert_float_eq_tol(watch_strides(player, rig_own_node(player), 1).most, 3, 0.01f);
    rig_destroy(test);
}

TEST(prediction_can_be_turned_off_and_on) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    go_ahead(player);
    rig_run(test, 2);
    for (int predicts = 0; predicts < 2; predicts++) {
        orr_link_set_predicting(player->link, predicts);
        ck_assert_float_gt(watch_strides(player, rig_own_node(player), 2).least, 0);
        ck_assert(player->view->own->predicted == predicts);
        ck_assert((player->view->own->pose.position.z < fixture_true_position(player).z) ==
                  predicts);
    }
    rig_destroy(test);
}

TEST(a_steady_frame_allocates_nothing) {
    rig *test = fixture_range();
    rig_player *player = join_as_ball(test);
    rig_pilot pilot = {.range = 10, .jumps = true};
    rig_pilot_start(&pilot, player);
    rig_run(test, 10);
    uint64_t before = test_allocations();
    rig_run(test, 3);
    ck_assert_uint_eq(test_allocations(), before);
    rig_destroy(test);
}
