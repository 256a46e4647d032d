// Named timers, on the world's own time.
#include <string.h>

#include "base/text.h"
#include "world/internal.h"

#define LONGEST 1e9 // seconds

// Sixty sixtieths fall just short of one, and a timer of a second must not wait a tick for that.
#define TOLERANCE 1e-5

static orr_timer *find(const orr_world *world, const char *name) {
    ORR_EACH (timer, &world->contents.timers)
        if (strcmp(timer->name, name) == 0)
            return timer;
    return NULL;
}

// Keeps the order, which is that in which timers due in the same frame fire.
static void remove_timer(orr_world *world, orr_timer *timer) {
    orr_timer *end = world->contents.timers.items + world->contents.timers.count--;
    memmove(timer, timer + 1, (size_t)(end - timer - 1) * sizeof *timer);
}

bool orr_timer_schedule(orr_world *world, const char *name, double due, double period) {
    if (!orr_require_name(world, name, "the timer's name"))
        return false;
    orr_timer *timer = find(world, name);
    if (!timer) {
        if (world->contents.timers.count == ORR_MAX_TIMERS)
            return orr_world_fail(world, "a world may have at most %d timers", ORR_MAX_TIMERS);
        timer = orr_array_add(&world->contents.timers);
        orr_text_copy(timer->name, sizeof timer->name, name);
    }
    timer->due = due;
    timer->period = period;
    timer->ripe = false;
    return true;
}

bool orr_timer_start(orr_world *world, const char *name, double delay, double period) {
    if (!(delay >= 0 && delay <= LONGEST && period >= 0 && period <= LONGEST))
        return orr_world_fail(world, "a timer's delay and period must be from 0 to %g seconds",
                              LONGEST);
    return orr_world_may_change(world) &&
           orr_timer_schedule(world, name, world->time + delay, period);
}

bool orr_timer_stop(orr_world *world, const char *name) {
    orr_timer *timer = name && orr_world_may_change(world) ? find(world, name) : NULL;
    if (timer)
        remove_timer(world, timer);
    return timer;
}

static orr_timer *earliest_due(const orr_world *world) {
    orr_timer *earliest = NULL;
    ORR_EACH (timer, &world->contents.timers)
        if (timer->ripe && (!earliest || timer->due < earliest->due))
            earliest = timer;
    return earliest;
}

// Timers are delivered from their own list, so that one that a handler stops or restarts does not
// fire. Each fires at most once a frame.
void orr_timers_fire(orr_world *world, orr_listener *listener, void *context) {
    ORR_EACH (timer, &world->contents.timers)
        timer->ripe = timer->due <= world->time + TOLERANCE;
    for (orr_timer *timer; (timer = earliest_due(world));) {
        orr_timer fired = *timer;
        timer->ripe = false;
        timer->due = fmax(timer->due + timer->period, world->time);
        if (timer->period <= 0)
            remove_timer(world, timer);
        if (listener)
            listener(
                context,
                &(orr_event){.type = ORR_EVENT_TIMER, .tick = world->tick, .name = fired.name});
    }
}
