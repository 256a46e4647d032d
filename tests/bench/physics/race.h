// Times several worlds against each other. They take turns of a few steps, so that a change in the
// machine's speed falls on all alike, while each still runs on warm caches.
#pragma once

#include "base/clock.h"
#include "base/distribution.h"

typedef struct runner {
    const char *name;
    void *world;
    void (*step)(void *world);
    orr_distribution step_ms;
} runner;

// `now` is one of the clocks of base/clock.h.
void race(runner *runners, size_t count, uint32_t steps, orr_time (*now)(void));
double median_ms(const runner *of);

// The word for a figure that has a target.
const char *verdict(bool met);
