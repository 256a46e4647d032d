// Writes the JSON reports that programs leave at exit.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"

typedef struct orr_report_field {
    const char *name;
    json_t *value;
} orr_report_field;

// A new object of these fields, in this order, which takes ownership of their values.
json_t *orr_report_of(const orr_report_field *fields, size_t count);

static inline json_t *orr_report_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

// Checks at the start of a run that its report can be written, and changes no file.
bool orr_report_check_path(const char *path, orr_error *error);
// Takes ownership of `report`. A `path` of "-" means standard output.
bool orr_report_write(json_t *report, const char *path, orr_error *error);
