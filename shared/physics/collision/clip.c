#include "physics/collision/clip.h"
#include "physics/collision/pairs.h"

#include <string.h>

#define MAX_CLIPPED (2 * ORR_MAX_HULL_CORNERS)

// A later candidate must beat an earlier one clearly, or rounding would pick anew in every step.
#define DEPTH_HYSTERESIS 0.0005f
#define SPREAD_HYSTERESIS 1.05f

// A point that is this far from touching is worth half as much as one that touches. A box
// that overhangs a slight ridge would rock if its free corners were preferred to the ridge.
#define HALF_WORTH 0.002f

uint32_t orr_clip_polygon(const orr_vec3 *polygon, uint32_t count, orr_vec3 normal, float distance,
                          orr_vec3 *clipped) {
    if (count == 0)
        return 0;
    uint32_t kept = 0;
    orr_vec3 from = polygon[count - 1];
    float from_height = orr_vec3_dot(normal, from) - distance;
    for (uint32_t i = 0; i < count && kept <= count; i++) {
        orr_vec3 to = polygon[i];
        float to_height = orr_vec3_dot(normal, to) - distance;
        if ((from_height > 0) != (to_height > 0))
            clipped[kept++] = orr_vec3_lerp(from, to, from_height / (from_height - to_height));
        if (to_height <= 0 && kept <= count)
            clipped[kept++] = to;
        from = to;
        from_height = to_height;
    }
    return kept;
}

// Twice the area that `point` adds on the right of the edge, seen down the normal.
static float area_beyond(orr_vec3 from, orr_vec3 to, orr_vec3 point, orr_vec3 normal) {
    return orr_vec3_dot(orr_vec3_cross(orr_vec3_sub(point, from), orr_vec3_sub(to, from)), normal);
}

// How much a point would add to the span, and then to the area, of those already chosen.
static float spread_gained(const orr_manifold *manifold, orr_vec3 point) {
    const orr_manifold_point *chosen = manifold->points;
    if (manifold->count == 1)
        return orr_vec3_length_squared(orr_vec3_sub(point, chosen[0].offset));
    float first = area_beyond(chosen[0].offset, chosen[1].offset, point, manifold->normal);
    if (manifold->count == 2)
        return fabsf(first);
    float second = area_beyond(chosen[1].offset, chosen[2].offset, point, manifold->normal);
    float third = area_beyond(chosen[2].offset, chosen[0].offset, point, manifold->normal);
    bool counter_clockwise = first + second + third < 0;
    return counter_clockwise ? orr_max(first, orr_max(second, third))
                             : -orr_min(first, orr_min(second, third));
}

void orr_manifold_reduce(orr_manifold *manifold, const orr_manifold_point *candidates,
                         uint32_t count) {
    if (count <= ORR_MANIFOLD_POINTS) {
        for (manifold->count = 0; manifold->count < count; manifold->count++)
            manifold->points[manifold->count] = candidates[manifold->count];
        return;
    }
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        if (candidates[i].separation < candidates[best].separation - DEPTH_HYSTERESIS)
            best = i;
    manifold->points[0] = candidates[best];
    float worths[MAX_CLIPPED], touching = orr_max(candidates[best].separation, 0);
    for (uint32_t i = 0; i < count; i++)
        worths[i] = HALF_WORTH / (HALF_WORTH + orr_max(candidates[i].separation - touching, 0));
    for (manifold->count = 1; manifold->count < ORR_MANIFOLD_POINTS; manifold->count++) {
        float most = 1e-7f;
        best = count;
        for (uint32_t i = 0; i < count; i++) {
            float gained = spread_gained(manifold, candidates[i].offset) * worths[i];
            if (gained > most) {
                most = gained * SPREAD_HYSTERESIS;
                best = i;
            }
        }
        if (best == count)
            return;
        manifold->points[manifold->count] = candidates[best];
    }
}

uint32_t orr_clip_segment(orr_vec3 *ends, uint32_t count, orr_vec3 normal, float distance) {
    if (count == 0)
        return 0;
    float first = orr_vec3_dot(normal, ends[0]) - distance;
    float last = orr_vec3_dot(normal, ends[count - 1]) - distance;
    if (first > 0 && last > 0)
        return 0;
    if (first > 0 || last > 0)
        ends[last > 0] = orr_vec3_lerp(ends[0], ends[1], first / (first - last));
    return count;
}

// The face that gives the outline and the plane, and the one that is cut to it.
typedef struct face_pair {
    const orr_face *reference, *incident;
    orr_vec3 direction; // from the reference to the incident
} face_pair;

static uint32_t load_incident(const face_pair *pair, orr_vec3 *points) {
    for (uint32_t i = 0; i < pair->incident->count; i++)
        points[i] = pair->incident->points[i];
    return pair->incident->count;
}

// Segments make a line of contact only if they are nearly parallel.
static uint32_t clip_to_segment(const face_pair *pair, orr_vec3 *points) {
    const orr_vec3 *ends = pair->reference->points, *others = pair->incident->points;
    orr_vec3 along = orr_vec3_sub(ends[1], ends[0]);
    if (pair->incident->count != 2 ||
        fabsf(orr_vec3_dot(orr_vec3_normalize(along),
                           orr_vec3_normalize(orr_vec3_sub(others[1], others[0])))) < 0.998f)
        return 0;
    uint32_t count =
        orr_clip_segment(points, load_incident(pair, points), along, orr_vec3_dot(along, ends[1]));
    return orr_clip_segment(points, count, orr_vec3_negate(along), -orr_vec3_dot(along, ends[0]));
}

