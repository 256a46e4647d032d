#include <stdatomic.h>
#include <uv.h>

#include "support/rig.h"

typedef struct diary {
    uv_thread_t main;
    char text[512];
    uv_sem_t frame_nearly_over;
    atomic_uint workers_seen, workers_off_main;
    bool async_off_main, async_done;
} diary;

static bool on_main(const diary *self) {
    uv_thread_t thread = uv_thread_self();
    return uv_thread_equal(&thread, &self->main);
}

static void note(void *state, const char *word) {
    diary *self = state;
    ck_assert(on_main(self));
    snprintf(self->text + strlen(self->text), sizeof self->text - strlen(self->text), "%s ", word);
}

#define NOTING_HOOK(name)                                                                          \
    static void name(orr_world *world, void *state) {                                              \
        (void)world;                                                                               \
        note(state, #name);                                                                        \
    }
#define NOTING_CALLBACK(name)                                                                      \
    static void name(void *state, const orr_frame *frame) {                                        \
        (void)frame;                                                                               \
        note(state, #name);                                                                        \
    }

NOTING_HOOK(update)
NOTING_HOOK(post_update)
NOTING_HOOK(update_physics)
NOTING_HOOK(swap)
NOTING_CALLBACK(messages)
NOTING_CALLBACK(output)
NOTING_CALLBACK(idle)
NOTING_CALLBACK(present)

static void event(orr_world *world, void *state, const orr_event *what) {
    (void)world;
    note(state, what->type < ORR_EVENT_CONTACT_BEGAN ? "world_event" : "physics_event");
}

TEST_EACH(hooks_run_in_order_on_the_main_thread, 2) {
    static const char *const render[] = {
        [ORR_PHYSICS_BEFORE_RENDER] = "update_physics physics_event update_physics output",
        [ORR_PHYSICS_ASYNC_RENDER] = "update_physics output physics_event update_physics"};
    diary self = {.main = uv_thread_self()};
    rig *r = rig_start_with((orr_kernel_desc){.program = {&self, messages, output, idle, present},
                                              .physics_mode = (orr_physics_mode)_i});
    orr_module hooks = {.update = update,
                        .event = event,
                        .post_update = post_update,
                        .update_physics = update_physics,
                        .swap = swap};
    rig_add_logic(r, hooks, &self);
    rig_ground(r->world);
    orr_node_set_pose(r->world, rig_crate(r->world, NULL, 0, 9, 0),
                      (orr_pose){.position.y = 0.499f});
    self.text[0] = '\0';
    rig_frame(r, 34 * ORR_MILLISECOND);
    char expected[256];
    snprintf(expected, sizeof expected,
             "messages update world_event post_update %s swap idle present ", render[_i]);
    ck_assert_str_eq(self.text, expected);
    self.text[0] = '\0';
    rig_frame(r, 1);
    ck_assert_str_eq(self.text, "messages update post_update output swap idle present ");
    rig_stop(r);
}

// It cannot finish before the output has run, so a main thread that waited for it would hang.
static void wait_for_output(void *state) {
    diary *self = state;
    uv_sem_wait(&self->frame_nearly_over);
    self->async_off_main = !on_main(self);
    self->async_done = true;
}

static void let_async_go(void *state, const orr_frame *frame) {
    if (frame->number)
        uv_sem_post(&((diary *)state)->frame_nearly_over);
}

static void take_result(orr_world *world, void *state) {
    (void)world;
    note(state, ((diary *)state)->async_done ? "done" : "running");
}

TEST(update_async_runs_beside_the_frame_and_is_joined_before_swap) {
    diary self = {.main = uv_thread_self()};
    uv_sem_init(&self.frame_nearly_over, 0);
    rig *r = rig_start_with((orr_kernel_desc){.program = {&self, .output = let_async_go}});
    rig_add_logic(r, (orr_module){.update_async = wait_for_output, .swap = take_result}, &self);
    rig_run(r, 1);
    ck_assert_str_eq(self.text, "done ");
    ck_assert(self.async_off_main);
    rig_stop(r);
    uv_sem_destroy(&self.frame_nearly_over);
}

static void sign_in(const orr_world *world, void *state, uint32_t worker, uint32_t workers) {
    diary *self = state;
    if (workers == 4 && !orr_node_create((orr_world *)world, &(orr_node_desc){0}).id)
        self->workers_seen |= 1u << worker;
    self->workers_off_main += !on_main(self);
}

static void check_all_signed(orr_world *world, void *state) {
    (void)world;
    note(state, ((diary *)state)->workers_seen == 15 ? "all" : "some");
}

TEST(update_sync_runs_on_every_worker_and_may_only_read) {
    diary self = {.main = uv_thread_self()};
    orr_jobs *jobs = orr_jobs_create(4);
    rig *r = rig_start_with((orr_kernel_desc){.jobs = jobs});
    rig_add_logic(r, (orr_module){.update_sync = sign_in, .update = check_all_signed}, &self);
    rig_run(r, 1);
    ck_assert_str_eq(self.text, "all ");
    ck_assert_uint_eq(self.workers_off_main, 3);
    assert_contains(r->logged, "may only read");
    rig_stop(r);
    orr_jobs_destroy(jobs);
}

static void push(orr_world *world, void *state) {
    orr_body_add_force(world, *(orr_node *)state, (orr_vec3){1000, 0, 0});
    orr_body_add_impulse(world, *(orr_node *)state, (orr_vec3){0, 0, 10});
}

TEST(forces_are_for_update_physics_and_the_mistake_is_logged_once) {
    rig *r = rig_start();
    orr_node right = rig_crate(r->world, NULL, 0, 0, 0), wrong = rig_crate(r->world, NULL, 0, 5, 0);
    rig_add_logic(r, (orr_module){.update_physics = push}, &right);
    rig_add_logic(r, (orr_module){.name = "hasty", .update = push}, &wrong);
    rig_run(r, 60);
    assert_vec3_near(orr_body_velocity(r->world, right), 1e-3f, 1, -9.81f, 0.6f);
    assert_vec3_near(orr_body_velocity(r->world, wrong), 1e-3f, 0, -9.81f, 0.6f);
    assert_contains(r->logged, "hasty: forces and torques are allowed only in update_physics");
    ck_assert_ptr_eq(strchr(r->logged, '\n'), strrchr(r->logged, '\n'));
    ck_assert_uint_eq(orr_kernel_get_status(r->kernel).logic_errors, 60);
    rig_stop(r);
}

static void destroy_it(orr_world *world, void *state) {
    ck_assert(orr_node_destroy(world, *(orr_node *)state));
}

static void read_it(orr_world *world, void *state) {
    orr_node node = *(orr_node *)state;
    ck_assert_float_eq(rig_position(world, node).x, 4);
    ck_assert_double_eq(orr_property_get(world, node, "worth").number, 5);
    assert_refused(world, orr_node_set_pose(world, node, (orr_pose){0}), "end of the frame");
}

TEST(deletion_waits_until_after_swap) {
    rig *r = rig_start();
    orr_node node = rig_crate(r->world, NULL, 4, 0, 0);
    orr_property_set(r->world, node, "worth", NUMBER(5));
    rig_add_logic(r, (orr_module){.update = destroy_it, .swap = read_it}, &node);
    rig_run(r, 1);
    assert_refused(r->world, rig_position(r->world, node).x == 4, "stale");
    rig_stop(r);
}

static int depth_of(orr_span_list spans, const char *name) {
    for (uint32_t i = 0; i < spans.count; i++)
        if (strcmp(spans.items[i].name, name) == 0)
            return spans.items[i].depth;
    return -1;
}

TEST(every_stage_hook_and_module_has_its_span) {
    diary self = {.main = uv_thread_self()};
    orr_profiler *profiler = orr_profiler_create();
    orr_profiler_attach(profiler, "main");
    rig *r = rig_start_with((orr_kernel_desc){.profiler = profiler});
    rig_add_logic(r, (orr_module){.name = "diary", .update = update}, &self);
    orr_span_list spans = rig_frame(r, 20 * ORR_MILLISECOND)->spans;
    ck_assert(!depth_of(spans, "Update") && !depth_of(spans, "Render") && !depth_of(spans, "Swap"));
    ck_assert_int_eq(depth_of(spans, "update"), 1);
    ck_assert_int_eq(depth_of(spans, "diary"), 2);
    ck_assert_int_eq(depth_of(spans, "step"), 2);
    rig_stop(r);
    orr_profiler_destroy(profiler);
}
