// Yaw and pitch, as in orr_input: with both zero, one looks along -z. Yaw turns left, and pitch up.
#pragma once

#include "base/math.h"

// Zero for a direction that is straight up or down.
static inline float orr_yaw_toward(orr_vec3 direction) {
    return orr_atan2(-direction.x, -direction.z);
}

static inline float orr_pitch_toward(orr_vec3 direction) {
    return orr_atan2(direction.y, hypotf(direction.x, direction.z));
}

// The yaw to which a rotation turns -z.
static inline float orr_quat_yaw(orr_quat rotation) {
    return orr_yaw_toward(orr_vec3_negate(orr_quat_rotate(rotation, (orr_vec3){.z = 1})));
}

static inline orr_quat orr_quat_from_heading(float yaw, float pitch) {
    return orr_quat_mul(orr_quat_from_axis_angle((orr_vec3){.y = 1}, yaw),
                        orr_quat_from_axis_angle((orr_vec3){.x = 1}, pitch));
}
