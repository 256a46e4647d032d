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
