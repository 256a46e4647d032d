// Hears collisions in the motion that the client draws: a body whose velocity changes faster than
// gravity or steering explains has been hit. So nothing is authored, and nothing is sent.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "link/scene.h"

#define ORR_EARSHOT 60.0f  // metres
#define ORR_MAX_IMPACTS 4u // at a time

typedef struct orr_impact {
    orr_vec3 position;
    float mass, impulse; // kg, N s
} orr_impact;

typedef struct orr_body_track {
    orr_vec3 position, velocity;
    orr_vec3 kick;  // the change of velocity so far, since smoothing spreads a blow over frames
    float kick_age; // seconds since that began
    float muted;    // seconds for which the same blow may yet echo through the smoothing
} orr_body_track;

typedef struct orr_body_tracks {
    orr_map by_node;
    ORR_ARRAY(orr_body_track) all;
} orr_body_tracks;

// All zeros has heard nothing yet.
typedef struct orr_impacts {
    orr_body_tracks tracks, spare;
    orr_moment moment; // of `tracks`

    orr_impact found[ORR_MAX_IMPACTS];
    uint32_t count;
} orr_impacts;

// Sets `found` to the most audible impacts since the view before.
void orr_impacts_listen(orr_impacts *impacts, const orr_view *view, orr_vec3 ear);
void orr_impacts_free(orr_impacts *impacts);

// From 0 to 1. It goes with the fourth root of the impulse, to span dominoes and wrecking balls.
float orr_impact_volume(const orr_impact *impact);
