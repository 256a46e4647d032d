#include "replication/replicator.h"

#include <assert.h>

#include "base/jobs.h"
#include "base/math.h"
#include "base/prefetch.h"
#include "base/profiler.h"
#include "replication/viewer.h"

// Records a second, over all clients. Below the first, everything that moves is sent on every turn.
// Above it, only what is due; and never more than the second, so that the tick holds in a crowd.
#define AMPLE_RECORDS 150000.0f
#define MOST_RECORDS 700000.0f
#define FEWEST_RECORDS 96 // that a turn may be held to

#define THRIFTY_TURNS 2000.0f // a second, above which only what is due is sent, however little
#define NEAR_MARGIN 0.5f      // metres
#define AUDIT_TURNS 37        // no multiple of any period of a turn's

#define CALM 0.6f // of the busy rate: below this the daemon gives up brief snapshots

#define MIN_DATAGRAM_SIZE 900 // holds a header, a whole piece and its entry
#define TURNS_PER_JOB 16

// How much longer far bodies wait, and all turns, at each step of shedding.
static const struct {
    float far_wait, turn_wait;
} sheddings[ORR_MOST_SHEDDING + 1] = {{1, 1}, {1, 1}, {2, 1}, {3, 1}, {3, 1.5f},
                                      {3, 2}, {3, 3}, {3, 4}, {3, 6}};

typedef struct appointment {
    double ticks_left;
    orr_viewer *viewer;
} appointment;

struct orr_replicator {
    orr_replicator_desc desc;
    double turn_ticks;
    uint32_t shedding;
    orr_run_tick retimed; // when `turn_ticks` last changed
    orr_tick tick;
    uint32_t arrivals;
    orr_replicator_stats counted;      // up to the last run
    float recent_states, recent_turns; // in about the last second
    ORR_ARRAY(appointment) appointments;
    ORR_ARRAY(orr_viewer *) due;
    orr_round round;
    orr_scratch *scratches; // one for each worker
    orr_catalogue catalogue;
};

static float or_default(float value, float fallback) {
    return value > 0 ? value : fallback;
}

static orr_replicator_desc with_defaults(orr_replicator_desc desc) {
    desc.tick_rate = or_default(desc.tick_rate, 60);
    desc.snapshot_rate =
        orr_min(or_default(desc.snapshot_rate, ORR_DEFAULT_SNAPSHOT_RATE), desc.tick_rate);
    desc.interest_radius = or_default(desc.interest_radius, 50);
    desc.near_radius = or_default(desc.near_radius, 20);
    desc.far_interval = or_default(desc.far_interval, 0.4f);
    desc.budget_kbit = or_default(desc.budget_kbit, 256);
    desc.busy_rate = or_default(desc.busy_rate, 300000);
    desc.position_steps = desc.position_steps ? desc.position_steps : 512;
    desc.rotation_bits = desc.rotation_bits ? desc.rotation_bits : 10;
    desc.datagram_size = desc.datagram_size ? desc.datagram_size : 1100;
    assert(desc.datagram_size >= MIN_DATAGRAM_SIZE);
    assert(desc.position_steps <= ORR_MAX_POSITION_STEPS);
    assert(desc.rotation_bits > 1 && desc.rotation_bits <= ORR_MAX_ROTATION_BITS);
    return desc;
}

orr_replicator *orr_replicator_create(const orr_replicator_desc *desc) {
    orr_replicator *replicator = ORR_NEW(orr_replicator);
    replicator->desc = with_defaults(*desc);
    desc = &replicator->desc;
    replicator->turn_ticks = (double)desc->tick_rate / desc->snapshot_rate;
    replicator->scratches = orr_allocate_aligned(orr_jobs_threads(desc->jobs), sizeof(orr_scratch));
    for (uint32_t worker = 0; worker < orr_jobs_threads(desc->jobs); worker++)
        replicator->scratches[worker].worker = worker;
    orr_precision precision = {desc->position_steps, orr_rotation_steps(desc->rotation_bits),
                               (uint32_t)ceilf(desc->tick_rate)};
    orr_catalogue_init(&replicator->catalogue, &precision, desc->interest_radius,
                       ORR_FAR_LOOK_TURNS * (uint32_t)ceil(replicator->turn_ticks));
    return replicator;
}

