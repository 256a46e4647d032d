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
} orr_batch_pass;

// Each instance is stored once, in a bin chosen by whether the camera sees it and by the finest
// cascade that it falls in. The cascades nest, so in this order of bins every pass is one run:
//
//     unseen, in cascade 3 2 1 0 | seen, in cascade 0 1 2 3, in none | translucent
//                            <---- cascade 1 --------->
//                                  <------------ opaque ------------>
enum {
    ORR_BATCH_BINS = 2 * ORR_MAX_CASCADES + 2
};

typedef struct orr_batch {
    ORR_ARRAY(orr_instance) bins[ORR_BATCH_BINS];
    uint32_t starts[ORR_BATCH_BINS + 1]; // of each bin within `joined`
} orr_batch;

typedef struct orr_batches {
    ORR_ARRAY(orr_batch) by_mesh;
    ORR_ARRAY(orr_instance) joined; // with positions relative to the eye
} orr_batches;

typedef struct orr_run {
    uint32_t first, count;
} orr_run;

void orr_batches_add(orr_batches *batches, const orr_lens *lens, const orr_meshes *meshes,
                     orr_mesh_id mesh, const orr_instance *instance);

// Moves all that has been added into `joined`, in place of what that held.
void orr_batches_join(orr_batches *batches);

// The instances of `joined` that one pass draws.
orr_run orr_batch_run(const orr_batch *batch, orr_batch_pass pass);

void orr_batches_free(orr_batches *batches);
