// The file is one array that grows for as long as the program runs, so each event is made by
// Jansson and appended. Trace viewers also read an array that a crash left open.
#include "base/trace.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"

#define LARGEST_TRACE ((size_t)1 << 30)

struct orr_trace {
    FILE *file;
    size_t size;
    orr_time origin;
};

orr_trace *orr_trace_open(const char *path, orr_time origin, orr_error *error) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        orr_fail(error, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    fputc('[', file);
    return orr_duplicate(&(orr_trace){.file = file, .origin = origin}, sizeof(orr_trace));
}

static void append(orr_trace *trace, json_t *event) {
    char text[1024];
    size_t size = json_dumpb(event, text, sizeof text, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(event);
    if (!size || size > sizeof text || trace->size > LARGEST_TRACE)
        return;
    fputs(trace->size ? ",\n" : "\n", trace->file);
    trace->size += fwrite(text, 1, size, trace->file);
}

void orr_trace_name_thread(orr_trace *trace, uint16_t thread, const char *name) {
    append(trace, json_pack("{ss,ss,si,si,s{ss}}", "name", "thread_name", "ph", "M", "pid", 1,
                            "tid", thread + 1, "args", "name", name));
}

void orr_trace_add(orr_trace *trace, const orr_span *span) {
    append(trace, json_pack("{ss,ss,si,si,sf,sf}", "name", span->name, "ph", "X", "pid", 1, "tid",
                            span->thread + 1, "ts", (double)(span->begin - trace->origin) / 1e3,
                            "dur", (double)(span->end - span->begin) / 1e3));
}

void orr_trace_close(orr_trace *trace) {
    if (!trace)
        return;
    fputs("\n]\n", trace->file);
    bool failed = ferror(trace->file);
    if (fclose(trace->file) != 0 || failed)
        orr_log_warning(NULL, "the trace is incomplete: %s", strerror(errno));
    else if (trace->size > LARGEST_TRACE)
        orr_log_warning(NULL, "the trace was stopped at its limit of 1 GiB");
    free(trace);
}
