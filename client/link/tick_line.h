// Follows something that passes the daemon's ticks at a steady rate, such as their arrival here,
// from noisy sightings. It averages over jitter, ignores a burst of stragglers, and moves at once
// to a lasting step in latency.
#pragma once

#include <orrery/types.h>

// All zeros knows nothing yet. Ticks count from any origin that the caller keeps to.
typedef struct orr_tick_line {
    uint32_t sightings;
    orr_time time; // of the last sighting
    double ticks;  // the estimate for that time
    double jitter; // mean distance of the sightings from the line, in seconds

    int straying; // the side on which the last sightings were all far off: -1, 0 or 1
    orr_time straying_since;
} orr_tick_line;

// `rate` is in ticks a second.
double orr_tick_line_at(const orr_tick_line *line, orr_time time, double rate);
void orr_tick_line_sight(orr_tick_line *line, orr_time time, double ticks, double rate);

// Seconds on either side of the line within which nearly all sightings fall.
double orr_tick_line_spread(const orr_tick_line *line);
