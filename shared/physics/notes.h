// What the workers of a parallel loop leave for the calling thread to act on. Notes are read back
// in the order of the loop's items, whichever thread wrote them, so the outcome never depends on
// how the loop was shared out. All zeros is an empty set.
#pragma once

#include "base/array.h"
#include "base/jobs.h"

// The notes from one range of the loop.
typedef struct orr_note_run {
    uint32_t range, worker;
    uint32_t begin, end; // in the worker's bytes
} orr_note_run;

typedef struct orr_notes {
    struct {
        _Alignas(ORR_CACHE_LINE) ORR_ARRAY(uint8_t) bytes;
        ORR_ARRAY(orr_note_run) runs;
    } workers[ORR_MAX_THREADS];
    ORR_ARRAY(orr_note_run) ordered;
} orr_notes;

// Lets one call of a job write notes. `range` is the first of its items.
typedef struct orr_note_writer {
    orr_notes *notes;
    uint32_t range, worker;
} orr_note_writer;

// Room for a note, to be filled before the next is added. All of a loop's notes have one type.
#define ORR_NOTE(writer, type) ((type *)orr_notes_add(writer, sizeof(type)))
void *orr_notes_add(orr_note_writer writer, size_t size);

// Hands each note to `read`, and forgets them all.
typedef void orr_note_reader(void *context, const void *note);
void orr_notes_drain(orr_notes *notes, uint32_t threads, size_t size, orr_note_reader *read,
                     void *context);

// Leaves the set empty and fit for use.
void orr_notes_free(orr_notes *notes);
