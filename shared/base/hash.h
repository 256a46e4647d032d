// Fast hashes for tables and for comparing states. They are the same on every machine, and are no
// defence against someone who wants a collision.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Spreads every bit of `x` over the result, one to one: the finaliser of SplitMix64 (Steele, Lea
// and Flood, 2014, with Stafford's constants).
static inline uint64_t orr_hash_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

// Continues `hash`, which may start at zero, over a value or over bytes.
static inline uint64_t orr_hash_add(uint64_t hash, uint64_t value) {
    return orr_hash_mix(hash + UINT64_C(0x9e3779b97f4a7c15)) ^ value;
}
uint64_t orr_hash_bytes(uint64_t hash, const void *data, size_t size);
uint64_t orr_hash_text(const char *text);
