#include "link/census.h"

#include "base/math.h"

static void note_own_velocity(orr_census *census, const orr_snapshot_state *state, orr_tick tick,
                              float tick_rate) {
    const orr_census_entry *before = &census->slots.items[state->slot];
    int ticks = orr_census_ticks_since(before, tick);
    if (state->resting)
        census->own_velocity = (orr_vec3){0};
    else if (before->motion == ORR_CENSUS_MOVING && !state->teleported && ticks > 0)
        census->own_velocity = orr_vec3_scale(orr_vec3_sub(state->pose.position, before->position),
                                              tick_rate / (float)ticks);
}

void orr_census_apply(orr_census *census, const orr_snapshot *snapshot, float tick_rate) {
    if (snapshot->leads) {
        census->own = snapshot->own;
        census->has_own = snapshot->own != ORR_NO_SLOT;
    }
    for (size_t i = 0; i < snapshot->left_count; i++) {
        if (snapshot->left[i] >= census->slots.count)
            continue;
        census->count -= census->slots.items[snapshot->left[i]].motion != ORR_CENSUS_ABSENT;
        census->slots.items[snapshot->left[i]] = (orr_census_entry){0};
    }
    for (size_t i = 0; i < snapshot->state_count; i++) {
        const orr_snapshot_state *state = &snapshot->states[i];
        if (state->slot >= census->slots.count)
            orr_array_resize(&census->slots, state->slot + 1);
        if (census->has_own && state->slot == census->own)
            note_own_velocity(census, state, snapshot->tick, tick_rate);
        orr_census_entry *entry = &census->slots.items[state->slot];
        census->count += entry->motion == ORR_CENSUS_ABSENT;
        *entry = (orr_census_entry){state->pose.position,
                                    state->resting ? ORR_CENSUS_RESTING : ORR_CENSUS_MOVING,
                                    (uint16_t)snapshot->tick};
    }
}

const orr_census_entry *orr_census_own(const orr_census *census) {
    bool known = census->has_own && census->own < census->slots.count &&
                 census->slots.items[census->own].motion != ORR_CENSUS_ABSENT;
    return known ? &census->slots.items[census->own] : NULL;
}

void orr_census_free(orr_census *census) {
    orr_array_free(&census->slots);
    *census = (orr_census){0};
}
