#include "timeline/conductor.h"

#include "base/text.h"
#include "kernel/timeline.h"
#include "loading/timeline.h"
#include "proto/model.h"
#include "world/timeline.h"

#include <math.h>
#include <string.h>

// The time up to which this lap's deeds are done. It is a time and not a count, so that it keeps
// its meaning when the file is edited.
#define DONE_PROPERTY "timeline.done"

struct orr_conductor {
    orr_kernel *kernel;
    orr_world *world;
    const orr_log *log;
    orr_world_file *file; // NULL unless the world has a timeline
    const orr_timeline_plan *plan;

    double start;
    uint32_t next_deed;
    double looped; // the seconds that loops have taken back since the last seek
    orr_score_clock announced;
    ORR_ARRAY(orr_node) spawned;
};

static double position(const orr_conductor *conductor) {
    return orr_world_time(conductor->world) - conductor->start;
}

static void keep_number(orr_conductor *conductor, const char *name, double number) {
    orr_property_set(conductor->world, (orr_node){0}, name,
                     (orr_value){.type = ORR_VALUE_NUMBER, .number = number});
}

static double just_before(double time) {
    return nextafter(time, -INFINITY);
}

static void take_place(orr_conductor *conductor, double start, double done) {
    conductor->start = start;
    conductor->next_deed = 0;
    ORR_EACH (deed, &conductor->plan->deeds)
        conductor->next_deed += deed->time <= done;
    keep_number(conductor, ORR_TIMELINE_START_PROPERTY, start);
    keep_number(conductor, DONE_PROPERTY, done);
}

static void announce(orr_conductor *conductor) {
    conductor->announced.tick = orr_world_tick(conductor->world);
    conductor->announced.elapsed = position(conductor) + conductor->looped;
    orr_score_clock_text clock = orr_score_clock_format(conductor->announced);
    orr_property_set(conductor->world, (orr_node){0}, ORR_SCORE_PROPERTY,
                     (orr_value){.type = ORR_VALUE_TEXT, .text = clock.text});
}

// Clients count in ticks of the nominal length, from which a variable step strays.
static bool clients_have_strayed(const orr_conductor *conductor) {
    double rate = orr_world_get_settings(conductor->world)->tick_rate;
    double theirs = conductor->announced.elapsed +
                    (double)(orr_world_tick(conductor->world) - conductor->announced.tick) / rate;
    return fabs(theirs - position(conductor) - conductor->looped) * rate > 0.5;
}

static void spawn(orr_conductor *conductor, const orr_deed *deed) {
    orr_error error;
    orr_reading reading = {.file = orr_world_file_path(conductor->file), .error = &error};
    orr_array_resize(&conductor->spawned, deed->bodies.nodes.count);
    if (!orr_blueprint_build(&deed->bodies, &reading, conductor->world, conductor->spawned.items,
                             NULL))
        orr_log_warning(conductor->log, "%s", error.text);
}

static void push(orr_conductor *conductor, const orr_deed *deed) {
    orr_world *world = conductor->world;
    bool pushed = false;
    orr_node_desc desc;
    for (orr_node node = {0}; (node = orr_node_next(world, node)).id;)
        if (orr_node_describe(world, node, &desc) && strcmp(desc.name, deed->name) == 0)
            pushed |= orr_body_add_impulse(world, node, deed->impulse);
    if (!pushed)
        orr_log_warning(conductor->log, "%s:%u:%u: there is no body \"%s\" to push",
                        orr_world_file_path(conductor->file), deed->place.line, deed->place.column,
                        deed->name);
}

static void call(orr_conductor *conductor, const orr_deed *deed) {
    orr_kernel_raise(conductor->kernel, &(orr_event){.type = ORR_EVENT_TIMER,
                                                     .tick = orr_world_tick(conductor->world),
                                                     .name = deed->name});
}

static void do_deeds(orr_conductor *conductor, double until) {
    static void (*const perform[])(orr_conductor *, const orr_deed *) = {
        [ORR_DEED_SPAWN] = spawn, [ORR_DEED_PUSH] = push, [ORR_DEED_CALL] = call};
    const orr_timeline_plan *plan = conductor->plan;
    while (conductor->next_deed < plan->deeds.count &&
           plan->deeds.items[conductor->next_deed].time <= until) {
        const orr_deed *deed = &plan->deeds.items[conductor->next_deed++];
        perform[deed->type](conductor, deed);
        keep_number(conductor, DONE_PROPERTY, deed->time);
    }
}

static void seek(orr_conductor *conductor, double time) {
    double laps;
    time = orr_score_position(&conductor->plan->score, time, &laps);
    conductor->looped = 0;
    take_place(conductor, orr_world_time(conductor->world) - time, just_before(time));
    announce(conductor);
}

