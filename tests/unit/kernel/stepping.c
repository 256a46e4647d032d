#include "base/random.h"
#include "support/rig.h"

#define MS ORR_MILLISECOND

TEST(at_50_hz_a_65_ms_frame_runs_three_ticks_and_a_10_ms_frame_none) {
    rig *r = rig_start();
    orr_world_settings settings = orr_world_default_settings();
    settings.tick_rate = 50;
    rig_load(r, (orr_world_source){.settings = &settings});
    const orr_frame *frame = rig_frame(r, 65 * MS);
    ck_assert_uint_eq(frame->ticks, 3);
    ck_assert_float_eq(frame->alpha, 0.25f);
    ck_assert_uint_eq(rig_frame(r, 10 * MS)->ticks, 0);
    ck_assert_int_eq(orr_kernel_deadline(r->kernel) - r->now, 5 * MS);
    rig_stop(r);
}

TEST(deadlines_do_not_drift_in_sixty_days) {
    orr_step_clock clock = {.tick_rate = 60, .policy.max_backlog = 100000 * ORR_SECOND};
    for (int day = 0; day < 60; day++) {
        orr_step_clock_advance(&clock, 86400 * ORR_SECOND);
        ck_assert_int_eq(clock.owed, 86400 * 60 * ORR_SECOND);
        clock.owed = 0;
    }
    rig *r = rig_start();
    rig_frame(r, 60 * 86400 * ORR_SECOND);
    orr_time start = r->now;
    for (int i = 0; i < 600; i++)
        ck_assert_uint_eq(rig_frame(r, orr_kernel_deadline(r->kernel) - r->now)->ticks, 1);
    ck_assert_int_eq(r->now - start, 10 * ORR_SECOND);
    rig_stop(r);
}

TEST(a_backlog_past_the_limit_is_dropped_and_counted) {
    rig *r = rig_start_with((orr_kernel_desc){.stepping.max_backlog = 100 * MS});
    ck_assert_uint_eq(rig_frame(r, ORR_SECOND)->ticks, 6);
    ck_assert_uint_eq(orr_kernel_get_status(r->kernel).ticks_dropped, 54);
    ck_assert_uint_eq(rig_frame(r, -ORR_SECOND)->ticks, 0);
    rig_stop(r);
}

static orr_time read_clock(void *clock) {
    return *(orr_time *)clock;
}

static void take_4_ms(orr_world *world, void *clock) {
    (void)world;
    *(orr_time *)clock += 4 * MS;
}

TEST_EACH(ticks_that_do_not_fit_the_budget_wait_for_the_next_frame, 2) {
    orr_time clock = 0;
    rig *r = rig_start_with((orr_kernel_desc){.stepping.budget = 10 * MS,
                                              .physics_mode = (orr_physics_mode)_i,
                                              .clock = read_clock,
                                              .clock_context = &clock});
    rig_add_logic(r, (orr_module){.update_physics = take_4_ms}, &clock);
    const orr_frame *frame = rig_frame(r, 84 * MS);
    ck_assert(frame->ticks == 2 && frame->physics == 8 * MS);
    ck_assert_uint_eq(rig_frame(r, 0)->ticks, 2);
    ck_assert_uint_eq(rig_frame(r, 0)->ticks, 1);
    ck_assert_uint_eq(orr_kernel_get_status(r->kernel).ticks_dropped, 0);
    rig_stop(r);
}

typedef struct steps {
    int count;
    float length;
} steps;

static void count_step(orr_world *world, void *state) {
    ((steps *)state)->count++;
    ((steps *)state)->length = orr_world_delta(world);
}

TEST(update_physics_runs_once_for_each_iteration) {
    rig *r = rig_start();
    orr_world_settings settings = orr_world_default_settings();
    settings.iterations = 3;
    rig_load(r, (orr_world_source){.settings = &settings});
    steps seen = {0};
    rig_add_logic(r, (orr_module){.update_physics = count_step}, &seen);
    orr_node crate = rig_crate(r->world, NULL, 0, 0, 0);
    rig_run(r, 60);
    ck_assert_int_eq(seen.count, 180);
    ck_assert_float_eq(seen.length, 1.0f / 180);
    ck_assert_float_eq_tol(orr_body_velocity(r->world, crate).y, -9.81f, 1e-3f);
    rig_stop(r);
}

