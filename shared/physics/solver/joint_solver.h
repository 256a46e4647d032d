// Solves joints, whatever their type, from their rows.
//
// A joint's locks are solved together and exactly. Its other rows are first made independent of the
// locks, so that the stop or the motor of a hinge meets the door's inertia about the hinge.
#pragma once

#include "physics/solver/joint_rows.h"

enum {
    ORR_MAX_LOCKS = 6
};

// An impulse on the two bodies: B takes `linear` and `turn_b`, and A their opposites.
typedef struct orr_joint_impulse {
    orr_vec3 linear, turn_a, turn_b;
} orr_joint_impulse;

typedef struct orr_joint_work {
    orr_joint_record *record;
    orr_joint_row *rows;
    orr_row_counts counts;
    uint32_t slots[2];
    float inverse_masses[2];
    // The rows turn with the bodies, but a warm start repeats what was applied. The difference is
    // made up in the next substep.
    orr_joint_impulse applied, owed;
    // The locks' matrix as L·D·Lᵀ: the part of L below the diagonal, row by row.
    float lower[ORR_MAX_LOCKS * (ORR_MAX_LOCKS - 1) / 2];
    orr_joint_frames start;
    bool broken;
} orr_joint_work;

void orr_joint_solver_prepare(orr_solver *solver);
void orr_joint_solver_push(orr_solver *solver);
void orr_joint_solver_relax(orr_solver *solver);
// Removes the joints that broke.
void orr_joint_solver_finish(orr_solver *solver);
