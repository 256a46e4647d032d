// Decides what each client is told about the world's bodies, and encodes it. It reads only the
// world's front copy and owns no socket or clock. Call everything here from the main thread.
// A replicator serves one world: make a new one when the world changes.
#pragma once

#include "base/distribution.h"
#include "proto/snapshot/snapshot.h"

typedef struct orr_front orr_front;
typedef struct orr_jobs orr_jobs;

#define ORR_DEFAULT_SNAPSHOT_RATE 30

// The steps by which an overloaded daemon sends less. Up to the first of these, only far bodies
// suffer; after it, snapshots come less often.
#define ORR_LAST_FAR_SHEDDING 3
#define ORR_MOST_SHEDDING 8

typedef struct orr_replicator orr_replicator;
typedef struct orr_viewer orr_viewer; // one client's view of the world

// Zero means the default.
typedef struct orr_replicator_desc {
    float tick_rate;         // 60
    float snapshot_rate;     // 30, and at most the tick rate
    float interest_radius;   // 50 m
    float near_radius;       // 20 m
    float far_interval;      // 0.4 s
    float budget_kbit;       // 256 for each client
    uint32_t position_steps; // 512 a metre
    uint32_t rotation_bits;  // 10 for each of three components
    float busy_rate; // states a second, over all clients, above which they go briefly: 300,000

    size_t datagram_size;     // the most that `send` takes: 1,100
    size_t datagram_overhead; // what the layers below add to each, for the budget's sake
    orr_jobs *jobs;           // borrowed; without it everything runs on the caller's thread

    // These are called from orr_replicator_run, on its thread, with the viewer's `user`, and must
    // not add or remove viewers. `report` is optional. Send the bytes unreliably and unsequenced.
    // `cross` says that a followed node has entered or left the view.
    orr_input_report (*report)(void *context, void *user); // once before each turn
    void (*send)(void *context, void *user, const uint8_t *bytes, size_t size);
    void (*cross)(void *context, void *user, uint32_t index, bool entered);
    // Optional, and called on the workers. A datagram that `post` refuses goes to `send`.
    bool (*post)(void *context, void *user, uint32_t worker, const uint8_t *bytes, size_t size);
    void (*flush_posts)(void *context, uint32_t worker);
    void *context;
} orr_replicator_desc;

typedef struct orr_viewer_desc {
    orr_player player; // whose body, viewpoint and rights the view follows
    bool predicts;     // wants precise states
    bool brief;        // gets brief snapshots however idle the daemon is
    void *user;
    bool is_legacy; // speaks protocol 1
} orr_viewer_desc;

// Totals since the replicator was made.
typedef struct orr_replicator_stats {
    uint64_t snapshots; // turns in which a client was sent something
    uint64_t datagrams;
    uint64_t bytes;
    uint64_t states;
    uint64_t datagrams_lost;
    uint64_t backoffs; // times that congestion cut a client's budget
} orr_replicator_stats;

orr_replicator *orr_replicator_create(const orr_replicator_desc *desc);
void orr_replicator_destroy(orr_replicator *replicator); // and its viewers

// Starts a new stream, for which the client needs a new decoder.
orr_viewer *orr_replicator_add(orr_replicator *replicator, const orr_viewer_desc *desc);
void orr_replicator_remove(orr_replicator *replicator, orr_viewer *viewer);

// Takes an acknowledgement as it came from the wire. It is only noted here, which is cheap enough
// for every input packet; a stale or impossible one is ignored.
void orr_viewer_acknowledge(orr_viewer *viewer, orr_snapshot_ack ack);

// Follows whatever node is in a slot from now on, even a static one.
void orr_replicator_follow(orr_replicator *replicator, const orr_front *front, uint32_t index);
bool orr_viewer_sees(const orr_viewer *viewer, uint32_t index);

// Whether the viewer has had any turn.
bool orr_viewer_has_looked(const orr_viewer *viewer);

// Reliable messages share the budget: how many bytes of them may go now, and how many went.
float orr_viewer_allowance(const orr_viewer *viewer);
void orr_viewer_charge(orr_viewer *viewer, float bytes);
// For one that goes ahead of those that are waiting. False if the budget cannot soon make up for
// it.
bool orr_viewer_borrow(orr_viewer *viewer, float bytes);

// Call once after every publish of the front copy, with or without viewers, and at the tick rate
// while the world is paused. Sends to the viewers whose turn it is.
void orr_replicator_run(orr_replicator *replicator, const orr_front *front);

// Takes a step from 0, which sheds nothing, to ORR_MOST_SHEDDING.
void orr_replicator_shed(orr_replicator *replicator, uint32_t step);
// The share of the snapshot rate that a step leaves.
float orr_shedding_rate_share(uint32_t step);

// How long, in ms, a body in view had been moving on from what its client was last sent, just
// before a sample of turns. It counts a body that has set off unnoticed, which a client cannot.
typedef struct orr_staleness {
    orr_distribution near_ms, far_ms;
} orr_staleness;

void orr_replicator_add_staleness(const orr_replicator *replicator, orr_staleness *sum);

orr_replicator_stats orr_replicator_read_stats(const orr_replicator *replicator);
