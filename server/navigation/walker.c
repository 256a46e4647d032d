#include "navigation/walker.h"

#include "base/heading.h"
#include "base/math.h"
#include "base/memory.h"

#define CORNER_REACH 0.2f    // m within which a point counts as reached
#define LONGEST_STRIDE 0.05f // s of walking that is added to that
#define CHECK_INTERVAL 0.8   // s
#define SIDESTEP_TIME 0.35   // s
#define LEAST_PROGRESS 0.2f  // of what it could have walked between two checks

static orr_vec3 level(orr_vec3 from, orr_vec3 to) {
    return (orr_vec3){to.x - from.x, 0, to.z - from.z};
}

static void pass_points(orr_walker *walker, float seconds) {
    float reach = CORNER_REACH + walker->walk.speed * orr_min(seconds, LONGEST_STRIDE);
    while (walker->next < walker->route.count &&
           orr_vec3_length(level(walker->walk.feet, walker->route.points[walker->next])) < reach)
        walker->next++;
}

// What is ahead of one who is stuck goes on the mesh. It may be another walker, who cannot, and so
// it also steps aside: always to the right, so that two who meet pass each other.
static void check_progress(orr_walker *walker, const orr_world *world, orr_terrain *terrain) {
    double now = orr_world_time(world);
    if (now < walker->check_due)
        return;
    orr_vec3 feet = walker->walk.feet;
    float progress = orr_vec3_distance(feet, walker->checked_at);
    bool stuck = walker->check_due > 0 &&
                 progress < LEAST_PROGRESS * walker->walk.speed * (float)CHECK_INTERVAL;
    walker->checked_at = feet;
    walker->check_due = now + CHECK_INTERVAL;
    if (!stuck)
        return;
    orr_shape_desc ahead = {ORR_SHAPE_SPHERE, .radius = 0.8f};
    ahead.offset.position = orr_vec3_add(
        feet, (orr_vec3){-0.4f * orr_sin(walker->yaw), 0.9f, -0.4f * orr_cos(walker->yaw)});
    orr_node found[8];
    size_t count = orr_world_overlap(world, &ahead, &(orr_filter){.ignore_static = true}, found,
                                     ORR_COUNT(found));
    for (size_t i = 0; i < ORR_MIN(count, ORR_COUNT(found)); i++)
        orr_terrain_avoid(terrain, found[i]);
    walker->sidestep_until = now + SIDESTEP_TIME;
    walker->wants_route = true;
}

static orr_input follow_route(orr_walker *walker, orr_world *world, orr_terrain *terrain) {
    pass_points(walker, orr_world_delta(world));
    if (walker->next == walker->route.count) {
        orr_walk_set_state(world, walker->walk.node,
                           walker->route.complete ? ORR_WALK_ARRIVED : ORR_WALK_BLOCKED);
        walker->has_route = !walker->route.complete;
        walker->check_due = 0;
        return (orr_input){.yaw = walker->yaw};
    }
    orr_walk_set_state(world, walker->walk.node, ORR_WALK_WALKING);
    orr_vec3 way = level(walker->walk.feet, walker->route.points[walker->next]);
    float yaw = orr_yaw_toward(way);
    if (fabsf(yaw - walker->yaw) > 0.01f) // a steady input need not be recorded again
        walker->yaw = yaw;
    check_progress(walker, world, terrain);
    bool aside = orr_world_time(world) < walker->sidestep_until;
    if (aside)
        return (orr_input){.right = 0.9f, .forward = 0.3f, .yaw = walker->yaw};
    // An input lasts a frame, and a long one must not carry it past the point.
    float stride = walker->walk.speed * orr_world_delta(world), left = orr_vec3_length(way);
    return (orr_input){.forward = left < stride ? left / stride : 1, .yaw = walker->yaw};
}

void orr_walker_observe(orr_walker *walker, orr_walk walk) {
    walker->has_route &= walk.has_goal && walk.teleports == walker->walk.teleports;
    walker->walk = walk;
}

void orr_walker_steer(orr_walker *walker, orr_world *world, orr_terrain *terrain) {
    const orr_walk *walk = &walker->walk;
    orr_input input = {.yaw = walker->yaw};
    if (walker->has_route && orr_vec3_distance(walk->goal, walker->routed_goal) == 0) {
        input = follow_route(walker, world, terrain);
    } else if (walk->has_goal) {
        walker->wants_route = true;
        input.forward = walker->has_route && walker->next < walker->route.count;
    }
    orr_walk_steer(world, walk->node, input);
}

void orr_walker_begin_route(orr_walker *walker) {
    walker->has_route = true;
    walker->routed_goal = walker->walk.goal;
    walker->next = 0;
}

bool orr_walker_minds(const orr_walker *walker, orr_bounds area) {
    if (!walker->has_route || !walker->route.complete)
        return walker->has_route;
    orr_vec3 from = walker->walk.feet;
    for (uint32_t i = walker->next; i < walker->route.count; from = walker->route.points[i++]) {
        orr_vec3 to = walker->route.points[i];
        if (orr_bounds_overlap(area, (orr_bounds){orr_vec3_min(from, to), orr_vec3_max(from, to)}))
            return true;
    }
    return false;
}
