// A kernel on virtual time that remembers its log and its events, and things to put in its world.
// It is all in this header, so that only the tests that include it need link with the kernel.
#pragma once

#include <stdio.h>
#include <string.h>

#include "base/math.h"
#include "base/memory.h"
#include "kernel/kernel.h"
#include "support/test.h"
#include "world/front.h"

#define NO_NODE ((orr_node){0})
#define NUMBER(value) ((orr_value){.type = ORR_VALUE_NUMBER, .number = (value)})
#define TEXT(value) ((orr_value){.type = ORR_VALUE_TEXT, .text = (value)})

#define assert_done(world, call) ck_assert_msg(call, "%s", orr_world_error(world))
#define assert_refused(world, call, reason)                                                        \
    do {                                                                                           \
        uint64_t failures = orr_world_error_count(world);                                          \
        ck_assert(!(call));                                                                        \
        ck_assert_uint_gt(orr_world_error_count(world), failures);                                 \
        assert_contains(orr_world_error(world), reason);                                           \
    } while (0)

typedef struct rig_event {
    orr_event event; // whose strings are the two below
    char name[ORR_MAX_NAME + 1], text[64];
} rig_event;

typedef struct rig {
    orr_kernel *kernel;
    orr_world *world;
    orr_time now;
    orr_log log;
    char logged[8192], answer[8192];
    bool answered_yes;
    rig_event events[512];
    size_t event_count;
} rig;

static inline void rig_log(void *context, orr_log_level level, const char *message) {
    (void)level;
    char *logged = ((rig *)context)->logged;
    snprintf(logged + strlen(logged), sizeof((rig *)0)->logged - strlen(logged), "%s\n", message);
}

static inline void rig_hear(orr_world *world, void *state, const orr_event *event) {
    (void)world;
    rig *self = state;
    if (self->event_count == ORR_COUNT(self->events))
        return;
    rig_event *kept = &self->events[self->event_count++];
    kept->event = *event;
    snprintf(kept->name, sizeof kept->name, "%s", event->name);
    kept->event.name = kept->name;
    if (event->value.type == ORR_VALUE_TEXT) {
        snprintf(kept->text, sizeof kept->text, "%s", event->value.text);
        kept->event.value.text = kept->text;
    }
}

static inline const orr_frame *rig_frame(rig *self, orr_time elapsed) {
    return orr_kernel_frame(self->kernel, self->now += elapsed);
}

// Runs frames of one tick each.
static inline void rig_run(rig *self, int ticks) {
    for (int done = 0; done < ticks;)
        done += (int)rig_frame(self, orr_kernel_deadline(self->kernel) - self->now)->ticks;
}

// The world is empty, and its clock is running.
static inline rig *rig_start_with(orr_kernel_desc desc) {
    rig *self = ORR_NEW(rig);
    orr_error error;
    self->log = (orr_log){.sink = rig_log, .context = self};
    desc.log = &self->log;
    self->kernel = orr_kernel_create(&desc, &error);
    ck_assert_msg(self->kernel, "%s", error.text);
    self->world = orr_kernel_world(self->kernel);
    orr_kernel_add_system(self->kernel,
                          &(orr_logic){{.name = "rig", .event = rig_hear}, .state = self});
    rig_frame(self, 0);
    return self;
}

static inline rig *rig_start(void) {
    return rig_start_with((orr_kernel_desc){0});
}

static inline void rig_stop(rig *self) {
    orr_kernel_destroy(self->kernel);
    free(self);
}

static inline void rig_load(rig *self, orr_world_source source) {
    orr_error error;
    ck_assert_msg(orr_kernel_load(self->kernel, &source, &error), "%s", error.text);
    rig_frame(self, 0);
}

static inline void rig_add_logic(rig *self, orr_module hooks, void *state) {
    orr_kernel_add_system(self->kernel, &(orr_logic){.hooks = hooks, .state = state});
}

static inline void rig_take_answer(void *context, bool succeeded, const char *text) {
    rig *self = context;
    self->answered_yes = succeeded;
    snprintf(self->answer, sizeof self->answer, "%s", text);
}

// Runs a console line in a frame that takes no time. The text is left in `answer`.
static inline bool rig_command(rig *self, const char *line) {
    ck_assert(
        orr_console_submit(orr_kernel_console(self->kernel), line, rig_take_answer, self, NULL));
    rig_frame(self, 0);
    return self->answered_yes;
}

static inline size_t rig_count(const rig *self, orr_event_type type) {
    size_t count = 0;
    for (size_t i = 0; i < self->event_count; i++)
        count += self->events[i].event.type == type;
    return count;
}

// The first of its type, which must have come.
static inline orr_event rig_event_of(const rig *self, orr_event_type type) {
    for (size_t i = 0; i < self->event_count; i++)
        if (self->events[i].event.type == type)
            return self->events[i].event;
    ck_abort_msg("no event of type %d", type);
    return (orr_event){0};
}

static inline orr_node rig_add(orr_world *world, orr_node_desc desc, orr_shape_desc shape) {
    desc.form.shapes = &shape;
    desc.form.shape_count = 1;
    orr_node node = orr_node_create(world, &desc);
    assert_done(world, node.id);
    return node;
}

static inline orr_shape_desc rig_cube(float size) {
    return (orr_shape_desc){.kind = ORR_SHAPE_BOX, .size = {size, size, size}};
}

// A cube of a metre and a tonne.
static inline orr_node rig_crate(orr_world *world, const char *name, float x, float y, float z) {
    return rig_add(world, (orr_node_desc){.name = name, .pose.position = {x, y, z}}, rig_cube(1));
}

// Its top is at y = 0, and it reaches 20 m each way.
static inline orr_node rig_ground(orr_world *world) {
    orr_node_desc desc = {
        .name = "ground", .form.body.motion = ORR_MOTION_STATIC, .pose.position.y = -0.5f};
    return rig_add(world, desc, (orr_shape_desc){.kind = ORR_SHAPE_BOX, .size = {40, 1, 40}});
}

static inline orr_player rig_join(orr_world *world, const char *name) {
    orr_identity identity = {0};
    snprintf(identity.name, sizeof identity.name, "%s", name);
    snprintf(identity.key, sizeof identity.key, "key of %s", name);
    orr_player player = orr_world_add_player(world, &identity, false);
    assert_done(world, player.id);
    return player;
}

static inline orr_vec3 rig_position(const orr_world *world, orr_node node) {
    return orr_node_pose(world, node).position;
}

// What the last publish said of the node's slot.
static inline uint32_t rig_flags(const orr_world *world, orr_node node) {
    const orr_front *front = orr_world_front(world);
    for (uint32_t i = 0; i < front->change_count; i++)
        if (front->changes[i].index == orr_node_index(node))
            return front->changes[i].flags;
    return 0;
}
