// A level that someone else modelled, at the origin and kilometres from it: nothing falls through.
#include "yard.h"

#include "base/memory.h"
#include "base/random.h"

#include <stdio.h>
#include <string.h>

#define MAX_CORNERS 8192
#define DROPS 200

typedef struct level {
    yard scene;
    orr_geometry *mesh;
    orr_random random;
} level;

static uint32_t read_face(char *text, uint32_t *indices) {
    uint32_t count = 0, first = 0, previous = 0, seen = 0;
    for (char *word = strtok(text, " \r\n"); word; word = strtok(NULL, " \r\n"), seen++) {
        uint32_t index = (uint32_t)strtoul(word, NULL, 10) - 1;
        first = seen == 0 ? index : first;
        if (seen >= 2) {
            memcpy(indices + count, (uint32_t[]){first, previous, index}, sizeof(uint32_t[3]));
            count += 3;
        }
        previous = index;
    }
    return count;
}

static orr_geometry *read_obj(const char *path, orr_vec3 shift) {
    static orr_vec3 points[MAX_CORNERS];
    static uint32_t indices[MAX_CORNERS];
    uint32_t point_count = 0, index_count = 0;
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    for (char line[256]; fgets(line, sizeof line, file);) {
        char *text = line + 2;
        if (strncmp(line, "v ", 2) == 0) {
            float x = strtof(text, &text), y = strtof(text, &text);
            points[point_count++] = orr_vec3_add(shift, (orr_vec3){x, y, strtof(text, NULL)});
        } else if (strncmp(line, "f ", 2) == 0) {
            index_count += read_face(text, indices + index_count);
        }
    }
    fclose(file);
    return orr_geometry_create(&(orr_geometry_desc){ORR_SHAPE_MESH, points, point_count, indices,
                                                    .triangle_count = index_count / 3},
                               NULL);
}

static bool open_level(level *map, bool far) {
    const char *path = test_material("models/nav_test.obj");
    if (!path)
        return false;
    *map = (level){
        yard_empty(), read_obj(path, far ? (orr_vec3){4000, 0, -3000} : (orr_vec3){0}), {1}};
    orr_shape shape;
    ck_assert(orr_shape_init(&shape, &(orr_shape_desc){.kind = ORR_SHAPE_MESH}, map->mesh, NULL));
    map->scene.floor = add_shape(&map->scene, (orr_body_desc){.motion = ORR_MOTION_STATIC}, shape,
                                 (orr_pose){.rotation = ORR_QUAT_IDENTITY});
    return true;
}

static void close_level(level *map) {
    yard_free(&map->scene);
    orr_geometry_destroy(map->mesh);
}

static bool crosses_level(const level *map, orr_vec3 from, orr_vec3 to, orr_physics_hit *hit) {
    return orr_physics_cast_ray(map->scene.physics, from, orr_vec3_sub(to, from),
                                &(orr_physics_filter){.skip_dynamic = true}, hit);
}

static orr_vec3 above_a_floor(level *map, float height) {
    orr_bounds bounds = orr_geometry_bounds(map->mesh);
    for (;;) {
        float x = orr_random_between(&map->random, bounds.min.x, bounds.max.x);
        float z = orr_random_between(&map->random, bounds.min.z, bounds.max.z);
        orr_physics_hit hit;
        if (crosses_level(map, (orr_vec3){x, bounds.max.y + 1, z},
                          (orr_vec3){x, bounds.min.y - 1, z}, &hit) &&
            hit.normal.y > 0.9f)
            return (orr_vec3){x, hit.point.y + height, z};
    }
}

// A body may roll off the level's rim, so the test is that no centre ever crosses a triangle.
TEST_EACH(no_body_that_rains_on_it_falls_through, 2) {
    level map;
    if (!open_level(&map, _i))
        return;
    const orr_shape shapes[] = {orr_shape_sphere(0.1f),
                                orr_shape_sphere(0.5f),
                                orr_shape_capsule(0.15f, 1),
                                orr_shape_box((orr_vec3){0.6f, 0.6f, 0.6f}),
                                orr_shape_box((orr_vec3){1.5f, 0.1f, 0.4f}),
                                orr_shape_cylinder(0.3f, 0.5f)};
    orr_body bodies[DROPS];
    orr_vec3 before[DROPS];
    for (size_t i = 0; i < DROPS; i++) {
        before[i] = above_a_floor(&map, 20 + (float)(i % 16));
        bodies[i] = add_shape(&map.scene, (orr_body_desc){0}, shapes[i % ORR_COUNT(shapes)],
                              (orr_pose){before[i], orr_quat_from_vector(before[i])});
    }
    for (int tick = 0; tick < 300; tick++) {
        orr_physics_step(map.scene.physics, TICK);
        for (size_t i = 0; i < DROPS; i++) {
            orr_vec3 now = orr_physics_pose(map.scene.physics, bodies[i]).position;
            orr_physics_hit hit;
            if (crosses_level(&map, before[i], now, &hit))
                ck_abort_msg("body %zu passed through at tick %d", i, tick);
            before[i] = now;
        }
    }
    close_level(&map);
}

TEST_EACH(a_player_roams_it_without_falling_through_or_sticking, 4) {
    level map;
    if (!open_level(&map, _i % 2))
        return;
    yard_add_player(&map.scene, (orr_controller_desc){.kind = (orr_controller_kind)(_i / 2)},
                    (orr_vec3){0});
    float travelled = 0;
    for (int walk = 0; walk < 25; walk++) {
        orr_vec3 before = above_a_floor(&map, 1.5f);
        place_player(&map.scene, before);
        orr_input input = {.forward = 1, .yaw = orr_random_between(&map.random, -ORR_PI, ORR_PI)};
        for (int tick = 0; tick < 200; tick++) {
            input.actions = tick == 120 ? ORR_ACTION_JUMP : 0;
            orr_vec3 now = play(&map.scene, input, TICK).pose.position;
            orr_physics_hit hit;
            if (crosses_level(&map, before, now, &hit))
                ck_abort_msg("walk %d passed through at tick %d", walk, tick);
            travelled += hypotf(now.x - before.x, now.z - before.z);
            before = now;
        }
    }
    ck_assert_float_gt(travelled / (25 * 200 * TICK), 4);
    close_level(&map);
}
