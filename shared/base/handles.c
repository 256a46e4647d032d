#include "base/handles.h"

#include <assert.h>

uint64_t orr_handles_acquire(orr_handles *handles) {
    uint32_t index = handles->generations.count;
    if (handles->vacant.count)
        index = orr_array_pop(&handles->vacant);
    else
        orr_array_push(&handles->generations, 0);
    handles->generations.items[index]++;
    return orr_handles_at(handles, index);
}

void orr_handles_release(orr_handles *handles, uint64_t id) {
    assert(orr_handles_alive(handles, id));
    handles->generations.items[orr_handle_index(id)]++;
    orr_array_push(&handles->vacant, orr_handle_index(id));
}

void orr_handles_free(orr_handles *handles) {
    orr_array_free(&handles->generations);
    orr_array_free(&handles->vacant);
}
