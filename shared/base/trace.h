// Writes the profiler's spans as a Chrome trace file. It stops at 1 GiB.
#pragma once

#include "base/profiler.h"

typedef struct orr_trace orr_trace;

// Times in the file count from `origin`.
orr_trace *orr_trace_open(const char *path, orr_time origin, orr_error *error);
void orr_trace_name_thread(orr_trace *trace, uint16_t thread, const char *name);
void orr_trace_add(orr_trace *trace, const orr_span *span);
// Logs it if the file could not be written whole. NULL is allowed.
void orr_trace_close(orr_trace *trace);
