// One frame, from the top down. docs/reference/frame.md gives the reasons for this order.
#include "base/clock.h"
#include "base/math.h"
#include "kernel/state.h"
#include "world/outbox.h"

typedef void program_callback(void *context, const orr_frame *frame);

static orr_time measure(const orr_kernel *kernel) {
    return kernel->desc.clock ? kernel->desc.clock(kernel->desc.clock_context) : 0;
}

static void call_program(orr_kernel *kernel, const char *span, program_callback *callback) {
    if (!callback)
        return;
    orr_span_begin(span);
    callback(kernel->desc.program.context, &kernel->frame);
    orr_span_end();
}

static void read_clock(orr_kernel *kernel) {
    orr_time elapsed = kernel->clock_started && !kernel->paused ? kernel->frame.elapsed : 0;
    if (kernel->time_scale != 1)
        elapsed = (orr_time)((double)elapsed * kernel->time_scale);
    orr_step_clock_advance(&kernel->clock, elapsed);
    orr_world_begin_frame(kernel->world, (float)orr_time_to_seconds(elapsed));
}

static void run_timeline(orr_kernel *kernel) {
    if (!kernel->run_timeline)
        return;
    orr_span_begin("timeline");
    kernel->run_timeline(kernel->timeline);
    orr_span_end();
}

static void update_nodes(orr_kernel *kernel) {
    orr_span_begin("nodes");
    orr_world_animate(kernel->world);
    orr_world_update_nodes(kernel->world);
    orr_span_end();
}

static void deliver_events(orr_kernel *kernel) {
    orr_span_begin("world events");
    orr_world_deliver_events(kernel->world, orr_hooks_listener(kernel), kernel);
    orr_span_end();
}

static void update(orr_kernel *kernel) {
    call_program(kernel, "messages", kernel->desc.program.messages);
    orr_console_run(kernel->console);
    orr_reload_watch(kernel);
    read_clock(kernel);
    run_timeline(kernel);
    orr_hooks_start_async(kernel);
    orr_hooks_update_sync(kernel);
    ORR_HOOKS_RUN(kernel, update);
    update_nodes(kernel);
    deliver_events(kernel);
    ORR_HOOKS_RUN(kernel, post_update);
}

static void output(orr_kernel *kernel) {
    call_program(kernel, "output", kernel->desc.program.output);
    orr_world_drain_notices(kernel->world, NULL, NULL);
    kernel->front_unseen = false;
}

static void simulate(void *world) {
    orr_world_simulate(world);
}

static void simulate_beside_output(orr_kernel *kernel) {
    if (!kernel->physics_task)
        kernel->physics_task = orr_task_create("physics");
    orr_task_start(kernel->physics_task, simulate, kernel->world);
    orr_time began = measure(kernel);
    output(kernel);
    kernel->frame.physics -= measure(kernel) - began;
    orr_span_begin("join physics");
    orr_task_join(kernel->physics_task);
    orr_span_end();
}

static void step(orr_kernel *kernel, bool beside_output) {
    orr_world_open_step(kernel->world);
    orr_world_drive_movers(kernel->world);
    ORR_HOOKS_RUN(kernel, update_physics);
    orr_world_close_step(kernel->world);
    if (beside_output)
        simulate_beside_output(kernel);
    else
        orr_world_simulate(kernel->world);
    orr_span_begin("physics events");
    orr_world_finish_step(kernel->world, orr_hooks_listener(kernel), kernel);
    orr_span_end();
}

static void tick(orr_kernel *kernel, double seconds, bool beside_output) {
    orr_time began = measure(kernel);
    orr_span_begin("tick");
    orr_world_begin_tick(kernel->world, seconds);
    for (uint32_t i = 0; i < orr_world_get_settings(kernel->world)->iterations; i++)
        step(kernel, beside_output && i == 0);
    orr_world_end_tick(kernel->world);
    orr_span_end();
    kernel->frame.physics += measure(kernel) - began;
    kernel->frame.ticks++;
    kernel->status.ticks++;
}

