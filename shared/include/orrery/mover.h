// Bodies that follow keyframes: lifts, platforms and doors. orrery.h gives the common rules.
#pragma once

#include <orrery/world.h>

#define ORR_MAX_MOVER_KEYS 64u
#define ORR_MAX_MOVER_SPEED 100.0f
#define ORR_MAX_MOVER_SECONDS 1e6f

typedef enum orr_mover_mode {
    ORR_MOVER_BOUNCE, // to the last key, back to the first, and so on
    ORR_MOVER_LOOP,   // from the last key it goes on at time zero
    ORR_MOVER_ONCE,   // stops at either end
} orr_mover_mode;

typedef struct orr_mover_key {
    float time;    // seconds, later than that of the key before
    orr_pose pose; // in the frame of the body as it stood when it was given the mover
} orr_mover_key;

typedef struct orr_mover_desc {
    const orr_mover_key *keys; // copied; at least two
    uint32_t key_count;
    orr_mover_mode mode;
    orr_optional speed; // 1 unless given
    bool smooth;        // eases out of each key and into the next
} orr_mover_desc;

// Makes a body without a parent kinematic, and starts it along the keys from time zero. It moves by
// its velocity at each physics step, so it carries and pushes other bodies. NULL stops it for good.
ORR_API bool orr_node_set_mover(orr_world *world, orr_node node, const orr_mover_desc *desc);

// Goes on from where it is at another speed: 0 holds it, and -1 runs it backwards.
ORR_API bool orr_node_run_mover(orr_world *world, orr_node node, float speed);
