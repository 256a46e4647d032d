// Runs a program to its end and collects what it writes. Any thread may call it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct orr_child_result {
    orr_writer output, errors; // the caller frees both, whatever happened
    int status, signal;
} orr_child_result;

// `arguments` starts with the program's path and ends with NULL. Fails if the program cannot be
// started, or has to be killed for running too long or writing too much.
bool orr_child_run(const char *const *arguments, size_t output_limit, orr_time time_limit,
                   orr_child_result *result, orr_error *error);
