#include "heap.h"

#include <stdlib.h>

#ifdef __GLIBC__

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((uintptr_t)2 << 20)
#define GROWTH (64 << 20)        // at a time, so that most of it is advised before it is touched
#define LARGEST_BLOCK (32 << 20) // the most that the C library allows

orr_heap orr_heap_open(void) {
    orr_heap heap = {(uintptr_t)sbrk(0)};
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, LARGEST_BLOCK);
    mallopt(M_MXFAST, 0); // or each large block would first merge all the small ones
    mallopt(M_TOP_PAD, GROWTH);
    void *volatile first = malloc(HUGE_PAGE); // makes it grow
    free(first);
    orr_heap_follow(&heap);
    return heap;
}

void orr_heap_follow(orr_heap *heap) {
    char *end = sbrk(0);
    uintptr_t start = (heap->advised + HUGE_PAGE - 1) & ~(HUGE_PAGE - 1);
    if ((uintptr_t)end > start)
        madvise(end - ((uintptr_t)end - start), (uintptr_t)end - start, MADV_HUGEPAGE);
    heap->advised = (uintptr_t)end;
}

#else

orr_heap orr_heap_open(void) {
    return (orr_heap){0};
}

void orr_heap_follow(orr_heap *heap) {
    (void)heap;
}

#endif
