// Culls a frame's instances and sorts them into one run for each mesh in each pass, so that the
// number of draws follows the number of meshes and not of bodies.
#pragma once

#include "render/color.h"
#include "render/lens.h"
#include "render/meshes.h"

// Markings for meshes without textures. Mirrored in shaders/patterns.glsl.
typedef enum orr_pattern {
    ORR_PATTERN_PLAIN,
    ORR_PATTERN_TILES,
    ORR_PATTERN_TILED_BOX,
    ORR_PATTERN_CRATE,
    ORR_PATTERN_BALL,
    ORR_PATTERN_WHEEL,
} orr_pattern;

// Roughness, metalness and glow run from 0 to 255.
typedef struct orr_finish {
    uint8_t roughness, metalness, glow, pattern;
} orr_finish;

// One appearance of a mesh. One that is not fully opaque is blended in and casts no shadow.
typedef struct orr_instance {
    orr_pose pose;
    orr_vec3 scale;
    float stretch; // moves the halves of a round mesh apart, each by this much along y
    orr_rgba color;
    orr_finish finish;
} orr_instance;

typedef enum orr_batch_pass {
    ORR_BATCH_OPAQUE,
    ORR_BATCH_TRANSLUCENT,
    ORR_BATCH_FIRST_CASCADE,
    ORR_BATCH_PASSES = ORR_BATCH_FIRST_CASCADE + ORR_MAX_CASCADES,
} orr_batch_pass;

typedef struct orr_batch {
    uint32_t first[ORR_BATCH_PASSES], count[ORR_BATCH_PASSES];
} orr_batch;

typedef struct orr_kept_instance {
    orr_instance instance;
    orr_mesh_id mesh;
    uint32_t passes; // a bit for each
} orr_kept_instance;

typedef struct orr_batches {
    ORR_ARRAY(orr_kept_instance) kept;
    ORR_ARRAY(orr_batch) by_mesh;   // filled by sorting
    ORR_ARRAY(orr_instance) sorted; // with positions relative to the eye
} orr_batches;

void orr_batches_add(orr_batches *batches, const orr_lens *lens, const orr_meshes *meshes,
                     orr_mesh_id mesh, const orr_instance *instance);

// Sorts what was added since the last sort.
void orr_batches_sort(orr_batches *batches, uint32_t mesh_count);

void orr_batches_free(orr_batches *batches);
