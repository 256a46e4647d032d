#include "physics/continuous.h"

#include "physics/collision/cast.h"
#include "physics/collision/vector.h"
#include "physics/filters.h"
#include "physics/joints.h"
#include "physics/motion.h"
#include "physics/pairs.h"

enum {
    MAX_RETURNS = 3 // enough for a corner
};

typedef struct flight {
    const orr_physics *physics;
    uint32_t body, fixture;
    orr_rigid *rigid;
    const orr_body_record *record;
    orr_sweep sweep;
    orr_vec3 from, to; // the shape's centre
    float fraction;
    bool among_moving;   // it is a bullet, or has been struck
    bool pressed;        // as the narrow phase found
    bool near, returned; // to something that can stop it; from behind that
} flight;

static bool is_still(const orr_physics *physics, uint32_t body) {
    return !orr_is_dynamic(physics, body) && !orr_is_awake(physics, body);
}

// A struck body would run into the back of whatever struck it and went on, so it heeds only those
// that have hardly moved.
static bool is_target(const flight *moving, uint32_t body) {
    const orr_physics *physics = moving->physics;
    if (moving->record->desc.bullet)
        return !physics->records.items[body].desc.bullet;
    return moving->among_moving &&
           orr_body_travel(physics, body) < ORR_FAST * moving->rigid->inner_radius;
}

// A mesh that moves is too thin to be left to contacts.
static bool can_stop(const flight *moving, uint32_t index) {
    const orr_physics *physics = moving->physics;
    const orr_fixture *own = &physics->fixtures.items[moving->fixture];
    const orr_fixture *target = &physics->fixtures.items[index];
    return (is_still(physics, target->body) ||
            !orr_shape_is_convex(&physics->shapes.items[index]) ||
            is_target(moving, target->body)) &&
           !own->sensor && !target->sensor && orr_fixtures_meet(physics, own, target) &&
           !orr_joints_exclude(physics, own->body, target->body);
}

// Where either is one-way, a hit counts only on its solid side, and not for what was passing
// through.
static bool is_blocked(const flight *moving, const orr_fixture *target, orr_vec3 normal) {
    const orr_physics *physics = moving->physics;
    const orr_fixture *own = &physics->fixtures.items[moving->fixture];
    if (!own->one_way && !target->one_way)
        return true;
    const orr_sweep *sweep = &moving->sweep;
    orr_pose start = orr_pose_mul((orr_pose){sweep->from, sweep->from_rotation}, sweep->offset);
    return orr_is_solid_toward(physics, target, normal) &&
           orr_is_solid_toward(physics, own, orr_vec3_negate(normal)) &&
           (orr_bodies_touch(physics, own->body, target->body, false) ||
            !orr_shape_overlap(orr_fixture_shape(physics, target),
                               orr_fixture_pose(physics, target), orr_fixture_shape(physics, own),
                               start));
}

// Works out the path of the shape in hand, and returns whether that may have gone too far. Part of
// a fast body may be slow.
static bool follow_shape(flight *moving) {
    const orr_shape *shape = &moving->physics->shapes.items[moving->fixture];
    const orr_body_record *record = moving->record;
    orr_sweep *sweep = &moving->sweep;
    sweep->offset = (orr_pose){orr_vec3_sub(shape->offset.position, record->local_center),
                               shape->offset.rotation};
    orr_vec3 arm = orr_pose_apply(sweep->offset, orr_shape_center(shape));
    moving->from = orr_pose_apply((orr_pose){sweep->from, sweep->from_rotation}, arm);
    moving->to = orr_pose_apply((orr_pose){moving->rigid->center, moving->rigid->rotation}, arm);
    float share = record->reach > 0 ? shape->swing / record->reach : 0;
    float travel = orr_vec3_distance(moving->from, moving->to) +
                   share * moving->physics->strides.items[moving->body].swing;
    return moving->pressed || travel > ORR_FAST * shape->inner_radius;
}

static bool find_impact(void *context, uint32_t index) {
    flight *moving = context;
    const orr_physics *physics = moving->physics;
    const orr_fixture *target = &physics->fixtures.items[index];
    if (!can_stop(moving, index) || !follow_shape(moving))
        return true;
    moving->near = true;
    orr_shape_hit hit;
    if ((moving->record->desc.bullet || is_still(physics, target->body) ||
         is_target(moving, target->body)) &&
        orr_shape_time_of_impact(&physics->shapes.items[index], orr_fixture_pose(physics, target),
                                 &physics->shapes.items[moving->fixture], &moving->sweep,
                                 moving->fraction, &hit) &&
        is_blocked(moving, target, hit.normal))
        moving->fraction = hit.fraction;
    return true;
}

// Where a point would be now if it had gone along with a body that is not dynamic.
static orr_vec3 carried_by(const orr_physics *physics, uint32_t body, orr_vec3 point) {
    if (orr_is_dynamic(physics, body) || !orr_is_awake(physics, body))
        return point;
    orr_pose before = orr_solver_start_of(physics->solver, physics->slots.items[body]);
    return orr_pose_apply(orr_rigid_pose(&physics->rigids.items[body]),
                          orr_pose_unapply(before, point));
}

