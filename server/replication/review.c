// What each watched body needs, and how badly.
//
// A body with news gains priority every turn, and is due once that reaches 1: every turn when it
// is near, and a few times a second at any distance. Sending it takes the priority back to zero, so
// when the budget is short the far and the slow wait longer, but none waits for ever.
#include <string.h>

#include "base/math.h"
#include "replication/viewer.h"

#define CLOSING_SPEED 10.0f // m/s, at which a far body is taken to be coming near
#define MOST_SKIPS 31       // so that the fate of what was sent is still known
#define MOST_ENTRY_SKIPS 7
#define FEW_WATCHES 256
#define DOUBLING_SPEED 24.0f // m/s
#define SCENERY_SHARE 0.25f  // for a resting body that enters: what moves goes first
#define IMPATIENCE 8.0f      // a second: makes priority grow with the square of a long wait
#define OWN_PRIORITY 0x1p30f

static void restart(orr_watch *watch, orr_watch_stage stage) {
    watch->stage = (uint8_t)stage;
    watch->unsent = true;
    watch->in_flight = watch->introduced = false;
}

static void take_acknowledgements(orr_turn *turn, orr_watch *watch) {
    if (watch->introduced) {
        orr_fate fate = orr_fate_of(&turn->progress, watch->entry_sequence);
        if (fate == ORR_FATE_LOST) {
            watch->entry_sequence = watch->sequence;
            fate = orr_fate_of(&turn->progress, watch->entry_sequence);
        }
        watch->introduced = fate == ORR_FATE_PENDING;
        if (fate == ORR_FATE_DELIVERED) {
            watch->stage = ORR_WATCH_KNOWN;
            orr_viewer_confirm(turn->viewer, watch);
        }
    }
    if (watch->in_flight) {
        orr_fate fate = orr_fate_of(&turn->progress, watch->sequence);
        watch->in_flight = fate == ORR_FATE_PENDING;
        watch->unsent |= fate == ORR_FATE_LOST;
    }
}

// False once the body needs no more watching.
static bool advance(orr_turn *turn, orr_watch *watch, const orr_listing *listing) {
    if (watch->stage == ORR_WATCH_LANDMARK && !orr_turn_admit(turn, watch, true))
        return false;
    if (watch->stage == ORR_WATCH_LANDMARK)
        return true;
    take_acknowledgements(turn, watch);
    bool settled = !watch->unsent && !watch->in_flight;
    if (!listing->landmark &&
        orr_turn_wants(turn, watch->index, watch->stage != ORR_WATCH_LEAVING)) {
        if (watch->stage == ORR_WATCH_LEAVING || watch->revision != listing->revision) {
            watch->revision = listing->revision;
            restart(watch, watch->stage == ORR_WATCH_NEW ? ORR_WATCH_NEW : ORR_WATCH_ENTERING);
            return true;
        }
        return !settled || listing->stirring || watch->version != listing->changed;
    }
    if (watch->stage == ORR_WATCH_NEW || (watch->stage == ORR_WATCH_LEAVING && settled))
        return orr_turn_release(turn, watch);
    if (watch->stage != ORR_WATCH_LEAVING)
        restart(watch, ORR_WATCH_LEAVING);
    return true;
}

static bool has_news(const orr_watch *watch, const orr_listing *listing) {
    return watch->unsent || (watch->stage != ORR_WATCH_LEAVING &&
                             (!listing->state.resting || watch->version != listing->changed));
}

static float urgency(const orr_turn *turn, const orr_listing *listing, float distance,
                     float least) {
    float nearness = turn->round->near_radius / orr_max(distance, 1);
    float weight = nearness >= 1 ? 4 - 3 / nearness : nearness * nearness * nearness;
    return orr_max(weight * (1 + (float)listing->speed / DOUBLING_SPEED), least + weight / 8);
}

// The client's one upload stays with a description for as long as some body waits for it.
static bool waits_for_upload(orr_turn *turn, const orr_listing *listing) {
    const orr_description *description = &listing->description->description;
    orr_viewer *viewer = turn->viewer;
    if (description->size <= ORR_PIECE_SIZE)
        return false;
    if (description->id == viewer->upload_id || !turn->upload)
        turn->upload = description;
    return !orr_encoder_can_introduce(viewer->encoder, description);
}

// Eight ranks to an octave of priority, read off the float's bits.
static uint32_t rank_of(float priority) {
    float clamped = orr_clamp(priority, 0x1p-6f, 0x1p25f);
    uint32_t bits;
    memcpy(&bits, &clamped, sizeof bits);
    return ((127 + 26) << 3) - 1 - (bits >> 20);
}

