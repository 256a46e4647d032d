// Asks for memory to be brought into the cache ahead of its use. Any address will do.
#pragma once

#include "base/memory.h"

// More than this would only push out what was fetched before.
#define ORR_PREFETCH_LIMIT 8192

static inline void orr_prefetch(const void *memory, size_t size) {
    for (size_t at = 0; at < ORR_MIN(size, ORR_PREFETCH_LIMIT); at += ORR_CACHE_LINE)
        __builtin_prefetch((const char *)memory + at);
}