static void free_scratch(orr_scratch *scratch) {
    orr_array_free(&scratch->stamps);
    orr_array_free(&scratch->awake);
    orr_array_free(&scratch->finished);
    orr_array_free(&scratch->candidates);
    orr_array_free(&scratch->ranked);
    orr_array_free(&scratch->chosen);
    orr_array_free(&scratch->watch_of);
    orr_array_free(&scratch->left);
    orr_array_free(&scratch->entries);
    orr_array_free(&scratch->states);
    orr_array_free(&scratch->bytes);
    orr_array_free(&scratch->outgoing);
    orr_array_free(&scratch->crossings);
    orr_array_free(&scratch->noticed);
    orr_array_free(&scratch->swept);
}

void orr_replicator_destroy(orr_replicator *replicator) {
    if (!replicator)
        return;
    while (replicator->appointments.count)
        orr_replicator_remove(replicator, replicator->appointments.items[0].viewer);
    for (uint32_t worker = 0; worker < orr_jobs_threads(replicator->desc.jobs); worker++)
        free_scratch(&replicator->scratches[worker]);
    orr_free_aligned(replicator->scratches);
    orr_array_free(&replicator->appointments);
    orr_array_free(&replicator->due);
    orr_catalogue_free(&replicator->catalogue);
    free(replicator);
}

orr_viewer *orr_replicator_add(orr_replicator *replicator, const orr_viewer_desc *desc) {
    const orr_catalogue *catalogue = &replicator->catalogue;
    orr_viewer *viewer = ORR_NEW(orr_viewer);
    viewer->desc = *desc;
    viewer->place = replicator->appointments.count;
    viewer->encoder = orr_encoder_create(&catalogue->precision);
    viewer->state_size = 5;
    orr_budget_init(&viewer->budget, replicator->desc.budget_kbit * 1000 / 8);

    // Arrivals take the ticks of a period in turn, so that every tick has its share of clients.
    uint32_t period = (uint32_t)ceil(replicator->turn_ticks);
    viewer->turns_to_look = replicator->arrivals / period % ORR_FAR_LOOK_TURNS;
    viewer->turns_to_audit = replicator->arrivals % AUDIT_TURNS;
    uint32_t wait = (replicator->arrivals++ % period + period - catalogue->tick % period) % period;
    viewer->last_turn = catalogue->tick + wait - period;
    orr_array_push(&replicator->appointments, (appointment){wait ? wait : period, viewer});
    return viewer;
}

void orr_replicator_remove(orr_replicator *replicator, orr_viewer *viewer) {
    orr_array_last(&replicator->appointments).viewer->place = viewer->place;
    orr_array_remove_swap(&replicator->appointments, viewer->place);
    orr_encoder_destroy(viewer->encoder);
    orr_map_free(&viewer->slots);
    orr_array_free(&viewer->taken);
    orr_array_free(&viewer->watches);
    orr_array_free(&viewer->sleepers);
    free(viewer);
}

void orr_viewer_acknowledge(orr_viewer *viewer, orr_snapshot_ack ack) {
    viewer->ack = orr_newer_ack(viewer->ack, ack);
}

void orr_replicator_follow(orr_replicator *replicator, const orr_front *front, uint32_t index) {
    orr_catalogue_follow(&replicator->catalogue, front, index);
}

bool orr_viewer_has_looked(const orr_viewer *viewer) {
    return viewer->surveyed;
}

float orr_shedding_rate_share(uint32_t step) {
    return 1 / sheddings[step].turn_wait;
}

// Turns are spread over their new period, and each viewer may wait for all of it.
void orr_replicator_shed(orr_replicator *replicator, uint32_t step) {
    const orr_replicator_desc *desc = &replicator->desc;
    bool keeps_time = sheddings[step].turn_wait == sheddings[replicator->shedding].turn_wait;
    replicator->shedding = step;
    if (keeps_time)
        return;
    replicator->turn_ticks =
        (double)desc->tick_rate / desc->snapshot_rate * sheddings[step].turn_wait;
    uint32_t period = (uint32_t)ceil(replicator->turn_ticks), place = 0;
    ORR_EACH (each, &replicator->appointments)
        each->ticks_left = 1 + place++ % period;
    replicator->catalogue.look_ticks += ORR_FAR_LOOK_TURNS * period;
    replicator->retimed = replicator->catalogue.tick;
}

void orr_replicator_add_staleness(const orr_replicator *replicator, orr_staleness *sum) {
    for (uint32_t worker = 0; worker < orr_jobs_threads(replicator->desc.jobs); worker++) {
        orr_distribution_merge(&sum->near_ms, &replicator->scratches[worker].staleness.near_ms);
        orr_distribution_merge(&sum->far_ms, &replicator->scratches[worker].staleness.far_ms);
    }
}

