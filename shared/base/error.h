// How a function that can fail says why: it returns false (or NULL) and fills the caller's error.
#pragma once

#include <stdbool.h>

#ifdef __MINGW32__
#define ORR_PRINTF(format_at, first) __attribute__((format(gnu_printf, format_at, first)))
#else
#define ORR_PRINTF(format_at, first) __attribute__((format(printf, format_at, first)))
#endif

// Says where, what, and what to do, for a person to read.
typedef struct orr_error {
    char text[512];
} orr_error;

// Both accept a NULL error, and return false so that a caller can `return orr_fail(error, …)`.
bool orr_fail(orr_error *error, const char *format, ...) ORR_PRINTF(2, 3);
// Puts "context: " before what the error already says.
bool orr_fail_within(orr_error *error, const char *format, ...) ORR_PRINTF(2, 3);
