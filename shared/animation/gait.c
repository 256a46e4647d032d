#include "animation/gait.h"

#define BLEND_SECONDS 0.06f // in which a weight goes two thirds of the way
#define STILL_SPEED 0.08f   // m/s
#define WALKING_SHARE 0.3f  // of the walk's speed, above which no idling is left
#define RISING_SPEED 0.5f   // m/s, above which it is a jump and not a fall
#define BACKWARD_ANGLE 1.9f // radians from ahead, beyond which it steps backward
#define WIDEST_TWIST 1.1f

typedef struct clip_set {
    uint32_t clips[ORR_GAIT_CLIPS];
    float seconds[ORR_GAIT_CLIPS];
    float walk_speed, run_speed;
} clip_set;

static bool has(const clip_set *set, orr_gait_clip clip) {
    return set->clips[clip] != ORR_SKELETON_NONE;
}

static clip_set find_clips(const orr_skeleton *skeleton, const orr_locomotion_desc *desc) {
    const char *names[] = {desc->idle, desc->walk,   desc->run,         desc->jump,
                           desc->fall, desc->crouch, desc->crouch_walk, desc->sit};
    clip_set set = {.walk_speed = desc->walk_speed > 0 ? desc->walk_speed : ORR_DEFAULT_WALK_SPEED,
                    .run_speed = desc->run_speed > 0 ? desc->run_speed : ORR_DEFAULT_RUN_SPEED};
    for (orr_gait_clip i = 0; i < ORR_GAIT_CLIPS; i++) {
        set.clips[i] =
            names[i] && *names[i] ? orr_skeleton_find_clip(skeleton, names[i]) : ORR_SKELETON_NONE;
        set.seconds[i] = has(&set, i) ? skeleton->clips[set.clips[i]].seconds : 0;
    }
    return set;
}

// What is not mapped gives way to the nearest that is.
static void choose(const clip_set *set, const orr_shown_motion *motion, float speed,
                   float *wanted) {
    float moving = orr_clamp((speed - STILL_SPEED) / (WALKING_SHARE * set->walk_speed), 0, 1);
    if (motion->seated) {
        wanted[has(set, ORR_GAIT_SIT) ? ORR_GAIT_SIT : ORR_GAIT_IDLE] = 1;
    } else if (motion->crouched && has(set, ORR_GAIT_CROUCH)) {
        wanted[ORR_GAIT_CROUCH_WALK] = has(set, ORR_GAIT_CROUCH_WALK) ? moving : 0;
        wanted[ORR_GAIT_CROUCH] = 1 - wanted[ORR_GAIT_CROUCH_WALK];
    } else if (motion->airborne && (has(set, ORR_GAIT_JUMP) || has(set, ORR_GAIT_FALL))) {
        bool jumps = has(set, ORR_GAIT_JUMP) &&
                     (motion->velocity.y > RISING_SPEED || !has(set, ORR_GAIT_FALL));
        wanted[jumps ? ORR_GAIT_JUMP : ORR_GAIT_FALL] = 1;
    } else {
        float running =
            !has(set, ORR_GAIT_RUN) ? 0
            : !has(set, ORR_GAIT_WALK)
                ? 1
                : orr_clamp((speed - set->walk_speed) / (set->run_speed - set->walk_speed), 0, 1);
        wanted[ORR_GAIT_RUN] = moving * running;
        wanted[ORR_GAIT_WALK] = has(set, ORR_GAIT_WALK) ? moving * (1 - running) : 0;
        wanted[ORR_GAIT_IDLE] = 1 - wanted[ORR_GAIT_RUN] - wanted[ORR_GAIT_WALK];
    }
}

static bool steps(orr_gait_clip clip) {
    return clip == ORR_GAIT_WALK || clip == ORR_GAIT_RUN || clip == ORR_GAIT_CROUCH_WALK;
}

// The stride goes by distance and not by time, so feet do not slide.
static void step_on(orr_gait *gait, const clip_set *set, float metres) {
    float length = 0, weight = 0;
    for (orr_gait_clip i = 0; i < ORR_GAIT_CLIPS; i++) {
        float share = steps(i) ? gait->weights[i] : 0;
        length += share * set->seconds[i] * (i == ORR_GAIT_RUN ? set->run_speed : set->walk_speed);
        weight += share;
    }
    float stride = length > 1e-6f ? gait->stride + metres * weight / length : gait->stride;
    gait->stride = orr_clamp(stride - floorf(stride), 0, 1);
}

static float time_in(const orr_gait *gait, const clip_set *set, orr_gait_clip clip) {
    float length = set->seconds[clip];
    return steps(clip)             ? gait->stride * length
           : clip == ORR_GAIT_JUMP ? orr_min(gait->jump_time, length)
           : length > 0            ? (float)fmod(gait->clock, length)
                                   : 0;
}

void orr_gait_advance(orr_gait *gait, const orr_skeleton *skeleton, const orr_locomotion_desc *desc,
                      const orr_shown_motion *motion, float seconds, float weight,
                      orr_posture *posture) {
    clip_set set = find_clips(skeleton, desc);
    orr_vec3 velocity = motion->velocity;
    float speed = sqrtf(velocity.x * velocity.x + velocity.z * velocity.z);
    float wanted[ORR_GAIT_CLIPS] = {0};
    choose(&set, motion, speed, wanted);
    float share = gait->started ? 1 - expf(-seconds / BLEND_SECONDS) : 1;
    for (orr_gait_clip i = 0; i < ORR_GAIT_CLIPS; i++)
        gait->weights[i] += (wanted[i] - gait->weights[i]) * share;

    float heading = orr_yaw_toward(velocity);
    bool backward = fabsf(heading) > BACKWARD_ANGLE;
    bool twists = desc->aim_bone && *desc->aim_bone && desc->faces == ORR_FACES_AIM;
    float twist = orr_clamp(backward ? heading - copysignf(ORR_PI, heading) : heading,
                            -WIDEST_TWIST, WIDEST_TWIST);
    float stepping = wanted[ORR_GAIT_WALK] + wanted[ORR_GAIT_RUN] + wanted[ORR_GAIT_CROUCH_WALK];
    gait->twist += ((twists ? twist * stepping : 0) - gait->twist) * share;
    step_on(gait, &set, (backward ? -speed : speed) * seconds);
    gait->clock += seconds;
    gait->jump_time = motion->airborne && !gait->airborne ? 0 : gait->jump_time + seconds;
    gait->airborne = motion->airborne;
    gait->started = true;

    for (orr_gait_clip i = 0; i < ORR_GAIT_CLIPS; i++)
        if (gait->weights[i] * weight > ORR_FAINTEST_CLIP)
            orr_posture_add_clip(posture, (orr_clip_moment){set.clips[i], time_in(gait, &set, i)},
                                 gait->weights[i] * weight);
}