// The first tick always fits, or nothing would ever move. The next is taken to be an average one.
static bool fits_budget(const orr_kernel *kernel) {
    const orr_frame *frame = &kernel->frame;
    orr_time budget = kernel->clock.policy.budget;
    return !budget || !frame->ticks || frame->physics + frame->physics / frame->ticks <= budget;
}

static bool take_tick(orr_kernel *kernel, double *seconds) {
    if (!kernel->paused)
        return fits_budget(kernel) && orr_step_clock_take(&kernel->clock, seconds);
    if (!kernel->steps_wanted || kernel->frame.ticks)
        return false;
    kernel->steps_wanted--;
    *seconds = 1.0 / kernel->clock.tick_rate;
    return true;
}

static void publish(orr_kernel *kernel) {
    const orr_step_clock *clock = &kernel->clock;
    kernel->frame.alpha =
        clock->policy.variable_min_rate ? 1 : orr_min((float)clock->owed / (float)ORR_SECOND, 1);
    if (!kernel->frame.ticks && !kernel->paused)
        return;
    orr_span_begin("publish");
    orr_world_publish(kernel->world);
    orr_span_end();
    kernel->front_unseen = true;
}

static void render_after_physics(orr_kernel *kernel) {
    // A publish that the output has yet to see must not be overwritten, so the ticks wait a frame.
    if (!kernel->front_unseen) {
        for (double seconds; take_tick(kernel, &seconds);)
            tick(kernel, seconds, false);
        publish(kernel);
    }
    output(kernel);
}

static void render_beside_physics(orr_kernel *kernel) {
    for (double seconds; take_tick(kernel, &seconds);)
        tick(kernel, seconds, kernel->frame.ticks == 0);
    if (!kernel->frame.ticks)
        output(kernel);
    publish(kernel);
}

static void render(orr_kernel *kernel) {
    if (kernel->desc.physics_mode == ORR_PHYSICS_ASYNC_RENDER)
        render_beside_physics(kernel);
    else
        render_after_physics(kernel);
}

static void swap(orr_kernel *kernel) {
    orr_hooks_join_async(kernel);
    ORR_HOOKS_RUN(kernel, swap);
    orr_world_collect(kernel->world);
    call_program(kernel, "idle", kernel->desc.program.idle);
}

static orr_time run_stage(orr_kernel *kernel, const char *name, void (*stage)(orr_kernel *)) {
    orr_time began = measure(kernel);
    orr_span_begin(name);
    stage(kernel);
    orr_span_end();
    return measure(kernel) - began;
}

const orr_frame *orr_kernel_frame(orr_kernel *kernel, orr_time now) {
    orr_frame *frame = &kernel->frame;
    *frame = (orr_frame){.number = kernel->status.frames++,
                         .now = now,
                         .elapsed = kernel->clock_started ? ORR_MAX(now - frame->now, 0) : 0,
                         .alpha = frame->alpha};
    kernel->clock_started = true;
    frame->update = run_stage(kernel, "Update", update);
    frame->render = run_stage(kernel, "Render", render);
    frame->swap = run_stage(kernel, "Swap", swap);
    if (kernel->desc.profiler)
        frame->spans = orr_profiler_close_frame(kernel->desc.profiler);
    if (kernel->desc.program.present)
        kernel->desc.program.present(kernel->desc.program.context, frame);
    return frame;
}

orr_time orr_kernel_deadline(const orr_kernel *kernel) {
    orr_time now = kernel->frame.now, tick_length = ORR_SECOND / kernel->clock.tick_rate;
    orr_time wait = orr_step_clock_until_due(&kernel->clock);
    if (!kernel->clock_started)
        return now;
    if (kernel->paused)
        return now + tick_length;
    if (kernel->time_scale == 1)
        return now + wait;
    // In slow motion, frames go on at the usual rate so that the program stays responsive.
    orr_time scaled = (orr_time)ceil((double)wait / kernel->time_scale) + 1;
    return now + ORR_MIN(scaled, tick_length);
}

void orr_kernel_forgive_time(orr_kernel *kernel) {
    kernel->clock_started = false;
}
