#include "base/profiler.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/text.h"
#include "base/trace.h"

enum {
    MAX_THREADS = 128,
    MAX_DEPTH = 32,
    RING_SIZE = 4096
};

// One thread's spans, in a ring that it alone fills and the frame's thread alone drains.
typedef struct track {
    orr_profiler *profiler;
    char name[32];
    uint16_t index, depth;
    bool announced; // named in the trace
    orr_span open[MAX_DEPTH];
    atomic_uint written, read;
    orr_span ring[RING_SIZE];
} track;

struct orr_profiler {
    _Atomic(track *) tracks[MAX_THREADS];
    atomic_uint track_count;
    ORR_ARRAY(orr_span) frame;
    ORR_ARRAY(char *) names;
    orr_trace *trace;
};

static _Thread_local track *own_track;

orr_profiler *orr_profiler_create(void) {
    return ORR_NEW(orr_profiler);
}

void orr_profiler_destroy(orr_profiler *profiler) {
    if (!profiler)
        return;
    orr_profiler_close_frame(profiler);
    orr_trace_close(profiler->trace);
    if (orr_profiler_current() == profiler)
        own_track = NULL;
    for (size_t i = 0; i < MAX_THREADS; i++)
        free(profiler->tracks[i]);
    ORR_EACH (name, &profiler->names)
        free(*name);
    orr_array_free(&profiler->names);
    orr_array_free(&profiler->frame);
    free(profiler);
}

bool orr_profiler_trace_to(orr_profiler *profiler, const char *path, orr_error *error) {
    assert(!profiler->trace);
    profiler->trace = orr_trace_open(path, orr_clock_now(), error);
    return profiler->trace;
}

void orr_profiler_attach(orr_profiler *profiler, const char *thread_name) {
    own_track = NULL;
    unsigned index = profiler ? profiler->track_count++ : MAX_THREADS;
    if (index >= MAX_THREADS)
        return;
    own_track = ORR_NEW(track);
    own_track->profiler = profiler;
    own_track->index = (uint16_t)index;
    orr_text_clean(own_track->name, sizeof own_track->name, thread_name);
    profiler->tracks[index] = own_track;
}

orr_profiler *orr_profiler_current(void) {
    return own_track ? own_track->profiler : NULL;
}

const char *orr_profiler_thread_name(const orr_profiler *profiler, uint16_t thread) {
    return profiler->tracks[thread]->name;
}

const char *orr_profiler_keep_name(orr_profiler *profiler, const char *name) {
    char clean[128];
    orr_text_clean(clean, sizeof clean, name);
    ORR_EACH (kept, &profiler->names)
        if (strcmp(*kept, clean) == 0)
            return *kept;
    orr_array_push(&profiler->names, orr_text_duplicate(clean));
    return orr_array_last(&profiler->names);
}

static void drain(orr_profiler *profiler, track *from) {
    if (profiler->trace && !from->announced) {
        orr_trace_name_thread(profiler->trace, from->index, from->name);
        from->announced = true;
    }
    unsigned written = atomic_load_explicit(&from->written, memory_order_acquire);
    for (unsigned at = from->read; at != written; at++)
        orr_array_push(&profiler->frame, from->ring[at % RING_SIZE]);
    atomic_store_explicit(&from->read, written, memory_order_release);
}

orr_span_list orr_profiler_close_frame(orr_profiler *profiler) {
    profiler->frame.count = 0;
    orr_array_reserve(&profiler->frame, RING_SIZE);
    unsigned count = profiler->track_count;
    for (unsigned i = 0; i < ORR_MIN(count, MAX_THREADS); i++)
        if (profiler->tracks[i])
            drain(profiler, profiler->tracks[i]);
    if (profiler->trace)
        ORR_EACH (span, &profiler->frame)
            orr_trace_add(profiler->trace, span);
    return (orr_span_list){profiler->frame.items, profiler->frame.count};
}

static void begin_at(track *own, const char *name, orr_time now) {
    if (own->depth < MAX_DEPTH)
        own->open[own->depth] = (orr_span){name, now, 0, own->index, own->depth};
    own->depth++;
}

static void end_at(track *own, orr_time now) {
    if (!own->depth || --own->depth >= MAX_DEPTH)
        return;
    unsigned at = atomic_load_explicit(&own->written, memory_order_relaxed);
    if (at - atomic_load_explicit(&own->read, memory_order_acquire) == RING_SIZE)
        return;
    own->ring[at % RING_SIZE] = own->open[own->depth];
    own->ring[at % RING_SIZE].end = now;
    atomic_store_explicit(&own->written, at + 1, memory_order_release);
}

void orr_span_begin(const char *name) {
    track *own = own_track;
    if (own)
        begin_at(own, name, orr_clock_now());
}

void orr_span_end(void) {
    track *own = own_track;
    if (own)
        end_at(own, orr_clock_now());
}

void orr_span_next(const char *name) {
    track *own = own_track;
    if (!own)
        return;
    orr_time now = orr_clock_now();
    end_at(own, now);
    begin_at(own, name, now);
}
