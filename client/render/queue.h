// The render command queue. Any main-thread code enqueues commands into phases during the frame;
// orr_queue_execute then records them all into one command buffer and submits it. Commands and the
// buffer come from pools, so a steady frame allocates nothing.
#pragma once

#include "render/gpu/gpu.h"

typedef struct orr_queue orr_queue;

// A command's handle. It is good for one enqueueing, in the frame in which it was made.
typedef struct orr_render_command {
    uint32_t index;
    uint64_t frame;
} orr_render_command;

// Within a phase, lower layers are recorded first, and equal ones in the order enqueued.
typedef enum orr_layer {
    ORR_LAYER_MATERIALS = -100,
    ORR_LAYER_SCENE = 0,
    ORR_LAYER_EFFECTS = 100,
    ORR_LAYER_HUD = 200,
    ORR_LAYER_MENUS = 300,
} orr_layer;

typedef struct orr_render_desc {
    void (*record)(void *context, orr_command_buffer *buffer);
    void *context; // must last until the queue has been executed
    int layer;
} orr_render_desc;

// The calling thread becomes the only one that may use the queue. `gpu` must outlive it.
orr_queue *orr_queue_create(orr_gpu *gpu);
void orr_queue_destroy(orr_queue *queue);

// Takes a command from the pool. On another thread, returns one that enqueueing will refuse.
orr_render_command orr_queue_command(orr_queue *queue, orr_render_desc desc);

// Hands the command to the queue. Refuses one that was enqueued before or made in an earlier frame,
// a call from another thread, and a call from a command that is being recorded.
bool orr_queue_enqueue(orr_queue *queue, orr_phase phase, orr_render_command command,
                       orr_error *error);

// Both of the above, for callers that can break none of the rules.
void orr_queue_add(orr_queue *queue, orr_phase phase, orr_render_desc desc);

// Records the phases in order, submits the result, and returns every command to the pool.
void orr_queue_execute(orr_queue *queue);

typedef struct orr_queue_statistics {
    uint32_t commands, draws, instances; // of the last execution
    orr_time submitting;                 // how long the device took to accept it
    uint32_t bucket_capacities[ORR_PHASE_COUNT];
} orr_queue_statistics;

orr_queue_statistics orr_queue_measure(const orr_queue *queue);
