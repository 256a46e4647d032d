// Growable arrays of any type. All zeros is an empty array, and setting `count` to 0 empties one
// while keeping its memory. The macros evaluate their array argument more than once.
//
//     ORR_ARRAY(orr_vec3) points = {0};
//     orr_array_push(&points, (orr_vec3){1, 2, 3});
//     ORR_EACH (point, &points)
//         point->y = 0;
//     orr_array_free(&points);
#pragma once

#include <stdint.h>

#include "base/memory.h"

#define ORR_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

// Runs the next statement with `item` pointing at each element, which must not grow the array.
#define ORR_EACH(item, array)                                                                      \
    for (__typeof__(*(array)->items) *item = (array)->items;                                       \
         (array)->count && item < (array)->items + (array)->count; item++)

// Makes room for `wanted` elements in all.
#define orr_array_reserve(array, wanted)                                                           \
    ((void)((size_t)(wanted) > (array)->capacity &&                                                \
            ((array)->items = orr_array_grow((array)->items, &(array)->capacity, (wanted),         \
                                             sizeof *(array)->items))))

// Appends a value, which must not be read out of the same array.
#define orr_array_push(array, ...)                                                                 \
    (orr_array_reserve(array, (array)->count + 1u),                                                \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)

// Sets the count. Elements that this adds are zeroed.
#define orr_array_resize(array, wanted)                                                            \
    ((void)((array)->items =                                                                       \
                orr_array_set_count((array)->items, &(array)->count, &(array)->capacity, (wanted), \
                                    sizeof *(array)->items)))

// Appends a zeroed element and gives its address.
#define orr_array_add(array) (orr_array_resize(array, (array)->count + 1u), &orr_array_last(array))

#define orr_array_last(array) ((array)->items[(array)->count - 1])
#define orr_array_pop(array) ((array)->items[--(array)->count])

// Removes an element by moving the last into its place.
#define orr_array_remove_swap(array, index)                                                        \
    ((array)->items[index] = orr_array_last(array), (void)(array)->count--)

#define orr_array_free(array)                                                                      \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// For the macros above.
void *orr_array_grow(void *items, uint32_t *capacity, size_t wanted, size_t size);
void *orr_array_set_count(void *items, uint32_t *count, uint32_t *capacity, size_t wanted,
                          size_t size);
