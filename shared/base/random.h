// Seeded random numbers (SplitMix64), the same on every machine. Not for secrets.
#pragma once

#include "base/hash.h"

// Any value is a good seed: `orr_random random = {42};`
typedef struct orr_random {
    uint64_t state;
} orr_random;

static inline uint64_t orr_random_next(orr_random *random) {
    return orr_hash_mix(random->state += UINT64_C(0x9e3779b97f4a7c15));
}

// In [0, limit).
static inline uint32_t orr_random_below(orr_random *random, uint32_t limit) {
    return (uint32_t)((orr_random_next(random) >> 32) * limit >> 32);
}

// In [0, 1).
static inline float orr_random_unit(orr_random *random) {
    return (float)(orr_random_next(random) >> 40) * 0x1p-24f;
}

static inline float orr_random_between(orr_random *random, float low, float high) {
    return low + (high - low) * orr_random_unit(random);
}