// The two buffers take turns. Returns the one that holds the result.
static const orr_vec3 *clip_to_polygon(const face_pair *pair, orr_vec3 buffers[2][MAX_CLIPPED],
                                       uint32_t *count) {
    const orr_face *outline = pair->reference;
    orr_vec3 middle = {0};
    for (uint32_t i = 0; i < outline->count; i++)
        middle = orr_vec3_add(middle, outline->points[i]);
    middle = orr_vec3_scale(middle, 1 / (float)outline->count);
    int current = 0;
    *count = load_incident(pair, buffers[0]);
    for (uint32_t i = 0, before = outline->count - 1; i<outline->count && * count> 0;
         before = i++) {
        orr_vec3 outward = orr_vec3_cross(orr_vec3_sub(outline->points[i], outline->points[before]),
                                          pair->direction);
        float distance = orr_vec3_dot(outward, outline->points[i]);
        distance += orr_min(ORR_CLIP_SLACK * orr_vec3_length(outward),
                            ORR_CLIP_SLACK_SHARE * (distance - orr_vec3_dot(outward, middle)));
        if (pair->incident->count <= 2) {
            *count = orr_clip_segment(buffers[0], *count, outward, distance);
        } else {
            *count =
                orr_clip_polygon(buffers[current], *count, outward, distance, buffers[!current]);
            current = !current;
        }
    }
    return buffers[current];
}

// The normal of the plane that separations are measured from.
static orr_vec3 reference_plane(const face_pair *pair) {
    const orr_face *face = pair->reference;
    if (face->count > 2)
        return face->normal;
    orr_vec3 along = orr_vec3_sub(face->points[1], face->points[0]);
    return orr_vec3_normalize(orr_vec3_cross(along, orr_vec3_cross(pair->direction, along)));
}

// Only where the faces that look along the normal lie across from each other, within the margin.
static void clip_faces(const orr_convex *a, const orr_convex *b, orr_vec3 normal, float margin,
                       orr_manifold *manifold) {
    orr_face of_a, of_b;
    orr_convex_face(a, normal, &of_a);
    orr_convex_face(b, orr_vec3_negate(normal), &of_b);
    bool flip = -orr_vec3_dot(of_b.normal, normal) > orr_vec3_dot(of_a.normal, normal) + 1e-4f;
    face_pair pair = flip ? (face_pair){&of_b, &of_a, orr_vec3_negate(normal)}
                          : (face_pair){&of_a, &of_b, normal};
    manifold->normal = normal;
    manifold->count = 0;
    if (pair.reference->count < 2)
        return;
    orr_vec3 plane = reference_plane(&pair);
    float alignment = orr_vec3_dot(plane, pair.direction);
    if (alignment < 0.25f)
        return;

    orr_vec3 buffers[2][MAX_CLIPPED];
    const orr_vec3 *clipped = buffers[0];
    uint32_t count, kept = 0;
    if (pair.reference->count == 2)
        count = clip_to_segment(&pair, buffers[0]);
    else
        clipped = clip_to_polygon(&pair, buffers, &count);

    orr_manifold_point candidates[MAX_CLIPPED];
    float incident_rounding = flip ? a->rounding : b->rounding, stretch = 1 / alignment;
    for (uint32_t i = 0; i < count; i++) {
        float gap =
            orr_vec3_dot(orr_vec3_sub(clipped[i], pair.reference->points[0]), plane) * stretch;
        float separation = gap - (a->rounding + b->rounding);
        orr_vec3 middle =
            orr_vec3_add_scaled(clipped[i], pair.direction, -(incident_rounding + separation / 2));
        if (separation <= margin)
            candidates[kept++] = (orr_manifold_point){middle, separation};
    }
    orr_manifold_reduce(manifold, candidates, kept);
}

static bool is_sphere(const orr_convex *convex) {
    return convex->shape && convex->shape->kind == ORR_SHAPE_SPHERE;
}

void orr_manifold_along(const orr_convex *a, const orr_convex *b, const orr_axis *axis,
                        float margin, orr_manifold *manifold) {
    manifold->normal = axis->normal;
    manifold->count = 0;
    if (!is_sphere(a) && !is_sphere(b))
        clip_faces(a, b, axis->normal, margin, manifold);

    bool reached = false;
    for (uint32_t i = 0; i < manifold->count; i++) {
        float *separation = &manifold->points[i].separation;
        *separation = orr_max(*separation, axis->separation);
        reached |= *separation <= axis->separation + 2 * DEPTH_HYSTERESIS;
    }
    if (reached)
        return;
    orr_manifold_point candidates[ORR_MANIFOLD_POINTS + 1] = {
        {orr_vec3_add_scaled(axis->point, axis->normal, axis->separation / 2), axis->separation}};
    memcpy(candidates + 1, manifold->points, manifold->count * sizeof *candidates);
    orr_manifold_reduce(manifold, candidates, manifold->count + 1);
}

uint32_t orr_collide_convex(const orr_shape *a, const orr_pose *pose_a, const orr_shape *b,
                            const orr_pose *pose_b, float margin, orr_collide_cache *cache,
                            orr_manifold *manifold) {
    orr_convex first =
        orr_convex_place(a, orr_vec3_sub(pose_a->position, pose_b->position), pose_a->rotation);
    orr_convex second = orr_convex_place(b, (orr_vec3){0}, pose_b->rotation);
    orr_axis axis = orr_convex_separate(&first, &second, cache, margin);
    cache->clearance = axis.separation;
    if (axis.separation > margin)
        return 0;
    orr_manifold_along(&first, &second, &axis, margin, manifold);
    return 1;
}
