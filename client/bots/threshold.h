// A condition on a figure of the report, such as "kbit_down.mean<64".
#pragma once

#include <jansson.h>

#include "base/error.h"

#define ORR_MAX_THRESHOLDS 32

typedef struct orr_threshold {
    const char *text; // borrowed
    char path[64];    // keys joined by dots
    bool less, equal, greater;
    double limit;
} orr_threshold;

bool orr_threshold_parse(const char *text, orr_threshold *threshold, orr_error *error);

// The figure that the threshold is about, or NULL if the report has no such place.
const json_t *orr_threshold_figure(const orr_threshold *threshold, const json_t *report);

// A figure that was not measured fails.
bool orr_threshold_check(const orr_threshold *threshold, const json_t *report, orr_error *error);
