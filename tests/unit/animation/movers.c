#include <string.h>

#include "yard.h"

#include <orrery/mover.h>

#define PLATFORM(options)                                                                          \
    "bodies:\n"                                                                                    \
    "  - {name: platform, box: [3, 0.2, 3], position: [10, 0, 0],\n"                               \
    "     mover: {" options "keys: [{time: 0}, {time: 2, position: [4, 2, 0]}]}}\n"

TEST(a_platform_carries_a_crate_there_and_back) {
    yard run = open_yard(PLATFORM("smooth: true, ") "  - {name: crate, box: [1, 1, 1], "
                                                    "position: [10, 0.6, 0], friction: 1}\n",
                         (orr_host_desc){0});
    run_ticks(run, 120);
    ASSERT_AT(place_of(run, "platform"), 1e-3f, 14, 2, 0);
    ASSERT_AT(place_of(run, "crate"), 0.2f, 14, 2.6f, 0);
    run_ticks(run, 120);
    ASSERT_AT(place_of(run, "platform"), 1e-3f, 10, 0, 0);
    ASSERT_AT(place_of(run, "crate"), 0.2f, 10, 0.6f, 0);
    close_yard(run);
}

TEST(an_open_loop_jumps_back_without_flinging_anything) {
    yard run = open_yard(PLATFORM("mode: loop, "), (orr_host_desc){0});
    for (int i = 0; i < 150; i++) {
        run_ticks(run, 1);
        ck_assert_float_lt(orr_vec3_length(orr_body_velocity(run.world, named(run, "platform"))),
                           3);
    }
    ASSERT_AT(place_of(run, "platform"), 1e-3f, 11, 0.5f, 0);
    ck_assert(orr_world_reset(run.world));
    run_ticks(run, 60);
    ASSERT_AT(place_of(run, "platform"), 1e-3f, 12, 1, 0);
    close_yard(run);
}

TEST(a_script_swings_a_door_on_its_hinge_and_it_then_sleeps) {
    test_file("rules.lua", "function init() world.find('door'):run_mover(2) end");
    yard run = open_yard("logic: [rules.lua]\nbodies:\n"
                         "  - name: door\n"
                         "    shapes: [{box: [2, 2, 0.1], position: [1, 1, 0]}]\n"
                         "    mover: {mode: once, speed: 0,\n"
                         "            keys: [{time: 0}, {time: 1, rotation: {yaw: 90deg}}]}\n",
                         (orr_host_desc){0});
    orr_node door = named(run, "door");
    run_ticks(run, 15);
    ASSERT_AT(orr_pose_apply(orr_node_pose(run.world, door), (orr_vec3){2, 0, 0}), 2e-3f, 1.4142f,
              0, -1.4142f);
    run_ticks(run, 120);
    ASSERT_AT(orr_pose_apply(orr_node_pose(run.world, door), (orr_vec3){2, 0, 0}), 3e-3f, 0, 0, -2);
    ck_assert(orr_body_asleep(run.world, door));
    ck_assert(orr_node_run_mover(run.world, door, -1));
    run_ticks(run, 61);
    ASSERT_AT(orr_pose_apply(orr_node_pose(run.world, door), (orr_vec3){2, 0, 0}), 3e-3f, 2, 0, 0);
    close_yard(run);
}

TEST(a_bad_mover_leaves_the_old_one_and_none_stops_the_body) {
    yard run = open_yard(PLATFORM(""), (orr_host_desc){0});
    orr_node platform = named(run, "platform");
    orr_mover_key keys[] = {{.time = 1}, {.time = 1}};
    ck_assert(!orr_node_set_mover(run.world, platform, &(orr_mover_desc){keys, .key_count = 2}));
    ck_assert_ptr_nonnull(strstr(orr_world_error(run.world), "key 2"));
    ck_assert(!orr_node_run_mover(run.world, platform, NAN));
    run_ticks(run, 60);
    ck_assert(orr_node_set_mover(run.world, platform, NULL));
    run_ticks(run, 30);
    ASSERT_AT(place_of(run, "platform"), 1e-3f, 12, 1, 0);
    ck_assert_ptr_null(orr_property_name(run.world, platform, 0));
    close_yard(run);
}
