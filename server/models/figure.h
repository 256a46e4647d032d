// A model in the making: shapes turned on a lathe, and the bones and clips that move them.
#pragma once

#include "base/array.h"
#include "base/math.h"
#include "picture.h"

#define ORR_FIGURE_MAX_BONES 16

typedef struct orr_substance {
    const char *name;
    orr_vec3 color; // linear
    float metallic, roughness;
    const orr_painting *texture; // may be NULL
} orr_substance;

// Bone 0 is the root, and a parent comes before its children. At rest none is turned.
typedef struct orr_figure_bone {
    const char *name;
    uint8_t parent;
    orr_vec3 position; // in the model's space
} orr_figure_bone;

typedef struct orr_stance {
    orr_vec3 turns[ORR_FIGURE_MAX_BONES]; // each bone's axis, times the angle
    float lift;                           // of the root
} orr_stance;

typedef struct orr_figure_clip {
    const char *name;
    float seconds;
    orr_stance (*stance)(float phase); // which goes from 0 to 2π
} orr_figure_clip;

typedef struct orr_figure_vertex {
    orr_vec3 position, normal;
    float u, v;
    uint8_t bones[4];
    float weights[4];
} orr_figure_vertex;

typedef struct orr_figure_part {
    const orr_substance *substance;
    ORR_ARRAY(orr_figure_vertex) vertices;
    ORR_ARRAY(uint32_t) indices;
} orr_figure_part;

// It owns its parts, and borrows the rest.
typedef struct orr_figure {
    ORR_ARRAY(orr_figure_part) parts;
    const orr_figure_bone *bones;
    const orr_figure_clip *clips;
    uint32_t bone_count, clip_count;
} orr_figure;

// One circle of a turned shape. Giving one twice makes a crease.
typedef struct orr_ring {
    float y, radius;
    uint8_t bone;
    float slack; // the share of its weight that goes to the bone's parent
} orr_ring;

typedef struct orr_turning {
    const orr_substance *substance;
    orr_vec3 position, turn; // the turn is an axis times the angle
    orr_vec3 stretch;        // zero for none
    uint8_t bone;            // added to each ring's
    uint32_t sides;          // 12 unless given
} orr_turning;

// The rings go from the bottom up.
void orr_figure_turn(orr_figure *figure, orr_turning how, const orr_ring *rings, uint32_t count);
void orr_figure_ball(orr_figure *figure, orr_turning how, float radius);
void orr_figure_hoop(orr_figure *figure, orr_turning how, float radius, float thickness);

void orr_figure_free(orr_figure *figure);
