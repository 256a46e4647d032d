// All that shapes a skeleton at one moment, in layers: clips that are blended, a gesture over part
// of the body, a bone that aims, and a ragdoll's limbs. The daemon and its clients fill it alike.
#pragma once

#include "animation/limbs.h"
#include "animation/state.h"
#include "base/heading.h"

#include <orrery/character.h>

#define ORR_MAX_POSTURE_CLIPS 10u
#define ORR_FAINTEST_CLIP 0.01f
#define ORR_DEFAULT_WALK_SPEED 1.8f
#define ORR_DEFAULT_RUN_SPEED 6.0f

typedef struct orr_gesture {
    orr_gesture_desc desc;
    double tick; // at which it began, as orr_animation_state_tick gives it
} orr_gesture;

typedef struct orr_held_bone {
    uint32_t bone;
    orr_pose pose; // in the model's space
} orr_held_bone;

// All zeros is the rest pose.
typedef struct orr_posture {
    orr_weighted_clip clips[ORR_MAX_POSTURE_CLIPS];
    uint32_t clip_count;

    orr_weighted_clip gesture;
    uint32_t gesture_bone; // ORR_SKELETON_NONE for all

    bool aims;
    uint32_t aim_bone;
    orr_quat aim; // in the model's space

    orr_held_bone limbs[ORR_MAX_LIMBS];
    uint32_t limb_count;
    float limb_weight;
} orr_posture;

// Adds the clips that an animation plays. Returns the weight that is left for others.
float orr_posture_add_animation(orr_posture *posture, const orr_skeleton *skeleton,
                                const orr_animation_state *now);

// One too faint to be seen is left out.
void orr_posture_add_clip(orr_posture *posture, orr_clip_moment moment, float weight);

// The gesture as it stands `fraction` of a tick after `tick`.
void orr_posture_set_gesture(orr_posture *posture, const orr_skeleton *skeleton,
                             const orr_gesture *gesture, orr_tick tick, float fraction,
                             uint32_t tick_rate);

// The angles are from the model's -z. A neck turns only so far, and not at all to look behind.
void orr_posture_set_aim(orr_posture *posture, const orr_skeleton *skeleton, const char *bone,
                         float yaw, float pitch);

// `limb` is in the frame of a node whose form has that `model_scale`.
void orr_posture_add_limb(orr_posture *posture, uint32_t bone, orr_pose limb, float model_scale);

bool orr_posture_is_at_rest(const orr_posture *posture);

// Fills one of `posed` for each bone.
void orr_posture_pose(const orr_posture *posture, const orr_skeleton *skeleton,
                      orr_posed_bone *posed);

// Fills one of `weights` for each morph target, and says whether any is other than zero.
bool orr_posture_weigh_morphs(const orr_posture *posture, const orr_skeleton *skeleton,
                              float *weights);
