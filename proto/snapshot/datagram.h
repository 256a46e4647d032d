// The layout of a snapshot datagram, written once for both directions (see coder.h):
//
//     header    sequence, which baseline, its checksum, tick, and the precision if it is empty
//     lead      input report, own slot, own player's state, precise states     (if it leads)
//     upload    a piece of a description too large to travel with an entry     (optional)
//     left      slots
//     entries   slot, node, description, outline, whole state
//     states    which slots, then each pose against its track, then its marks
//     checksum  of the records
#pragma once

#include "proto/snapshot/baseline.h"
#include "proto/snapshot/coder.h"
#include "proto/snapshot/snapshot.h"

#define ORR_MAX_ENTRIES 256  // in one datagram
#define ORR_MAX_RECORDS 4096 // leavings, entries and states together

// A client keeps descriptions in numbered places, which the daemon fills as it sees fit. One of up
// to a piece's size travels whole with an entry; a larger one is first uploaded to the last place.
#define ORR_PIECE_SIZE 640
#define ORR_MAX_PIECE_BYTES 4096 // in one datagram
#define ORR_UPLOAD_PLACE 128
#define ORR_PLACES (ORR_UPLOAD_PLACE + 1)

typedef struct orr_header {
    uint64_t sequence;
    uint64_t base;
    uint64_t included; // as in orr_baseline
    uint16_t base_checksum;
    orr_tick tick;
    orr_precision precision;
} orr_header;

// What the first datagram of a turn adds.
typedef struct orr_lead {
    orr_input_report input;
    orr_slot own;
    orr_controller_state controller;
    bool omits_zeros; // of the own body's precise state, which protocol 1 cannot
    uint32_t precise_count;
    orr_precise_state precise[ORR_SNAPSHOT_MAX_PRECISE]; // the own body's first
    uint32_t player_state_size;                          // zero without shared logic
    uint8_t player_state[ORR_SNAPSHOT_MAX_PLAYER_STATE];
} orr_lead;

typedef struct orr_piece {
    uint32_t size; // zero if there is no piece
    uint32_t offset, total;
    const uint8_t *bytes;
} orr_piece;

// What an entry has besides its record.
typedef struct orr_introduction {
    orr_node node;
    uint32_t place;
    orr_piece description; // if the place does not hold it yet
} orr_introduction;

// The records lie at the end of the baseline's journal: the leavings, the entries, the states of
// bodies that the baseline has as moving, and the other states. Each group is in order of slot.
typedef struct orr_contents {
    uint32_t first;
    uint32_t left_count, entry_count, moving_count, waking_count;
    bool brief; // the states are coded by brief.h, as one group
    orr_piece upload;
    orr_introduction *introductions; // room for ORR_MAX_ENTRIES
    uint8_t *room;                   // where a reader puts the pieces' bytes
    size_t room_size;
} orr_contents;

// A reader gets false if the datagram is older than the baseline allows, or a duplicate. It may
// name a newer baseline, to which the reader must advance before going on.
bool orr_code_header(orr_coder *coder, const orr_baseline *baseline, orr_header *header);

void orr_code_lead(orr_coder *coder, orr_tick tick, orr_lead *lead);

// A reader appends to the journal.
void orr_code_contents(orr_coder *coder, orr_baseline *baseline, const orr_header *header,
                       orr_contents *contents);

// What the journal keeps of a datagram, with the checksum of its records as they are at this end.
orr_receipt orr_receipt_of(const orr_baseline *baseline, const orr_header *header,
                           const orr_contents *contents);
