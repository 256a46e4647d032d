// When a client should show a finished frame. Plain arithmetic: the caller reads the clock, sleeps
// and flips.
#pragma once

#include <orrery/types.h>

#define ORR_PACER_WINDOW 64 // frames over which stable FPS remembers a long one

// All zeros shows each frame as soon as it is done.
typedef struct orr_pacing {
    bool stable_fps;      // pads short frames to the length of the recent long ones
    bool lock_to_physics; // one frame a tick
    float max_fps;        // no cap if zero
    uint32_t tick_rate;   // Hz, for lock_to_physics
    orr_time refresh;     // the display's period when VSync is on, else zero
} orr_pacing;

// Starts as all zeros.
typedef struct orr_pacer {
    orr_time costs[ORR_PACER_WINDOW];
    uint32_t frames;
    orr_time last_began, last_due;
} orr_pacer;

// What one frame took.
typedef struct orr_frame_cost {
    orr_time began;       // when the flip before it returned
    orr_time finished;    // now: all is submitted, and only the flip is left
    orr_time waiting_gpu; // how long the flip before it waited for the GPU, retrace aside
} orr_frame_cost;

// Returns the time at which to flip, which is never before `cost.finished`.
orr_time orr_pacer_due(orr_pacer *pacer, const orr_pacing *pacing, orr_frame_cost cost);
