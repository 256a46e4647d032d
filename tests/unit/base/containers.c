#include "base/arena.h"
#include "base/handles.h"
#include "base/map.h"
#include "base/random.h"
#include "support/test.h"

TEST(an_array_keeps_its_elements_as_it_grows) {
    ORR_ARRAY(int) numbers = {0};
    for (int i = 1; i <= 100; i++)
        orr_array_push(&numbers, i);
    orr_array_remove_swap(&numbers, 0);
    ck_assert_int_eq(*orr_array_add(&numbers), 0);
    int sum = 0;
    ORR_EACH (number, &numbers)
        sum += *number;
    ck_assert_int_eq(sum, 5049);
    ck_assert_int_eq(numbers.items[0], 100);
    orr_array_free(&numbers);
}

TEST(a_map_agrees_with_a_plain_table) {
    uint32_t expected[300];
    for (size_t key = 0; key < ORR_COUNT(expected); key++)
        expected[key] = ORR_MAP_NONE;
    orr_map map = {0};
    orr_random random = {1};
    unsigned disagreements = 0;
    for (uint32_t step = 0; step < 50000; step++) {
        uint32_t key = orr_random_below(&random, ORR_COUNT(expected));
        disagreements += orr_map_get(&map, key) != expected[key];
        expected[key] = orr_random_below(&random, 2) ? step : ORR_MAP_NONE;
        if (expected[key] == ORR_MAP_NONE)
            orr_map_remove(&map, key);
        else
            orr_map_set(&map, key, step);
    }
    ck_assert_uint_eq(disagreements, 0);
    orr_map_free(&map);
}

TEST(a_released_handle_stays_dead_when_its_slot_is_reused) {
    orr_handles handles = {0};
    uint64_t first = orr_handles_acquire(&handles);
    orr_handles_release(&handles, first);
    uint64_t second = orr_handles_acquire(&handles);
    ck_assert_uint_eq(orr_handle_index(second), orr_handle_index(first));
    ck_assert(orr_handles_alive(&handles, second));
    ck_assert(!orr_handles_alive(&handles, first));
    ck_assert(!orr_handles_alive(&handles, 0));
    orr_handles_free(&handles);
}

TEST(a_reset_arena_gives_zeroed_memory_without_allocating) {
    orr_arena arena = {0};
    uint64_t before = 0;
    for (int round = 0; round < 2; round++) {
        before = test_allocations();
        for (size_t size = 1; size < 3000000; size *= 3) {
            char *piece = ORR_ARENA_NEW(&arena, char, size);
            ck_assert(piece[size - 1] == 0 && (uintptr_t)piece % 16 == 0);
            piece[size - 1] = 1;
        }
        orr_arena_reset(&arena);
    }
    ck_assert_uint_gt(before, 0);
    ck_assert_uint_eq(test_allocations(), before);
    orr_arena_free(&arena);
}
