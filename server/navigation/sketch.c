#include "navigation/sketch.h"

#include "base/array.h"
#include "base/math.h"

#define MESH "navigation.mesh"
#define ROUTE "navigation.route"
#define ROUTE_INTERVAL 0.5 // s

enum {
    MOST_ROUTES = 64,
    MOST_LEGS = 16
};

typedef ORR_ARRAY(orr_vec3) points;

static void destroy_all(orr_world *world, const char *name) {
    for (orr_node node; (node = orr_node_find(world, name)).id && orr_node_destroy(world, node);)
        continue;
}

static void show(orr_world *world, const char *name, orr_vec3 position,
                 const orr_shape_desc *shapes, uint32_t count, uint32_t color) {
    orr_node_create(world, &(orr_node_desc){
                               .name = name,
                               .form = {shapes, count, .body.motion = ORR_MOTION_KINEMATIC,
                                        .color = color, .intangible = true},
                               .pose.position = position,
                               .audience.relevance = ORR_RELEVANCE_ALWAYS,
                           });
}

// Shrunk a little, so that the edges show.
static void add_triangle(void *context, const orr_vec3 corners[3]) {
    orr_vec3 middle =
        orr_vec3_lerp(orr_vec3_lerp(corners[0], corners[1], 0.5f), corners[2], 1.0f / 3);
    for (size_t i = 0; i < 3; i++)
        orr_array_push((points *)context, orr_vec3_lerp(corners[i], middle, 0.04f));
}

static void show_mesh(orr_world *world, const orr_navmesh *mesh) {
    points corners = {0};
    orr_navmesh_visit(mesh, add_triangle, &corners);
    uint32_t *indices = ORR_NEW_ARRAY(uint32_t, corners.count);
    for (uint32_t i = 0; i < corners.count; i++)
        indices[i] = i;
    orr_geometry_desc geometry = {ORR_SHAPE_MESH, corners.items, corners.count, indices,
                                  .triangle_count = corners.count / 3};
    if (corners.count)
        show(
            world, MESH, (orr_vec3){0},
            &(orr_shape_desc){ORR_SHAPE_MESH, .geometry = orr_asset_create(world, NULL, &geometry)},
            1, 0x3f88c590);
    free(indices);
    orr_array_free(&corners);
}

static orr_shape_desc leg(orr_vec3 from, orr_vec3 to) {
    orr_vec3 way = orr_vec3_sub(to, from);
    return (orr_shape_desc){ORR_SHAPE_CAPSULE, .radius = 0.06f,
                            .length = orr_max(orr_vec3_length(way), ORR_MIN_SHAPE_SIZE),
                            .offset = {orr_vec3_lerp(from, to, 0.5f), orr_quat_from_y(way)}};
}

static void show_route(orr_world *world, const orr_walker *walker) {
    orr_shape_desc legs[MOST_LEGS];
    uint32_t count = 0;
    orr_vec3 from = {0};
    for (uint32_t i = walker->next; i < walker->route.count && count < MOST_LEGS; i++) {
        orr_vec3 to = orr_vec3_sub(walker->route.points[i], walker->walk.feet);
        legs[count++] = leg(from, to);
        from = to;
    }
    if (walker->has_route && count)
        show(world, ROUTE, orr_vec3_add(walker->walk.feet, (orr_vec3){0, 0.15f, 0}), legs, count,
             walker->route.complete ? 0xf1c453ff : 0xe4572eff);
}

void orr_sketch_erase(orr_sketch *sketch, orr_world *world) {
    destroy_all(world, MESH);
    destroy_all(world, ROUTE);
    *sketch = (orr_sketch){.wanted = sketch->wanted};
}

void orr_sketch_draw(orr_sketch *sketch, orr_world *world, const orr_navmesh *mesh,
                     const orr_walker *walkers, size_t count) {
    if (sketch->shown && !sketch->wanted)
        orr_sketch_erase(sketch, world);
    if (!sketch->wanted || orr_world_time(world) < sketch->routes_due)
        return;
    if (!sketch->shown)
        show_mesh(world, mesh);
    sketch->shown = true;
    sketch->routes_due = orr_world_time(world) + ROUTE_INTERVAL;
    destroy_all(world, ROUTE);
    for (size_t i = 0; i < ORR_MIN(count, MOST_ROUTES); i++)
        show_route(world, &walkers[i]);
}
