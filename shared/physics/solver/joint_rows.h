// Turns any joint into rows, each of which constrains one direction of motion.
#pragma once

#include "physics/solver/solver.h"

// Where a joint's two frames are, in the world's axes.
typedef struct orr_joint_frames {
    orr_quat rotation_a, rotation_b;
    orr_vec3 arm_a, arm_b; // from each centre of mass to its frame
    orr_vec3 gap;          // from A's frame to B's
} orr_joint_frames;

typedef enum orr_row_kind {
    ORR_ROW_LOCK,   // holds `error` at zero
    ORR_ROW_STOP,   // holds `error` at zero or above
    ORR_ROW_SPRING, // pulls `error` toward zero
    ORR_ROW_MOTOR,  // makes its speed `error`
} orr_row_kind;

typedef struct orr_joint_row {
    orr_vec3 force, torque; // on B at its frame, for a unit impulse; A takes the opposite
    float error;
    orr_row_kind kind;
    // Left for the solver.
    orr_vec3 turn_a, turn_b;
    float mass;
} orr_joint_row;

// The locks come first. For one description there are always the same rows in the same order.
typedef struct orr_row_counts {
    uint32_t locks, count;
} orr_row_counts;

orr_row_counts orr_joint_build_rows(const orr_joint_desc *desc, const orr_joint_frames *frames,
                                    orr_joint_row rows[ORR_MAX_JOINT_ROWS]);

orr_joint_frames orr_joint_frames_now(const orr_physics *physics, const orr_joint_record *joint);
// Of the main freedom.
float orr_joint_position(const orr_joint_desc *desc, const orr_joint_frames *frames);
