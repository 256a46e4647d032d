
#include "base/jobs.h"
#include "base/profiler.h"
#include "base/task.h"
#include "support/process.h"
#include "support/test.h"

enum {
    ITEMS = 1001,
    ROUNDS = 200
};

typedef struct tally {
    orr_jobs *jobs;
    int visits[ITEMS];
} tally;

static void visit(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t i = begin; i < end; i++)
        ((tally *)context)->visits[i]++;
}

static void run_rounds(void *context) {
    for (int round = 0; round < ROUNDS; round++)
        orr_jobs_for(((tally *)context)->jobs, ITEMS, 16, visit, context);
}

TEST(two_threads_run_loops_at_once_and_each_item_is_done_once) {
    orr_jobs *jobs = orr_jobs_create(3);
    tally ours = {.jobs = jobs}, theirs = {.jobs = jobs};
    orr_task *task = orr_task_create("other");
    orr_task_start(task, run_rounds, &theirs);
    run_rounds(&ours);
    orr_task_join(task);
    for (size_t i = 0; i < ITEMS; i++)
        ck_assert(ours.visits[i] == ROUNDS && theirs.visits[i] == ROUNDS);
    orr_task_destroy(task);
    orr_jobs_destroy(jobs);
}

static void make_spans(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)context, (void)begin, (void)end, (void)worker;
    orr_span_begin("outer");
    orr_span_begin("inner");
    orr_span_end();
    orr_span_end();
}

TEST(every_thread_records_nested_spans_into_the_trace) {
    orr_profiler *profiler = orr_profiler_create();
    ck_assert(orr_profiler_trace_to(profiler, test_path("trace.json"), NULL));
    orr_profiler_attach(profiler, "main");
    orr_jobs *jobs = orr_jobs_create(3);
    orr_jobs_on_all(jobs, make_spans, NULL);
    orr_span_list spans = orr_profiler_close_frame(profiler);
    ck_assert_uint_eq(spans.count, 6);
    for (uint16_t thread = 0; thread < 3; thread++) {
        const orr_span *inner = &spans.items[2 * thread], *outer = inner + 1;
        ck_assert(inner->thread == thread && inner->depth == 1 && outer->depth == 0);
        ck_assert(outer->begin <= inner->begin && inner->end <= outer->end);
    }
    orr_jobs_destroy(jobs);
    orr_profiler_destroy(profiler);
    ck_assert_uint_eq(json_array_size(test_json(test_read(test_path("trace.json")))), 3 + 6);
}
