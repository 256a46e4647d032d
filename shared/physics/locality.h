// Keeps what is near in space near in memory, so that a large step stays in the cache and each
// thread keeps to its own bodies. A little is sorted in each step. The order of slots, and of the
// contacts within a colour, has no bearing on where the bodies go.
#pragma once

#include "physics/state.h"

void orr_improve_locality(orr_physics *physics);
