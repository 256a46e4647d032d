#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define aligned_free _aligned_free
#else
#define aligned_free free
#endif

static void *require(void *memory) {
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

// Never zero, since malloc may answer that with NULL.
static size_t total(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        require(NULL);
    return bytes ? bytes : 1;
}

void *orr_allocate(size_t count, size_t size) {
    return require(calloc(1, total(count, size)));
}

void *orr_reallocate(void *memory, size_t count, size_t size) {
    return require(realloc(memory, total(count, size)));
}

void *orr_duplicate(const void *memory, size_t size) {
    void *copy = orr_reallocate(NULL, 1, size);
    return size ? memcpy(copy, memory, size) : copy;
}

void *orr_allocate_aligned(size_t count, size_t size) {
    size_t bytes = (total(count, size) + ORR_CACHE_LINE - 1) / ORR_CACHE_LINE * ORR_CACHE_LINE;
    return memset(require(aligned_alloc(ORR_CACHE_LINE, bytes)), 0, bytes);
}

void orr_free_aligned(void *memory) {
    aligned_free(memory);
}