static void run(void *context) {
    orr_conductor *conductor = context;
    const orr_score *score = &conductor->plan->score;
    double sought;
    if (orr_world_take_seek(conductor->world, &sought))
        seek(conductor, sought);
    do_deeds(conductor, position(conductor) + ORR_CUE_TOLERANCE);
    while (score->ending == ORR_ENDING_LOOP &&
           position(conductor) + ORR_CUE_TOLERANCE >= score->length) {
        double period = score->length - score->loop_to;
        conductor->looped += period;
        take_place(conductor, conductor->start + period, just_before(score->loop_to));
        do_deeds(conductor, position(conductor) + ORR_CUE_TOLERANCE);
    }
    if (clients_have_strayed(conductor))
        announce(conductor);
}

static bool seek_command(orr_call *command, void *context) {
    orr_conductor *conductor = context;
    if (!conductor->file)
        return orr_call_fail(command, "this world has no timeline");
    if (command->argument_count) {
        double time;
        if (!orr_text_to_number(command->arguments[0], &time) || time < 0 ||
            time > ORR_MAX_CUE_TIME)
            return orr_call_fail(command, "the time must be from 0 to %.0f seconds",
                                 ORR_MAX_CUE_TIME);
        seek(conductor, time);
    }
    orr_call_print(command, "the timeline is at %.2f s", position(conductor));
    return true;
}

static void init(orr_world *world, void *state, orr_start start) {
    (void)start;
    orr_command_add(world, &(orr_command_desc){.name = "seek",
                                               .usage = "[SECONDS]",
                                               .help = "shows or moves the timeline's place",
                                               .run = seek_command,
                                               .context = state});
}

static void destroy(void *state) {
    orr_conductor *conductor = state;
    orr_world_file_destroy(conductor->file);
    orr_array_free(&conductor->spawned);
    free(conductor);
}

orr_conductor *orr_conductor_add(orr_kernel *kernel, const orr_log *log) {
    orr_conductor *conductor = ORR_NEW(orr_conductor);
    *conductor = (orr_conductor){.kernel = kernel, .world = orr_kernel_world(kernel), .log = log};
    orr_kernel_add_system(kernel, &(orr_logic){.hooks = {.name = "timeline", .init = init},
                                               .state = conductor,
                                               .destroy = destroy});
    return conductor;
}

void orr_conductor_leave_world(orr_conductor *conductor) {
    orr_kernel_set_timeline(conductor->kernel, NULL, NULL);
    orr_world_file_destroy(conductor->file);
    conductor->file = NULL;
}

// A checkpoint may be from when the file still had a timeline.
static void forget_place(orr_world *world) {
    static const char *const names[] = {ORR_TIMELINE_START_PROPERTY, DONE_PROPERTY,
                                        ORR_SCORE_PROPERTY};
    for (size_t i = 0; i < ORR_COUNT(names); i++)
        if (orr_property_get(world, (orr_node){0}, names[i]).type != ORR_VALUE_NONE)
            orr_property_set(world, (orr_node){0}, names[i], (orr_value){0});
}

static bool resume(orr_conductor *conductor) {
    const orr_score *score = &conductor->plan->score;
    orr_value start =
        orr_property_get(conductor->world, (orr_node){0}, ORR_TIMELINE_START_PROPERTY);
    orr_value done = orr_property_get(conductor->world, (orr_node){0}, DONE_PROPERTY);
    if (start.type != ORR_VALUE_NUMBER || done.type != ORR_VALUE_NUMBER)
        return false;
    take_place(conductor, start.number, done.number);
    // The loop has been shortened meanwhile, and the laps that this would make up for never were.
    if (score->ending == ORR_ENDING_LOOP && position(conductor) > score->length + 1)
        seek(conductor, score->loop_to);
    return true;
}

void orr_conductor_enter_world(orr_conductor *conductor, orr_world_file *file) {
    const orr_timeline_plan *plan = orr_world_file_timeline(file);
    if (!plan->encoded.size) {
        forget_place(conductor->world);
        orr_world_file_destroy(file);
        return;
    }
    conductor->file = file;
    conductor->plan = plan;
    conductor->looped = 0;
    conductor->announced.score = orr_model_hash(plan->encoded.data, plan->encoded.size);
    if (!resume(conductor)) {
        take_place(conductor, orr_world_time(conductor->world), just_before(-ORR_MAX_CUE_TIME));
        do_deeds(conductor, just_before(0));
    }
    announce(conductor);
    orr_kernel_set_timeline(conductor->kernel, run, conductor);
}
