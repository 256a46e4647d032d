// Keeps fast bodies from passing through thin things. A body that went far in the step is swept
// along its path, and is put back to where it first struck; the next step's contact does the rest.
#pragma once

#include "physics/state.h"

void orr_sweep_fast_bodies(orr_physics *physics);
