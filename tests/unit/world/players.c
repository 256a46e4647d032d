#include "support/rig.h"

static bool lay_ground(void *context, orr_world *world, orr_error *error) {
    (void)context, (void)error;
    return rig_ground(world).id;
}

static rig *start_game(void) {
    rig *r = rig_start();
    orr_world_settings settings = orr_world_default_settings();
    settings.actions[settings.action_count++] = (orr_action){"fire", "Mouse1"};
    settings.iterations = 2;
    rig_load(r, (orr_world_source){.settings = &settings, .populate = lay_ground});
    return r;
}

TEST(a_player_steers_falls_off_and_comes_back) {
    rig *r = start_game();
    orr_player ann = rig_join(r->world, "ann");
    orr_node node = orr_player_node(r->world, ann);
    orr_world_set_input(r->world, ann, (orr_input){.forward = 1});
    rig_run(r, 120);
    ck_assert_float_lt(rig_position(r->world, node).z, -5);
    for (int i = 0; i < 600 && !rig_count(r, ORR_EVENT_LEFT_BOUNDS); i++)
        rig_run(r, 1);
    ck_assert_uint_eq(rig_event_of(r, ORR_EVENT_LEFT_BOUNDS).player.id, ann.id);
    assert_vec3_near(rig_position(r->world, node), 0.05f, 0, 2, 0);
    assert_refused(r->world, orr_node_destroy(r->world, node), "spectator");
    rig_stop(r);
}

TEST(inputs_are_clamped) {
    rig *r = start_game();
    orr_player ann = rig_join(r->world, "ann");
    orr_world_set_input(r->world, ann, (orr_input){1e9f, -1e9f, NAN, 50, UINT32_MAX});
    rig_run(r, 1);
    orr_input input = orr_player_input(r->world, ann);
    ck_assert_float_eq_tol(hypotf(input.right, input.forward), 1, 1e-5f);
    ck_assert_uint_eq(input.actions, 3);
    assert_vec3_near(orr_player_aim(r->world, ann), 1e-5f, 0, 1, 0);
    rig_stop(r);
}

typedef struct tally {
    orr_player player;
    int pressed, held, released;
} tally;

static void count_fire(orr_world *world, void *state) {
    tally *count = state;
    count->pressed += orr_player_pressed(world, count->player, "fire");
    count->held += orr_player_held(world, count->player, "fire");
    count->released += orr_player_released(world, count->player, "fire");
}

static void tap_fire(void *context, orr_tick tick) {
    orr_world *world = context;
    orr_world_set_input(world, orr_player_next(world, (orr_player){0}),
                        (orr_input){.actions = tick == 2 ? 2 : 0});
}

TEST(a_tap_within_one_long_frame_is_seen_once_by_each_kind_of_hook) {
    rig *r = start_game();
    tally by_frame = {.player = rig_join(r->world, "ann")}, by_step = by_frame;
    rig_add_logic(r, (orr_module){.update = count_fire}, &by_frame);
    rig_add_logic(r, (orr_module){.update_physics = count_fire}, &by_step);
    orr_world_set_host(r->world, &(orr_world_host){r->world, .begin_tick = tap_fire});
    ck_assert_uint_eq(rig_frame(r, 70 * ORR_MILLISECOND)->ticks, 4);
    for (int i = 0; i < 3; i++)
        rig_frame(r, 1);
    ck_assert(by_frame.pressed == 1 && by_frame.held == 0 && by_frame.released == 1);
    ck_assert(by_step.pressed == 1 && by_step.held == 2 && by_step.released == 1);
    assert_refused(r->world, orr_player_held(r->world, by_step.player, "fyre"),
                   "no action \"fyre\"");
    rig_stop(r);
}

