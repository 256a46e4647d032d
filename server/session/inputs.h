// One client's inputs, held from their arrival until their tick. A tick applies exactly one, so
// sending faster gains nothing. proto/input_packet.h has the rules. All zeros is an empty buffer.
#pragma once

#include "base/memory.h"
#include "proto/input_packet.h"

typedef struct orr_input_buffer {
    orr_tick_input current;    // that of the last tick taken
    orr_tick_input late_press; // the actions that came too late, and how they were aimed
    orr_tick late_press_tick;
    float view_lag; // of the input last taken
    uint32_t ticks_starved;
    orr_input_report report;
    // Rings by tick. The first marks the ticks that have arrived: those to come, and as many past
    // ones to tell repeats by.
    uint32_t marks[2 * ORR_INPUT_HORIZON];
    orr_tick_input coming[ORR_INPUT_HORIZON];
} orr_input_buffer;

// When inputs are needed.
typedef struct orr_input_schedule {
    orr_tick next_tick;
    orr_time until_next_tick, tick_length;
} orr_input_schedule;

void orr_input_buffer_receive(orr_input_buffer *buffer, const orr_input_packet *packet,
                              const orr_input_schedule *schedule);

// A thousand buffers do not stay in the cache from one tick to the next: ask for one early.
static inline void orr_input_buffer_prefetch(const orr_input_buffer *buffer, orr_tick tick) {
    __builtin_prefetch(&buffer->marks[tick % ORR_COUNT(buffer->marks)]);
    __builtin_prefetch(&buffer->coming[tick % ORR_COUNT(buffer->coming)]);
    __builtin_prefetch(&buffer->current);
    __builtin_prefetch(&buffer->report);
}

// The input to simulate `tick` with. After `patience` ticks with none, the player stands still.
orr_input orr_input_buffer_take(orr_input_buffer *buffer, orr_tick tick, uint32_t patience);
