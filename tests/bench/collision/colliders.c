// The time that one call of orr_collide takes for each kind of pair. Shapes of about a metre,
// turned at random, are brought to rest 2 mm deep in each other, and each keeps its cache, as in a
// pile. The figure is the best of several passes over 2,000 such pairs. It has no target of its
// own: it shows where the time of the physics benchmarks goes.
#include "base/clock.h"
#include "base/math.h"
#include "base/memory.h"
#include "base/random.h"
#include "physics/collision/cast.h"
#include "physics/collision/manifold.h"

#include <stdio.h>

#define PAIRS 2000
#define PASSES 15
#define FIELD_SIDE 64

typedef struct pair {
    orr_pose a, b;
    orr_collide_cache cache;
} pair;

static orr_vec3 random_vector(orr_random *random, float reach) {
    float x = orr_random_between(random, -reach, reach),
          y = orr_random_between(random, -reach, reach);
    return (orr_vec3){x, y, orr_random_between(random, -reach, reach)};
}

static orr_shape shape_from(const orr_geometry_desc *desc, orr_geometry **geometry) {
    orr_shape shape = {0};
    *geometry = orr_geometry_create(desc, NULL);
    orr_shape_init(&shape, &(orr_shape_desc){.kind = desc->kind}, *geometry, NULL);
    return shape;
}

static orr_shape make_rock(orr_geometry **geometry) {
    orr_random random = {1};
    orr_vec3 points[24];
    for (size_t i = 0; i < ORR_COUNT(points); i++)
        points[i] = orr_vec3_scale(orr_vec3_normalize(random_vector(&random, 1)), 0.6f);
    return shape_from(
        &(orr_geometry_desc){ORR_SHAPE_HULL, .points = points, .point_count = ORR_COUNT(points)},
        geometry);
}

static orr_shape make_hills(orr_geometry **geometry) {
    float heights[FIELD_SIDE * FIELD_SIDE];
    for (int row = 0; row < FIELD_SIDE; row++)
        for (int column = 0; column < FIELD_SIDE; column++)
            heights[row * FIELD_SIDE + column] =
                orr_sin(0.4f * (float)row) * orr_cos(0.3f * (float)column);
    return shape_from(&(orr_geometry_desc){ORR_SHAPE_HEIGHT_FIELD, .heights = heights,
                                           .columns = FIELD_SIDE, .rows = FIELD_SIDE, .spacing = 1},
                      geometry);
}

static pair bring_to_rest(orr_random *random, const orr_shape *a, const orr_shape *b) {
    pair rest = {.a.rotation = ORR_QUAT_IDENTITY};
    orr_vec3 path = {0, -40, 0},
             start = orr_vec3_add(random_vector(random, 10), (orr_vec3){0, 20, 0});
    if (orr_shape_is_convex(a)) {
        rest.a.rotation = orr_quat_from_vector(random_vector(random, 3));
        start = orr_vec3_scale(orr_vec3_normalize(random_vector(random, 1)), 4);
        path = orr_vec3_negate(start);
    }
    rest.b = (orr_pose){start, orr_quat_from_vector(random_vector(random, 3))};
    orr_shape_hit hit = {0};
    orr_shape_cast(a, rest.a, b, rest.b, path, 1, &hit);
    rest.b.position =
        orr_vec3_add_scaled(orr_vec3_add_scaled(start, path, hit.fraction), hit.normal, -0.002f);
    return rest;
}

static double nanoseconds_a_call(const orr_shape *a, const orr_shape *b) {
    orr_random random = {2};
    pair *pairs = ORR_NEW_ARRAY(pair, PAIRS);
    for (int i = 0; i < PAIRS; i++)
        pairs[i] = bring_to_rest(&random, a, b);
    orr_time best = ORR_SECOND;
    for (int pass = 0; pass < PASSES; pass++) {
        orr_time start = orr_clock_now();
        orr_manifold manifolds[ORR_MAX_MANIFOLDS];
        for (pair *p = pairs; p < pairs + PAIRS; p++)
            orr_collide(a, &p->a, b, &p->b, 0.04f, &p->cache, manifolds);
        orr_time spent = orr_clock_now() - start;
        best = ORR_MIN(best, spent);
    }
    free(pairs);
    return (double)best / PAIRS;
}

int main(void) {
    static const char *const NAMES[] = {"sphere", "capsule", "box", "cylinder", "hull", "terrain"};
    orr_geometry *rock, *hills;
    const orr_shape shapes[] = {orr_shape_sphere(0.5f),
                                orr_shape_capsule(0.3f, 0.8f),
                                orr_shape_box((orr_vec3){1, 1, 1}),
                                orr_shape_cylinder(0.5f, 1),
                                make_rock(&rock),
                                make_hills(&hills)};
    printf("%-10s", "ns a pair");
    for (size_t b = 0; orr_shape_is_convex(&shapes[b]); b++)
        printf("%10s", NAMES[b]);
    for (size_t a = 0; a < ORR_COUNT(shapes); a++) {
        printf("\n%-10s", NAMES[a]);
        for (size_t b = 0; b <= a && orr_shape_is_convex(&shapes[b]); b++)
            printf("%10.0f", nanoseconds_a_call(&shapes[a], &shapes[b]));
    }
    printf("\n");
    orr_geometry_destroy(rock);
    orr_geometry_destroy(hills);
    return 0;
}
