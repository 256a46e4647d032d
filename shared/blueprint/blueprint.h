// Nodes and joints that have been read and checked, with groups and repeats counted out and names
// resolved, ready to be added to a world. A world file holds one, and so does a script's `spawn`.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "blueprint/motions.h"

#define ORR_BLUEPRINT_MAX_BODIES 1000000u
#define ORR_BLUEPRINT_MAX_JOINTS 1000000u

// A node of the blueprint, one that was in the world already, or with all zeros neither.
typedef struct orr_blueprint_link {
    uint32_t number; // one more than its index in the blueprint
    orr_node existing;
} orr_blueprint_link;

typedef struct orr_blueprint_property {
    char name[ORR_MAX_NAME + 1];
    orr_value value;
} orr_blueprint_property;

typedef struct orr_blueprint_properties {
    orr_blueprint_property *items;
    uint32_t count;
} orr_blueprint_properties;

// What the copies of a repeated body have in common.
typedef struct orr_blueprint_body {
    orr_node_desc desc;
    orr_collision_desc collision;
    orr_blueprint_link parent;
    orr_blueprint_properties properties;
    const orr_paint_desc *paint; // or NULL
    const orr_stamp_desc *stamp; // likewise
    orr_motions motions;
    orr_place place;
} orr_blueprint_body;

typedef struct orr_blueprint_node {
    const orr_blueprint_body *body;
    orr_pose pose; // relative to the parent, if there is one
    uint32_t color;
} orr_blueprint_node;

typedef struct orr_blueprint_joint {
    const char *name;
    orr_blueprint_link a, b;
    orr_joint_desc desc;
    orr_place place;
} orr_blueprint_joint;

// What each body has unless it says otherwise.
typedef struct orr_body_defaults {
    orr_form form;
    orr_collision_desc collision;
} orr_body_defaults;

// All zeros is an empty blueprint. What it points to lives in the arena of the reading that filled
// it.
typedef struct orr_blueprint {
    orr_body_defaults defaults;
    ORR_ARRAY(orr_blueprint_node) nodes;
    ORR_ARRAY(orr_blueprint_joint) joints;
    orr_vec3 sun, sunlight; // of the last scene that has one; otherwise zeros

    // Only while it is being read.
    orr_map names;
    uint32_t group_count;
    uint64_t values_read_again; // for the copies of groups
} orr_blueprint;

// Empties a blueprint and keeps its memory.
void orr_blueprint_clear(orr_blueprint *blueprint);
void orr_blueprint_free(orr_blueprint *blueprint);

// Each adds to the blueprint: a list of bodies and groups, one of them, a list of joints, one
// joint.
bool orr_blueprint_read_bodies(orr_blueprint *blueprint, orr_reading *reading,
                               const orr_tree *list);
bool orr_blueprint_read_body(orr_blueprint *blueprint, orr_reading *reading, const orr_tree *tree);
bool orr_blueprint_read_joints(orr_blueprint *blueprint, orr_reading *reading,
                               const orr_tree *list);
bool orr_blueprint_read_joint(orr_blueprint *blueprint, orr_reading *reading, const orr_tree *tree);

// `map` may be NULL.
bool orr_blueprint_read_properties(orr_reading *reading, const orr_tree *map,
                                   orr_blueprint_properties *properties);
bool orr_blueprint_set_properties(orr_world *world, orr_node node,
                                  orr_blueprint_properties properties);

// Creates it all, and gives the handles in the blueprint's order. `joints` may be NULL. On failure
// the nodes that it had made are destroyed again.
bool orr_blueprint_build(const orr_blueprint *blueprint, const orr_reading *reading,
                         orr_world *world, orr_node *nodes, orr_joint *joints);
