// A shape's checks, bounds, mass and submerged part, against sums over a fine grid.
#include "reference.h"

#include "base/error.h"
#include "physics/collision/submerge.h"

TEST_EACH(bounds_are_tight_and_the_reach_covers_them, CONVEX_KINDS) {
    orr_random random = {(uint64_t)_i};
    for (int trial = 0; trial < 50; trial++) {
        placed item = random_convex(&random, _i);
        item.pose.position = random_vector(&random, 5);
        orr_bounds bounds = orr_shape_bounds(&item.shape, item.pose);
        const orr_vec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
        assert_vec3_near(bounds.max, 1e-4f, extent_along(&item, x), extent_along(&item, y),
                         extent_along(&item, z));
        assert_vec3_near(
            orr_vec3_negate(bounds.min), 1e-4f, extent_along(&item, orr_vec3_negate(x)),
            extent_along(&item, orr_vec3_negate(y)), extent_along(&item, orr_vec3_negate(z)));
        orr_vec3 point = random_vector(&random, 1), direction = random_direction(&random);
        ck_assert_float_le(extent_along(&item, direction) -
                               orr_vec3_dot(orr_pose_apply(item.pose, point), direction),
                           orr_shape_reach(&item.shape, point) + 1e-5f);
        placed_free(&item);
    }
}

// What is inside the shape and below the level, with moments about `about`. A cell that the
// surface cuts counts in part.
static orr_shape_mass sum_cells(const placed *item, float level, orr_vec3 about) {
    const int cells = 26;
    orr_bounds bounds = orr_bounds_grow(orr_shape_bounds(&item->shape, item->pose), 0.05f);
    bounds.max.y = orr_min(bounds.max.y, level);
    orr_vec3 size = orr_vec3_scale(orr_vec3_sub(bounds.max, bounds.min), 1 / (float)cells);
    orr_random jitter = {9};
    orr_shape_mass sum = {0};
    for (int i = 0; i < cells * cells * cells; i++) {
        int x = i % cells, y = i / cells % cells, z = i / cells / cells;
        orr_vec3 cell = orr_vec3_add((orr_vec3){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f},
                                     random_vector(&jitter, 0.5f));
        orr_vec3 p = orr_vec3_add(bounds.min, orr_vec3_mul(size, cell)), r = orr_vec3_sub(p, about),
                 s = orr_vec3_mul(r, r);
        float volume =
            size.x * size.y * size.z * orr_clamp(0.5f - signed_distance(item, p) / 0.03f, 0, 1);
        sum.volume += volume;
        sum.center = orr_vec3_add_scaled(sum.center, p, volume);
        sum.moments =
            orr_vec3_add_scaled(sum.moments, (orr_vec3){s.y + s.z, s.x + s.z, s.x + s.y}, volume);
        sum.products =
            orr_vec3_add_scaled(sum.products, (orr_vec3){r.x * r.y, r.x * r.z, r.y * r.z}, -volume);
    }
    sum.center = orr_vec3_scale(sum.center, 1 / sum.volume);
    return sum;
}

TEST_EACH(mass_matches_a_sum_over_cells, CONVEX_KINDS) {
    orr_random random = {11};
    placed item = random_convex(&random, _i);
    item.pose.rotation = ORR_QUAT_IDENTITY;
    orr_shape_mass mass = orr_shape_measure(&item.shape),
                   sum = sum_cells(&item, INFINITY, mass.center);
    ck_assert_float_eq_tol(mass.volume, sum.volume, 0.015f * sum.volume);
    ck_assert_float_lt(orr_vec3_distance(mass.center, sum.center), 0.005f);
    ck_assert_float_lt(orr_vec3_distance(mass.moments, sum.moments),
                       0.02f * orr_vec3_length(sum.moments));
    ck_assert_float_lt(orr_vec3_distance(mass.products, sum.products),
                       0.005f * orr_vec3_length(sum.moments));
    placed_free(&item);
}

TEST_EACH(the_submerged_part_matches_a_sum_over_cells, 2 * CONVEX_KINDS) {
    orr_random random = {(uint64_t)_i};
    placed item = random_convex(&random, _i / 2);
    item.pose.position = (orr_vec3){3, 2, 1};
    float level = _i % 2 ? 1.9f : 2.15f, whole = orr_shape_measure(&item.shape).volume;
    orr_submerged wet = orr_shape_submerge(&item.shape, item.pose, level);
    orr_shape_mass sum = sum_cells(&item, level, wet.center);
    ck_assert_float_eq_tol(wet.volume, sum.volume, 0.02f * whole);
    ck_assert_float_lt(orr_vec3_distance(wet.center, sum.center), 0.02f);
    ck_assert_float_eq(orr_shape_submerge(&item.shape, item.pose, 0).volume, 0);
    ck_assert_float_eq(orr_shape_submerge(&item.shape, item.pose, 4).volume, whole);
    placed_free(&item);
}

TEST(a_bad_shape_is_refused_with_its_cause) {
    const struct {
        orr_shape_desc desc;
        const char *reason;
    } cases[] = {
        {{.kind = ORR_SHAPE_NONE}, "must be a sphere"},
        {{ORR_SHAPE_SPHERE, .radius = NAN}, "a sphere's radius"},
        {{ORR_SHAPE_CAPSULE, .radius = 1, .length = -1}, "a capsule's length is -1"},
        {{ORR_SHAPE_BOX, .size = {1, 0, 1}}, "size in y is 0"},
        {{ORR_SHAPE_CYLINDER, .radius = 1e6f, .length = 1}, "a cylinder's radius"},
        {{.kind = ORR_SHAPE_MESH}, "needs geometry"},
        {{ORR_SHAPE_SPHERE, .radius = 1, .offset.position.x = INFINITY}, "position"},
        {{ORR_SHAPE_SPHERE, .radius = 1, .offset.rotation.x = NAN}, "rotation"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        orr_shape shape;
        orr_error error;
        ck_assert(!orr_shape_init(&shape, &cases[i].desc, NULL, &error));
        assert_contains(error.text, cases[i].reason);
    }
}
