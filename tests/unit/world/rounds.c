#include "support/rig.h"

static bool populate(void *context, orr_world *world, orr_error *error) {
    (void)context, (void)error;
    rig_ground(world);
    orr_node ball = rig_crate(world, "ball", 5, 0.5f, 0), door = rig_crate(world, "door", -5, 3, 0);
    rig_add(world, (orr_node_desc){.name = "knob", .parent = door, .pose.position.x = 1},
            rig_cube(0.1f));
    orr_joint_create(world, "hinge", NO_NODE, door,
                     &(orr_joint_desc){.frame_a.position = {-5, 3, 0}});
    return orr_property_set(world, ball, "door", (orr_value){ORR_VALUE_NODE, .node = door});
}

TEST(a_reset_brings_back_the_file_and_keeps_the_score) {
    rig *r = rig_start();
    orr_world *world = r->world;
    rig_load(r, (orr_world_source){.populate = populate});
    orr_node ball = orr_node_find(world, "ball"), ground = orr_node_find(world, "ground");
    orr_node ann = orr_player_node(world, rig_join(world, "ann"));
    orr_node hat = orr_node_create(world, &(orr_node_desc){.parent = ann});
    orr_node litter = rig_crate(world, NULL, 9, 1, 9);
    orr_node_attach(world, ball, litter, (orr_pose){.position.y = 2});
    orr_node_destroy(world, orr_node_find(world, "door"));
    orr_property_set(world, ball, "touched", NUMBER(1));
    orr_property_set(world, ann, "goals", NUMBER(2));
    orr_property_set(world, NO_NODE, "score", NUMBER(3));
    rig_run(r, 30);

    assert_done(world, orr_world_reset(world));
    orr_node door = orr_node_find(world, "door");
    assert_vec3_near(rig_position(world, ball), 0, 5, 0.5f, 0);
    assert_vec3_near(rig_position(world, orr_node_find(world, "knob")), 0, -4, 3, 0);
    assert_vec3_near(rig_position(world, ann), 0, 0, 2, 0);
    ck_assert(!orr_node_exists(world, litter) && orr_node_exists(world, hat));
    ck_assert_int_eq(orr_property_get(world, ball, "touched").type, ORR_VALUE_NONE);
    ck_assert_uint_eq(orr_property_get(world, ball, "door").node.id, door.id);
    ck_assert_double_eq(orr_property_get(world, ann, "goals").number, 2);
    ck_assert_double_eq(orr_property_get(world, NO_NODE, "score").number, 3);
    rig_run(r, 1);
    ck_assert_uint_eq(rig_flags(world, ground), 0);
    rig_run(r, 30);
    assert_vec3_near(rig_position(world, door), 0.02f, -5, 3, 0);

    assert_done(world, orr_world_reset(world));
    ck_assert_uint_eq(orr_node_find(world, "door").id, door.id);
    ck_assert_uint_eq(orr_world_count(world).nodes, 6);
    ck_assert_uint_eq(orr_world_count(world).joints, 1);
    rig_stop(r);
}
