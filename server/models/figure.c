#include "figure.h"

#include "base/memory.h"

enum {
    USUAL_SIDES = 12,
    MOST_RINGS = 33
};

static orr_figure_part *part_of(orr_figure *figure, const orr_substance *substance) {
    ORR_EACH (part, &figure->parts)
        if (part->substance == substance)
            return part;
    orr_array_push(&figure->parts, (orr_figure_part){.substance = substance});
    return &orr_array_last(&figure->parts);
}

static orr_figure_vertex vertex_at(const orr_figure *figure, const orr_turning *how,
                                   const orr_ring *ring, orr_ring slope, float angle) {
    float x = orr_sin(angle), z = orr_cos(angle);
    orr_vec3 stretch = how->stretch.x > 0 ? how->stretch : (orr_vec3){1, 1, 1};
    orr_vec3 place = orr_vec3_mul((orr_vec3){ring->radius * x, ring->y, ring->radius * z}, stretch);
    orr_vec3 normal = {slope.y * x / stretch.x, -slope.radius / stretch.y, slope.y * z / stretch.z};
    orr_pose pose = {how->position, orr_quat_from_vector(how->turn)};
    uint8_t bone = (uint8_t)(how->bone + ring->bone);
    return (orr_figure_vertex){orr_pose_apply(pose, place),
                               orr_quat_rotate(pose.rotation, orr_vec3_normalize(normal)),
                               .bones = {bone, ring->slack > 0 ? figure->bones[bone].parent : 0},
                               .weights = {1 - ring->slack, ring->slack}};
}

static void join_rings(orr_figure_part *part, uint32_t lower, uint32_t sides) {
    const uint32_t corners[] = {0, 1, sides + 1, 1, sides + 2, sides + 1};
    for (uint32_t side = 0; side < sides; side++)
        for (size_t i = 0; i < ORR_COUNT(corners); i++)
            orr_array_push(&part->indices, lower + side + corners[i]);
}

void orr_figure_turn(orr_figure *figure, orr_turning how, const orr_ring *rings, uint32_t count) {
    orr_figure_part *part = part_of(figure, how.substance);
    uint32_t sides = how.sides ? how.sides : USUAL_SIDES;
    for (uint32_t i = 0; i < count; i++) {
        const orr_ring *below = &rings[i ? i - 1 : 0], *above = &rings[ORR_MIN(i + 1, count - 1)];
        orr_ring slope = {.y = above->y - below->y, .radius = above->radius - below->radius};
        if (i + 1 < count)
            join_rings(part, part->vertices.count, sides);
        for (uint32_t side = 0; side <= sides; side++) {
            float around = (float)side / (float)sides;
            orr_figure_vertex vertex =
                vertex_at(figure, &how, &rings[i], slope, 2 * ORR_PI * around);
            vertex.u = around;
            vertex.v = 1 - (float)i / (float)(count - 1);
            orr_array_push(&part->vertices, vertex);
        }
    }
}

// Turns an arc that starts at the bottom of a circle whose middle is `offset` from the axis.
static void turn_arc(orr_figure *figure, orr_turning how, float offset, float radius, float angle,
                     uint32_t steps) {
    orr_ring rings[MOST_RINGS];
    steps = ORR_MIN(steps, MOST_RINGS - 1);
    for (uint32_t i = 0; i <= steps; i++) {
        float reached = angle * (float)i / (float)steps;
        rings[i] = (orr_ring){.y = -radius * orr_cos(reached),
                              .radius = offset + radius * orr_sin(reached)};
    }
    orr_figure_turn(figure, how, rings, steps + 1);
}

void orr_figure_ball(orr_figure *figure, orr_turning how, float radius) {
    turn_arc(figure, how, 0, radius, ORR_PI, ORR_MAX(how.sides, USUAL_SIDES) / 2);
}

void orr_figure_hoop(orr_figure *figure, orr_turning how, float radius, float thickness) {
    turn_arc(figure, how, radius, thickness / 2, 2 * ORR_PI, 6);
}

void orr_figure_free(orr_figure *figure) {
    ORR_EACH (part, &figure->parts) {
        orr_array_free(&part->vertices);
        orr_array_free(&part->indices);
    }
    orr_array_free(&figure->parts);
}
