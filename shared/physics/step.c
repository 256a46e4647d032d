#include <assert.h>

#include "base/profiler.h"
#include "physics/broad_phase.h"
#include "physics/continuous.h"
#include "physics/crossings.h"
#include "physics/crushing.h"
#include "physics/loads.h"
#include "physics/locality.h"
#include "physics/narrow_phase.h"
#include "physics/sleep.h"
#include "physics/solver/solver.h"
#include "physics/storage.h"

enum {
    STEPS_BETWEEN_SLEEPS = 4,
    STEPS_BETWEEN_WEIGHINGS = 4,
};

static void list_moves(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    orr_physics *physics = context;
    orr_bounds bounds = physics->core.settings.bounds;
    for (uint32_t slot = ORR_MAX(begin, 1); slot < end; slot++) {
        uint32_t body = physics->awake.items[slot];
        const orr_rigid *rigid = &physics->rigids.items[body];
        uint32_t later = physics->awake.items[ORR_MIN(slot + ORR_PREFETCH_AHEAD, end - 1)];
        orr_prefetch(&physics->rigids.items[later], sizeof *rigid);
        orr_prefetch(&physics->records.items[later].tag, 1);
        physics->moves.items[physics->moves.count + slot - 1] =
            (orr_physics_move){orr_body_handle(physics, body), physics->records.items[body].tag,
                               orr_rigid_state(rigid), .fell_asleep = false};
        if (!orr_bounds_contain(bounds, (orr_bounds){rigid->position, rigid->position}))
            *ORR_NOTE(((orr_note_writer){&physics->notes, begin, worker}), uint32_t) = body;
    }
}

static void report_stray(void *context, const void *note) {
    orr_physics *physics = context;
    uint32_t body = *(const uint32_t *)note;
    orr_physics_raise(physics, ORR_PHYSICS_LEFT_BOUNDS, body, 0)->point =
        physics->rigids.items[body].position;
}

static void report_moves(orr_physics *physics) {
    orr_array_reserve(&physics->moves, physics->moves.count + physics->awake.count);
    orr_physics_for(physics, physics->awake.count, 256, list_moves, physics);
    physics->moves.count += physics->awake.count - 1;
    orr_physics_read_notes(physics, sizeof(uint32_t), report_stray);
}

static void publish_events(orr_physics *physics) {
    orr_array_reserve(&physics->events, physics->coming_events.count);
    physics->events.count = 0;
    ORR_EACH (event, &physics->coming_events)
        physics->events.items[physics->events.count++] = *event;
    physics->coming_events.count = 0;
}

static void sleep_settled_bodies(orr_physics *physics) {
    if (physics->core.settling)
        orr_sleep_resting_islands(physics);
    physics->core.settling = false;
}

static void run_phases(orr_physics *physics) {
    orr_span_begin("Sort");
    orr_improve_locality(physics);
    orr_span_next("Find pairs");
    orr_broad_phase_update_pairs(physics);
    orr_span_next("Collide");
    orr_narrow_phase_update(physics);
    sleep_settled_bodies(physics);
    orr_relieve_crushed_bodies(physics);
    orr_span_next("Solve");
    orr_solve(physics);
    orr_span_next("Sweep");
    orr_sweep_fast_bodies(physics);
    orr_report_crossings(physics);
    orr_span_next("Fit boxes");
    orr_broad_phase_fit_awake(physics);
    if (physics->core.steps % STEPS_BETWEEN_WEIGHINGS == 1) {
        orr_span_next("Weigh loads");
        orr_weigh_loads(physics);
    }
    if (physics->core.steps % STEPS_BETWEEN_SLEEPS == 0) {
        orr_span_next("Sleep");
        orr_sleep_resting_islands(physics);
    }
    orr_span_end();
}

void orr_physics_find_pairs(orr_physics *physics) {
    orr_broad_phase_update_pairs(physics);
}

void orr_physics_step(orr_physics *physics, float dt) {
    assert(dt > 0 && isfinite(dt));
    physics->core.dt = dt;
    physics->core.steps++;
    physics->moves.count = physics->events.count = physics->core.crowded_shapes = 0;
    orr_storage_trim(physics);

    if (physics->awake.count > 1 || physics->moved.count || physics->watched.count) {
        run_phases(physics);
        report_moves(physics);
    }
    physics->pushes.count = 0;
    publish_events(physics);
}

const orr_physics_event *orr_physics_events(const orr_physics *physics, uint32_t *count) {
    *count = physics->events.count;
    return physics->events.items;
}

const orr_physics_move *orr_physics_moves(const orr_physics *physics, uint32_t *count) {
    *count = physics->moves.count;
    return physics->moves.items;
}
