// The least that a link needs to know of the bodies in view: enough for its statistics, and light
// enough for a thousand bots.
#pragma once

#include "base/array.h"
#include "proto/snapshot/snapshot.h"

enum {
    ORR_CENSUS_ABSENT,
    ORR_CENSUS_RESTING,
    ORR_CENSUS_MOVING
};

// Four to a cache line: with a thousand views in one process, every line is a miss.
typedef struct orr_census_entry {
    orr_vec3 position;
    uint16_t motion;
    uint16_t tick; // the low bits of its newest state's
} orr_census_entry;

// Right for a moving body, whose states are never minutes apart.
static inline int orr_census_ticks_since(const orr_census_entry *entry, orr_tick tick) {
    return (int16_t)(uint16_t)(tick - entry->tick);
}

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
