// Fills a turn's datagrams with its candidates, the most urgent first.
//
// Sizes are known only once a datagram is coded, so it is filled by estimates. What it overshoots
// the budget by is owed from the next turn, and one that overshoots the datagram is written again
// with less in it.
#include "base/math.h"
#include "replication/viewer.h"

#define HEADER_BYTES 18.0f
#define ENTRY_BYTES 11.0f
#define LEAVING_BYTES 1.5f
#define FEWEST 6
#define FULL 0.93f // of a datagram, by estimate

// The candidates for one datagram.
typedef struct load {
    const orr_candidate *candidates;
    uint32_t count;
    float other_bytes; // estimated, for all but the states
} load;

static const orr_candidate *rank_candidates(orr_scratch *scratch) {
    uint32_t starts[ORR_RANKS + 1] = {0};
    ORR_EACH (candidate, &scratch->candidates)
        starts[candidate->rank + 1]++;
    for (uint32_t rank = 0; rank < ORR_RANKS; rank++)
        starts[rank + 1] += starts[rank];
    orr_array_reserve(&scratch->ranked, scratch->candidates.count);
    ORR_EACH (candidate, &scratch->candidates)
        scratch->ranked.items[starts[candidate->rank]++] = *candidate;
    return scratch->ranked.items;
}

// `counted` has a bit for each description that the datagram is already taken to carry.
static float estimate_entry(const orr_turn *turn, const orr_watch *watch, uint64_t *counted) {
    const orr_description *description =
        &turn->round->catalogue->listings[watch->index].description->description;
    uint64_t bit = UINT64_C(1) << description->id % 64;
    if (*counted & bit || orr_encoder_knows(turn->viewer->encoder, description))
        return ENTRY_BYTES;
    *counted |= bit;
    return ENTRY_BYTES + (float)description->size;
}

// Takes a few whatever the room. On the smallest budget that means fewer datagrams, where taking
// only what fits would spend it all on headers and on the client's own body.
static load fill(const orr_turn *turn, const orr_candidate *candidates, uint32_t count,
                 float room) {
    load result = {.candidates = candidates};
    uint64_t counted = 0;
    uint32_t entries = 0;
    for (; result.count < ORR_MIN(count, ORR_MAX_RECORDS); result.count++) {
        const orr_watch *watch = &turn->viewer->watches.items[candidates[result.count].watch];
        bool enters = watch->stage <= ORR_WATCH_ENTERING, known = watch->stage == ORR_WATCH_KNOWN;
        float bytes = known    ? turn->viewer->state_size
                      : enters ? estimate_entry(turn, watch, &counted)
                               : LEAVING_BYTES;
        entries += enters;
        if ((bytes > room && result.count >= FEWEST) || entries > ORR_MAX_ENTRIES)
            break;
        room -= bytes;
        result.other_bytes += known ? 0 : bytes;
    }
    return result;
}

static void list_watch(orr_turn *turn, const orr_watch *watch) {
    orr_scratch *scratch = turn->scratch;
    const orr_listing *listing = &turn->round->catalogue->listings[watch->index];
    orr_record record = {
        .slot = watch->slot, .teleports = listing->teleports, .state = listing->state};
    if (watch->stage == ORR_WATCH_KNOWN) {
        orr_array_push(&scratch->states, record);
    } else if (watch->stage == ORR_WATCH_LEAVING) {
        orr_array_push(&scratch->left, watch->slot);
    } else {
        record.enters = true;
        record.outline = listing->description->outline;
        orr_array_push(&scratch->entries,
                       (orr_entry){record, turn->round->front->nodes[watch->index].node,
                                   &listing->description->description});
    }
}

// Lists the load in order of slot, by way of a bit for each.
static orr_update list_load(orr_turn *turn, const load *cargo) {
    orr_scratch *scratch = turn->scratch;
    const orr_watch *watches = turn->viewer->watches.items;
    uint32_t words = turn->viewer->taken.count;
    if (words > scratch->chosen.count) {
        orr_array_resize(&scratch->chosen, words);
        orr_array_resize(&scratch->watch_of, words * 64);
    }
    for (uint32_t i = 0; i < cargo->count; i++) {
        uint32_t slot = watches[cargo->candidates[i].watch].slot;
        scratch->chosen.items[slot / 64] |= UINT64_C(1) << slot % 64;
        scratch->watch_of.items[slot] = cargo->candidates[i].watch;
    }
    scratch->left.count = scratch->entries.count = scratch->states.count = 0;
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t *bits = &scratch->chosen.items[word]; *bits; *bits &= *bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(*bits);
            list_watch(turn, &watches[scratch->watch_of.items[slot]]);
        }
    }
    return (orr_update){.tick = turn->round->front->tick,
                        .brief = turn->round->brief || turn->viewer->desc.brief,
                        .left = scratch->left.items,
                        .entries = scratch->entries.items,
                        .states = scratch->states.items,
                        .left_count = scratch->left.count,
                        .entry_count = scratch->entries.count,
                        .state_count = scratch->states.count};
}