float orr_viewer_allowance(const orr_viewer *viewer) {
    return orr_budget_allowance(&viewer->budget);
}

void orr_viewer_charge(orr_viewer *viewer, float bytes) {
    orr_budget_charge(&viewer->budget, bytes);
}

bool orr_viewer_borrow(orr_viewer *viewer, float bytes) {
    return orr_budget_borrow(&viewer->budget, bytes);
}

static void hear_from_client(orr_turn *turn) {
    orr_viewer *viewer = turn->viewer;
    orr_encoder_acknowledge(viewer->encoder, viewer->ack);
    viewer->ack = (orr_snapshot_ack){0};
    turn->progress = orr_encoder_progress(viewer->encoder);

    orr_run_tick tick = turn->round->catalogue->tick;
    float seconds = (float)(tick - viewer->last_turn) / turn->round->desc->tick_rate;
    viewer->last_turn = tick;
    orr_budget_news news = orr_budget_update(&viewer->budget, &turn->progress, seconds);
    turn->scratch->stats.datagrams_lost += news.lost;
    turn->scratch->stats.backoffs += news.backed_off;
}

static void take_turn(const orr_round *round, orr_viewer *viewer, orr_scratch *scratch) {
    uint32_t index = orr_player_index(viewer->desc.player);
    if (index >= round->front->player_count ||
        round->front->players[index].player.id != viewer->desc.player.id)
        return; // not published yet
    const orr_front_player *player = &round->front->players[index];
    orr_turn turn = {.round = round,
                     .viewer = viewer,
                     .scratch = scratch,
                     .player = player,
                     .own = player->node.id ? orr_node_index(player->node) : ORR_NO_NODE,
                     .own_slot = ORR_NO_SLOT};
    hear_from_client(&turn);
    orr_turn_look_around(&turn);
    if (viewer->turns_to_audit-- == 0) {
        viewer->turns_to_audit = AUDIT_TURNS - 1;
        orr_turn_audit(&turn);
    }
    orr_turn_review(&turn);
    orr_turn_dispatch(&turn);
    orr_turn_retire(&turn);
}

static void prefetch_player(const orr_round *round, const orr_viewer *viewer) {
    uint32_t index = orr_player_index(viewer->desc.player);
    if (index >= round->front->player_count || !viewer->desc.predicts)
        return;
    uint32_t own = orr_node_index(round->front->players[index].node);
    orr_prefetch(&round->front->nodes[own], sizeof(orr_front_node));
    orr_map_prefetch(&viewer->slots, own);
    orr_prefetch(viewer->sleepers.items, viewer->sleepers.count * sizeof(orr_sleeper));
}

// A thousand viewers do not fit in the cache, so each is fetched in steps over the turns before its
// own, a pointer further each time.
static void prefetch_ahead(const orr_round *round, orr_viewer *const *viewers, uint32_t count) {
    if (count > 4)
        orr_prefetch(viewers[4], sizeof(orr_viewer));
    if (count > 3)
        orr_prefetch(viewers[3]->encoder, 3 * ORR_CACHE_LINE);
    if (count > 2)
        orr_encoder_prefetch_journal(viewers[2]->encoder);
    if (count > 1) {
        prefetch_player(round, viewers[1]);
        orr_encoder_prefetch_tracks(viewers[1]->encoder);
        orr_prefetch(viewers[1]->watches.items, viewers[1]->watches.count * sizeof(orr_watch));
    }
}

static void take_turns(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    orr_replicator *replicator = context;
    orr_viewer *const *due = replicator->due.items;
    orr_span_begin("Encode");
    for (uint32_t i = begin; i < end; i++) {
        prefetch_ahead(&replicator->round, due + i, end - i);
        take_turn(&replicator->round, due[i], &replicator->scratches[worker]);
    }
    if (replicator->desc.flush_posts)
        replicator->desc.flush_posts(replicator->desc.context, worker);
    orr_span_end();
}

static void find_due(orr_replicator *replicator, uint32_t ticks) {
    const orr_replicator_desc *desc = &replicator->desc;
    replicator->due.count = 0;
    ORR_EACH (each, &replicator->appointments) {
        each->ticks_left -= ticks;
        if (each->ticks_left > 0)
            continue;
        each->ticks_left = fmod(each->ticks_left, replicator->turn_ticks) + replicator->turn_ticks;
        orr_array_push(&replicator->due, each->viewer);
        orr_prefetch(each->viewer, offsetof(orr_viewer, encoder));
    }
    if (desc->report)
        ORR_EACH (viewer, &replicator->due)
            (*viewer)->input = desc->report(desc->context, (*viewer)->desc.user);
}

