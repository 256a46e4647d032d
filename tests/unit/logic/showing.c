// Local nodes, effects and cameras.
#include "fixture.h"

#include "playback/playback.h"

static orr_node local_node(const char *name) {
    return orr_node_find(orr_kernel_world(the.kernel), name);
}

static orr_camera_settings camera_in_force(void) {
    return orr_camera_overlay(orr_camera_in_force(orr_scene_world(orr_link_scene(the.ann->link))),
                              orr_client_logic_camera(the.logic));
}

static void tell_logic(const char *name) {
    ck_assert(orr_link_send_message(the.ann->link, name, (orr_value){0}, NULL));
    rig_run(the.rig, 1);
}

TEST(local_nodes_fall_and_touch_and_the_daemon_never_hears_of_them) {
    start_game("", "function init()\n"
                   "  world.spawn {name = 'shelf', box = {2, 1, 2}, motion = 'static'}\n"
                   "  world.spawn {name = 'shell', sphere = 0.1, position = {0, 1, 0}}\n"
                   "  world.start_timer('look', 1)\n"
                   "end\n"
                   "function on.contact_began(a, b) shell = a.name == 'shell' and a or b end\n"
                   "function on.timer() print(('at %.1f'):format(shell.position.y)) end");
    rig_run(the.rig, 1);
    assert_contains(the.printed, "at 0.6");
    ck_assert_uint_eq(orr_node_find(the.rig->world, "shell").id, 0);
    ck_assert_ptr_null(orr_client_logic_place(the.logic, local_node("shell")));
    end_game();
}

TEST(a_held_node_and_a_following_one_are_placed_in_every_frame_with_their_children) {
    start_game("", "function init()\n"
                   "  gun, frames = world.spawn {name = 'gun', sphere = 1, intangible = true}, 0\n"
                   "  world.spawn {name = 'sight', sphere = 1, intangible = true, parent = gun, "
                   "position = {0, 1, 0}}\n"
                   "  camera.hold(gun)\n"
                   "  hat = world.spawn {name = 'hat', sphere = 1, intangible = true}\n"
                   "end\n"
                   "function post_update()\n"
                   "  frames = frames + 1\n"
                   "  gun.position = vec(frames, 0, 0)\n"
                   "  hat:follow(world.player.node)\n"
                   "end");
    const orr_local_place *sight = orr_client_logic_place(the.logic, local_node("sight"));
    ck_assert(sight->held);
    assert_vec3_near(sight->pose.position, 0,
                     orr_node_pose(orr_kernel_world(the.kernel), local_node("gun")).position.x, 1,
                     0);
    const orr_local_place *hat = orr_client_logic_place(the.logic, local_node("hat"));
    ck_assert(!hat->held && hat->anchor.id == rig_own_node(the.ann).id);
    end_game();
}

TEST(each_layer_of_camera_settings_covers_the_one_under_it) {
    start_daemon(
        "camera: {mode: top_down, distance: 30}",
        "function on.message(player, name)\n"
        "  if name == 'closer' then player:camera {distance = 5, target = world.find 'crate'}\n"
        "  elseif name == 'back' then player:camera() world.camera 'side_on'\n"
        "  else player:send(name) end\n"
        "end",
        "function on.message(_, name) camera.set(name == 'eyes' and 'first_person' or nil) end");
    start_game(NULL, NULL);
    ck_assert(camera_in_force().mode == ORR_CAMERA_TOP_DOWN && camera_in_force().distance == 30);
    tell_logic("closer");
    ck_assert(camera_in_force().mode == ORR_CAMERA_TOP_DOWN && camera_in_force().distance == 5);
    ck_assert_uint_eq(camera_in_force().target.id, orr_node_find(the.rig->world, "crate").id);
    tell_logic("eyes");
    ck_assert(camera_in_force().mode == ORR_CAMERA_FIRST_PERSON && !camera_in_force().target.id);
    tell_logic("yours");
    tell_logic("back");
    ck_assert(camera_in_force().mode == ORR_CAMERA_SIDE_ON && camera_in_force().distance == 0);
    end_game();
}

TEST(effects_come_from_both_ends_and_only_to_whom_they_are_for) {
    start_game(
        "function on.message(player)\n"
        "  world.effect('trail', {node = player.node}):stop()\n"
        "  for _, other in ipairs(world.players()) do\n"
        "    other:effect(other == player and 'shake' or 'fade')\n"
        "  end\n"
        "end",
        "function update()\n"
        "  if world.player:pressed 'fire' then world.effect 'flash' world.play_sound 'shot' end\n"
        "end");
    rig_join(the.rig, &(orr_link_desc){.draws = true});
    the.input.actions = 2;
    rig_run(the.rig, 1.0 / 60);
    ck_assert_str_eq(the.effects, "flash ");
    ck_assert_uint_eq(the.sounds, 1);
    tell_logic("go");
    ck_assert_str_eq(the.effects, "flash trail stop shake ");
    end_game();
}

static orr_playback *playback;

static bool read_recorded(orr_asset asset, orr_writer *into) {
    return orr_playback_asset(playback, asset, into);
}

static bool next_recorded(orr_link_event *event) {
    return orr_playback_next_event(playback, event);
}

TEST(a_recording_runs_its_script_and_plays_its_effects) {
    start_daemon(
        "camera: top_down",
        "function init() world.start_timer('go', 1) end\n"
        "function on.timer() world.send 'goal' world.effect 'flash' end",
        "function on.message(_, name) print(name, world.player, world.find('crate').name) end");
    rig_stop_host(the.rig);
    the.rig->host_desc.record = test_path("match.rec");
    rig_start_host(the.rig);
    rig_run(the.rig, 2);
    rig_stop_host(the.rig);

    start_client();
    read_asset = read_recorded;
    playback = orr_playback_open(test_path("match.rec"), NULL);
    for (orr_time now = 0; now < 2 * ORR_SECOND; now += ORR_SECOND / 10) {
        ck_assert(orr_playback_advance(playback, 0.1f, NULL));
        run_frame(orr_playback_scene(playback), orr_playback_view(playback), now, next_recorded);
    }
    assert_contains(the.printed, "goal nil crate");
    ck_assert_str_eq(the.effects, "flash ");
    ck_assert_int_eq(orr_camera_in_force(orr_scene_world(orr_playback_scene(playback))).mode,
                     ORR_CAMERA_TOP_DOWN);
    end_game();
    orr_playback_close(playback);
}

TEST(the_camera_of_sumo_settles_after_a_frame_of_ten_seconds) {
    the.rig = rig_create(&(orr_host_desc){.world = WORLDS "/sumo.yaml"}, 0);
    start_game(NULL, NULL);
    rig_player drawing = *the.ann;
    the.ann->look = NULL; // as in a hidden tab
    rig_run(the.rig, 10);
    the.ann->look = drawing.look;
    rig_run(the.rig, 0.05);
    ck_assert_str_eq(the.failures, "");
    ck_assert_float_eq_tol(camera_in_force().distance, 21, 0.2f);
    end_game();
}