static void mark_sent(orr_turn *turn, const load *cargo) {
    uint32_t sequence = (uint32_t)turn->progress.sent;
    for (uint32_t i = 0; i < cargo->count; i++) {
        orr_watch *watch = &turn->viewer->watches.items[cargo->candidates[i].watch];
        const orr_listing *listing = &turn->round->catalogue->listings[watch->index];
        if (watch->stage <= ORR_WATCH_ENTERING && !watch->introduced) {
            watch->stage = ORR_WATCH_ENTERING;
            watch->introduced = true;
            watch->entry_sequence = sequence;
        }
        watch->sequence = sequence;
        watch->in_flight = true;
        watch->unsent = false;
        watch->version = listing->changed;
        watch->current = (uint16_t)turn->round->catalogue->tick;
        watch->was_resting = listing->state.resting;
        watch->priority = 0;
        watch->skips = watch->next_skips;
    }
}

// Writes as much of the load as fits, which it leaves in `cargo`. Gives the size.
static size_t write_load(orr_turn *turn, load *cargo, orr_lead *lead) {
    orr_scratch *scratch = turn->scratch;
    size_t capacity = turn->round->desc->datagram_size;
    orr_array_reserve(&scratch->bytes, scratch->bytes.count + capacity);
    for (const orr_description *upload = turn->upload;;) {
        orr_update update = list_load(turn, cargo);
        update.lead = lead;
        update.upload = upload;
        size_t size = orr_encoder_write(turn->viewer->encoder, &update,
                                        scratch->bytes.items + scratch->bytes.count, capacity);
        if (size <= capacity)
            return size;
        if (cargo->count > 0)
            cargo->count = cargo->count * 3 / 4;
        else if (lead && lead->precise_count > 1)
            lead->precise_count--;
        else if (upload)
            upload = NULL;
        else if (lead)
            lead->precise_count = 0;
    }
}

static void post(orr_turn *turn, size_t size) {
    orr_scratch *scratch = turn->scratch;
    orr_viewer *viewer = turn->viewer;
    const orr_replicator_desc *desc = turn->round->desc;
    if (!desc->post || !desc->post(desc->context, viewer->desc.user, scratch->worker,
                                   scratch->bytes.items + scratch->bytes.count, size)) {
        orr_array_push(&scratch->outgoing,
                       (orr_outgoing){viewer->desc.user, scratch->bytes.count, (uint32_t)size});
        scratch->bytes.count += (uint32_t)size;
    }
    turn->progress.sent++;
    orr_budget_spend(&viewer->budget, turn->progress.sent, size + desc->datagram_overhead);
    scratch->stats.datagrams++;
    scratch->stats.bytes += size;
    scratch->stats.states += scratch->states.count + scratch->entries.count;
}

// Gives how many of the candidates it took.
static uint32_t send_datagram(orr_turn *turn, const orr_candidate *candidates, uint32_t count,
                              orr_lead *lead, float lead_bytes) {
    const orr_replicator_desc *desc = turn->round->desc;
    orr_viewer *viewer = turn->viewer;
    float room = orr_min(viewer->budget.credit - (float)desc->datagram_overhead,
                         (float)desc->datagram_size * FULL);
    load cargo = fill(turn, candidates, count, room - HEADER_BYTES - lead_bytes);
    size_t size = write_load(turn, &cargo, lead);
    post(turn, size);
    mark_sent(turn, &cargo);

    float states = (float)turn->scratch->states.count;
    float error =
        (float)size - HEADER_BYTES - lead_bytes - cargo.other_bytes - states * viewer->state_size;
    viewer->state_size = orr_clamp(viewer->state_size + error / (states + 64), 0.5f, 24);
    return cargo.count;
}

void orr_turn_dispatch(orr_turn *turn) {
    const orr_round *round = turn->round;
    orr_scratch *scratch = turn->scratch;
    const orr_budget *budget = &turn->viewer->budget;
    if (!orr_budget_allows(budget, &turn->progress, true))
        return;
    uint32_t wanted = ORR_MIN(ORR_MAX(turn->due_count, round->ample_records), round->most_records);
    wanted = ORR_MIN(wanted, scratch->candidates.count);

    orr_lead lead;
    lead.input = turn->viewer->input;
    lead.own = turn->own_slot;
    lead.omits_zeros = !turn->viewer->desc.is_legacy;
    lead.precise_count = lead.player_state_size = 0;
    float lead_bytes =
        turn->viewer->desc.predicts ? orr_turn_add_precise(turn, &lead, budget->credit / 2) : 0;
    // Order does not matter if everything is likely to go in the first datagram.
    bool all_fit = wanted == scratch->candidates.count &&
                   (float)wanted * ENTRY_BYTES + lead_bytes <
                       orr_min(budget->credit, (float)round->desc->datagram_size) * FULL;
    const orr_candidate *candidates =
        all_fit ? scratch->candidates.items : rank_candidates(scratch);
    uint32_t done = send_datagram(turn, candidates, wanted, &lead, lead_bytes);
    scratch->stats.snapshots++;

    // Another datagram is worth its headers only if it can carry as much again.
    float least = 2 * ((float)round->desc->datagram_overhead + HEADER_BYTES);
    while (done < wanted && orr_budget_allows(budget, &turn->progress, false) &&
           (budget->credit > least || done == 0))
        done += send_datagram(turn, candidates + done, wanted - done, NULL, 0);
}
