// Walks the nodes that logic has sent somewhere. It is system logic: in post_update it steers and
// hands routes and stale tiles to the workers, which do them beside the Render stage, and in swap
// it takes the results. A world in which nothing walks gets no mesh, and pays nothing.
#pragma once

#include "kernel/kernel.h"

typedef struct orr_navigator orr_navigator;

// The kernel owns the result. `jobs` and `log` are borrowed, and may be NULL.
orr_navigator *orr_navigator_add(orr_kernel *kernel, orr_jobs *jobs, const orr_log *log);

// Call it when a world has been loaded. If anything walks, the mesh is built now and not in a
// frame.
void orr_navigator_enter_world(orr_navigator *navigator);
