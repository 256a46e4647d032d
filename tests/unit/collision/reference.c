#include "reference.h"

#include "base/error.h"
#include "base/memory.h"

orr_vec3 random_vector(orr_random *random, float reach) {
    float x = orr_random_between(random, -reach, reach),
          y = orr_random_between(random, -reach, reach);
    return (orr_vec3){x, y, orr_random_between(random, -reach, reach)};
}

orr_vec3 random_direction(orr_random *random) {
    return orr_vec3_normalize(random_vector(random, 1));
}

orr_quat random_rotation(orr_random *random) {
    if (orr_random_below(random, 4) > 0)
        return orr_quat_from_vector(random_vector(random, 3));
    const orr_vec3 turns[] = {
        {0, 0, 0}, {ORR_PI / 2, 0, 0}, {0, ORR_PI / 2, 0}, {0, 0, ORR_PI / 2}};
    return orr_quat_from_vector(turns[orr_random_below(random, 4)]);
}

placed placed_at(orr_shape shape, float x, float y, float z) {
    return (placed){.shape = shape, .pose = {{x, y, z}, ORR_QUAT_IDENTITY}};
}

placed placed_geometry(const orr_geometry_desc *desc) {
    orr_error error = {0};
    placed item = {.pose.rotation = ORR_QUAT_IDENTITY,
                   .geometry = orr_geometry_create(desc, &error)};
    ck_assert_msg(item.geometry, "%s", error.text);
    ck_assert(
        orr_shape_init(&item.shape, &(orr_shape_desc){.kind = desc->kind}, item.geometry, NULL));
    return item;
}

static placed random_hull(orr_random *random, orr_vec3 size) {
    placed cloud;
    uint32_t distinct = 8 + orr_random_below(random, 17);
    orr_vec3 off_center = random_vector(random, 0.05f);
    for (uint32_t i = 0; i < ORR_COUNT(cloud.corners); i++)
        cloud.corners[i] =
            i < distinct ? orr_vec3_add_scaled(off_center,
                                               orr_vec3_mul(random_direction(random), size), 0.7f)
                         : cloud.corners[0];
    placed item = placed_geometry(&(orr_geometry_desc){ORR_SHAPE_HULL, .points = cloud.corners,
                                                       .point_count = ORR_COUNT(cloud.corners)});
    for (size_t i = 0; i < ORR_COUNT(cloud.corners); i++)
        item.corners[i] = cloud.corners[i];
    return item;
}

placed random_convex(orr_random *random, int kind_index) {
    orr_vec3 size = orr_vec3_add((orr_vec3){1, 1, 1}, random_vector(random, 0.6f));
    const orr_shape shapes[] = {orr_shape_sphere(size.x / 2), orr_shape_capsule(size.x / 3, size.y),
                                orr_shape_box(size), orr_shape_cylinder(size.x / 2, size.y)};
    placed item =
        kind_index < 4 ? placed_at(shapes[kind_index], 0, 0, 0) : random_hull(random, size);
    item.pose.rotation = random_rotation(random);
    return item;
}

placed random_terrain(orr_random *random, orr_shape_kind kind) {
    enum {
        SIDE = 9,
        TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1)
    };
    float heights[SIDE * SIDE];
    for (size_t i = 0; i < ORR_COUNT(heights); i++)
        heights[i] = orr_random_between(random, -0.3f, 0.3f);
    placed field = placed_geometry(&(orr_geometry_desc){
        ORR_SHAPE_HEIGHT_FIELD, .heights = heights, .columns = SIDE, .rows = SIDE, .spacing = 1});
    if (kind == ORR_SHAPE_HEIGHT_FIELD)
        return field;
    orr_vec3 points[3 * TRIANGLES];
    uint32_t indices[3 * TRIANGLES];
    for (uint32_t i = 0; i < 3 * TRIANGLES; i++) {
        orr_geometry_triangle(field.geometry, i / 3, &points[i - i % 3]);
        indices[i] = i;
    }
    placed_free(&field);
    return placed_geometry(&(orr_geometry_desc){kind, .points = points,
                                                .point_count = 3 * TRIANGLES, .indices = indices,
                                                .triangle_count = TRIANGLES});
}

