// Random shapes, and slow, obvious answers about them that share no code with the product's.
#pragma once

#include "base/math.h"
#include "base/random.h"
#include "physics/collision/cast.h"
#include "physics/collision/manifold.h"
#include "support/test.h"

#define CONVEX_KINDS 5

typedef struct placed {
    orr_shape shape;
    orr_pose pose;
    orr_geometry *geometry;
    orr_vec3 corners[24]; // that a hull was made from
} placed;

orr_vec3 random_vector(orr_random *random, float reach);
orr_vec3 random_direction(orr_random *random);
orr_quat random_rotation(orr_random *random);

// Of about a metre, at the origin. Some are turned by right angles only, which makes for ties.
placed random_convex(orr_random *random, int kind_index);
placed placed_geometry(const orr_geometry_desc *desc);
placed placed_at(orr_shape shape, float x, float y, float z);
// Rolling hills of 9 by 9 samples a metre apart, as a height field or as a mesh.
placed random_terrain(orr_random *random, orr_shape_kind kind);
void placed_free(placed *item);

// How far the shape extends along a unit vector.
float extent_along(const placed *item, orr_vec3 direction);
float separation_along(const placed *a, const placed *b, orr_vec3 normal);
// The best separation of many directions, and so never more than the true one.
float searched_separation(const placed *a, const placed *b);
// Negative inside a convex shape. Outside a hull's edges it is less than the true distance.
float signed_distance(const placed *item, orr_vec3 point);

// Moves b along a line from a until the product finds them about `separation` apart.
void bring_together(const placed *a, placed *b, orr_vec3 direction, float separation);

uint32_t collide(const placed *a, const placed *b, float margin, orr_manifold *manifolds);
float least_separation(const orr_manifold *manifolds, uint32_t count);
