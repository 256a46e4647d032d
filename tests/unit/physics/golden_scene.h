// A scene with some of everything, whose outcome is the same on every machine. It needs no test
// framework, so that other compilers can build it for other processors.
#pragma once

#include "physics/physics.h"

// The hash after GOLDEN_STEPS. Only a deliberate change to the physics may alter it.
#define GOLDEN_HASH UINT64_C(0xfbd0163f00a2202c)

enum {
    GOLDEN_STEPS = 80
};

typedef struct golden_scene {
    orr_physics *physics;
    orr_geometry *hull, *terrain;
} golden_scene;

golden_scene golden_scene_create(orr_simd simd, orr_jobs *jobs);
// Returns a hash of the events on the way and of the bodies at the end.
uint64_t golden_scene_run(orr_physics *physics, uint32_t steps);
void golden_scene_destroy(golden_scene *scene);
