#include "proto/snapshot/places.h"

#include <string.h>

static orr_blob *create_blob(uint32_t size, const uint8_t *start, uint32_t filled) {
    orr_blob *blob = orr_allocate(1, sizeof(orr_blob) + size);
    *blob = (orr_blob){.references = 1, .size = size, .filled = filled};
    memcpy(blob->bytes, start, filled);
    return blob;
}

orr_blob *orr_blob_retain(orr_blob *blob) {
    blob->references++;
    return blob;
}

void orr_blob_release(orr_blob *blob) {
    if (blob && --blob->references == 0)
        free(blob);
}

void orr_places_free(orr_places *places) {
    ORR_EACH (arrival, &places->arrivals)
        orr_blob_release(arrival->blob);
    orr_array_free(&places->arrivals);
    for (uint32_t place = 0; place < ORR_PLACES; place++)
        orr_blob_release(places->held[place]);
}

bool orr_places_suffice(const orr_places *places, const orr_contents *contents) {
    bool carried[ORR_PLACES] = {0};
    for (uint32_t i = 0; i < contents->entry_count; i++) {
        const orr_introduction *entry = &contents->introductions[i];
        const orr_blob *held = places->held[entry->place];
        carried[entry->place] |= entry->description.size > 0;
        if (!carried[entry->place] && (!held || held->filled < held->size))
            return false;
    }
    return true;
}

static orr_blob *keep(orr_places *places, uint64_t sequence, uint32_t place,
                      const orr_piece *piece) {
    orr_arrival arrival = {sequence, place, piece->offset, piece->total,
                           create_blob(piece->size, piece->bytes, piece->size)};
    orr_array_push(&places->arrivals, arrival);
    orr_arrival *at = &orr_array_last(&places->arrivals);
    for (; at > places->arrivals.items && at[-1].sequence > sequence; at--)
        at[0] = at[-1];
    *at = arrival;
    return arrival.blob;
}

void orr_places_receive(orr_places *places, uint64_t sequence, const orr_contents *contents,
                        orr_blob **descriptions) {
    for (uint32_t i = 0; i < contents->entry_count; i++) {
        const orr_introduction *entry = &contents->introductions[i];
        uint32_t same = i;
        while (same > 0 && contents->introductions[same - 1].place != entry->place)
            same--;
        if (entry->description.size)
            descriptions[i] = keep(places, sequence, entry->place, &entry->description);
        else
            descriptions[i] = same > 0 ? descriptions[same - 1] : places->held[entry->place];
    }
    if (contents->upload.size)
        keep(places, sequence, ORR_UPLOAD_PLACE, &contents->upload);
}

static void put_in_place(orr_places *places, const orr_arrival *arrival) {
    orr_blob **held = &places->held[arrival->place], *piece = arrival->blob;
    if (arrival->offset == 0) {
        orr_blob_release(*held);
        *held = piece->size == arrival->total
                    ? orr_blob_retain(piece)
                    : create_blob(arrival->total, piece->bytes, piece->size);
    } else if (*held && (*held)->size == arrival->total && (*held)->filled == arrival->offset) {
        memcpy((*held)->bytes + arrival->offset, piece->bytes, piece->size);
        (*held)->filled += piece->size;
    }
}

void orr_places_settle(orr_places *places, const orr_baseline *baseline) {
    uint32_t kept = 0;
    ORR_EACH (arrival, &places->arrivals) {
        if (orr_baseline_includes(baseline, arrival->sequence))
            put_in_place(places, arrival);
        if (orr_baseline_pending(baseline, arrival->sequence))
            places->arrivals.items[kept++] = *arrival;
        else
            orr_blob_release(arrival->blob);
    }
    places->arrivals.count = kept;
}
