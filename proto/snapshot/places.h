// The descriptions that a decoder holds, in the places that the daemon chose for them.
#pragma once

#include "proto/snapshot/datagram.h"

// Shared by its place and by the bodies that have it.
typedef struct orr_blob {
    uint32_t references;
    uint32_t size, filled;
    uint8_t bytes[];
} orr_blob;

// A piece that has arrived, and that the baseline does not include yet.
typedef struct orr_arrival {
    uint64_t sequence;
    uint32_t place, offset, total;
    orr_blob *blob;
} orr_arrival;

// All zeros is empty.
typedef struct orr_places {
    ORR_ARRAY(orr_arrival) arrivals; // in order of sequence
    orr_blob *held[ORR_PLACES];      // in the baseline
} orr_places;

void orr_places_free(orr_places *places);

// Whether every entry of a datagram names a description that is there, or comes with it.
bool orr_places_suffice(const orr_places *places, const orr_contents *contents);

// Keeps a datagram's pieces, and gives each entry's description, borrowed until the next settling.
void orr_places_receive(orr_places *places, uint64_t sequence, const orr_contents *contents,
                        orr_blob **descriptions);

// Puts in place the pieces that the baseline has taken in, and drops those that it never will.
void orr_places_settle(orr_places *places, const orr_baseline *baseline);

orr_blob *orr_blob_retain(orr_blob *blob);
// NULL is allowed.
void orr_blob_release(orr_blob *blob);
