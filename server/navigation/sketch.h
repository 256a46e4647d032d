// The debug view. It is made of intangible nodes, so any client shows it, and so does a recording.
#pragma once

#include "navigation/walker.h"

// All zeros is a sketch that is not wanted.
typedef struct orr_sketch {
    bool wanted, shown;
    double routes_due;
} orr_sketch;

// Shows the mesh as it is when the sketch is first wanted, and the routes as they change.
void orr_sketch_draw(orr_sketch *sketch, orr_world *world, const orr_navmesh *mesh,
                     const orr_walker *walkers, size_t count);
// Also removes one that a checkpoint has brought back.
void orr_sketch_erase(orr_sketch *sketch, orr_world *world);
