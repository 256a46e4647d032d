// The least that a link needs to know of the bodies in view: enough for its statistics, and light
// enough for a thousand bots.
#pragma once

#include "base/array.h"
#include "proto/snapshot/snapshot.h"

typedef struct orr_census_entry {
    orr_vec3 position;
    bool present, moving;
    orr_tick tick; // of its newest state
} orr_census_entry;

// All zeros is empty.
typedef struct orr_census {
    ORR_ARRAY(orr_census_entry) slots;
    uint32_t count;
    bool has_own;
    orr_slot own;
    orr_vec3 own_velocity;
} orr_census;

void orr_census_apply(orr_census *census, const orr_snapshot *snapshot, float tick_rate);
// NULL if the player has no body, or it has not been seen yet.
const orr_census_entry *orr_census_own(const orr_census *census);
// Leaves it empty.
void orr_census_free(orr_census *census);
