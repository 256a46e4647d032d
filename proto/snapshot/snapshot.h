// What one snapshot datagram tells a client, and the acknowledgement that travels back.
// docs/internals/snapshot-format.md describes the bytes.
#pragma once

#include <orrery/controller.h>
#include <orrery/types.h>

#define ORR_SNAPSHOT_MAX_SLOTS 65536 // bodies in one client's view
#define ORR_SNAPSHOT_MAX_DESCRIPTION_SIZE 32768
#define ORR_SNAPSHOT_MAX_PRECISE 32       // precise states in one datagram
#define ORR_SNAPSHOT_MAX_PLAYER_STATE 976 // bytes

// A body's number within one client's view, from its entering to its leaving. The lowest free
// numbers are used first, so a slot can index an array.
typedef uint32_t orr_slot;
#define ORR_NO_SLOT UINT32_MAX

// The daemon's answer to a client's inputs.
typedef struct orr_input_report {
    bool any;          // false until an input has arrived, and then the rest is zero
    orr_tick received; // the newest input that has arrived
    orr_tick applied;  // the newest input that has been simulated
    orr_time early;    // how long before it was needed; negative if late. Sent to 0.1 ms
} orr_input_report;

// A body comes into view, or one in view gets a new description (its slot and node then stay the
// same). The same datagram holds a state for it.
typedef struct orr_snapshot_entry {
    orr_slot slot;
    orr_node node;
    const uint8_t *description; // lasts as long as this body has this description
    size_t description_size;
} orr_snapshot_entry;

// Where a body is at the snapshot's tick, to the world's precision.
typedef struct orr_snapshot_state {
    orr_slot slot;
    orr_pose pose;
    bool resting;    // it stays exactly here until another state comes
    bool teleported; // it did not travel here from its previous state
} orr_snapshot_state;

// Enough to simulate a body onward from the snapshot's tick. The client's own body is exact; the
// others are good to 0.1 mm, 0.0001 rad, 1 mm/s and 0.001 rad/s.
typedef struct orr_precise_state {
    orr_slot slot;
    orr_pose pose;
    orr_vec3 velocity, angular_velocity;
    bool asleep;
} orr_precise_state;

// One decoded datagram. Every turn of a client brings one that `leads`, even when nothing moves;
// a large update adds more with the same tick. Apply the lists in the order given here. News that
// a later datagram has already overtaken is left out, so a slot's states never go back in time.
typedef struct orr_snapshot {
    orr_tick tick;
    bool leads;

    // These three are set only when the datagram leads.
    orr_input_report input;
    orr_slot own;                    // the client's own body, or ORR_NO_SLOT
    orr_controller_state controller; // set when `precise` holds the own body
    const uint8_t *player_state; // likewise, if shared logic runs: a record for the world to read
    size_t player_state_size;

    const orr_slot *left;
    size_t left_count;
    const orr_snapshot_entry *entries;
    size_t entry_count;
    const orr_snapshot_state *states;
    size_t state_count;

    // Only for a client that predicts, and only when the datagram leads: its own body, then the
    // bodies near it. One that is asleep is sent until it has been acknowledged, and no longer.
    const orr_precise_state *precise;
    size_t precise_count;
} orr_snapshot;

// Says which datagrams have arrived. It is opaque to the layers that carry it, and may be lost,
// repeated or reordered.
#define ORR_SNAPSHOT_ACK_SIZE 7
typedef struct orr_snapshot_ack {
    uint8_t bytes[ORR_SNAPSHOT_ACK_SIZE];
} orr_snapshot_ack;
