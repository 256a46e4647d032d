#include "support/rig.h"

static orr_node hang(orr_world *world, orr_node parent, float x, float y) {
    orr_node_desc desc = {.parent = parent, .pose.position = {x, y, 0}};
    return rig_add(world, desc, rig_cube(0.5f));
}

TEST(descendants_follow_a_falling_turning_root) {
    rig *r = rig_start();
    orr_node root = rig_crate(r->world, NULL, 0, 10, 0);
    orr_node arm = hang(r->world, root, 2, 0), hand = hang(r->world, arm, 0, 1);
    orr_body_set_angular_velocity(r->world, root, (orr_vec3){0, 0, 2});
    rig_run(r, 30);
    orr_vec3 expected = orr_pose_apply(orr_node_pose(r->world, root), (orr_vec3){2, 1, 0});
    assert_vec3_near(rig_position(r->world, hand), 1e-5f, expected.x, expected.y, expected.z);
    const orr_front *front = orr_world_front(r->world);
    assert_vec3_near(front->nodes[orr_node_index(hand)].pose.position, 1e-5f, expected.x,
                     expected.y, expected.z);
    ck_assert_uint_eq(front->details[orr_node_index(hand)].parent.id, arm.id);
    ck_assert_uint_eq(rig_flags(r->world, hand), ORR_FRONT_MOVED);
    rig_stop(r);
}

TEST(an_attachment_that_overlaps_its_root_neither_pushes_it_nor_keeps_it_awake) {
    rig *r = rig_start();
    rig_ground(r->world);
    orr_node root = rig_crate(r->world, NULL, 0, 0.6f, 0);
    orr_node hat = hang(r->world, root, 0.2f, 0.4f);
    rig_run(r, 180);
    assert_vec3_near(rig_position(r->world, root), 0.02f, 0, 0.5f, 0);
    ck_assert_uint_eq(orr_world_count(r->world).awake_bodies, 0);
    ck_assert(orr_world_front(r->world)->nodes[orr_node_index(hat)].asleep);
    ck_assert_uint_eq(orr_world_front(r->world)->change_count, 0);
    rig_stop(r);
}

TEST(an_attached_body_pushes_others) {
    rig *r = rig_start();
    rig_ground(r->world);
    orr_node_desc mover = {.form.body.motion = ORR_MOTION_KINEMATIC,
                           .pose.position = {0, 3, 0},
                           .velocity = {2, 0, 0}};
    hang(r->world, rig_add(r->world, mover, rig_cube(1)), 0, -2.5f);
    orr_node crate = rig_crate(r->world, NULL, 2, 0.5f, 0);
    rig_run(r, 120);
    ck_assert_float_gt(rig_position(r->world, crate).x, 4.5f);
    rig_stop(r);
}

TEST(a_detached_body_flies_on_as_a_dynamic_one) {
    rig *r = rig_start();
    orr_node_desc mover = {.form.body.motion = ORR_MOTION_KINEMATIC, .velocity = {3, 0, 0}};
    orr_node load = hang(r->world, rig_add(r->world, mover, rig_cube(1)), 0, -2);
    rig_run(r, 60);
    assert_done(r->world, orr_node_detach(r->world, load));
    assert_vec3_near(rig_position(r->world, load), 1e-3f, 3, -2, 0);
    rig_run(r, 60);
    assert_vec3_near(orr_body_velocity(r->world, load), 0.01f, 3, -9.81f, 0);
    ck_assert_uint_eq(orr_world_front(r->world)->nodes[orr_node_index(load)].motion,
                      ORR_MOTION_DYNAMIC);
    rig_stop(r);
}

TEST(cycles_and_towers_are_refused) {
    rig *r = rig_start();
    orr_node root = rig_crate(r->world, NULL, 0, 0, 0), tip = root;
    for (uint32_t depth = 1; depth < ORR_MAX_DEPTH; depth++)
        tip = hang(r->world, tip, 1, 0);
    assert_refused(r->world, orr_node_attach(r->world, root, tip, (orr_pose){0}), "descendant");
    assert_refused(r->world, orr_node_create(r->world, &(orr_node_desc){.parent = tip}).id, "deep");
    orr_node other = rig_crate(r->world, NULL, 0, 9, 0);
    assert_refused(r->world, orr_node_attach(r->world, root, other, (orr_pose){0}), "deep");
    rig_stop(r);
}

TEST(disabling_and_deleting_take_the_subtree_but_spare_a_player) {
    rig *r = rig_start();
    orr_node car = rig_crate(r->world, NULL, 0, 0, 0), seat = hang(r->world, car, 0, 1);
    orr_node_set_enabled(r->world, car, false);
    rig_run(r, 10);
    ck_assert_uint_eq(orr_world_front(r->world)->nodes[orr_node_index(seat)].node.id, 0);
    assert_vec3_near(rig_position(r->world, car), 0, 0, 0, 0);
    orr_node_set_enabled(r->world, car, true);
    rig_run(r, 1);
    ck_assert_uint_eq(rig_flags(r->world, seat), ORR_FRONT_ADDED);

    orr_node driver = orr_player_node(r->world, rig_join(r->world, "ann"));
    assert_done(r->world, orr_node_attach(r->world, driver, seat, (orr_pose){0}));
    assert_done(r->world, orr_node_destroy(r->world, car));
    ck_assert(!orr_node_exists(r->world, seat));
    rig_run(r, 1);
    ck_assert_float_gt(orr_body_mass(r->world, driver), 0);
    rig_stop(r);
}

static void move_root(orr_world *world, void *state) {
    (void)state;
    orr_node_set_pose(world, orr_node_find(world, "root"), (orr_pose){.position.x = 7});
}

static void look_at_leaves(orr_world *world, void *state) {
    for (orr_node node = {0}; (node = orr_node_next(world, node)).id;)
        *(int *)state += rig_position(world, node).x == 8;
}

TEST(post_update_sees_this_frames_transforms) {
    orr_jobs *jobs = orr_jobs_create(3);
    rig *r = rig_start_with((orr_kernel_desc){.jobs = jobs});
    // Enough roots to be spread over the workers.
    for (int i = 0; i < 300; i++) {
        orr_node root = orr_node_create(r->world, &(orr_node_desc){.name = i ? NULL : "root"});
        orr_node_create(r->world, &(orr_node_desc){.parent = root, .pose.position.x = 1});
        if (i)
            orr_node_set_pose(r->world, root, (orr_pose){.position.x = 7});
    }
    int followed = 0;
    rig_add_logic(r, (orr_module){.update = move_root, .post_update = look_at_leaves}, &followed);
    ck_assert_uint_eq(rig_frame(r, 1)->ticks, 0);
    ck_assert_int_eq(followed, 300);
    rig_stop(r);
    orr_jobs_destroy(jobs);
}
