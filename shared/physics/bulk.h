// Memory that is used megabytes at a time, where the cost is in the cache and the page tables.
#pragma once

#include "base/memory.h"

// Starts on a cache line, and lies in huge pages if it is large and the system has them. It is not
// zeroed, and takes up no room until it is used.
void *orr_bulk_allocate(size_t size);
// NULL is allowed.
void orr_bulk_free(void *memory);

// A memcpy that bypasses the cache where the processor can, and so does not read what it replaces.
void orr_bulk_copy(void *to, const void *from, size_t size);

enum {
    ORR_PREFETCH_AHEAD = 8 // items, in a loop that does little with each
};

// Starts to fetch a record that will soon be needed.
static inline void orr_prefetch(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += ORR_CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
    __builtin_prefetch((const char *)start + size - 1);
    // GCC takes a function that only prefetches for one that does nothing, and drops its calls.
    __asm__ volatile("");
}
