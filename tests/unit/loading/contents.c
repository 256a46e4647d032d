// What the keys of a world file come to in the world.
#include "base/math.h"
#include "fixture.h"

TEST(settings_reach_the_world) {
    loaded file = load("tick_rate: 120\niterations: 2\ngravity: [0, -1.6, 0]\nseed: 7\n"
                       "network: {snapshot_rate: 20, budget_kbit: 64}\n"
                       "properties: {lives: 3, title: '3', open: true, sun: [0, 1, 0]}\n"
                       "player:\n  controller: character\n  jump: 0\n  max_slope: 45deg\n"
                       "  spawn: [[1, 2, 3], [4, 5, 6]]\n  spread: 2\n"
                       "  actions: {grab: Mouse1, jump: J, dash: Left Shift}\n"
                       "  dashes: {dash: {impulse: [0, 0, -500], cooldown: 2}}\n"
                       "bodies: []");
    const orr_world_settings *settings = file.settings;
    ck_assert_str_eq(settings->name, "yard");
    ck_assert(settings->tick_rate == 120 && settings->iterations == 2 && settings->seed == 7);
    assert_vec3_near(settings->gravity, 0, 0, -1.6f, 0);
    ck_assert(settings->network.snapshot_rate == 20 && settings->network.interest_radius == 50);
    assert_vec3_near(settings->player.spawn_points[1], 0, 4, 5, 6);
    const orr_controller_desc *controller = &settings->player.controller;
    ck_assert(controller->kind == ORR_CONTROLLER_CHARACTER && controller->jump.set);
    ck_assert_float_eq_tol(controller->max_slope, ORR_PI / 4, 1e-6f);
    ck_assert_uint_eq(settings->action_count, 3);
    ck_assert_str_eq(settings->actions[0].key, "J");
    ck_assert_str_eq(settings->actions[2].name, "dash");
    ck_assert(controller->dashes[0].action == 1u << 2 && controller->dashes[0].cooldown == 2);
    ck_assert(orr_property_get(file.world, (orr_node){0}, "lives").number == 3);
    ck_assert_str_eq(orr_property_get(file.world, (orr_node){0}, "title").text, "3");
    ck_assert_int_eq(orr_property_get(file.world, (orr_node){0}, "open").type, ORR_VALUE_BOOL);
}

TEST(the_defaults_can_keep_every_body_in_a_plane) {
    loaded file = load("defaults: {locks: {z: true}, surface: ice}\n"
                       "bodies: [{sphere: 1}, {sphere: 1, locks: {z: false, x: true}}]");
    orr_collision_desc plain = orr_body_collision(file.world, file.nodes[0]);
    ck_assert(plain.locks.z && !plain.locks.x);
    ck_assert_str_eq(plain.surface, "ice");
    orr_collision_desc own = orr_body_collision(file.world, file.nodes[1]);
    ck_assert(own.locks.x && !own.locks.z);
}

TEST(a_body_overrides_the_defaults) {
    loaded file = load("defaults: {friction: 0.2, mass: 5, color: '#f80'}\n"
                       "bodies: [{box: [1, 1, 1]}, {box: [1, 1, 1], friction: 0, density: 30,\n"
                       "         layers: [1, 4], ignores: 0, color: [0, 0, 1, 0.2]}]");
    orr_form plain = node_at(file, 0).form;
    orr_form own = node_at(file, 1).form;
    ck_assert(plain.body.material.friction.value == 0.2f && plain.color == 0xff8800ff);
    ck_assert(own.body.material.friction.set && own.body.material.friction.value == 0);
    ck_assert(own.body.layers.member == 0x12 && own.body.layers.ignores == 1);
    ck_assert_uint_eq(own.color, 0x0000ff33);
    ck_assert_float_eq_tol(orr_body_mass(file.world, file.nodes[0]), 5, 1e-4f);
    ck_assert_float_eq_tol(orr_body_mass(file.world, file.nodes[1]), 30, 1e-3f);
}

TEST(a_bodys_own_density_beats_a_merged_mass) {
    loaded file = load("bodies: [&a {box: [1, 1, 1], density: 9, mass: 5}, {<<: *a, density: 7}]");
    ck_assert_float_eq_tol(orr_body_mass(file.world, file.nodes[0]), 5, 1e-4f);
    ck_assert_float_eq_tol(orr_body_mass(file.world, file.nodes[1]), 7, 1e-4f);
}

TEST(geometry_is_built_and_scaled) {
    loaded file = load(
        "assets: {wedge: {hull: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], scale: 3}}\n"
        "bodies:\n- {hull: wedge, density: 2}\n"
        "- {height_field: {heights: [[1, 1], [1, 1]], spacing: 4}, position: [20, 0, 0]}\n"
        "- {mesh: {points: [[0, 2, 0], [0, 2, 9], [9, 2, 0]], triangles: [[1, 2, 3]]},\n"
        "   position: [40, 0, 0]}\n"
        "- {shapes: [{box: [1, 1, 1]}, {cylinder: {radius: 1, length: 2}, position: [0, 5, 0]}],\n"
        "   position: [60, 0, 0]}");
    ck_assert_float_eq_tol(orr_body_mass(file.world, file.nodes[0]), 2 * 27.0f / 6, 1e-3f);
    const float heights[] = {1, 2, 6};
    for (size_t i = 1; i < 4; i++) {
        orr_hit hit;
        orr_cast down = {{20.2f * (float)i, 10, 0.3f}, {0, -1, 0}, .distance = 20};
        ck_assert(orr_world_cast(file.world, &down, &hit) && hit.node.id == file.nodes[i].id);
        ck_assert_float_eq_tol(hit.point.y, heights[i - 1], 1e-2f);
    }
    ck_assert_int_eq(node_at(file, 2).form.body.motion, ORR_MOTION_STATIC);
}