// The body goes back along the normal only, so that it can still slide while it is pressed.
static bool return_center(void *context, uint32_t index) {
    flight *moving = context;
    const orr_physics *physics = moving->physics;
    const orr_fixture *target = &physics->fixtures.items[index];
    if (!can_stop(moving, index) || !follow_shape(moving))
        return true;
    const orr_shape *shape = &physics->shapes.items[moving->fixture];
    orr_rigid *rigid = moving->rigid;
    orr_vec3 from = carried_by(physics, target->body, moving->from), to = moving->to;
    // The ray goes a little further, so that no centre ends where rounding decides its side.
    float clearance = ORR_SAFE_DEPTH * shape->inner_radius;
    orr_vec3 path = orr_vec3_sub(to, from);
    path = orr_vec3_add_scaled(path, orr_vec3_normalize(path), clearance / 2);
    orr_shape_hit hit;
    if (!orr_shape_cast_ray(&physics->shapes.items[index], orr_fixture_pose(physics, target), from,
                            path, 1, &hit) ||
        !is_blocked(moving, target, hit.normal))
        return true;
    float depth = orr_vec3_dot(orr_vec3_sub(hit.point, to), hit.normal) + clearance;
    rigid->center = orr_vec3_add_scaled(rigid->center, hit.normal, depth);
    rigid->position = orr_vec3_add_scaled(rigid->position, hit.normal, depth);
    moving->returned = true;
    return true;
}

// Whether the shape in hand has kept within its box, so that its pairs are all that it can have
// met.
static bool has_kept_to_its_box(const flight *moving, orr_vec3 shift, float swing) {
    const orr_physics *physics = moving->physics;
    const orr_fixture *own = &physics->fixtures.items[moving->fixture];
    orr_bounds end =
        orr_shape_bounds(orr_fixture_shape(physics, own), orr_fixture_pose(physics, own));
    orr_bounds start = {orr_vec3_sub(end.min, shift), orr_vec3_sub(end.max, shift)};
    return !physics->moved.count &&
           orr_bounds_contain(own->box, orr_bounds_grow(orr_bounds_union(start, end), swing));
}

static void visit_level_pairs(flight *moving, orr_bvh_visitor *visit) {
    const orr_physics *physics = moving->physics;
    ORR_EACH_LINK (link, physics, moving->fixture) {
        uint32_t other = orr_link_other_fixture(physics, link);
        if (physics->fixtures.items[other].motion != ORR_MOTION_DYNAMIC)
            visit(moving, other);
    }
}

// Visits what lies near the path of each of the body's shapes. Their boxes are still those that
// held them at the start.
static void search_path(flight *moving, orr_bvh_visitor *visit) {
    const orr_physics *physics = moving->physics;
    orr_vec3 shift = orr_vec3_sub(moving->rigid->center, moving->sweep.from);
    orr_vec3 behind = orr_vec3_min(shift, (orr_vec3){0}),
             ahead = orr_vec3_max(shift, (orr_vec3){0});
    float swing = physics->strides.items[moving->body].swing;
    ORR_EACH_FIXTURE (index, physics, moving->body) {
        moving->fixture = index;
        if (!moving->among_moving && has_kept_to_its_box(moving, shift, swing)) {
            visit_level_pairs(moving, visit);
            continue;
        }
        orr_bounds box = physics->fixtures.items[index].box;
        box = orr_bounds_grow(
            (orr_bounds){orr_vec3_add(box.min, behind), orr_vec3_add(box.max, ahead)}, swing);
        orr_bvh_query(&physics->level_tree, box, visit, moving);
        if (moving->among_moving)
            orr_bvh_query(&physics->dynamic_tree, box, visit, moving);
    }
}

static void put_back(const orr_physics *physics, uint32_t body, const orr_sweep *sweep,
                     float fraction) {
    orr_pose center = {orr_vec3_lerp(sweep->from, sweep->to, fraction),
                       orr_quat_nlerp(sweep->from_rotation, sweep->to_rotation, fraction)};
    orr_put_back(physics, body, center, (1 - fraction) * physics->core.dt);
}

static void sweep_body(orr_physics *physics, uint32_t slot, bool among_moving) {
    uint32_t body = physics->awake.items[slot];
    orr_rigid *rigid = &physics->rigids.items[body];
    const orr_body_record *record = &physics->records.items[body];
    orr_pose start = orr_solver_start_of(physics->solver, slot);
    flight moving = {
        .physics = physics,
        .body = body,
        .rigid = rigid,
        .record = record,
        .sweep = {start.position, rigid->center, start.rotation, .to_rotation = rigid->rotation},
        .fraction = 1,
        .among_moving = among_moving,
        .pressed = isinf(physics->solver->histories[slot].haste)};
    search_path(&moving, find_impact);
    if (moving.fraction < 1)
        put_back(physics, body, &moving.sweep, moving.fraction);
    for (int round = 0; moving.near; round++) {
        moving.returned = false;
        search_path(&moving, return_center);
        if (!moving.returned)
            return;
        if (round == MAX_RETURNS) {
            put_back(physics, body, &moving.sweep, 0);
            return;
        }
    }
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
            sweep_body(physics, slot, false);
    }
}

static void sweep_bullet(void *context, const void *note) {
    sweep_body(context, *(const uint32_t *)note, true);
}

// A body that a bounce has sent off has no contacts yet with what lies in its new way, and a small
// one could pass the middle of the next in a row.
static void sweep_struck(orr_physics *physics) {
    ORR_EACH (body, &physics->struck) {
        uint32_t slot = physics->slots.items[*body];
        if (!physics->records.items[*body].desc.bullet &&
            orr_vec3_length(physics->strides.items[*body].shift) >
                physics->rigids.items[*body].inner_radius)
            sweep_body(physics, slot, true);
    }
    physics->struck.count = 0;
}

// Bullets come last, since they are swept against where the others ended up.
void orr_sweep_fast_bodies(orr_physics *physics) {
    ORR_EACH (body, &physics->endangered)
        physics->solver->histories[physics->slots.items[*body]].haste = INFINITY;
    physics->endangered.count = 0;
    orr_physics_for(physics, physics->awake.count, 256, sweep_all_but_bullets, physics);
    orr_physics_read_notes(physics, sizeof(uint32_t), sweep_bullet);
    sweep_struck(physics);
}
