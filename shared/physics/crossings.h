// Sensors are otherwise tested only between steps. This finds the fast bodies that passed right
// through one within a step, and reports that they entered and left.
#pragma once

#include "physics/state.h"

// After the sweep, which settles where the bodies end up.
void orr_report_crossings(orr_physics *physics);
