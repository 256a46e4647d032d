#include "animation/posture.h"

#include "base/memory.h"

#include <string.h>

#define DEFAULT_GESTURE_FADE 0.15f
#define WIDEST_YAW 1.3f
#define WIDEST_PITCH 1.1f

void orr_posture_add_clip(orr_posture *posture, orr_clip_moment moment, float weight) {
    if (weight > ORR_FAINTEST_CLIP && posture->clip_count < ORR_MAX_POSTURE_CLIPS)
        posture->clips[posture->clip_count++] = (orr_weighted_clip){moment, weight};
}

float orr_posture_add_animation(orr_posture *posture, const orr_skeleton *skeleton,
                                const orr_animation_state *now) {
    orr_clip_mix mix = orr_animation_state_blend(skeleton, now);
    const orr_weighted_clip both[] = {{mix.from, 1 - mix.weight}, {mix.to, mix.weight}};
    float left = 0;
    for (size_t i = 0; i < ORR_COUNT(both); i++)
        if (both[i].moment.clip == ORR_SKELETON_NONE)
            left += both[i].weight;
        else
            orr_posture_add_clip(posture, both[i].moment, both[i].weight);
    return left;
}

static uint32_t find_bone(const orr_skeleton *skeleton, const char *name) {
    return name && *name ? orr_skeleton_find_bone(skeleton, name) : ORR_SKELETON_NONE;
}

void orr_posture_set_gesture(orr_posture *posture, const orr_skeleton *skeleton,
                             const orr_gesture *gesture, orr_tick tick, float fraction,
                             uint32_t tick_rate) {
    const orr_gesture_desc *desc = &gesture->desc;
    uint32_t clip = desc->clip ? orr_skeleton_find_clip(skeleton, desc->clip) : ORR_SKELETON_NONE;
    if (clip == ORR_SKELETON_NONE)
        return;
    double ticks = remainder(orr_animation_state_tick(tick) - gesture->tick, ORR_ANIMATION_TICKS);
    float speed = desc->speed > 0 ? desc->speed : 1;
    float since = (float)((ticks + fraction) / tick_rate);
    float length = skeleton->clips[clip].seconds / speed;
    if (since < 0 || since >= length)
        return;
    float fade = orr_min(orr_optional_or(desc->fade, DEFAULT_GESTURE_FADE), length / 2);
    float weight = fade > 0 ? orr_min(orr_min(since, length - since) / fade, 1) : 1;
    posture->gesture = (orr_weighted_clip){{clip, since * speed}, weight};
    posture->gesture_bone = find_bone(skeleton, desc->bone);
}

void orr_posture_set_aim(orr_posture *posture, const orr_skeleton *skeleton, const char *bone,
                         float yaw, float pitch) {
    posture->aim_bone = find_bone(skeleton, bone);
    posture->aims = posture->aim_bone != ORR_SKELETON_NONE && (yaw != 0 || pitch != 0);
    if (!posture->aims)
        return;
    yaw = remainderf(yaw, 2 * ORR_PI);
    float ahead = orr_min(ORR_PI - fabsf(yaw), 1);
    yaw = orr_clamp(yaw, -WIDEST_YAW, WIDEST_YAW) * ahead;
    pitch = orr_clamp(pitch, -WIDEST_PITCH, WIDEST_PITCH) * ahead;
    posture->aim = orr_quat_from_heading(yaw, pitch);
}

void orr_posture_add_limb(orr_posture *posture, uint32_t bone, orr_pose limb, float model_scale) {
    if (bone == ORR_SKELETON_NONE || posture->limb_count == ORR_MAX_LIMBS)
        return;
    limb.position = orr_vec3_scale(limb.position, model_scale > 0 ? 1 / model_scale : 1);
    posture->limbs[posture->limb_count++] = (orr_held_bone){bone, limb};
}

bool orr_posture_is_at_rest(const orr_posture *posture) {
    for (uint32_t i = 0; i < posture->clip_count; i++)
        if (posture->clips[i].moment.clip != ORR_SKELETON_NONE)
            return false;
    return posture->gesture.weight == 0 && !posture->aims && !posture->limb_count;
}

static void overlay_gesture(const orr_posture *posture, const orr_skeleton *skeleton,
                            orr_bone_place *places) {
    orr_bone_place wanted[ORR_MAX_BONES];
    bool moved[ORR_MAX_BONES];
    orr_skeleton_sample(skeleton, &posture->gesture, 1, wanted);
    for (uint32_t i = 0; i < skeleton->bone_count; i++) {
        uint32_t parent = skeleton->bones[i].parent;
        moved[i] = posture->gesture_bone == ORR_SKELETON_NONE || i == posture->gesture_bone ||
                   (parent != ORR_SKELETON_NONE && moved[parent]);
        if (moved[i])
            orr_bone_place_mix(&places[i], &wanted[i], posture->gesture.weight);
    }
}

static void turn(orr_posed_bone *bone, orr_quat by) {
    bone->transform.linear = orr_mat3_mul(orr_mat3_from_quat(by), bone->transform.linear);
    bone->rotation = orr_quat_mul(by, bone->rotation);
}

static void hold(const orr_posture *posture, uint32_t index, orr_posed_bone *bone) {
    for (uint32_t i = 0; i < posture->limb_count; i++) {
        if (posture->limbs[i].bone != index)
            continue;
        orr_pose pose = orr_pose_blend((orr_pose){bone->transform.shift, bone->rotation},
                                       posture->limbs[i].pose, posture->limb_weight);
        turn(bone,
             orr_quat_normalize(orr_quat_mul(pose.rotation, orr_quat_conjugate(bone->rotation))));
        bone->transform.shift = pose.position;
    }
}

void orr_posture_pose(const orr_posture *posture, const orr_skeleton *skeleton,
                      orr_posed_bone *posed) {
    orr_bone_place places[ORR_MAX_BONES];
    orr_skeleton_sample(skeleton, posture->clips, posture->clip_count, places);
    if (posture->gesture.weight > 0)
        overlay_gesture(posture, skeleton, places);
    for (uint32_t i = 0; i < skeleton->bone_count; i++) {
        orr_skeleton_pose_bone(skeleton, i, &places[i], posed);
        if (posture->aims && i == posture->aim_bone)
            turn(&posed[i], posture->aim);
        hold(posture, i, &posed[i]);
    }
}

// A gesture's add to the rest, as a face has no bone to be below.
bool orr_posture_weigh_morphs(const orr_posture *posture, const orr_skeleton *skeleton,
                              float *weights) {
    memset(weights, 0, skeleton->morph_count * sizeof *weights);
    for (uint32_t i = 0; i < posture->clip_count; i++)
        orr_skeleton_add_morph_weights(skeleton, posture->clips[i], weights);
    if (posture->gesture.weight > 0)
        orr_skeleton_add_morph_weights(skeleton, posture->gesture, weights);
    for (uint32_t i = 0; i < skeleton->morph_count; i++)
        if (weights[i] != 0)
            return true;
    return false;
}
