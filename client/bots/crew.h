// A thread that runs its share of the bots: it starts them along the ramp, replaces them as churn
// asks, and services each when its socket has something or its time has come.
#pragma once

#include "bot.h"

typedef struct orr_crew orr_crew;

// Crew `index` has the bots whose numbers leave that remainder by the number of threads.
orr_crew *orr_crew_start(const orr_bot_plan *plan, uint32_t index, orr_time began);

// Adds its totals so far. Returns whether any of its bots is alive or still to start.
bool orr_crew_sample(orr_crew *crew, orr_bot_totals *totals);

// Has its bots leave, adds all that they saw, and frees the crew.
void orr_crew_stop(orr_crew *crew, orr_tally *tally);
