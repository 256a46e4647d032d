// The log: one line an event on standard error, as text or JSON. Any thread may write to it.
#pragma once

#include "base/error.h"

typedef enum orr_log_level {
    ORR_LOG_DEBUG = -1,
    ORR_LOG_INFO,
    ORR_LOG_WARNING,
    ORR_LOG_ERROR
} orr_log_level;

// All zeros, or a NULL log, writes text from ORR_LOG_INFO up.
typedef struct orr_log {
    orr_log_level level;
    bool json;
    // If set, it takes each message in place of standard error, on the thread that logged it.
    void (*sink)(void *context, orr_log_level level, const char *message);
    void *context;
} orr_log;

// A message is cut at 4 KiB. Nothing in it can pass for another entry: as text, controls are
// replaced and further lines are indented.
void orr_log_write(const orr_log *log, orr_log_level level, const char *format, ...)
    ORR_PRINTF(3, 4);

#define orr_log_debug(log, ...) orr_log_write(log, ORR_LOG_DEBUG, __VA_ARGS__)
#define orr_log_info(log, ...) orr_log_write(log, ORR_LOG_INFO, __VA_ARGS__)
#define orr_log_warning(log, ...) orr_log_write(log, ORR_LOG_WARNING, __VA_ARGS__)
#define orr_log_error(log, ...) orr_log_write(log, ORR_LOG_ERROR, __VA_ARGS__)
