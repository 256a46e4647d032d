#include "physics/solver/joint_rows.h"

typedef struct builder {
    const orr_joint_desc *desc;
    const orr_joint_frames *frames;
    orr_joint_row *rows;
    orr_row_counts counts;
} builder;

// A direction of motion: along `force`, or about `torque`.
typedef struct freedom {
    orr_vec3 force, torque;
} freedom;

static freedom along(orr_vec3 direction) {
    return (freedom){.force = direction};
}

static freedom about(orr_vec3 axis) {
    return (freedom){.torque = axis};
}

static freedom reversed(freedom of) {
    return (freedom){orr_vec3_negate(of.force), orr_vec3_negate(of.torque)};
}

static void add_row(builder *joint, orr_row_kind kind, freedom of, float error) {
    orr_joint_row *row = &joint->rows[joint->counts.count++];
    joint->counts.locks += kind == ORR_ROW_LOCK;
    row->force = of.force;
    row->torque = of.torque;
    row->error = error;
    row->kind = kind;
}

// B's frame as A's sees it, turned the short way.
static orr_quat relative_rotation(orr_quat a, orr_quat b) {
    orr_quat r = orr_quat_mul(orr_quat_conjugate(a), b);
    return r.w < 0 ? (orr_quat){-r.x, -r.y, -r.z, -r.w} : r;
}

static float twist_of(const orr_joint_frames *frames) {
    orr_quat relative = relative_rotation(frames->rotation_a, frames->rotation_b);
    return 2 * orr_atan2(relative.x, relative.w);
}

// The angle that is the same as `angle` and within half a turn of `near`.
static float unwrapped(float angle, float near) {
    return angle - 2 * ORR_PI * floorf((angle - near) / (2 * ORR_PI) + 0.5f);
}

static orr_vec3 x_axis(orr_quat rotation) {
    return orr_mat3_from_quat(rotation).x;
}

static bool is_driven(const orr_joint_desc *desc) {
    return desc->limit.enabled || desc->spring.frequency > 0 || desc->motor.max_force > 0;
}

static void lock_origins(builder *joint) {
    orr_vec3 gap = joint->frames->gap;
    add_row(joint, ORR_ROW_LOCK, along((orr_vec3){1, 0, 0}), gap.x);
    add_row(joint, ORR_ROW_LOCK, along((orr_vec3){0, 1, 0}), gap.y);
    add_row(joint, ORR_ROW_LOCK, along((orr_vec3){0, 0, 1}), gap.z);
}

static void lock_offset(builder *joint, orr_vec3 direction) {
    add_row(joint, ORR_ROW_LOCK, along(direction), orr_vec3_dot(direction, joint->frames->gap));
}

// Keeps B's x axis on that of `axes`.
static void lock_axle(builder *joint, orr_mat3 axes) {
    orr_vec3 axle = x_axis(joint->frames->rotation_b);
    add_row(joint, ORR_ROW_LOCK, about(axes.y), -orr_vec3_dot(axle, axes.z));
    add_row(joint, ORR_ROW_LOCK, about(axes.z), orr_vec3_dot(axle, axes.y));
}

static void hold_rotation(builder *joint, orr_row_kind kind, orr_quat wanted) {
    orr_mat3 axes = orr_mat3_from_quat(wanted);
    orr_quat off = relative_rotation(wanted, joint->frames->rotation_b);
    orr_vec3 error =
        kind == ORR_ROW_LOCK ? orr_vec3_scale(orr_quat_imaginary(off), 2) : orr_quat_to_vector(off);
    add_row(joint, kind, about(axes.x), error.x);
    add_row(joint, kind, about(axes.y), error.y);
    add_row(joint, kind, about(axes.z), error.z);
}

static void add_motor(builder *joint, freedom of, float speed) {
    if (joint->desc->motor.max_force > 0)
        add_row(joint, ORR_ROW_MOTOR, of, speed);
}

static void add_spring(builder *joint, freedom of, float stretch) {
    if (joint->desc->spring.frequency > 0)
        add_row(joint, ORR_ROW_SPRING, of, stretch);
}

static void add_stops(builder *joint, freedom of, float position) {
    if (joint->desc->limit.enabled) {
        add_row(joint, ORR_ROW_STOP, of, position - joint->desc->limit.lower);
        add_row(joint, ORR_ROW_STOP, reversed(of), joint->desc->limit.upper - position);
    }
}

static void add_angle_stops(builder *joint, orr_vec3 axis, float angle) {
    orr_joint_limit limit = joint->desc->limit;
    add_stops(joint, about(axis), unwrapped(angle, (limit.lower + limit.upper) / 2));
}

static void build_ball(builder *joint) {
    const orr_joint_desc *desc = joint->desc;
    lock_origins(joint);
    if (!is_driven(desc) && desc->swing_limit == 0)
        return;
    orr_quat rotation = joint->frames->rotation_a;
    orr_mat3 axes = orr_mat3_from_quat(rotation);
    orr_vec3 axle = x_axis(joint->frames->rotation_b);
    if (desc->spring.frequency > 0)
        hold_rotation(joint, ORR_ROW_SPRING,
                      orr_quat_mul(rotation, orr_quat_from_axis_angle((orr_vec3){1, 0, 0},
                                                                      desc->spring.target)));
    add_motor(joint, about(axes.x), desc->motor.speed);
    add_motor(joint, about(axes.y), 0);
    add_motor(joint, about(axes.z), 0);
    float cosine = orr_vec3_dot(axes.x, axle);
    if (desc->limit.enabled)
        add_angle_stops(joint,
                        orr_vec3_scale(orr_vec3_add(axes.x, axle), 1 / orr_max(1 + cosine, 0.1f)),
                        twist_of(joint->frames));
    if (desc->swing_limit > 0) {
        orr_vec3 back = orr_vec3_cross(axle, axes.x);
        add_row(joint, ORR_ROW_STOP, about(orr_vec3_normalize(back)),
                desc->swing_limit - orr_atan2(orr_vec3_length(back), cosine));
    }
}

