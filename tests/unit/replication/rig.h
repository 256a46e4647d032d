// A real world without gravity, its replicator, and clients at the end of imperfect links.
#pragma once

#include "base/array.h"
#include "base/random.h"
#include "proto/snapshot/decoder.h"
#include "replication/replicator.h"
#include "support/test.h"
#include "world/world.h"

#define RIG_CLIENTS 96
#define RIG_DATAGRAM_SIZE 1100
#define RIG_OVERHEAD 50

// All zeros is perfect. Times are in ticks.
typedef struct rig_link {
    float loss, duplication;
    uint32_t delay, jitter;
    float bytes_per_tick; // toward the client, behind a queue without end
} rig_link;

// An acknowledgement if `size` is zero.
typedef struct rig_packet {
    orr_tick due;
    size_t size;
    orr_snapshot_ack ack;
    uint8_t bytes[RIG_DATAGRAM_SIZE];
} rig_packet;

// A body as a client has been told of it.
typedef struct rig_body {
    orr_node node;
    orr_snapshot_state state;
    orr_tick tick, entered;
    const uint8_t *description;
    size_t description_size;
    uint32_t teleports;
    orr_tick longest_wait; // between states while it moved
    orr_precise_state precise;
    uint32_t precise_count;
} rig_body;

typedef struct rig_client {
    orr_player player;
    orr_viewer *viewer;
    orr_decoder *decoder;
    rig_link link;
    double link_free; // when the queue will have drained
    ORR_ARRAY(rig_packet) packets;

    ORR_ARRAY(rig_body) bodies; // by slot
    orr_snapshot lead;          // the last, without its lists
    uint64_t hash;              // of all that was sent
    uint32_t bytes, datagrams, leads, entries, leavings, states;
} rig_client;

typedef struct rig {
    orr_world *world;
    orr_replicator *replicator;
    orr_replicator_desc desc;
    orr_random random;
    orr_tick now; // goes on while the world is paused
    bool paused;
    rig_client clients[RIG_CLIENTS];
    uint32_t client_count;
} rig;

rig *rig_create(orr_replicator_desc desc);
void rig_destroy(rig *r);

rig_client *rig_join(rig *r, orr_vec3 position, bool predicts);
void rig_move(rig *r, const rig_client *client, orr_vec3 position);
// A box that touches nothing. It tumbles if it has a velocity.
orr_node rig_box(rig *r, orr_vec3 position, orr_vec3 velocity);

void rig_run(rig *r, uint32_t ticks);

// NULL if the client does not have the node.
const rig_body *rig_find(const rig_client *client, orr_node node);
uint32_t rig_count(const rig_client *client);
// Fails the test unless the client has the node at rest, at just the daemon's pose and description.
void rig_assert_exact(const rig *r, const rig_client *client, orr_node node);
