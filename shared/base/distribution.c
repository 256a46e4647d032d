// A float's exponent and the top six bits of its fraction make a logarithmic bucket number.
#include "base/distribution.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    DROPPED_BITS = 23 - 6,
    BELOW_FIRST = ((127 - 20) << 6) - 1 // the number below that of 2^-20; bucket 0 holds all such
};

static uint32_t bucket_of(double value) {
    float narrow = (float)fmin(value, 0x1p31 - 0x1p20);
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return narrow >= 0x1p-20f ? (bits >> DROPPED_BITS) - BELOW_FIRST : 0;
}

static double middle_of(uint32_t bucket) {
    uint32_t bits = (bucket + BELOW_FIRST) << DROPPED_BITS | 1u << (DROPPED_BITS - 1);
    float middle;
    memcpy(&middle, &bits, sizeof middle);
    return bucket ? middle : 0;
}

static void widen(orr_distribution *distribution, double min, double max) {
    if (!distribution->count || min < distribution->min)
        distribution->min = min;
    if (!distribution->count || max > distribution->max)
        distribution->max = max;
}

static void fill(uint32_t *bucket, uint32_t by) {
    *bucket += ORR_MIN(by, UINT32_MAX - *bucket);
}

void orr_distribution_add(orr_distribution *distribution, double value) {
    orr_distribution_add_many(distribution, value, 1);
}

void orr_distribution_add_many(orr_distribution *distribution, double value, uint32_t times) {
    if (!times || !isfinite(value))
        return;
    widen(distribution, value, value);
    distribution->count += times;
    distribution->sum += value * times;
    fill(&distribution->buckets[bucket_of(value)], times);
}

void orr_distribution_merge(orr_distribution *into, const orr_distribution *from) {
    if (!from->count)
        return;
    widen(into, from->min, from->max);
    into->count += from->count;
    into->sum += from->sum;
    for (uint32_t i = 0; i < ORR_DISTRIBUTION_BUCKETS; i++)
        fill(&into->buckets[i], from->buckets[i]);
}

double orr_distribution_mean(const orr_distribution *distribution) {
    return distribution->count ? distribution->sum / (double)distribution->count : 0;
}

double orr_distribution_percentile(const orr_distribution *distribution, double percent) {
    double wanted = fmax(1, ceil((double)distribution->count * percent / 100)), seen = 0;
    for (uint32_t i = 0; i < ORR_DISTRIBUTION_BUCKETS; i++) {
        seen += distribution->buckets[i];
        if (seen >= wanted)
            return fmin(fmax(middle_of(i), distribution->min), distribution->max);
    }
    return distribution->max;
}

json_t *orr_distribution_to_json(const orr_distribution *distribution) {
    return json_pack("{sf,sf,sf,sf,sf}", "mean", orr_distribution_mean(distribution), "min",
                     distribution->min, "p50", orr_distribution_percentile(distribution, 50), "p99",
                     orr_distribution_percentile(distribution, 99), "max", distribution->max);
}
