// What the kernel itself costs. Frames run back to back on virtual time, one tick each, and each
// figure is the median of several batches on the wall clock. It prints JSON.
//
// - An empty frame has an empty world, and logic with every main-thread hook, each doing nothing.
// - The profiler's cost is too small to find as the difference of two busy frames. So it is the
//   time to record and gather as many spans as a busy frame has, against that frame's time.
// - The overlap is measured with an output that spins for as long as a tick of physics takes.
#include <stdio.h>

#include "base/clock.h"
#include "base/memory.h"
#include "kernel/kernel.h"

enum {
    BATCHES = 9,
    AWAKE_CRATES = 900,
    SLEEPING_CRATES = 250000
};

typedef struct bench {
    orr_kernel *kernel;
    orr_time output_length;
    uint32_t spans;     // in a busy frame
    uint32_t following; // of those, how many began just as the one before ended
} bench;

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_microseconds(void (*run)(void *), void *context, int repeats) {
    double batches[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
        orr_time began = orr_clock_now();
        for (int i = 0; i < repeats; i++)
            run(context);
        batches[batch] = (double)(orr_clock_now() - began) / ORR_MICROSECOND / repeats;
    }
    qsort(batches, BATCHES, sizeof *batches, compare);
    return batches[BATCHES / 2];
}

static void frame(void *context) {
    bench *self = context;
    orr_kernel_frame(self->kernel, orr_kernel_deadline(self->kernel));
}

static void count_spans(bench *self) {
    orr_span_list spans = orr_kernel_frame(self->kernel, orr_kernel_deadline(self->kernel))->spans;
    self->spans = spans.count;
    self->following = 0;
    for (uint32_t i = 1; i < spans.count; i++)
        self->following += spans.items[i].begin == spans.items[i - 1].end;
}

static void record_spans(void *context) {
    const bench *self = context;
    for (uint32_t i = self->following; i < self->spans; i++) {
        orr_span_begin("span");
        for (uint32_t next = 0; i == self->following && next < self->following; next++)
            orr_span_next("span");
        orr_span_end();
    }
    orr_profiler_close_frame(orr_profiler_current());
}

static void output(void *context, const orr_frame *now) {
    (void)now;
    orr_time length = ((const bench *)context)->output_length;
    for (orr_time end = length ? orr_clock_now() + length : 0; end && orr_clock_now() < end;)
        continue;
}

static orr_time read_clock(void *context) {
    (void)context;
    return orr_clock_now();
}

static void do_nothing(orr_world *world, void *state) {
    (void)world, (void)state;
}

// Crates stand in stacks of `height` on a floor.
static void add_crates(orr_world *world, int count, int height, bool awake) {
    orr_shape_desc shape = {ORR_SHAPE_BOX, .size = {1100, 2, 1100}};
    orr_node_desc desc = {.form = {&shape, 1, .body.motion = ORR_MOTION_STATIC},
                          .pose.position.y = -1};
    orr_node_create(world, &desc);
    shape.size = (orr_vec3){1, 1, 1};
    desc.form.body = (orr_body_desc){.never_sleeps = awake};
    for (int i = 0; i < count; i++) {
        int stack = i / height, row = stack / 500;
        desc.pose.position = (orr_vec3){(float)(stack % 500 * 2 - 500), 0.5f + (float)(i % height),
                                        (float)(row * 2 - 500)};
        orr_node_create(world, &desc);
    }
}

static void start(bench *self, orr_physics_mode mode, int crates, bool awake) {
    orr_kernel_destroy(self->kernel);
    self->kernel = orr_kernel_create(&(orr_kernel_desc){.program = {self, .output = output},
                                                        .profiler = orr_profiler_current(),
                                                        .physics_mode = mode,
                                                        .clock = read_clock},
                                     NULL);
    orr_module hooks = {.update = do_nothing,
                        .post_update = do_nothing,
                        .update_physics = do_nothing,
                        .swap = do_nothing};
    orr_kernel_add_system(self->kernel, &(orr_logic){.hooks = hooks});
    orr_world *world = orr_kernel_world(self->kernel);
    if (crates)
        add_crates(world, crates, awake ? 3 : 1, awake);
    for (int i = 0; i < 60 && (i < 3 || orr_world_count(world).awake_bodies); i++)
        frame(self);
}

int main(void) {
    orr_profiler *profiler = orr_profiler_create();
    orr_profiler_attach(profiler, "main");
    bench self = {0};
    start(&self, ORR_PHYSICS_BEFORE_RENDER, 0, false);
    printf("{\"empty_us\": %g,\n", median_microseconds(frame, &self, 5000));
    start(&self, ORR_PHYSICS_BEFORE_RENDER, SLEEPING_CRATES, false);
    printf("\"sleeping_us\": %g,\n", median_microseconds(frame, &self, 200));

    start(&self, ORR_PHYSICS_BEFORE_RENDER, AWAKE_CRATES, true);
    double busy = median_microseconds(frame, &self, 50);
    count_spans(&self);
    printf("\"busy_us\": %g, \"spans\": %u,\n", busy, self.spans);
    printf("\"profiler_us\": %g,\n", median_microseconds(record_spans, &self, 5000));

    self.output_length = (orr_time)(busy * ORR_MICROSECOND);
    printf("\"before_render_us\": %g,\n", median_microseconds(frame, &self, 50));
    start(&self, ORR_PHYSICS_ASYNC_RENDER, AWAKE_CRATES, true);
    printf("\"async_render_us\": %g}\n", median_microseconds(frame, &self, 50));
    orr_kernel_destroy(self.kernel);
    orr_profiler_destroy(profiler);
    return 0;
}