TEST(a_spectator_keeps_its_node_and_plays_again_on_respawning) {
    rig *r = start_game();
    orr_player ann = rig_join(r->world, "ann");
    orr_node node = orr_player_node(r->world, ann);
    const orr_front *front = orr_world_front(r->world);
    assert_done(r->world, orr_player_spectate(r->world, ann));
    orr_world_set_viewpoint(r->world, ann, (orr_vec3){7, 8, 9});
    rig_run(r, 1);
    ck_assert_uint_eq(front->players[0].node.id, 0);
    assert_vec3_near(front->players[0].viewpoint, 0, 7, 8, 9);
    assert_done(r->world, orr_player_respawn(r->world, ann, &(orr_vec3){3, 1, 0}));
    rig_run(r, 1);
    ck_assert_uint_eq(front->players[0].node.id, node.id);
    ck_assert_uint_eq(front->details[orr_node_index(node)].player.id, ann.id);
    assert_vec3_near(front->players[0].viewpoint, 0.01f, 3, 1, 0);
    rig_stop(r);
}

TEST(another_controller_brings_its_own_body_and_stands_upright) {
    rig *r = start_game();
    orr_player ann = rig_join(r->world, "ann");
    orr_node node = orr_player_node(r->world, ann);
    orr_world_set_input(r->world, ann, (orr_input){.right = 1});
    rig_run(r, 70);
    orr_controller_desc walker = {.kind = ORR_CONTROLLER_CHARACTER, .mass = 70};
    assert_done(r->world, orr_player_set_controller(r->world, ann, &walker));
    ck_assert_float_eq_tol(orr_body_mass(r->world, node), 70, 1e-3f);
    ck_assert_float_eq(orr_node_pose(r->world, node).rotation.w, 1);
    walker.speed = -1;
    assert_refused(r->world, orr_player_set_controller(r->world, ann, &walker), "speed");
    ck_assert_float_eq(orr_player_controller(r->world, ann)->speed, 0);
    rig_stop(r);
}

static void read_leaver(orr_world *world, void *name, const orr_event *event) {
    if (event->type == ORR_EVENT_PLAYER_LEFT)
        snprintf(name, 32, "%.3s %g", orr_player_identity(world, event->player)->name,
                 orr_property_get(world, event->node, "score").number);
}

TEST(a_player_who_leaves_can_be_read_until_logic_has_heard) {
    rig *r = start_game();
    char heard[32] = "";
    rig_add_logic(r, (orr_module){.event = read_leaver}, heard);
    orr_player ann = rig_join(r->world, "ann");
    orr_node node = orr_player_node(r->world, ann);
    orr_property_set(r->world, node, "score", NUMBER(7));
    assert_done(r->world, orr_player_kick(r->world, ann, "bye"));
    rig_run(r, 1);
    ck_assert_str_eq(heard, "ann 7");
    ck_assert(!orr_node_exists(r->world, node));
    assert_refused(r->world, orr_player_respawn(r->world, ann, NULL), "has left");
    rig_stop(r);
}

TEST(changing_worlds_keeps_the_players_and_the_tick) {
    rig *r = start_game();
    orr_player ann = rig_join(r->world, "ann"), bob = rig_join(r->world, "bob");
    orr_node old_node = orr_player_node(r->world, ann),
             old_ground = orr_node_find(r->world, "ground");
    rig_run(r, 5);
    uint32_t epoch = orr_world_front(r->world)->epoch;
    orr_world_remove_player(r->world, bob);
    r->event_count = 0;
    rig_load(r, (orr_world_source){.populate = lay_ground});
    ck_assert(!orr_node_exists(r->world, old_node) && !orr_node_exists(r->world, old_ground));
    ck_assert_uint_eq(r->event_count, 1);
    ck_assert_uint_eq(rig_event_of(r, ORR_EVENT_PLAYER_JOINED).player.id, ann.id);
    const orr_front *front = orr_world_front(r->world);
    ck_assert(front->epoch != epoch && front->tick == 5);
    ck_assert_uint_eq(front->players[0].node.id, orr_player_node(r->world, ann).id);
    ck_assert_uint_eq(orr_world_count(r->world).players, 1);
    rig_stop(r);
}
