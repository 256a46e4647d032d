#include "base/arena.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

enum {
    ALIGNMENT = 16,
    SMALLEST_BLOCK = 4 << 10,
    LARGEST_BLOCK = 1 << 20
};

typedef struct orr_arena_block {
    struct orr_arena_block *next;
    size_t used, capacity;
    _Alignas(ALIGNMENT) char data[];
} block;

static block *block_with_room(orr_arena *arena, size_t bytes) {
    size_t capacity = SMALLEST_BLOCK;
    block **link = arena->current ? &arena->current : &arena->first;
    for (; *link; link = &(*link)->next) {
        if ((*link)->capacity - (*link)->used >= bytes)
            return *link;
        capacity = ORR_MIN(2 * (*link)->capacity, LARGEST_BLOCK);
    }
    capacity = ORR_MAX(capacity, bytes);
    *link = orr_reallocate(NULL, 1, sizeof(block) + capacity);
    **link = (block){.capacity = capacity};
    return *link;
}

void *orr_arena_allocate(orr_arena *arena, size_t count, size_t size) {
    assert(size == 0 || count <= PTRDIFF_MAX / size);
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    block *chosen = arena->current = block_with_room(arena, bytes);
    chosen->used += bytes;
    return memset(chosen->data + chosen->used - bytes, 0, bytes);
}

void *orr_arena_copy(orr_arena *arena, const void *data, size_t size) {
    void *copy = orr_arena_allocate(arena, 1, size + 1);
    return size ? memcpy(copy, data, size) : copy;
}

void orr_arena_reset(orr_arena *arena) {
    for (block *each = arena->first; each; each = each->next)
        each->used = 0;
    arena->current = arena->first;
}

void orr_arena_free(orr_arena *arena) {
    for (block *each = arena->first, *next; each; each = next) {
        next = each->next;
        free(each);
    }
    *arena = (orr_arena){0};
}
