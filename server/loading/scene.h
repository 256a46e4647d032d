// Nodes and joints that have been read and checked, with groups and repeats counted out and names
// resolved, ready to be added to a world. A world file holds one, and so does a script's `spawn`.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "loading/descriptors.h"

#define ORR_SCENE_MAX_BODIES 1000000u
#define ORR_SCENE_MAX_JOINTS 1000000u

// A node of the scene, one that was in the world already, or with all zeros neither.
typedef struct orr_scene_link {
    uint32_t number; // one more than its index in the scene
    orr_node existing;
} orr_scene_link;

typedef struct orr_scene_property {
    char name[ORR_MAX_NAME + 1];
    orr_value value;
} orr_scene_property;

typedef struct orr_scene_properties {
    orr_scene_property *items;
    uint32_t count;
} orr_scene_properties;

// What the copies of a repeated body have in common.
typedef struct orr_scene_body {
    orr_node_desc desc;
    orr_scene_link parent;
    orr_scene_properties properties;
    orr_place place;
} orr_scene_body;

typedef struct orr_scene_node {
    const orr_scene_body *body;
    orr_pose pose; // relative to the parent, if there is one
    uint32_t color;
} orr_scene_node;

typedef struct orr_scene_joint {
    const char *name;
    orr_scene_link a, b;
    orr_joint_desc desc;
    orr_place place;
} orr_scene_joint;

// All zeros is an empty scene. What it points to lives in the arena of the reading that filled it.
typedef struct orr_scene {
    orr_form defaults;
    ORR_ARRAY(orr_scene_node) nodes;
    ORR_ARRAY(orr_scene_joint) joints;

    // Only while it is being read.
    orr_map names;
    uint32_t group_count;
    uint64_t values_read_again; // for the copies of groups
} orr_scene;

// Empties a scene and keeps its memory.
void orr_scene_clear(orr_scene *scene);
void orr_scene_free(orr_scene *scene);

// Each adds to the scene: a list of bodies and groups, one of them, a list of joints, one joint.
bool orr_scene_read_bodies(orr_scene *scene, orr_reading *reading, const orr_tree *list);
bool orr_scene_read_body(orr_scene *scene, orr_reading *reading, const orr_tree *tree);
bool orr_scene_read_joints(orr_scene *scene, orr_reading *reading, const orr_tree *list);
bool orr_scene_read_joint(orr_scene *scene, orr_reading *reading, const orr_tree *tree);

// `map` may be NULL.
bool orr_scene_read_properties(orr_reading *reading, const orr_tree *map,
                               orr_scene_properties *properties);
bool orr_scene_set_properties(orr_world *world, orr_node node, orr_scene_properties properties);

// Creates it all, and gives the handles in the scene's order. `joints` may be NULL. On failure the
// nodes that it had made are destroyed again.
bool orr_scene_build(const orr_scene *scene, const orr_reading *reading, orr_world *world,
                     orr_node *nodes, orr_joint *joints);
