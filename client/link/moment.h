// Arithmetic on times in the world. Ticks are subtracted as integers first, so that nothing depends
// on how long the daemon has been running.
#pragma once

#include <math.h>

#include <orrery/types.h>

// `fraction` of the way from `tick` to the next.
typedef struct orr_moment {
    orr_tick tick;
    float fraction;
} orr_moment;

static inline int64_t orr_ticks_after(orr_tick tick, orr_tick earlier) {
    return (int64_t)(tick - earlier);
}

static inline double orr_moment_after(orr_moment moment, orr_tick earlier) {
    return (double)orr_ticks_after(moment.tick, earlier) + moment.fraction;
}

// The moment `ticks` after `origin`, or before it if that is negative.
static inline orr_moment orr_moment_at(orr_tick origin, double ticks) {
    double whole = floor(ticks);
    return (orr_moment){origin + (orr_tick)(int64_t)whole, (float)(ticks - whole)};
}
