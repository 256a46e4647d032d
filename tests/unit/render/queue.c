#include "render/queue.h"
#include "support/test.h"

#include <stdio.h>
#include <uv.h>

// Records a draw that carries the number which its context stands for.
static void record_mark(void *context, orr_command_buffer *buffer) {
    orr_record_draw(buffer, (orr_draw){.first = *(const uint32_t *)context, .instance_count = 1});
}

static orr_render_desc mark(uint32_t number, int layer) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    return (orr_render_desc){record_mark, (void *)&numbers[number], layer};
}

// The last submission, with each phase's marks in brackets.
static const char *submitted(const orr_null_gpu *null) {
    static char text[256];
    size_t size = 0;
    ORR_EACH (operation, &null->last_submission.operations) {
        if (operation->kind == ORR_OPERATION_DRAW)
            text[size++] = (char)('0' + operation->draw.first);
        else if (operation->kind == ORR_OPERATION_BEGIN_PHASE)
            size += (size_t)sprintf(text + size, "%s[", orr_phase_name(operation->phase));
        else
            text[size++] = ']';
    }
    text[size] = '\0';
    return text;
}

static orr_null_gpu *null;
static orr_queue *queue;

static void start(void) {
    null = orr_gpu_create_null();
    queue = orr_queue_create(&null->gpu);
}

TEST(phases_run_in_order_in_one_submission) {
    start();
    for (orr_phase phase = ORR_PHASE_COUNT; phase-- > 0;)
        orr_queue_add(queue, phase, mark(phase, 0));
    orr_queue_add(queue, ORR_PHASE_DRAW, mark(9, 0));
    ck_assert_uint_eq(null->submissions, 0);
    orr_queue_execute(queue);
    ck_assert_uint_eq(null->submissions, 1);
    ck_assert_str_eq(submitted(null), "Setup[0]Process[1]Draw[29]Commit[3]Composition[4]");

    orr_queue_execute(queue);
    ck_assert_str_eq(submitted(null), "Setup[]Process[]Draw[]Commit[]Composition[]");
}

TEST(layers_are_composed_lowest_first) {
    start();
    orr_queue_add(queue, ORR_PHASE_COMPOSITION, mark(5, ORR_LAYER_HUD));
    orr_queue_add(queue, ORR_PHASE_COMPOSITION, mark(2, ORR_LAYER_SCENE));
    orr_queue_add(queue, ORR_PHASE_COMPOSITION, mark(4, ORR_LAYER_EFFECTS));
    orr_queue_add(queue, ORR_PHASE_COMPOSITION, mark(3, ORR_LAYER_SCENE));
    orr_queue_add(queue, ORR_PHASE_COMPOSITION, mark(1, ORR_LAYER_MATERIALS));
    orr_queue_execute(queue);
    assert_contains(submitted(null), "Composition[12345]");
}

TEST(buckets_start_small_grow_and_then_allocate_nothing) {
    start();
    const uint32_t first_capacities[] = {4, 8, 128, 16, 4};
    for (orr_phase phase = 0; phase < ORR_PHASE_COUNT; phase++)
        ck_assert_uint_eq(orr_queue_measure(queue).bucket_capacities[phase],
                          first_capacities[phase]);

    uint64_t allocations = 0;
    for (int frame = 0; frame < 10; frame++) {
        for (uint32_t i = 0; i < 1000; i++)
            orr_queue_add(queue, i % ORR_PHASE_COUNT, mark(1, 0));
        orr_queue_execute(queue);
        ck_assert_uint_eq(orr_queue_measure(queue).commands, 1000);
        ck_assert_uint_eq(orr_queue_measure(queue).draws, 1000);
        if (frame == 0)
            allocations = test_allocations();
    }
    ck_assert_uint_eq(test_allocations(), allocations);
}

TEST(a_command_cannot_be_used_twice) {
    start();
    orr_error error;
    orr_render_command command = orr_queue_command(queue, mark(1, 0));
    ck_assert(orr_queue_enqueue(queue, ORR_PHASE_DRAW, command, &error));
    ck_assert(!orr_queue_enqueue(queue, ORR_PHASE_COMMIT, command, &error));
    assert_contains(error.text, "already belongs to the queue");
    orr_queue_execute(queue);
    assert_contains(submitted(null), "Draw[1]Commit[]");

    // Its place in the pool has gone to another, which the old handle must not reach.
    orr_queue_command(queue, mark(2, 0));
    ck_assert(!orr_queue_enqueue(queue, ORR_PHASE_DRAW, command, &error));
    assert_contains(error.text, "not from this frame");
}

typedef struct attempt {
    orr_render_command command;
    orr_error error;
} attempt;

static void try_to_enqueue(void *context) {
    attempt *made = context;
    orr_queue_enqueue(queue, ORR_PHASE_DRAW, made->command, &made->error);
}

TEST(another_thread_cannot_enqueue) {
    start();
    attempt made = {.command = orr_queue_command(queue, mark(1, 0))};
    uv_thread_t thread;
    ck_assert_int_eq(uv_thread_create(&thread, try_to_enqueue, &made), 0);
    uv_thread_join(&thread);
    assert_contains(made.error.text, "main thread");
    orr_queue_execute(queue);
    assert_contains(submitted(null), "Draw[]");
}

static void enqueue_while_recording(void *context, orr_command_buffer *buffer) {
    (void)buffer;
    try_to_enqueue(context);
}

TEST(a_command_cannot_enqueue_while_it_is_recorded) {
    start();
    attempt made = {.command = orr_queue_command(queue, mark(1, 0))};
    orr_queue_add(queue, ORR_PHASE_SETUP, (orr_render_desc){enqueue_while_recording, &made, 0});
    orr_queue_execute(queue);
    assert_contains(made.error.text, "while it is recorded");
}