void placed_free(placed *item) {
    orr_geometry_destroy(item->geometry);
}

float extent_along(const placed *item, orr_vec3 direction) {
    const orr_shape *shape = &item->shape;
    orr_vec3 d = orr_quat_unrotate(item->pose.rotation, direction);
    float extent = orr_vec3_dot(orr_vec3_abs(d), shape->half);
    extent += shape->radius * (shape->kind == ORR_SHAPE_CYLINDER ? hypotf(d.x, d.z) : 1);
    if (shape->kind == ORR_SHAPE_HULL) {
        extent = -INFINITY;
        for (size_t i = 0; i < ORR_COUNT(item->corners); i++)
            extent = orr_max(extent, item->corners[i].x * d.x + item->corners[i].y * d.y +
                                         item->corners[i].z * d.z);
    }
    return orr_vec3_dot(item->pose.position, direction) + extent;
}

float separation_along(const placed *a, const placed *b, orr_vec3 normal) {
    return -extent_along(b, orr_vec3_negate(normal)) - extent_along(a, normal);
}

float searched_separation(const placed *a, const placed *b) {
    orr_random random = {1};
    orr_vec3 best = {0};
    float most = -INFINITY, spread = 1;
    for (int i = 0; i < 400; i++) {
        spread *= i < 150 ? 1 : 0.975f;
        orr_vec3 normal = orr_vec3_normalize(
            orr_vec3_add(i < 150 ? (orr_vec3){0} : best, random_vector(&random, spread)));
        float separation = separation_along(a, b, normal);
        best = separation > most ? normal : best;
        most = orr_max(most, separation);
    }
    return most;
}

static float box_distance(orr_vec3 point, orr_vec3 half) {
    orr_vec3 beyond = orr_vec3_sub(orr_vec3_abs(point), half);
    return orr_vec3_length(orr_vec3_max(beyond, (orr_vec3){0})) +
           orr_min(orr_max(beyond.x, orr_max(beyond.y, beyond.z)), 0);
}

float signed_distance(const placed *item, orr_vec3 point) {
    const orr_shape *shape = &item->shape;
    orr_vec3 p = orr_pose_unapply(item->pose, point);
    if (shape->kind == ORR_SHAPE_CYLINDER)
        return box_distance((orr_vec3){hypotf(p.x, p.z), p.y, 0},
                            (orr_vec3){shape->radius, shape->half.y, 1000});
    if (shape->kind != ORR_SHAPE_HULL)
        return box_distance(p, shape->half) - shape->radius;
    float most = -INFINITY;
    for (uint32_t t = 0; t < orr_geometry_triangle_count(item->geometry); t++) {
        orr_vec3 c[3];
        orr_geometry_triangle(item->geometry, t, c);
        most =
            orr_max(most, orr_vec3_dot(orr_vec3_sub(p, c[0]),
                                       orr_vec3_normalize(orr_vec3_cross(
                                           orr_vec3_sub(c[1], c[0]), orr_vec3_sub(c[2], c[0])))));
    }
    return most;
}

void bring_together(const placed *a, placed *b, orr_vec3 direction, float separation) {
    orr_vec3 start = orr_vec3_add_scaled(b->pose.position, direction, 5);
    b->pose.position = start;
    orr_shape_hit hit = {.fraction = 1};
    orr_shape_cast(&a->shape, a->pose, &b->shape, b->pose, orr_vec3_scale(direction, -5), 1, &hit);
    b->pose.position = orr_vec3_add_scaled(orr_vec3_add_scaled(start, direction, -5 * hit.fraction),
                                           hit.normal, separation);
}

uint32_t collide(const placed *a, const placed *b, float margin, orr_manifold *manifolds) {
    return orr_collide(&a->shape, &a->pose, &b->shape, &b->pose, margin, &(orr_collide_cache){0},
                       manifolds);
}

float least_separation(const orr_manifold *manifolds, uint32_t count) {
    float least = INFINITY;
    for (uint32_t m = 0; m < count; m++)
        for (uint32_t i = 0; i < manifolds[m].count; i++)
            least = orr_min(least, manifolds[m].points[i].separation);
    return least;
}
