#include "base/log.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

#include "base/text.h"

enum {
    LONGEST_MESSAGE = 4096
};

static const char *name_of(orr_log_level level) {
    static const char *const names[] = {"debug", "info", "warning", "error"};
    return names[level - ORR_LOG_DEBUG];
}

static void format_time(char *into, size_t capacity) {
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    time_t seconds = (time_t)now.tv_sec;
    struct tm parts;
#ifdef _WIN32
    gmtime_s(&parts, &seconds);
#else
    gmtime_r(&seconds, &parts);
#endif
    size_t size = strftime(into, capacity, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(into + size, capacity - size, ".%03dZ", (int)(now.tv_usec / 1000));
}

// Cleans each line of `message`, which is cut up on the way, and joins them with `joint`.
static void clean_lines(char *into, size_t capacity, char *message, const char *joint) {
    size_t size = 0;
    for (char *line = message, *next; line; line = next) {
        next = strchr(line, '\n');
        if (next)
            *next++ = 0;
        for (char *tab = strchr(line, '\t'); tab; tab = strchr(tab, '\t'))
            *tab = ' ';
        orr_text_copy(into + size, capacity - size, line == message ? "" : joint);
        size += strlen(into + size);
        orr_text_clean(into + size, capacity - size, line);
        size += strlen(into + size);
    }
}

static void print_json(const char *time, orr_log_level level, const char *message) {
    json_t *entry =
        json_pack("{ss,ss,ss}", "time", time, "level", name_of(level), "message", message);
    char *line = json_dumps(entry, JSON_COMPACT);
    if (line)
        fprintf(stderr, "%s\n", line);
    free(line);
    json_decref(entry);
}

void orr_log_write(const orr_log *log, orr_log_level level, const char *format, ...) {
    orr_log settings = log ? *log : (orr_log){0};
    if (level < settings.level)
        return;
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (settings.sink) {
        settings.sink(settings.context, level, message);
        return;
    }

    char time[48], clean[LONGEST_MESSAGE];
    format_time(time, sizeof time);
    clean_lines(clean, sizeof clean, message, settings.json ? "\n" : "\n    ");
    if (settings.json)
        print_json(time, level, clean);
    else
        fprintf(stderr, "%s %-7s %s\n", time, name_of(level), clean);
}
