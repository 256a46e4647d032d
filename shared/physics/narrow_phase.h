// Brings the contacts of the watched pairs up to date.
//
// Most pairs cost a subtraction. Shapes that are apart cannot meet before their bodies have
// travelled the gap, and a manifold stays good while they travel a few millimetres, since the
// solver keeps its separations current. That is Erin Catto's "contact recycling", with distance
// travelled standing in for a comparison of poses.
#pragma once

#include "physics/state.h"

void orr_narrow_phase_update(orr_physics *physics);
