#include "kernel/step_clock.h"

#include "base/memory.h"

#define TICK ORR_SECOND // in the units of `owed`
#define DEFAULT_BACKLOG (ORR_SECOND / 4)
#define LONGEST_FRAME (1000000 * ORR_SECOND) // so that it can be multiplied by a tick rate

// Time too short for a variable step is carried: the solver divides by the step's length.
#define SHORTEST_STEP (100 * ORR_MICROSECOND)

void orr_step_clock_advance(orr_step_clock *clock, orr_time elapsed) {
    orr_time backlog = clock->policy.max_backlog > 0 ? clock->policy.max_backlog : DEFAULT_BACKLOG;
    int64_t most_ticks = ORR_MAX(ORR_MIN(backlog, LONGEST_FRAME) * clock->tick_rate / TICK, 2);
    clock->owed += ORR_MAX(ORR_MIN(elapsed, LONGEST_FRAME), 0) * clock->tick_rate;
    int64_t excess = clock->owed / TICK - most_ticks;
    if (excess > 0) {
        clock->owed -= excess * TICK;
        clock->dropped += (uint64_t)excess;
    }
}

static bool take_variable(orr_step_clock *clock, double *seconds) {
    orr_time left = clock->owed / clock->tick_rate;
    if (left < SHORTEST_STEP)
        return false;
    int64_t steps = (left * clock->policy.variable_min_rate + ORR_SECOND - 1) / ORR_SECOND;
    orr_time step = (left + steps - 1) / steps;
    clock->owed -= step * clock->tick_rate;
    *seconds = (double)step / ORR_SECOND;
    return true;
}

bool orr_step_clock_take(orr_step_clock *clock, double *seconds) {
    if (clock->policy.variable_min_rate)
        return take_variable(clock, seconds);
    if (clock->owed < TICK)
        return false;
    clock->owed -= TICK;
    *seconds = 1.0 / clock->tick_rate;
    return true;
}

orr_time orr_step_clock_until_due(const orr_step_clock *clock) {
    return clock->owed >= TICK ? 0 : (TICK - clock->owed + clock->tick_rate - 1) / clock->tick_rate;
}
