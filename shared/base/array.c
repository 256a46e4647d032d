#include "base/array.h"

#include <assert.h>
#include <string.h>

void *orr_array_grow(void *items, uint32_t *capacity, size_t wanted, size_t size) {
    assert(wanted <= UINT32_MAX);
    size_t stepped = (size_t)*capacity + *capacity / 2 + 8;
    *capacity = (uint32_t)ORR_MIN(ORR_MAX(wanted, stepped), UINT32_MAX);
    return orr_reallocate(items, *capacity, size);
}

void *orr_array_set_count(void *items, uint32_t *count, uint32_t *capacity, size_t wanted,
                          size_t size) {
    if (wanted > *capacity)
        items = orr_array_grow(items, capacity, wanted, size);
    if (wanted > *count)
        memset((char *)items + *count * size, 0, (wanted - *count) * size);
    *count = (uint32_t)wanted;
    return items;
}