static void build_hinge(builder *joint) {
    orr_mat3 axes = orr_mat3_from_quat(joint->frames->rotation_a);
    lock_origins(joint);
    lock_axle(joint, axes);
    if (!is_driven(joint->desc))
        return;
    float angle = twist_of(joint->frames);
    add_spring(joint, about(axes.x), unwrapped(angle - joint->desc->spring.target, 0));
    add_motor(joint, about(axes.x), joint->desc->motor.speed);
    add_angle_stops(joint, axes.x, angle);
}

static void build_slider(builder *joint) {
    orr_mat3 axes = orr_mat3_from_quat(joint->frames->rotation_a);
    float offset = orr_vec3_dot(axes.x, joint->frames->gap);
    lock_offset(joint, axes.y);
    lock_offset(joint, axes.z);
    hold_rotation(joint, ORR_ROW_LOCK, joint->frames->rotation_a);
    add_spring(joint, along(axes.x), offset - joint->desc->spring.target);
    add_motor(joint, along(axes.x), joint->desc->motor.speed);
    add_stops(joint, along(axes.x), offset);
}

static void build_distance(builder *joint) {
    float distance = orr_vec3_length(joint->frames->gap), stretch = distance - joint->desc->length;
    freedom apart = along(orr_vec3_normalize(joint->frames->gap));
    if (!is_driven(joint->desc))
        add_row(joint, ORR_ROW_LOCK, apart, stretch);
    add_spring(joint, apart, stretch);
    add_motor(joint, apart, joint->desc->motor.speed);
    add_stops(joint, apart, distance);
}

static void build_weld(builder *joint) {
    lock_origins(joint);
    hold_rotation(joint, joint->desc->spring.frequency > 0 ? ORR_ROW_SPRING : ORR_ROW_LOCK,
                  joint->frames->rotation_a);
}

static void build_wheel(builder *joint) {
    const orr_joint_desc *desc = joint->desc;
    orr_mat3 axes = orr_mat3_from_quat(joint->frames->rotation_a);
    orr_mat3 steered = orr_mat3_from_quat(orr_quat_mul(
        joint->frames->rotation_a, orr_quat_from_axis_angle((orr_vec3){0, 1, 0}, desc->steering)));
    float travel = orr_vec3_dot(axes.y, joint->frames->gap);
    lock_offset(joint, axes.x);
    lock_offset(joint, axes.z);
    lock_axle(joint, steered);
    if (!desc->limit.enabled && desc->spring.frequency == 0)
        lock_offset(joint, axes.y);
    add_spring(joint, along(axes.y), travel - desc->spring.target);
    add_motor(joint, about(steered.x), desc->motor.speed);
    add_stops(joint, along(axes.y), travel);
}

orr_row_counts orr_joint_build_rows(const orr_joint_desc *desc, const orr_joint_frames *frames,
                                    orr_joint_row rows[ORR_MAX_JOINT_ROWS]) {
    static void (*const builders[])(builder *) = {
        [ORR_JOINT_BALL] = build_ball,     [ORR_JOINT_HINGE] = build_hinge,
        [ORR_JOINT_SLIDER] = build_slider, [ORR_JOINT_DISTANCE] = build_distance,
        [ORR_JOINT_WELD] = build_weld,     [ORR_JOINT_WHEEL] = build_wheel,
    };
    builder joint = {.desc = desc, .frames = frames, .rows = rows};
    builders[desc->type](&joint);
    return joint.counts;
}

orr_joint_frames orr_joint_frames_now(const orr_physics *physics, const orr_joint_record *joint) {
    const orr_rigid *a = &physics->rigids.items[joint->bodies[0]];
    const orr_rigid *b = &physics->rigids.items[joint->bodies[1]];
    orr_pose local_a = joint->desc.frame_a, local_b = joint->desc.frame_b;
    orr_vec3 arm_a = orr_quat_rotate(a->rotation, orr_vec3_sub(local_a.position, a->local_center));
    orr_vec3 arm_b = orr_quat_rotate(b->rotation, orr_vec3_sub(local_b.position, b->local_center));
    return (orr_joint_frames){
        .rotation_a = orr_quat_mul(a->rotation, local_a.rotation),
        .rotation_b = orr_quat_mul(b->rotation, local_b.rotation),
        .arm_a = arm_a,
        .arm_b = arm_b,
        .gap = orr_vec3_add(orr_vec3_sub(orr_vec3_sub(b->center, a->center), arm_a), arm_b)};
}

float orr_joint_position(const orr_joint_desc *desc, const orr_joint_frames *frames) {
    switch (desc->type) {
    case ORR_JOINT_SLIDER:
        return orr_quat_unrotate(frames->rotation_a, frames->gap).x;
    case ORR_JOINT_WHEEL:
        return orr_quat_unrotate(frames->rotation_a, frames->gap).y;
    case ORR_JOINT_DISTANCE:
        return orr_vec3_length(frames->gap);
    default:
        return twist_of(frames);
    }
}
