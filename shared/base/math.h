// Vector and quaternion arithmetic that gives the same bits on every compiler and processor: each
// sum has one written order, and nothing here calls libm's trigonometry.
#pragma once

#include <math.h>

#include <orrery/types.h>

#define ORR_PI 3.14159265358979323846f
#define ORR_QUAT_IDENTITY ((orr_quat){0, 0, 0, 1})

// A 3x3 matrix by columns.
typedef struct orr_mat3 {
    orr_vec3 x, y, z;
} orr_mat3;

// Within 2e-7 of the true values for angles of up to a few thousand radians.
float orr_sin(float angle);
float orr_cos(float angle);
// Within 4e-7 radians. Zero at the origin.
float orr_atan2(float y, float x);

// The rotation by `angle` about the unit vector `axis`.
orr_quat orr_quat_from_axis_angle(orr_vec3 axis, float angle);
// The rotation about `vector` by its length, and the shortest such vector for a rotation.
orr_quat orr_quat_from_vector(orr_vec3 vector);
orr_vec3 orr_quat_to_vector(orr_quat q);
// Turns from `a` to `b` the short way at a constant rate.
orr_quat orr_quat_slerp(orr_quat a, orr_quat b, float t);
// The shortest turn that points y along `direction`, which may have any length.
orr_quat orr_quat_from_y(orr_vec3 direction);

// Goes from `a` to `b` in a straight line, turning as orr_quat_slerp does.
orr_pose orr_pose_blend(orr_pose a, orr_pose b, float t);

static inline float orr_min(float a, float b) {
    return a < b ? a : b;
}

static inline float orr_max(float a, float b) {
    return a > b ? a : b;
}

// NaN becomes `low`.
static inline float orr_clamp(float value, float low, float high) {
    return orr_min(orr_max(value, low), high);
}

static inline float orr_optional_or(orr_optional optional, float fallback) {
    return optional.set ? optional.value : fallback;
}

