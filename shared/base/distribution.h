// Summarises any number of measurements in fixed memory (13 KiB). The mean, least and greatest are
// exact; percentiles are within 0.8% from 2^-20 to 2^31. All zeros is an empty one.
#pragma once

#include <jansson.h>
#include <stdint.h>

enum {
    ORR_DISTRIBUTION_BUCKETS = 1 + 51 * 64
};

typedef struct orr_distribution {
    uint64_t count;
    double sum, min, max;
    uint32_t buckets[ORR_DISTRIBUTION_BUCKETS];
} orr_distribution;

// Adds a value that is not negative, once or `times` times.
void orr_distribution_add(orr_distribution *distribution, double value);
void orr_distribution_add_many(orr_distribution *distribution, double value, uint32_t times);
void orr_distribution_merge(orr_distribution *into, const orr_distribution *from);

// These give 0 for an empty distribution.
double orr_distribution_mean(const orr_distribution *distribution);
double orr_distribution_percentile(const orr_distribution *distribution, double percent);

// A new {mean, min, p50, p99, max}, the form that every report uses.
json_t *orr_distribution_to_json(const orr_distribution *distribution);
