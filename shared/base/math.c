#include "base/math.h"

#define PI 3.14159265358979323846

// The Taylor series to x^13, after folding the angle into [-pi/2, pi/2]. Doubles make the folding
// exact enough, and their arithmetic is as reproducible as that of floats.
static float sine(double angle) {
    double x = angle - 2 * PI * floor(angle / (2 * PI) + 0.5);
    if (fabs(x) > PI / 2)
        x = copysign(PI, x) - x;
    double s = x * x;
    double tail = 1.0 / 362880 - s * (1.0 / 39916800 - s * (1.0 / 6227020800));
    return (float)(x * (1 - s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s * tail)))));
}

float orr_sin(float angle) {
    return sine(angle);
}

float orr_cos(float angle) {
    return sine((double)angle + PI / 2);
}

// For t in [0, 1]. atan(t) = pi/4 + atan((t - 1) / (t + 1)) keeps the series' argument under 0.42.
static double arctangent(double t) {
    bool shifted = t > 0.41421356;
    double x = shifted ? (t - 1) / (t + 1) : t;
    double s = x * x;
    double tail = 1.0 / 9 - s * (1.0 / 11 - s * (1.0 / 13 - s * (1.0 / 15 - s * (1.0 / 17))));
    return (shifted ? PI / 4 : 0) + x * (1 - s * (1.0 / 3 - s * (0.2 - s * (1.0 / 7 - s * tail))));
}

float orr_atan2(float y, float x) {
    double run = fabsf(x), rise = fabsf(y);
    if (run == 0 && rise == 0)
        return 0;
    double angle = rise <= run ? arctangent(rise / run) : PI / 2 - arctangent(run / rise);
    return (float)copysign(x < 0 ? PI - angle : angle, y);
}

orr_quat orr_quat_from_axis_angle(orr_vec3 axis, float angle) {
    orr_vec3 v = orr_vec3_scale(axis, orr_sin(angle / 2));
    return (orr_quat){v.x, v.y, v.z, orr_cos(angle / 2)};
}

orr_quat orr_quat_from_vector(orr_vec3 vector) {
    return orr_quat_from_axis_angle(orr_vec3_normalize(vector), orr_vec3_length(vector));
}

orr_vec3 orr_quat_to_vector(orr_quat q) {
    orr_vec3 v = orr_quat_imaginary(q);
    float angle = 2 * orr_atan2(orr_vec3_length(v), fabsf(q.w));
    return orr_vec3_scale(orr_vec3_normalize(v), q.w < 0 ? -angle : angle);
}

orr_quat orr_quat_slerp(orr_quat a, orr_quat b, float t) {
    orr_vec3 turn = orr_quat_to_vector(orr_quat_mul(b, orr_quat_conjugate(a)));
    return orr_quat_mul(orr_quat_from_vector(orr_vec3_scale(turn, t)), a);
}

// The cross product over 1 + cos. Near straight down that sum is found as sin² / (1 - cos).
orr_quat orr_quat_from_y(orr_vec3 direction) {
    orr_vec3 unit = orr_vec3_normalize(direction);
    float level = unit.x * unit.x + unit.z * unit.z;
    if (unit.y < 0 && level < 1e-20f)
        return (orr_quat){1, 0, 0, 0};
    float w = unit.y < 0 ? level / (1 - unit.y) : 1 + unit.y;
    return orr_quat_normalize((orr_quat){unit.z, 0, -unit.x, w});
}

orr_pose orr_pose_blend(orr_pose a, orr_pose b, float t) {
    return (orr_pose){orr_vec3_lerp(a.position, b.position, t),
                      orr_quat_slerp(a.rotation, b.rotation, t)};
}