static inline orr_vec3 orr_vec3_add(orr_vec3 a, orr_vec3 b) {
    return (orr_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline orr_vec3 orr_vec3_sub(orr_vec3 a, orr_vec3 b) {
    return (orr_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline orr_vec3 orr_vec3_mul(orr_vec3 a, orr_vec3 b) {
    return (orr_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline orr_vec3 orr_vec3_scale(orr_vec3 v, float s) {
    return (orr_vec3){v.x * s, v.y * s, v.z * s};
}

// a + b * s
static inline orr_vec3 orr_vec3_add_scaled(orr_vec3 a, orr_vec3 b, float s) {
    return (orr_vec3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

static inline orr_vec3 orr_vec3_negate(orr_vec3 v) {
    return (orr_vec3){-v.x, -v.y, -v.z};
}

static inline orr_vec3 orr_vec3_abs(orr_vec3 v) {
    return (orr_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline orr_vec3 orr_vec3_min(orr_vec3 a, orr_vec3 b) {
    return (orr_vec3){orr_min(a.x, b.x), orr_min(a.y, b.y), orr_min(a.z, b.z)};
}

static inline orr_vec3 orr_vec3_max(orr_vec3 a, orr_vec3 b) {
    return (orr_vec3){orr_max(a.x, b.x), orr_max(a.y, b.y), orr_max(a.z, b.z)};
}

static inline float orr_vec3_dot(orr_vec3 a, orr_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline orr_vec3 orr_vec3_cross(orr_vec3 a, orr_vec3 b) {
    return (orr_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float orr_vec3_length_squared(orr_vec3 v) {
    return orr_vec3_dot(v, v);
}

static inline float orr_vec3_length(orr_vec3 v) {
    return sqrtf(orr_vec3_dot(v, v));
}

static inline float orr_vec3_distance(orr_vec3 a, orr_vec3 b) {
    return orr_vec3_length(orr_vec3_sub(a, b));
}

// Zero if `v` is too short to have a direction.
static inline orr_vec3 orr_vec3_normalize(orr_vec3 v) {
    float length = orr_vec3_length(v);
    return length > 1e-15f ? orr_vec3_scale(v, 1 / length) : (orr_vec3){0, 0, 0};
}

static inline orr_vec3 orr_vec3_lerp(orr_vec3 a, orr_vec3 b, float t) {
    return orr_vec3_add_scaled(a, orr_vec3_sub(b, a), t);
}

// A unit vector at right angles to the unit vector `n`.
static inline orr_vec3 orr_vec3_perpendicular(orr_vec3 n) {
    return orr_vec3_normalize(fabsf(n.x) > 0.5f ? (orr_vec3){n.y, -n.x, 0}
                                                : (orr_vec3){0, n.z, -n.y});
}

static inline bool orr_vec3_is_finite(orr_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline orr_vec3 orr_quat_imaginary(orr_quat q) {
    return (orr_vec3){q.x, q.y, q.z};
}

static inline float orr_quat_dot(orr_quat a, orr_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline orr_quat orr_quat_conjugate(orr_quat q) {
    return (orr_quat){-q.x, -q.y, -q.z, q.w};
}

// The rotation `b` and then `a`.
static inline orr_quat orr_quat_mul(orr_quat a, orr_quat b) {
    return (orr_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

// The identity if `q` is all zeros, as in a descriptor that gives no rotation.
static inline orr_quat orr_quat_normalize(orr_quat q) {
    float length = sqrtf(orr_quat_dot(q, q));
    if (length < 1e-15f)
        return ORR_QUAT_IDENTITY;
    float s = 1 / length;
    return (orr_quat){q.x * s, q.y * s, q.z * s, q.w * s};
}

static inline orr_vec3 orr_quat_rotate(orr_quat q, orr_vec3 v) {
    orr_vec3 axis = orr_quat_imaginary(q);
    orr_vec3 t = orr_vec3_add_scaled(orr_vec3_cross(axis, v), v, q.w);
    return orr_vec3_add_scaled(v, orr_vec3_cross(axis, t), 2);
}

static inline orr_vec3 orr_quat_unrotate(orr_quat q, orr_vec3 v) {
    return orr_quat_rotate(orr_quat_conjugate(q), v);
}

static inline bool orr_quat_is_finite(orr_quat q) {
    return orr_vec3_is_finite(orr_quat_imaginary(q)) && isfinite(q.w);
}

static inline orr_mat3 orr_mat3_from_quat(orr_quat q) {
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (orr_mat3){{1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)},
                      {2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)},
                      {2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)}};
}

static inline orr_vec3 orr_mat3_apply(orr_mat3 m, orr_vec3 v) {
    return orr_vec3_add_scaled(orr_vec3_add_scaled(orr_vec3_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

static inline orr_vec3 orr_mat3_apply_transposed(orr_mat3 m, orr_vec3 v) {
    return (orr_vec3){orr_vec3_dot(m.x, v), orr_vec3_dot(m.y, v), orr_vec3_dot(m.z, v)};
}

static inline orr_mat3 orr_mat3_add(orr_mat3 a, orr_mat3 b) {
    return (orr_mat3){orr_vec3_add(a.x, b.x), orr_vec3_add(a.y, b.y), orr_vec3_add(a.z, b.z)};
}

static inline orr_mat3 orr_mat3_scale(orr_mat3 m, float s) {
    return (orr_mat3){orr_vec3_scale(m.x, s), orr_vec3_scale(m.y, s), orr_vec3_scale(m.z, s)};
}

static inline orr_mat3 orr_mat3_mul(orr_mat3 a, orr_mat3 b) {
    return (orr_mat3){orr_mat3_apply(a, b.x), orr_mat3_apply(a, b.y), orr_mat3_apply(a, b.z)};
}

static inline orr_mat3 orr_mat3_transpose(orr_mat3 m) {
    return (orr_mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

// All zeros if `m` is singular.
static inline orr_mat3 orr_mat3_invert(orr_mat3 m) {
    orr_mat3 cofactors = {orr_vec3_cross(m.y, m.z), orr_vec3_cross(m.z, m.x),
                          orr_vec3_cross(m.x, m.y)};
    float determinant = orr_vec3_dot(m.x, cofactors.x);
    float scale = fabsf(determinant) > 1e-36f ? 1 / determinant : 0;
    return orr_mat3_scale(orr_mat3_transpose(cofactors), scale);
}

// Takes a point from the pose's frame to the frame that the pose is given in.
static inline orr_vec3 orr_pose_apply(orr_pose pose, orr_vec3 point) {
    return orr_vec3_add(pose.position, orr_quat_rotate(pose.rotation, point));
}

static inline orr_vec3 orr_pose_unapply(orr_pose pose, orr_vec3 point) {
    return orr_quat_unrotate(pose.rotation, orr_vec3_sub(point, pose.position));
}

// Where a child that sits at `local` in `parent` is.
static inline orr_pose orr_pose_mul(orr_pose parent, orr_pose local) {
    return (orr_pose){orr_pose_apply(parent, local.position),
                      orr_quat_mul(parent.rotation, local.rotation)};
}

// Where `pose` is as seen from `frame`.
static inline orr_pose orr_pose_relative(orr_pose frame, orr_pose pose) {
    return (orr_pose){orr_pose_unapply(frame, pose.position),
                      orr_quat_mul(orr_quat_conjugate(frame.rotation), pose.rotation)};
}

static inline orr_bounds orr_bounds_union(orr_bounds a, orr_bounds b) {
    return (orr_bounds){orr_vec3_min(a.min, b.min), orr_vec3_max(a.max, b.max)};
}

static inline orr_bounds orr_bounds_grow(orr_bounds b, float margin) {
    orr_vec3 by = {margin, margin, margin};
    return (orr_bounds){orr_vec3_sub(b.min, by), orr_vec3_add(b.max, by)};
}

static inline bool orr_bounds_overlap(orr_bounds a, orr_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline bool orr_bounds_contain(orr_bounds outer, orr_bounds inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}
