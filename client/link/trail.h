// One body's recent states, and its motion at any moment between or beyond them.
#pragma once

#include "link/moment.h"
#include "proto/snapshot/snapshot.h"

#include <orrery/body.h>

#define ORR_TRAIL_LENGTH 12
#define ORR_EXTRAPOLATION_LIMIT 0.5f // seconds

typedef struct orr_trail_state {
    orr_tick tick;
    orr_pose pose;
    uint8_t leg; // counts teleports: the body travelled only between states of one leg
    bool resting;
} orr_trail_state;

// All zeros is empty.
typedef struct orr_trail {
    orr_trail_state states[ORR_TRAIL_LENGTH]; // newest first
    uint32_t count;
} orr_trail;

// What is known of the world that trails lie in.
typedef struct orr_trail_rules {
    float tick_seconds;
    uint32_t snapshot_interval; // ticks
    orr_vec3 gravity;
} orr_trail_rules;

typedef struct orr_trail_point {
    orr_body_state state;
    uint8_t leg;
    bool resting;
} orr_trail_point;

// A state that is older than the newest is ignored, and one of the same tick replaces it.
void orr_trail_add(orr_trail *trail, orr_tick tick, const orr_snapshot_state *state,
                   const orr_trail_rules *rules);

// The trail must not be empty. Before its oldest state the body stands there.
orr_trail_point orr_trail_at(const orr_trail *trail, orr_moment moment,
                             const orr_trail_rules *rules);

// Where the state's velocities take it in `seconds`.
orr_pose orr_state_coast(orr_body_state state, float seconds);
