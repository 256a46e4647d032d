// Turns the time that frames take into physics ticks. Plain arithmetic: it reads no clock.
#pragma once

#include <orrery/types.h>

// All zeros gives a fixed step with no budget and the default backlog.
typedef struct orr_step_policy {
    // Once a frame's ticks have taken this long, the rest wait for the next frame. None if zero.
    orr_time budget;

    // Time owed beyond this is dropped and counted, so that overload slows the world instead of
    // burying it. A quarter of a second if zero; never less than two ticks.
    orr_time max_backlog;

    // Unless zero, the step is variable: one a frame, or as many equal ones as keep to this rate in
    // Hz. For cosmetic physics only, since the result depends on the frame rate.
    uint32_t variable_min_rate;
} orr_step_policy;

typedef struct orr_step_clock {
    orr_step_policy policy;
    uint32_t tick_rate;
    int64_t owed; // in nanoseconds times the tick rate, so that a tick is exactly ORR_SECOND
    uint64_t dropped;
} orr_step_clock;

// Adds simulated time, and drops whole ticks beyond the backlog.
void orr_step_clock_advance(orr_step_clock *clock, orr_time elapsed);

// Takes the next step if one is due, and gives its length.
bool orr_step_clock_take(orr_step_clock *clock, double *seconds);

// How much more time makes a fixed step due. Zero if one is.
orr_time orr_step_clock_until_due(const orr_step_clock *clock);
