// A server and its clients on virtual time, over the in-memory twin or over real loopback sockets.
#pragma once

#include "base/array.h"
#include "base/bytes.h"
#include "net/transport.h"
#include "support/test.h"

// Run a test on both with TEST_EACH(name, CARRIERS), and pass `_i` to rig_open.
enum {
    TWIN,
    UDP,
    CARRIERS
};

#define RIG_STEP (5 * ORR_MILLISECOND)

// One transport, and what its events have said.
typedef struct test_side {
    orr_transport *transport;
    uint32_t connected, closed;
    orr_connection connection; // the latest to connect
    uint32_t received[2];      // by orr_delivery
    orr_writer bytes[2];       // every payload, end to end
    bool admits;               // whoever connects
    orr_close_reason reason;
    char message[400];
} test_side;

typedef struct test_rig {
    orr_network *network;
    orr_time now;
    char address[32];
    test_side server;
    ORR_ARRAY(test_side *) clients;
} test_rig;

// These fill in the descriptor's network and address.
test_rig *rig_open(int carrier, orr_listen_desc desc);
test_side *rig_connect(test_rig *rig, orr_connect_desc desc);
// Connects, and runs until both ends report it.
test_side *rig_join(test_rig *rig, orr_connect_desc desc);
// Replaces the server by another at the same address.
void rig_restart(test_rig *rig, orr_listen_desc desc);
void rig_close(test_rig *rig);

void rig_step(test_rig *rig);
void rig_run(test_rig *rig, orr_time duration);
// Steps until the counter reaches `count`, and gives the time taken. Fails after a minute.
orr_time rig_await(test_rig *rig, const uint32_t *counter, uint32_t count);

void side_send(test_side *from, orr_delivery delivery, const void *data, size_t size);
void side_stop(test_side *side);
