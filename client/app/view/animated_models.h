// The nodes of a view whose skeletons are posed, and those that hang from bones.
#pragma once

#include "animation/gait.h"
#include "app/view/ground_probe.h"
#include "base/arena.h"

// What a character keeps from one view to the next.
typedef struct orr_character_memory {
    orr_gait gait;
    orr_ground_contact ground;
    float yaw, pitch; // of its aim, eased
    float lift;       // of the model on a capsule that has shrunk
    float limp;       // from 0 to 1: how far its limbs have taken over from its clips
    orr_held_bone limbs[ORR_MAX_LIMBS]; // as they last were, in the world's space
    uint32_t limb_count;
} orr_character_memory;

typedef struct orr_animated_model {
    const orr_view_node *node;
    const orr_skeleton *skeleton; // NULL without one
    orr_posture posture;
    const orr_posed_bone *bones; // NULL unless something hangs from one
    orr_pose fit;                // of the model on its node
    orr_pose pose;               // where to draw it
    orr_character_memory memory;
} orr_animated_model;

typedef struct orr_animated_list {
    ORR_ARRAY(orr_animated_model) models;
    orr_map by_node;
} orr_animated_list;

// All zeros is ready to use.
typedef struct orr_animated_models {
    orr_animated_list now, before;
    orr_map limbs; // their places among the view's nodes
    orr_arena bones;
    orr_ground_probe probe;
    orr_moment moment; // of the last view
    uint32_t world_serial;
} orr_animated_models;

void orr_animated_models_free(orr_animated_models *animated);

// Works out what the nodes of a view are doing. The result lasts as the view does. `own_input` is
// what the player is asking for, so that the own aim shows at once; it may be NULL.
void orr_animated_models_take(orr_animated_models *animated, orr_assets *assets,
                              const orr_world *world, const orr_view *view,
                              const orr_input *own_input);

// NULL for a node that no bone concerns.
const orr_animated_model *orr_animated_models_find(const orr_animated_models *animated,
                                                   const orr_view_node *node);

// Poses a node's skeleton for the picture. All zeros is the rest pose.
orr_drawn_pose orr_animated_model_draw(const orr_animated_model *model, orr_assets *assets,
                                       orr_picture *picture);
