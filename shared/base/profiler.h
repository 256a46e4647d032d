// Nested spans of time on every thread, for the frame graph and for trace files.
//
// A thread attaches to a profiler once; after that, spans need no argument but their name, and on a
// thread that is not attached they cost a branch. Recording takes no lock and allocates nothing.
#pragma once

#include <orrery/types.h>

#include "base/error.h"

typedef struct orr_profiler orr_profiler;

typedef struct orr_span {
    const char *name;
    orr_time begin, end;
    uint16_t thread; // in order of attaching
    uint16_t depth;  // 0 for an outermost span
} orr_span;

typedef struct orr_span_list {
    const orr_span *items;
    uint32_t count;
} orr_span_list;

orr_profiler *orr_profiler_create(void);
// Finishes the trace file. Other attached threads must have ended. NULL is allowed.
void orr_profiler_destroy(orr_profiler *profiler);

// Writes every later frame to a Chrome trace file, which Perfetto opens.
bool orr_profiler_trace_to(orr_profiler *profiler, const char *path, orr_error *error);

// Sends the calling thread's spans to `profiler`, or nowhere if it is NULL. Threads past the
// 128th go unrecorded.
void orr_profiler_attach(orr_profiler *profiler, const char *thread_name);
// The profiler that the calling thread is attached to, for the threads that it starts.
orr_profiler *orr_profiler_current(void);
const char *orr_profiler_thread_name(const orr_profiler *profiler, uint16_t thread);

// A copy of `name` that lasts as long as the profiler, for a span named after something that may
// be unloaded. For the thread that closes frames.
const char *orr_profiler_keep_name(orr_profiler *profiler, const char *name);

// Gathers the spans that have ended since the last call, thread by thread and in order of ending;
// up to 4,096 a thread. They last until the next call. Always from the same thread.
orr_span_list orr_profiler_close_frame(orr_profiler *profiler);

// `name` must outlast the profiler, as a literal does.
void orr_span_begin(const char *name);
void orr_span_end(void);
// Ends a span and begins another at the same instant, for half the cost.
void orr_span_next(const char *name);
