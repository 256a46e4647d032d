// A ball of 0.25 m radius that circles at 10 m/s, with a watcher who measures how it is drawn and
// shoots at it. Its true place is known for any moment.
#pragma once

#include "rig/rig.h"

#define RIG_ORBIT_SPEED 10.0

typedef struct rig_orbit {
    orr_node ball;
    orr_tick first_tick;

    // Whether to shoot five times a second, and whether the server casts as the shooter saw.
    bool shoots, compensates;
    uint32_t shots, hits;

    // For each frame:
    orr_distribution path_error; // metres from where the ball was at the moment that is shown
    orr_distribution now_error;  // metres from where it is now on the server
    orr_distribution step_error; // how far its step was from an even one, as a share of that
    double delay_sum;            // ms by which the moments shown trailed the server
    uint32_t frozen_frames, backward_moments;

    orr_time last_look, next_shot;
    orr_vec3 last_position;
    orr_moment last_moment;
} rig_orbit;

// Adds the ball, 15 m from the origin, and takes over the rig's `before_step` and `context`.
void rig_orbit_start(rig_orbit *orbit, rig *self);
// Takes over the player's `look`. To shoot, the world needs an action named "fire".
void rig_orbit_watch(rig_player *player);
double rig_orbit_mean_delay_ms(const rig_orbit *orbit);
void rig_orbit_forget_measures(rig_orbit *orbit);
