// Works out what the solver needs of a body from its description and its shapes.
#pragma once

#include "physics/state.h"

// Keeps the body's pose and velocities, and moves its centre of mass if need be.
void orr_derive_rigid(orr_physics *physics, uint32_t body);
