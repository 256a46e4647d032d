// Keeps fast bodies from passing through thin things. A body that went far in the step is swept
// along its path, and is put back to where it first struck; the next step's contact does the rest.
#pragma once

#include "physics/solver/solver.h"

// Whether a body travelled more than half its inner radius in the step that has just been solved.
static inline bool orr_was_fast(const orr_physics *physics, uint32_t slot) {
    return physics->solver->histories[slot].haste > 0.5f;
}

void orr_sweep_fast_bodies(orr_physics *physics);
