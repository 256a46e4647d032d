#include "render/queue.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/profiler.h"

#include <assert.h>
#include <uv.h>

typedef struct pooled_command {
    orr_render_desc desc;
    bool enqueued;
} pooled_command;

struct orr_queue {
    orr_gpu *gpu;
    uv_thread_t owner;
    uint64_t frame; // from 1, so that a zeroed handle is never good
    bool recording;
    ORR_ARRAY(pooled_command) pool;
    ORR_ARRAY(uint32_t) buckets[ORR_PHASE_COUNT]; // indices into the pool, sorted by layer
    orr_command_buffer buffer;
    uint32_t commands_executed;
    orr_time submitting;
};

orr_queue *orr_queue_create(orr_gpu *gpu) {
    static const uint32_t first_capacities[ORR_PHASE_COUNT] = {4, 8, 128, 16, 4};
    orr_queue *queue = ORR_NEW(orr_queue);
    *queue = (orr_queue){.gpu = gpu, .owner = uv_thread_self(), .frame = 1};
    for (orr_phase phase = 0; phase < ORR_PHASE_COUNT; phase++) {
        queue->buckets[phase].items = ORR_NEW_ARRAY(uint32_t, first_capacities[phase]);
        queue->buckets[phase].capacity = first_capacities[phase];
    }
    return queue;
}

void orr_queue_destroy(orr_queue *queue) {
    if (!queue)
        return;
    for (orr_phase phase = 0; phase < ORR_PHASE_COUNT; phase++)
        orr_array_free(&queue->buckets[phase]);
    orr_array_free(&queue->pool);
    orr_array_free(&queue->buffer.operations);
    free(queue);
}

static bool on_owning_thread(const orr_queue *queue) {
    uv_thread_t self = uv_thread_self();
    return uv_thread_equal(&self, &queue->owner);
}

orr_render_command orr_queue_command(orr_queue *queue, orr_render_desc desc) {
    if (!on_owning_thread(queue))
        return (orr_render_command){0};
    orr_array_push(&queue->pool, (pooled_command){.desc = desc});
    return (orr_render_command){queue->pool.count - 1, queue->frame};
}

static void insert_by_layer(orr_queue *queue, orr_phase phase, uint32_t index) {
    const pooled_command *pool = queue->pool.items;
    uint32_t place = queue->buckets[phase].count;
    orr_array_push(&queue->buckets[phase], index);
    uint32_t *bucket = queue->buckets[phase].items;
    for (; place > 0 && pool[bucket[place - 1]].desc.layer > pool[index].desc.layer; place--)
        bucket[place] = bucket[place - 1];
    bucket[place] = index;
}

bool orr_queue_enqueue(orr_queue *queue, orr_phase phase, orr_render_command command,
                       orr_error *error) {
    if (!on_owning_thread(queue))
        return orr_fail(error, "render commands may only be enqueued on the main thread");
    if (queue->recording)
        return orr_fail(error, "a render command cannot enqueue another while it is recorded");
    if (command.frame != queue->frame || command.index >= queue->pool.count)
        return orr_fail(error, "this render command is not from this frame; make a new one");
    if (queue->pool.items[command.index].enqueued)
        return orr_fail(error, "this render command already belongs to the queue; make a new one");
    queue->pool.items[command.index].enqueued = true;
    insert_by_layer(queue, phase, command.index);
    return true;
}

void orr_queue_add(orr_queue *queue, orr_phase phase, orr_render_desc desc) {
    bool accepted = orr_queue_enqueue(queue, phase, orr_queue_command(queue, desc), NULL);
    assert(accepted);
    (void)accepted;
}

static void record_phase(orr_queue *queue, orr_phase phase) {
    orr_span_begin(orr_phase_name(phase));
    orr_record_begin_phase(&queue->buffer, phase);
    ORR_EACH (index, &queue->buckets[phase]) {
        orr_render_desc command = queue->pool.items[*index].desc;
        command.record(command.context, &queue->buffer);
    }
    orr_record_end_phase(&queue->buffer, phase);
    queue->commands_executed += queue->buckets[phase].count;
    queue->buckets[phase].count = 0;
    orr_span_end();
}

void orr_queue_execute(orr_queue *queue) {
    assert(on_owning_thread(queue));
    queue->buffer.operations.count = 0;
    queue->commands_executed = 0;

    queue->recording = true;
    for (orr_phase phase = 0; phase < ORR_PHASE_COUNT; phase++)
        record_phase(queue, phase);
    queue->recording = false;

    orr_span_begin("Submit");
    orr_time began = orr_clock_now();
    queue->gpu->submit(queue->gpu, &queue->buffer);
    queue->submitting = orr_clock_now() - began;
    orr_span_end();

    queue->pool.count = 0;
    queue->frame++;
}

orr_queue_statistics orr_queue_measure(const orr_queue *queue) {
    orr_queue_statistics statistics = {.commands = queue->commands_executed,
                                       .submitting = queue->submitting};
    for (orr_phase phase = 0; phase < ORR_PHASE_COUNT; phase++)
        statistics.bucket_capacities[phase] = queue->buckets[phase].capacity;
    ORR_EACH (operation, &queue->buffer.operations) {
        if (operation->kind == ORR_OPERATION_DRAW) {
            statistics.draws++;
            statistics.instances += operation->draw.instance_count;
        }
    }
    return statistics;
}
