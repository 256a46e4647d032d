#include "physics/notes.h"

void *orr_notes_add(orr_note_writer writer, size_t size) {
    __typeof__(writer.notes->workers[0]) *own = &writer.notes->workers[writer.worker];
    uint32_t at = own->bytes.count;
    if (!own->runs.count || orr_array_last(&own->runs).range != writer.range)
        orr_array_push(&own->runs, (orr_note_run){writer.range, writer.worker, at, at});
    orr_array_reserve(&own->bytes, at + size);
    orr_array_last(&own->runs).end = own->bytes.count = at + (uint32_t)size;
    return own->bytes.items + at;
}

static void insert_in_order(orr_notes *notes, orr_note_run run) {
    orr_array_push(&notes->ordered, run);
    orr_note_run *to = &orr_array_last(&notes->ordered);
    for (; to > notes->ordered.items && to[-1].range > run.range; to--)
        *to = to[-1];
    *to = run;
}

void orr_notes_drain(orr_notes *notes, uint32_t threads, size_t size, orr_note_reader *read,
                     void *context) {
    for (uint32_t worker = 0; worker < threads; worker++) {
        ORR_EACH (run, &notes->workers[worker].runs)
            insert_in_order(notes, *run);
        notes->workers[worker].runs.count = notes->workers[worker].bytes.count = 0;
    }
    ORR_EACH (run, &notes->ordered)
        for (size_t at = run->begin; at < run->end; at += size)
            read(context, notes->workers[run->worker].bytes.items + at);
    notes->ordered.count = 0;
}

void orr_notes_free(orr_notes *notes) {
    for (uint32_t worker = 0; worker < ORR_MAX_THREADS; worker++) {
        orr_array_free(&notes->workers[worker].bytes);
        orr_array_free(&notes->workers[worker].runs);
    }
    orr_array_free(&notes->ordered);
}
