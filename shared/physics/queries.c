// Ray casts, shape casts and overlaps against the whole world.
#include "physics/collision/cast.h"
#include "physics/filters.h"
#include "physics/joints.h"
#include "physics/motion.h"
#include "physics/pairs.h"

// Covers the distance at which a cast stops short, and a ray that runs along the side of a box.
#define CAST_MARGIN 0.005f

typedef struct query {
    const orr_physics *physics;
    const orr_physics_filter *filter;
    const orr_shape *shape; // NULL for a ray or a box
    orr_pose pose;
    orr_bounds bounds;

    orr_vec3 translation;
    orr_shape_hit nearest;
    uint32_t nearest_fixture;

    orr_physics_visitor *visit;
    void *context;
} query;

static bool would_meet(const orr_physics *physics, orr_body asker, const orr_fixture *fixture) {
    uint32_t body = orr_body_index(asker), own = physics->records.items[body].first_fixture;
    return !own || (orr_fixtures_meet(physics, &physics->fixtures.items[own], fixture) &&
                    !orr_joints_exclude(physics, fixture->body, body));
}

static bool passes(const query *asked, const orr_fixture *fixture) {
    static const orr_physics_filter everything = {0};
    const orr_physics_filter *filter = asked->filter ? asked->filter : &everything;
    const bool skipped[] = {[ORR_MOTION_DYNAMIC] = filter->skip_dynamic,
                            [ORR_MOTION_STATIC] = filter->skip_static,
                            [ORR_MOTION_KINEMATIC] = filter->skip_kinematic};
    orr_body handle = orr_body_handle(asked->physics, fixture->body);
    return handle.id != filter->except.id && !skipped[fixture->motion] &&
           (filter->sensors || !fixture->sensor) && !(fixture->layers.member & filter->ignores) &&
           (!filter->as_except || would_meet(asked->physics, filter->except, fixture)) &&
           (!filter->accept || filter->accept(filter->context, handle,
                                              asked->physics->records.items[fixture->body].tag));
}

// Returns false if there is nothing to look for.
static bool place_shape(query *asked, const orr_shape *shape, orr_pose pose) {
    if (!orr_shape_is_convex(shape) || !orr_vec3_is_finite(pose.position) ||
        !orr_quat_is_finite(pose.rotation))
        return false;
    asked->shape = shape;
    asked->pose = (orr_pose){pose.position, orr_unit_rotation(pose.rotation)};
    asked->bounds = orr_shape_bounds(shape, asked->pose);
    return true;
}

static void cast_at_fixture(query *asked, uint32_t index) {
    const orr_fixture *target = &asked->physics->fixtures.items[index];
    orr_pose pose = orr_fixture_pose(asked->physics, target);
    orr_shape_hit hit;
    if (asked->shape
            ? orr_shape_cast(&asked->physics->shapes.items[index], pose, asked->shape, asked->pose,
                             asked->translation, asked->nearest.fraction, &hit)
            : orr_shape_cast_ray(&asked->physics->shapes.items[index], pose, asked->pose.position,
                                 asked->translation, asked->nearest.fraction, &hit)) {
        if (target->one_way &&
            (hit.fraction == 0 || !orr_is_solid_toward(asked->physics, target, hit.normal)))
            return;
        asked->nearest = hit;
        asked->nearest_fixture = index;
    }
}

static bool cast_at(void *context, uint32_t index) {
    query *asked = context;
    if (passes(asked, &asked->physics->fixtures.items[index]))
        cast_at_fixture(asked, index);
    return true;
}

bool orr_physics_find_vicinity(const orr_physics *physics, const orr_physics_filter *filter,
                               orr_physics_vicinity *vicinity) {
    uint32_t own = physics->records.items[orr_body_index(filter->except)].first_fixture;
    const orr_fixture *fixture = &physics->fixtures.items[own];
    if (physics->moved.count || !own || fixture->sensor || fixture->motion != ORR_MOTION_DYNAMIC)
        return false;
    const query asked = {.physics = physics, .filter = filter};
    vicinity->bounds = fixture->box;
    vicinity->count = 0;
    ORR_EACH_LINK (link, physics, own) {
        uint32_t other = orr_link_other_fixture(physics, link);
        if (!passes(&asked, &physics->fixtures.items[other]))
            continue;
        if (vicinity->count == ORR_COUNT(vicinity->shapes))
            return false;
        vicinity->shapes[vicinity->count++] = other;
    }
    return true;
}

static orr_bounds path_of(const query *asked, orr_bounds start) {
    orr_vec3 way = orr_vec3_scale(asked->translation, asked->nearest.fraction);
    return orr_bounds_union(
        start, (orr_bounds){orr_vec3_add(start.min, way), orr_vec3_add(start.max, way)});
}

// False if there is no vicinity, or the cast leaves it before it hits anything.
static bool cast_in_vicinity(query *asked, orr_bounds start) {
    const orr_physics_vicinity *vicinity = asked->filter ? asked->filter->vicinity : NULL;
    if (!vicinity || !orr_bounds_contain(vicinity->bounds, start))
        return false;
    orr_bounds path = path_of(asked, start);
    for (uint32_t i = 0; i < vicinity->count; i++)
        if (orr_bounds_overlap(asked->physics->fixtures.items[vicinity->shapes[i]].box, path))
            cast_at_fixture(asked, vicinity->shapes[i]);
    return orr_bounds_contain(vicinity->bounds, path_of(asked, start));
}

