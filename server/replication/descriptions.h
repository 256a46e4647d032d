// The encoded descriptions of the world's nodes. Equal ones are kept once, and so are sent to a
// client once. Main thread only; workers may read the descriptions themselves.
#pragma once

#include "base/bytes.h"
#include "base/map.h"
#include "proto/snapshot/encoder.h"
#include "world/front.h"

typedef struct orr_shared_description {
    orr_description description;
    orr_outline outline;
    uint32_t references;
    uint32_t place; // in the table
    uint64_t key;
    uint8_t bytes[];
} orr_shared_description;

// All zeros is empty.
typedef struct orr_descriptions {
    ORR_ARRAY(orr_shared_description *) table;
    orr_map by_key;
    orr_writer scratch;
    uint64_t last_id;

    // Most nodes have nothing but a form, and come in long runs of the same one.
    orr_shared_description *plain;
    uint64_t plain_form;
} orr_descriptions;

void orr_descriptions_free(orr_descriptions *descriptions);

// A reference to the description of the node in a slot.
orr_shared_description *orr_descriptions_acquire(orr_descriptions *descriptions,
                                                 const orr_front *front, uint32_t index,
                                                 const orr_precision *precision);
// NULL is allowed.
void orr_descriptions_release(orr_descriptions *descriptions, orr_shared_description *shared);
