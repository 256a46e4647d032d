// Memory that is handed out piece by piece and given back all at once. All zeros is an empty arena.
// One thread at a time.
#pragma once

#include <stddef.h>

typedef struct orr_arena {
    struct orr_arena_block *first, *current;
} orr_arena;

#define ORR_ARENA_NEW(arena, type, count) ((type *)orr_arena_allocate(arena, count, sizeof(type)))

// Zeroed, aligned to 16 bytes, and never moved.
void *orr_arena_allocate(orr_arena *arena, size_t count, size_t size);
// Copies `size` bytes and puts a zero byte after them, so that it serves for text too.
void *orr_arena_copy(orr_arena *arena, const void *data, size_t size);
// Forgets every allocation but keeps the memory, so that the same use again allocates nothing.
void orr_arena_reset(orr_arena *arena);
void orr_arena_free(orr_arena *arena);
