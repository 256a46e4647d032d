// The daemon's end of a stream of snapshots. It writes what it is given; choosing that is the
// replicator's job. An encoder belongs to one thread at a time.
#pragma once

#include "proto/snapshot/datagram.h"

typedef struct orr_encoder orr_encoder;

// Bytes that the codec carries and does not read, from 1 to ORR_SNAPSHOT_MAX_DESCRIPTION_SIZE.
typedef struct orr_description {
    uint64_t id; // not zero, and never used for other bytes; consecutive ones share best
    uint32_t size;
    const uint8_t *bytes;
} orr_description;

typedef struct orr_entry {
    orr_record record;
    orr_node node;
    const orr_description *description; // one that orr_encoder_can_introduce
} orr_entry;

// One datagram's worth. Each list is in order of slot, and no slot is in two of them. A state may
// be sent only once an entry for its slot has been delivered.
typedef struct orr_update {
    orr_tick tick;                 // never goes back
    orr_lead *lead;                // NULL for the later datagrams of a turn
    const orr_description *upload; // optional: one to make ready to introduce
    bool brief;                    // saves time at the cost of bytes
    const uint16_t *left;
    const orr_entry *entries;
    const orr_record *states;
    uint32_t left_count, entry_count, state_count;
} orr_update;

typedef enum orr_fate {
    ORR_FATE_PENDING,
    ORR_FATE_DELIVERED,
    ORR_FATE_LOST, // or too long ago to tell; it may yet have arrived
} orr_fate;

// Datagrams are numbered from 1.
typedef struct orr_progress {
    uint64_t sent;      // the newest that was written
    uint64_t settled;   // the newest that was delivered; none before it is pending
    uint64_t delivered; // bit n stands for the datagram n before that one
} orr_progress;

orr_encoder *orr_encoder_create(const orr_precision *precision);
void orr_encoder_destroy(orr_encoder *encoder);

// Gives the datagram's size. If that is above `capacity`, it is as if nothing had been written.
size_t orr_encoder_write(orr_encoder *encoder, const orr_update *update, uint8_t *bytes,
                         size_t capacity);

// Ignores one that is stale or names a datagram that was not sent.
void orr_encoder_acknowledge(orr_encoder *encoder, orr_snapshot_ack ack);
// Of two acknowledgements, the one that says more.
orr_snapshot_ack orr_newer_ack(orr_snapshot_ack held, orr_snapshot_ack arrived);

orr_progress orr_encoder_progress(const orr_encoder *encoder);

// These start to fetch from memory what the next acknowledgement and datagram will need.
// The second needs what the first fetches.
void orr_encoder_prefetch_journal(const orr_encoder *encoder);
void orr_encoder_prefetch_tracks(const orr_encoder *encoder);

// False for a large description until it has been uploaded.
bool orr_encoder_can_introduce(const orr_encoder *encoder, const orr_description *description);
// Whether an entry would go without the description's bytes.
bool orr_encoder_knows(const orr_encoder *encoder, const orr_description *description);

// Takes the low 32 bits of a datagram's number.
static inline orr_fate orr_fate_of(const orr_progress *progress, uint32_t sequence) {
    if ((uint32_t)progress->sent - sequence < progress->sent - progress->settled)
        return ORR_FATE_PENDING;
    uint32_t age = (uint32_t)progress->settled - sequence;
    return age < ORR_WINDOW && progress->delivered >> age & 1 ? ORR_FATE_DELIVERED : ORR_FATE_LOST;
}
