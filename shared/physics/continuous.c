#include "physics/continuous.h"

#include "physics/broad_phase.h"
#include "physics/collision/cast.h"
#include "physics/collision/vector.h"
#include "physics/joints.h"

typedef struct flight {
    const orr_physics *physics;
    const orr_body_desc *desc;
    const orr_fixture *fixture;
    orr_sweep sweep;
    float fraction;
} flight;

static bool can_stop(const flight *moving, uint32_t target) {
    const orr_physics *physics = moving->physics;
    const orr_body_desc *desc = &physics->records.items[target].desc;
    bool still = desc->motion != ORR_MOTION_DYNAMIC && !orr_is_awake(physics, target);
    return (still || (moving->desc->bullet && !desc->bullet)) && !desc->sensor &&
           orr_layers_meet(moving->desc->layers, desc->layers) &&
           !orr_joints_exclude(physics, moving->fixture->body, target);
}

static bool try_target(void *context, uint32_t index) {
    flight *moving = context;
    const orr_fixture *target = &moving->physics->fixtures.items[index];
    orr_shape_hit hit;
    if (can_stop(moving, target->body) &&
        orr_shape_time_of_impact(&moving->physics->shapes.items[index],
                                 orr_fixture_pose(moving->physics, target),
                                 orr_fixture_shape(moving->physics, moving->fixture),
                                 &moving->sweep, moving->fraction, &hit))
        moving->fraction = hit.fraction;
    return true;
}

static orr_bounds swept_bounds(const flight *moving) {
    const orr_sweep *sweep = &moving->sweep;
    const orr_shape *shape = orr_fixture_shape(moving->physics, moving->fixture);
    orr_pose from = orr_pose_mul((orr_pose){sweep->from, sweep->from_rotation}, sweep->offset);
    return orr_bounds_union(
        orr_shape_bounds(shape, from),
        orr_shape_bounds(shape, orr_fixture_pose(moving->physics, moving->fixture)));
}

static void put_back(orr_rigid *rigid, orr_vec3 local_center, const orr_sweep *sweep,
                     float fraction) {
    rigid->rotation = orr_quat_nlerp(sweep->from_rotation, sweep->to_rotation, fraction);
    rigid->center = orr_vec3_lerp(sweep->from, sweep->to, fraction);
    rigid->position = orr_vec3_sub(rigid->center, orr_quat_rotate(rigid->rotation, local_center));
}

static void sweep_body(orr_physics *physics, uint32_t slot) {
    uint32_t body = physics->awake.items[slot];
    orr_rigid *rigid = &physics->rigids.items[body];
    orr_vec3 local_center = physics->records.items[body].local_center;
    orr_pose start = orr_solver_start_of(physics->solver, slot);
    flight moving = {.physics = physics,
                     .desc = &physics->records.items[body].desc,
                     .sweep = {.from = start.position,
                               .to = rigid->center,
                               .from_rotation = start.rotation,
                               .to_rotation = rigid->rotation},
                     .fraction = 1};
    ORR_EACH_FIXTURE (index, physics, body) {
        moving.fixture = &physics->fixtures.items[index];
        moving.sweep.offset = physics->shapes.items[index].offset;
        moving.sweep.offset.position = orr_vec3_sub(moving.sweep.offset.position, local_center);
        orr_bounds path = swept_bounds(&moving);
        orr_tree_query(&physics->static_tree, path, try_target, &moving);
        if (moving.desc->bullet || physics->core.kinematic_bodies)
            orr_tree_query(&physics->moving_tree, path, try_target, &moving);
    }
    if (moving.fraction < 1)
        put_back(rigid, local_center, &moving.sweep, moving.fraction);
}

static void sweep_all_but_bullets(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    orr_physics *physics = context;
    for (uint32_t slot = begin; slot < end; slot++) {
        const orr_body_desc *desc = &physics->records.items[physics->awake.items[slot]].desc;
        if (!orr_was_fast(physics, slot) || desc->motion != ORR_MOTION_DYNAMIC || desc->sensor)
            continue;
        if (desc->bullet)
            *ORR_NOTE(((orr_note_writer){&physics->notes, begin, worker}), uint32_t) = slot;
        else
            sweep_body(physics, slot);
    }
}

static void sweep_bullet(void *context, const void *note) {
    sweep_body(context, *(const uint32_t *)note);
}

// Bullets come last, since they are swept against where the others ended up.
void orr_sweep_fast_bodies(orr_physics *physics) {
    orr_physics_for(physics, physics->awake.count, 256, sweep_all_but_bullets, physics);
    orr_physics_read_notes(physics, sizeof(uint32_t), sweep_bullet);
}
