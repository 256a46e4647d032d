// Orders the awake joints for the kernel, which solves those of one colour and layout side by side.
#pragma once

#include "base/team.h"
#include "physics/solver/solver.h"

// Fills the solver's joint spans, all but their memory.
void orr_joint_solver_plan(orr_solver *solver);
void orr_joint_solver_run(orr_member *self, const orr_solver *solver, orr_joint_pass pass);
// Removes the joints that broke.
void orr_joint_solver_finish(orr_solver *solver);