static bool report_hit(const query *asked, orr_physics_hit *hit) {
    const orr_physics *physics = asked->physics;
    if (!asked->nearest_fixture)
        return false;
    uint32_t body = physics->fixtures.items[asked->nearest_fixture].body;
    *hit = (orr_physics_hit){.body = orr_body_handle(physics, body),
                             .tag = physics->records.items[body].tag,
                             .shape = physics->fixtures.items[asked->nearest_fixture].index,
                             .fraction = asked->nearest.fraction,
                             .point = asked->nearest.point,
                             .normal = asked->nearest.normal};
    return true;
}

static bool cast(query *asked, orr_physics_hit *hit) {
    const orr_physics *physics = asked->physics;
    if (!isfinite(orr_vec3_length_squared(asked->translation)))
        return false;
    orr_bounds bounds = orr_bounds_grow(asked->bounds, CAST_MARGIN);
    const float *limit = &asked->nearest.fraction;
    asked->nearest.fraction = 1;
    if (!cast_in_vicinity(asked, bounds)) {
        orr_bvh_sweep(&physics->level_tree, bounds, asked->translation, limit, cast_at, asked);
        orr_bvh_sweep(&physics->dynamic_tree, bounds, asked->translation, limit, cast_at, asked);
    }
    return report_hit(asked, hit);
}

bool orr_physics_cast_ray(const orr_physics *physics, orr_vec3 origin, orr_vec3 translation,
                          const orr_physics_filter *filter, orr_physics_hit *hit) {
    query asked = {.physics = physics,
                   .filter = filter,
                   .pose.position = origin,
                   .bounds = {origin, origin},
                   .translation = translation};
    return orr_vec3_is_finite(origin) && cast(&asked, hit);
}

bool orr_physics_cast_shape(const orr_physics *physics, const orr_shape *shape, orr_pose pose,
                            orr_vec3 translation, const orr_physics_filter *filter,
                            orr_physics_hit *hit) {
    query asked = {.physics = physics, .filter = filter, .translation = translation};
    return place_shape(&asked, shape, pose) && cast(&asked, hit);
}

// The cast is moved as the body has moved since, and its hit is moved back.
bool orr_physics_cast_at_body(const orr_physics *physics, orr_body body, orr_pose body_pose,
                              const orr_shape *shape, orr_pose pose, orr_vec3 translation,
                              const orr_physics_filter *filter, orr_physics_hit *hit) {
    orr_pose now = orr_physics_pose(physics, body);
    query asked = {.physics = physics,
                   .filter = filter,
                   .shape = shape,
                   .pose = orr_pose_mul(now, orr_pose_relative(body_pose, pose)),
                   .translation = orr_quat_rotate(
                       now.rotation, orr_quat_unrotate(body_pose.rotation, translation)),
                   .nearest.fraction = 1};
    ORR_EACH_FIXTURE (index, physics, orr_body_index(body))
        cast_at(&asked, index);
    asked.nearest.point = orr_pose_apply(body_pose, orr_pose_unapply(now, asked.nearest.point));
    asked.nearest.normal =
        orr_quat_rotate(body_pose.rotation, orr_quat_unrotate(now.rotation, asked.nearest.normal));
    return report_hit(&asked, hit);
}

static bool overlaps(const query *asked, const orr_fixture *fixture) {
    if (!orr_bounds_overlap(fixture->box, asked->bounds) || !passes(asked, fixture))
        return false;
    const orr_shape *shape = orr_fixture_shape(asked->physics, fixture);
    orr_pose pose = orr_fixture_pose(asked->physics, fixture);
    return asked->shape ? orr_shape_overlap(shape, pose, asked->shape, asked->pose)
                        : orr_bounds_overlap(orr_shape_bounds(shape, pose), asked->bounds);
}

// A body is reported by the first of its shapes that overlaps.
static bool report_overlap(void *context, uint32_t found) {
    const query *asked = context;
    const orr_physics *physics = asked->physics;
    uint32_t body = physics->fixtures.items[found].body;
    if (!overlaps(asked, &physics->fixtures.items[found]))
        return true;
    uint32_t index = physics->records.items[body].first_fixture;
    for (; index != found; index = physics->fixtures.items[index].next)
        if (overlaps(asked, &physics->fixtures.items[index]))
            return true;
    return asked->visit(asked->context, orr_body_handle(physics, body),
                        physics->records.items[body].tag);
}

static void overlap(query *asked) {
    if (orr_bvh_query(&asked->physics->level_tree, asked->bounds, report_overlap, asked))
        orr_bvh_query(&asked->physics->dynamic_tree, asked->bounds, report_overlap, asked);
}

void orr_physics_overlap_shape(const orr_physics *physics, const orr_shape *shape, orr_pose pose,
                               const orr_physics_filter *filter, orr_physics_visitor *visit,
                               void *context) {
    query asked = {.physics = physics, .filter = filter, .visit = visit, .context = context};
    if (place_shape(&asked, shape, pose))
        overlap(&asked);
}

void orr_physics_overlap_bounds(const orr_physics *physics, orr_bounds bounds,
                                const orr_physics_filter *filter, orr_physics_visitor *visit,
                                void *context) {
    query asked = {
        .physics = physics, .filter = filter, .bounds = bounds, .visit = visit, .context = context};
    if (orr_vec3_is_finite(bounds.min) && orr_vec3_is_finite(bounds.max))
        overlap(&asked);
}
