// Hands out 64-bit ids that stay safe to hold after their object is gone. The low half of an id is
// a dense index for the owner's arrays; the high half is that slot's generation, odd while it is
// alive, so no id is zero. All zeros is an empty set.
#pragma once

#include <stdbool.h>

#include "base/array.h"

typedef struct orr_handles {
    ORR_ARRAY(uint32_t) generations; // its count bounds every index handed out
    ORR_ARRAY(uint32_t) vacant;
} orr_handles;

uint64_t orr_handles_acquire(orr_handles *handles);
// `id` must be alive.
void orr_handles_release(orr_handles *handles, uint64_t id);
void orr_handles_free(orr_handles *handles);

static inline uint32_t orr_handle_index(uint64_t id) {
    return (uint32_t)id;
}

// The id that lives in slot `index`, or zero.
static inline uint64_t orr_handles_at(const orr_handles *handles, uint32_t index) {
    if (index >= handles->generations.count || handles->generations.items[index] % 2 == 0)
        return 0;
    return (uint64_t)handles->generations.items[index] << 32 | index;
}

static inline bool orr_handles_alive(const orr_handles *handles, uint64_t id) {
    return id && orr_handles_at(handles, orr_handle_index(id)) == id;
}

static inline uint32_t orr_handles_count(const orr_handles *handles) {
    return handles->generations.count - handles->vacant.count;
}