TEST(a_variable_step_is_one_a_frame_and_more_when_the_frame_is_long) {
    rig *r = rig_start_with((orr_kernel_desc){.stepping.variable_min_rate = 50});
    steps seen = {0};
    rig_add_logic(r, (orr_module){.update_physics = count_step}, &seen);
    rig_frame(r, 7 * MS);
    ck_assert(seen.count == 1 && seen.length == 0.007f);
    rig_frame(r, 66 * MS);
    ck_assert(seen.count == 5 && seen.length == 0.0165f);
    ck_assert_double_eq_tol(orr_world_time(r->world), 0.073, 1e-9);
    rig_stop(r);
}

static void stir(orr_world *world, void *state) {
    (void)state;
    orr_node spoon = orr_node_find(world, "spoon");
    orr_body_add_force(world, spoon, (orr_vec3){(float)(30000 * orr_world_random(world)), 0, 0});
}

typedef struct onlooker {
    const orr_front *front;
    orr_tick tick;
    float sum;
} onlooker;

static void look_on(void *context, const orr_frame *frame) {
    (void)frame;
    onlooker *self = context;
    for (uint32_t i = 0; self->front && i < self->front->node_count; i++)
        self->sum += self->front->nodes[i].pose.position.y;
    self->tick = self->front ? self->front->tick : 0;
}

static uint64_t play(orr_physics_mode mode, uint32_t threads, uint64_t seed, orr_tick *last_seen) {
    onlooker viewer = {0};
    orr_jobs *jobs = orr_jobs_create(threads);
    rig *r = rig_start_with((orr_kernel_desc){
        .program = {&viewer, .output = look_on}, .jobs = jobs, .physics_mode = mode});
    viewer.front = orr_world_front(r->world);
    rig_ground(r->world);
    for (int i = 0; i < 40; i++)
        rig_crate(r->world, i ? NULL : "spoon", (float)(i % 8) * 1.1f,
                  0.6f + (float)(i >> 3) * 1.2f, 0);
    rig_add_logic(r, (orr_module){.update_physics = stir}, NULL);
    for (orr_random random = {seed}; orr_world_tick(r->world) < 80;)
        rig_frame(r, orr_random_below(&random, 50) * MS);
    rig_run(r, (int)(90 - orr_world_tick(r->world)));
    uint64_t hash = orr_world_hash(r->world);
    *last_seen = viewer.tick;
    rig_stop(r);
    orr_jobs_destroy(jobs);
    return hash;
}

TEST(both_modes_give_the_same_physics_however_the_frames_fall) {
    orr_tick before, beside;
    ck_assert_uint_eq(play(ORR_PHYSICS_BEFORE_RENDER, 1, 1, &before),
                      play(ORR_PHYSICS_ASYNC_RENDER, 3, 2, &beside));
    ck_assert(before == 90 && beside == 89);
}

static void keep_busy(orr_world *world, void *state) {
    char text[32];
    orr_player player = *(orr_player *)state;
    snprintf(text, sizeof text, "%08.2f", orr_world_time(world));
    orr_hud_set(world, player, ORR_HUD_TOP, text, 0);
    orr_property_set(world, NO_NODE, "clock", TEXT(text));
    orr_message_send(world, player, "tick", TEXT(text));
    orr_world_receive_message(world, player, "tock", TEXT(text));
    orr_world_set_input(world, player,
                        (orr_input){.forward = 1, .yaw = (float)orr_world_time(world) * 3});
    orr_timer_start(world, "soon", 0, 0);
}

TEST_EACH(a_steady_frame_allocates_nothing, 2) {
    orr_profiler *profiler = orr_profiler_create();
    orr_profiler_attach(profiler, "main");
    rig *r = rig_start_with((orr_kernel_desc){
        .profiler = profiler, .physics_mode = (orr_physics_mode)_i, .watch = true});
    rig_ground(r->world);
    orr_player ann = rig_join(r->world, "ann");
    orr_node_create(r->world, &(orr_node_desc){.parent = orr_player_node(r->world, ann)});
    rig_add_logic(r, (orr_module){.update = keep_busy}, &ann);
    rig_run(r, 120);
    uint64_t before = test_allocations();
    rig_run(r, 120);
    ck_assert_uint_eq(test_allocations(), before);
    rig_stop(r);
    orr_profiler_destroy(profiler);
}