// On a thrifty daemon, a far body that has been sent is left alone for a while, unless it comes
// near.
static uint8_t turns_to_skip(const orr_round *round, float distance, bool known) {
    float seconds = orr_min((distance - round->near_radius) / CLOSING_SPEED, round->far_interval);
    float turns = seconds * round->turn_rate;
    return (uint8_t)orr_clamp(turns - 0.99f, 0, known ? MOST_SKIPS : MOST_ENTRY_SKIPS);
}

static void nominate(orr_turn *turn, uint32_t place, const orr_listing *listing, float least) {
    orr_watch *watch = &turn->viewer->watches.items[place];
    bool known = watch->stage == ORR_WATCH_KNOWN;
    float distance = orr_vec3_distance(listing->position, turn->player->viewpoint);
    float gain = watch->stage == ORR_WATCH_LEAVING ? 1 : urgency(turn, listing, distance, least);
    bool was_skipped = watch->next_skips > 0;
    watch->next_skips = turn->round->thrifty ? turns_to_skip(turn->round, distance, known) : 0;
    if (watch->index == turn->own)
        gain = OWN_PRIORITY;
    else if (!known && watch->stage != ORR_WATCH_LEAVING && listing->state.resting)
        gain *= SCENERY_SHARE;
    float overdue = sqrtf(orr_max(watch->priority - 1, 0));
    watch->priority += gain + overdue * IMPATIENCE / turn->round->turn_rate;

    // Whatever is not the next step of a motion already known is due at once.
    bool turning_point = watch->unsent || watch->was_resting != listing->state.resting;
    bool due = watch->priority >= 1 || turning_point || was_skipped;
    turn->due_count += due;
    orr_scratch *scratch = turn->scratch;
    scratch->candidates.items[scratch->candidates.count++] =
        (orr_candidate){place, rank_of(watch->priority) + (due ? 0 : ORR_RANKS / 2)};
}

static void pass_over(const orr_turn *turn, orr_watch *watch) {
    watch->current = (uint16_t)turn->round->catalogue->tick;
    if (turn->round->thrifty && watch->index != turn->own)
        watch->skips = ORR_FAR_LOOK_TURNS - 1;
}

static void list_awake(orr_turn *turn) {
    const orr_viewer *viewer = turn->viewer;
    orr_scratch *scratch = turn->scratch;
    orr_array_reserve(&scratch->awake, viewer->watches.count);
    uint32_t *awake = scratch->awake.items, count = 0;
    orr_watch *watches = viewer->watches.items;
    for (uint32_t place = viewer->watches.count; place-- > 0;) {
        uint8_t skips = watches[place].skips;
        watches[place].skips = (uint8_t)(skips - (skips > 0));
        awake[count] = place;
        count += skips == 0;
    }
    scratch->awake.count = count;
    ORR_EACH (place, &scratch->awake) {
        const orr_watch *watch = &watches[*place];
        __builtin_prefetch(&turn->round->catalogue->listings[watch->index]);
        if (watch->stage != ORR_WATCH_KNOWN)
            orr_map_prefetch(&viewer->slots, watch->index);
    }
}

void orr_turn_review(orr_turn *turn) {
    orr_viewer *viewer = turn->viewer;
    orr_scratch *scratch = turn->scratch;
    const orr_listing *listings = turn->round->catalogue->listings;
    float least = 1 / (turn->round->turn_rate * turn->round->far_interval);
    list_awake(turn);
    scratch->candidates.count = scratch->finished.count = 0;
    orr_array_reserve(&scratch->candidates, scratch->awake.count);

    ORR_EACH (place, &scratch->awake) {
        orr_watch *watch = &viewer->watches.items[*place];
        const orr_listing *listing = &listings[watch->index];
        if (watch->index == turn->own && listing->present)
            turn->own_slot = watch->slot;
        if (!advance(turn, watch, listing))
            orr_array_push(&scratch->finished, *place);
        else if (watch->stage == ORR_WATCH_LANDMARK ||
                 (watch->stage <= ORR_WATCH_ENTERING && waits_for_upload(turn, listing)))
            continue;
        else if (has_news(watch, listing))
            nominate(turn, *place, listing, least);
        else
            pass_over(turn, watch);
    }
    viewer->upload_id = turn->upload ? turn->upload->id : 0;
}

// They were found from the last to the first, so none is moved before its turn.
void orr_turn_retire(orr_turn *turn) {
    ORR_EACH (place, &turn->scratch->finished)
        orr_array_remove_swap(&turn->viewer->watches, *place);

    // On joining, the whole view was watched at once.
    __auto_type watches = &turn->viewer->watches;
    if (watches->capacity > FEW_WATCHES && watches->count < watches->capacity / 3) {
        watches->capacity = watches->capacity * 2 / 3;
        watches->items = orr_reallocate(watches->items, watches->capacity, sizeof(orr_watch));
    }
}