static void send_all(orr_replicator *replicator) {
    const orr_replicator_desc *desc = &replicator->desc;
    orr_span_begin("Send");
    for (uint32_t worker = 0; worker < orr_jobs_threads(desc->jobs); worker++) {
        orr_scratch *scratch = &replicator->scratches[worker];
        ORR_EACH (datagram, &scratch->outgoing)
            desc->send(desc->context, datagram->user, scratch->bytes.items + datagram->start,
                       datagram->size);
        ORR_EACH (each, &scratch->crossings)
            desc->cross(desc->context, each->user, each->index, each->entered);
        scratch->outgoing.count = scratch->bytes.count = scratch->crossings.count = 0;
    }
    orr_span_end();
}

// Goes by counts and not by a clock, so that the same play gives the same bytes.
static void plan_round(orr_replicator *replicator, const orr_front *front, uint32_t ticks) {
    const orr_replicator_desc *desc = &replicator->desc;
    orr_replicator_stats now = orr_replicator_read_stats(replicator),
                         *before = &replicator->counted;
    float kept = orr_max(1 - (float)ticks / desc->tick_rate, 0);
    replicator->recent_states =
        replicator->recent_states * kept + (float)(now.states - before->states);
    replicator->recent_turns =
        replicator->recent_turns * kept + (float)(now.snapshots - before->snapshots);
    *before = now;

    // The demand is what would be sent if every turn came on time, so that a daemon that has fallen
    // behind does not seem the less busy for it.
    float turns = orr_max((float)replicator->appointments.count * desc->snapshot_rate, 1);
    float demand = turns * replicator->recent_states / (replicator->recent_turns + 1);
    bool brief =
        replicator->shedding || demand > desc->busy_rate * (replicator->round.brief ? CALM : 1);
    bool thrifty = brief || turns > THRIFTY_TURNS;
    replicator->round = (orr_round){
        .desc = desc,
        .front = front,
        .catalogue = &replicator->catalogue,
        .ample_records = turns > THRIFTY_TURNS ? 0 : (uint32_t)(AMPLE_RECORDS / turns),
        .most_records = (uint32_t)orr_max(MOST_RECORDS / turns, FEWEST_RECORDS),
        .turn_rate = desc->snapshot_rate * orr_shedding_rate_share(replicator->shedding),
        .turn_ticks = (uint32_t)ceil(replicator->turn_ticks),
        .near_radius = desc->near_radius + NEAR_MARGIN,
        .far_interval = desc->far_interval * sheddings[replicator->shedding].far_wait,
        .thrifty = thrifty,
        .brief = brief,
    };
    if (replicator->catalogue.tick - replicator->retimed > replicator->catalogue.look_ticks)
        replicator->catalogue.look_ticks = ORR_FAR_LOOK_TURNS * replicator->round.turn_ticks;
}

void orr_replicator_run(orr_replicator *replicator, const orr_front *front) {
    const orr_replicator_desc *desc = &replicator->desc;
    orr_tick passed = replicator->catalogue.begun ? front->tick - replicator->tick : 1;
    uint32_t ticks = (uint32_t)ORR_MAX(ORR_MIN(passed, UINT16_MAX), 1);
    replicator->tick = front->tick;
    orr_span_begin("Catalogue");
    orr_catalogue_update(&replicator->catalogue, front, ticks);
    orr_span_end();

    find_due(replicator, ticks);
    plan_round(replicator, front, ticks);
    orr_jobs_for(desc->jobs, replicator->due.count, TURNS_PER_JOB, take_turns, replicator);
    send_all(replicator);
}

orr_replicator_stats orr_replicator_read_stats(const orr_replicator *replicator) {
    orr_replicator_stats sum = {0};
    for (uint32_t worker = 0; worker < orr_jobs_threads(replicator->desc.jobs); worker++) {
        const orr_replicator_stats *part = &replicator->scratches[worker].stats;
        sum.snapshots += part->snapshots;
        sum.datagrams += part->datagrams;
        sum.bytes += part->bytes;
        sum.states += part->states;
        sum.datagrams_lost += part->datagrams_lost;
        sum.backoffs += part->backoffs;
    }
    return sum;
}
