#include "physics/bulk.h"

#include <stdint.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    HUGE_PAGE = 2 << 20
};

static size_t distance_to_multiple(const void *address, size_t of) {
    return (of - (uintptr_t)address % of) % of;
}

// The start of the whole allocation is kept just before the part that is handed out.
void *orr_bulk_allocate(size_t size) {
    size_t unit = size >= HUGE_PAGE / 2 ? HUGE_PAGE : ORR_CACHE_LINE;
    size = (size + unit - 1) / unit * unit;
    char *whole = orr_reallocate(NULL, sizeof whole + unit + size, 1),
         *start = whole + sizeof whole;
    start += distance_to_multiple(start, unit);
    memcpy(start - sizeof whole, &whole, sizeof whole);
#ifdef MADV_HUGEPAGE
    if (unit == HUGE_PAGE)
        madvise(start, size, MADV_HUGEPAGE);
#endif
    return start;
}

void orr_bulk_free(void *memory) {
    if (memory)
        free(((void **)memory)[-1]);
}

void orr_bulk_copy(void *to, const void *from, size_t size) {
    size_t done = 0;
#ifdef __SSE2__
    done = ORR_MIN(distance_to_multiple(to, ORR_CACHE_LINE), size);
    memcpy(to, from, done);
    for (; done + ORR_CACHE_LINE <= size; done += ORR_CACHE_LINE) {
        const __m128i *line = (const __m128i *)((const char *)from + done);
        for (size_t i = 0; i < ORR_CACHE_LINE / sizeof *line; i++)
            _mm_stream_si128((__m128i *)((char *)to + done) + i, _mm_loadu_si128(line + i));
    }
    _mm_sfence();
#endif
    memcpy((char *)to + done, (const char *)from + done, size - done);
}
