// Measures the snapshot codec on the motion of a real world. Wandering players are simulated in
// this process, and each has a viewer and a decoder joined by a link with no loss and a round trip
// of 100 ms. Counting starts after three seconds, once they have joined. Sizes are of whole
// payloads, headers and entries included, divided by the states that they carried.
#include <stdio.h>

#include "base/clock.h"
#include "base/flags.h"
#include "base/math.h"
#include "base/memory.h"
#include "base/random.h"
#include "host/host.h"
#include "proto/snapshot/decoder.h"
#include "replication/replicator.h"
#include "world/front.h"

#define ROUND_TRIP 6 // ticks
#define JOINING 180  // ticks
#define PLAIN_BITS (3 * 20 + 2 + 3 * 10 + 1)

typedef struct wanderer {
    orr_player player;
    orr_viewer *viewer;
    orr_decoder *decoder;
    orr_snapshot_ack acks[ROUND_TRIP];
    float yaw;
} wanderer;

typedef struct trial {
    orr_host *host;
    orr_replicator *replicator;
    wanderer *wanderers;
    uint32_t count, ticks;
    uint64_t failures;
    orr_time replicating, decoding;
} trial;

static void deliver(void *context, void *user, const uint8_t *bytes, size_t size) {
    trial *t = context;
    orr_snapshot snapshot;
    orr_time start = orr_clock_now();
    t->failures +=
        orr_decoder_read(((wanderer *)user)->decoder, bytes, size, &snapshot) != ORR_DECODE_OK;
    t->decoding += orr_clock_now() - start;
}

static void join(trial *t) {
    orr_world *world = orr_host_world(t->host);
    const orr_world_settings *settings = orr_world_get_settings(world);
    t->replicator = orr_replicator_create(
        &(orr_replicator_desc){.tick_rate = (float)settings->tick_rate,
                               .snapshot_rate = settings->network.snapshot_rate,
                               .interest_radius = settings->network.interest_radius,
                               .budget_kbit = settings->network.budget_kbit,
                               .send = deliver,
                               .context = t});
    t->wanderers = ORR_NEW_ARRAY(wanderer, t->count);
    for (wanderer *w = t->wanderers; w < t->wanderers + t->count; w++) {
        w->player = orr_world_add_player(world, &(orr_identity){0}, false);
        w->viewer = orr_replicator_add(t->replicator, &(orr_viewer_desc){w->player, .user = w});
        w->decoder = orr_decoder_create();
    }
}

static void play(trial *t, uint32_t tick, orr_random *random) {
    orr_world *world = orr_host_world(t->host);
    for (wanderer *w = t->wanderers; w < t->wanderers + t->count; w++) {
        if (tick == 0 || orr_random_below(random, 120) == 0)
            w->yaw = orr_random_between(random, -ORR_PI, ORR_PI);
        orr_world_set_input(world, w->player, (orr_input){.forward = 1, .yaw = w->yaw});
        orr_viewer_acknowledge(w->viewer, w->acks[tick % ROUND_TRIP]);
    }
    orr_host_frame(t->host, orr_kernel_deadline(orr_host_kernel(t->host)));
    orr_time start = orr_clock_now();
    orr_replicator_run(t->replicator, orr_world_front(world));
    t->replicating += orr_clock_now() - start;
    for (wanderer *w = t->wanderers; w < t->wanderers + t->count; w++)
        w->acks[tick % ROUND_TRIP] = orr_decoder_ack(w->decoder);
}

static void measure(trial *t, const char *name) {
    orr_random random = {1};
    orr_host_frame(t->host, 0);
    join(t);
    for (uint32_t tick = 0; tick < JOINING; tick++)
        play(t, tick, &random);
    orr_replicator_stats before = orr_replicator_read_stats(t->replicator);
    t->replicating = t->decoding = 0;
    for (uint32_t tick = JOINING; tick < JOINING + t->ticks; tick++)
        play(t, tick, &random);

    orr_replicator_stats after = orr_replicator_read_stats(t->replicator);
    double snapshots = (double)(after.snapshots - before.snapshots);
    double states = (double)(after.states - before.states);
    double bytes = (double)(after.bytes - before.bytes);
    printf("%s, %u players: %.1f bits a state (%d unpredicted); a snapshot has %.1f states in %.0f "
           "bytes, and takes %.1f us to choose and encode, %.1f to decode\n",
           name, t->count, 8 * bytes / states, PLAIN_BITS, states / snapshots, bytes / snapshots,
           (double)(t->replicating - t->decoding) / snapshots / 1e3,
           (double)t->decoding / snapshots / 1e3);
}

int main(int argc, char **argv) {
    trial t = {.count = 16, .ticks = 600};
    orr_host_desc desc = {0};
    const orr_flag flags[] = {
        {"players", "N", "how many wander about (16)", .count = &t.count, .min = 1, .max = 4000},
        {"ticks", "N", "how many to measure (600)", .count = &t.ticks, .min = 60, .max = 1e6},
    };
    const orr_command command = {.name = "bench_motion",
                                 .synopsis = "WORLD",
                                 .summary = "Measures snapshots of a world's own motion.",
                                 .flags = flags,
                                 .flag_count = ORR_COUNT(flags),
                                 .operands = &desc.world,
                                 .min_operands = 1,
                                 .max_operands = 1};
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;
    orr_error error;
    if (!(t.host = orr_host_create(&desc, 0, &error))) {
        fprintf(stderr, "bench_motion: %s\n", error.text);
        return EXIT_FAILURE;
    }
    measure(&t, orr_world_get_settings(orr_host_world(t.host))->name);
    if (t.failures)
        fprintf(stderr, "bench_motion: %llu datagrams did not decode\n",
                (unsigned long long)t.failures);

    for (uint32_t i = 0; i < t.count; i++)
        orr_decoder_destroy(t.wanderers[i].decoder);
    free(t.wanderers);
    orr_replicator_destroy(t.replicator);
    orr_host_destroy(t.host);
    return t.failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
