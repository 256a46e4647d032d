// A frame's paint. Paint on an opaque box is mixed with the box's own colour and drawn in place of
// those faces, so that each pixel is shaded once. Any other is blended over what is there.
#pragma once

#include "base/map.h"
#include "render/batches.h"

// Paint over something that is also in the picture: loose triangles whose u and v count texels.
typedef struct orr_decal {
    orr_buffer vertices;
    uint32_t vertex_count;
    orr_texture color;  // sRGB, multiplied by its alpha
    orr_texture finish; // slopes in x and y, roughness, metalness
    orr_pose pose;
    orr_vec3 half_size; // of the box at `pose` whose faces these are; zero for any other surface
    bool is_flat;       // it has no slopes
} orr_decal;

typedef struct orr_placed_decal {
    orr_decal decal;
    uint32_t instance; // in the batches' `joined`
    bool is_mixed;
} orr_placed_decal;

// All zeros is empty.
typedef struct orr_decals {
    ORR_ARRAY(orr_placed_decal) all;
    orr_map by_position;
} orr_decals;

// Gives each its instance in batches that have been joined: its box's, or else a new one.
void orr_decals_place(orr_decals *decals, orr_batches *batches, orr_vec3 eye);

void orr_decals_free(orr_decals *decals);
