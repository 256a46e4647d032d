// The meshes that a scene can draw: three built in, and those made from a world's assets.
#pragma once

#include "proto/model.h"
#include "render/gpu/gpu.h"

// A mesh's number. The built-in ones reach from -1 to 1 along each axis; the round one is a sphere,
// or a capsule when its instance is stretched; the cylinder lies along y.
typedef uint32_t orr_mesh_id;
enum {
    ORR_MESH_BOX,
    ORR_MESH_ROUND,
    ORR_MESH_CYLINDER
};

// A curved mesh whose radius on the screen is below these has fewer triangles, and its outline
// still stays within about half a pixel.
#define ORR_ROUGH_PIXELS 26.0f
#define ORR_CRUDE_PIXELS 7.0f

// Triangles with one material.
typedef struct orr_mesh {
    orr_buffer vertices, indices;
    uint32_t first_index, index_count;
    orr_texture color_texture, normal_texture; // both, or neither
    bool two_sided;
    bool closed;     // known to have no holes, so its front faces cast its whole shadow
    orr_vec3 center; // of a sphere around it
    float radius;
    orr_mesh_id details[3]; // what to draw at full detail, when rough will do, and when crude will
} orr_mesh;

typedef struct orr_meshes {
    orr_gpu *gpu;
    ORR_ARRAY(orr_mesh) all; // by orr_mesh_id
    ORR_ARRAY(orr_buffer) buffers;
    ORR_ARRAY(orr_texture) textures;
    orr_texture white, flat; // stand in for a colour texture and a normal map
} orr_meshes;

void orr_meshes_init(orr_meshes *meshes, orr_gpu *gpu);
void orr_meshes_free(orr_meshes *meshes);

// Copies a model to the device as one mesh for each part, and returns the first one's number.
orr_mesh_id orr_meshes_add_model(orr_meshes *meshes, const orr_model *model);

// Adds meshes like `count` of a model's, that share a new and empty buffer of vertices.
orr_mesh_id orr_meshes_add_copy(orr_meshes *meshes, orr_mesh_id first, uint32_t count);

// Copies loose triangles, three corners each, to be drawn faceted and from both sides.
orr_mesh_id orr_meshes_add_triangles(orr_meshes *meshes, const orr_vec3 *corners,
                                     uint32_t triangle_count);