TEST(volumes_and_sensors_stay_put_unless_told_otherwise) {
    loaded file =
        load("bodies:\n- {box: [1, 1, 1], wind: {velocity: [3, 0, 0]}}\n"
             "- box: [1, 1, 1]\n  water:\n- {sphere: 1, sensor: true, motion: kinematic}");
    assert_vec3_near(node_at(file, 0).form.volume.velocity, 0, 3, 0, 0);
    ck_assert_int_eq(node_at(file, 1).form.volume.kind, ORR_VOLUME_WATER);
    ck_assert_int_eq(node_at(file, 1).form.body.motion, ORR_MOTION_STATIC);
    ck_assert_int_eq(node_at(file, 2).form.body.motion, ORR_MOTION_KINEMATIC);
}

TEST(a_grid_runs_along_x_and_then_y_and_z) {
    loaded file = load("bodies: [{sphere: 0.1, position: [4, 0.5, 0],"
                       " repeat: {count: [3, 5, 2], step: [1.1, 1, -2], colors: [f00, 00f]}}]");
    ck_assert_uint_eq(file.count, 30);
    assert_vec3_near(node_at(file, 1).pose.position, 1e-6f, 5.1f, 0.5f, 0);
    assert_vec3_near(node_at(file, 3).pose.position, 1e-6f, 4, 1.5f, 0);
    assert_vec3_near(node_at(file, 29).pose.position, 1e-6f, 6.2f, 4.5f, -2);
    ck_assert_uint_eq(node_at(file, 29).form.color, 0x0000ffff);
}

TEST(a_line_that_turns_walks_round_a_square) {
    loaded file =
        load("bodies: [{sphere: 0.1, repeat: {count: 6, step: [0, 1, -2], turn: 90deg}}]");
    const orr_vec3 corners[] = {{0, 0, 0},  {0, 1, -2}, {-2, 2, -2},
                                {-2, 3, 0}, {0, 4, 0},  {0, 5, -2}};
    for (size_t i = 0; i < 6; i++)
        ck_assert_float_le(orr_vec3_distance(node_at(file, i).pose.position, corners[i]), 1e-5f);
    assert_vec3_near(orr_quat_rotate(node_at(file, 1).pose.rotation, (orr_vec3){0, 0, -1}), 1e-6f,
                     -1, 0, 0);
}

TEST(a_group_places_and_names_its_bodies_and_joints) {
    loaded file = load("bodies:\n- name: gate\n  position: [10, 0, 0]\n  rotation: {yaw: 90deg}\n"
                       "  bodies:\n  - {name: post, sphere: 0.1, motion: static}\n"
                       "  - {name: door, sphere: 0.1, position: [2, 0, 0], velocity: [1, 0, 0]}\n"
                       "  - {name: knob, sphere: 0.1, parent: door, position: [0, 1, 0]}\n"
                       "  joints: [{name: pin, type: hinge, a: post, b: door, anchor: [1, 0, 0],"
                       " axis: [0, 1, 0], limit: [0, 90deg]}]\n"
                       "joints: [{name: rope, type: distance, b: gate.door, anchor: [0, 9, 0]}]");
    orr_node_desc door = node_at(file, 1);
    ck_assert_str_eq(door.name, "gate.door");
    assert_vec3_near(door.pose.position, 1e-5f, 10, 0, -2);
    assert_vec3_near(door.velocity, 1e-5f, 0, 0, -1);
    assert_vec3_near(orr_node_pose(file.world, file.nodes[2]).position, 1e-5f, 10, 1, -2);

    orr_joint_desc pin = joint_named(file, "gate.pin").desc;
    assert_vec3_near(pin.frame_a.position, 1e-5f, 1, 0, 0);
    assert_vec3_near(pin.frame_b.position, 1e-5f, -1, 0, 0);
    assert_vec3_near(orr_quat_rotate(pin.frame_b.rotation, (orr_vec3){1, 0, 0}), 1e-5f, 0, 1, 0);
    ck_assert_float_eq_tol(pin.limit.upper, ORR_PI / 2, 1e-6f);

    orr_joint_info rope = joint_named(file, "rope");
    ck_assert(rope.a.id == 0 && rope.b.id == file.nodes[1].id);
    assert_vec3_near(rope.desc.frame_a.position, 1e-5f, 0, 9, 0);
    assert_vec3_near(rope.desc.frame_b.position, 1e-5f, 0, 0, 0);
}

TEST(each_copy_of_a_group_joins_its_own_bodies) {
    loaded file =
        load("bodies:\n- repeat: {count: 3, step: [5, 0, 0]}\n"
             "  bodies: [{name: p, sphere: 0.1}, {name: q, sphere: 0.1, position: [1, 0, 0]}]\n"
             "  joints: [{type: weld, a: p, b: q}]\n"
             "- {name: link, sphere: 0.1, position: [0, 9, 0],\n"
             "   repeat: {count: 3, step: [0, 0, 2], joint: {type: ball, anchor: [0, 9, 0.5]}}}\n"
             "joints: [{type: weld, a: 'q[2]', b: 'link[3]'}]");
    const size_t pairs[][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {7, 8}, {3, 8}};
    orr_joint joint = {0};
    for (size_t i = 0; i < 6; i++) {
        orr_joint_info info;
        joint = orr_joint_next(file.world, joint);
        ck_assert(orr_joint_describe(file.world, joint, &info));
        ck_assert(info.a.id == file.nodes[pairs[i][0]].id &&
                  info.b.id == file.nodes[pairs[i][1]].id);
        if (info.desc.type == ORR_JOINT_BALL)
            assert_vec3_near(info.desc.frame_a.position, 1e-5f, 0, 0, 0.5f);
    }
}
