// The world's arrays taken as a whole: to measure, save, restore, shrink and free them.
#pragma once

#include "physics/state.h"

size_t orr_storage_size(const orr_physics *physics);
// Gives back the memory that a crowd of bodies needed, once most of them sleep.
void orr_storage_trim(orr_physics *physics);
void orr_storage_free(orr_physics *physics);
