// A world's models and geometries, made ready to draw. Each is loaded when it is first asked for,
// or as soon after as its bytes have arrived. A damaged one is logged once, and stays undrawn.
#pragma once

#include "base/map.h"
#include "physics/collision/geometry.h"
#include "proto/asset.h"
#include "render/batches.h"

typedef struct orr_drawn_part {
    orr_mesh_id mesh;
    orr_rgba color;
    orr_finish finish;
    bool bare; // has no texture and no colour of its own
} orr_drawn_part;

// A model's meshes with vertices of their own, for one node in one frame.
typedef struct orr_skin {
    orr_mesh_id first_mesh;
    orr_model_vertex *vertices;
} orr_skin;

typedef struct orr_skinned_model {
    orr_model *model;
    orr_mesh_id first_mesh; // of the rest pose
    ORR_ARRAY(orr_skin) skins;
    uint32_t skins_in_use;
} orr_skinned_model;

typedef struct orr_drawn_asset {
    orr_asset asset;
    ORR_ARRAY(orr_drawn_part) parts;
    bool is_placeholder;
    orr_geometry *geometry;     // NULL for a model
    orr_skinned_model *skinned; // NULL without a skeleton
} orr_drawn_asset;

typedef struct orr_assets {
    orr_asset_reader *read;
    void *context;
    orr_meshes meshes;
    orr_map by_hash;
    ORR_ARRAY(orr_drawn_asset) known;
    ORR_ARRAY(uint32_t) awaited; // indices into `known`
    ORR_ARRAY(orr_skinned_model *) skinned;
} orr_assets;

void orr_assets_init(orr_assets *assets, orr_gpu *gpu, orr_asset_reader *read, void *context);
void orr_assets_free(orr_assets *assets);

// NULL if the asset is none, still awaited or damaged. The result is good until the next call.
const orr_drawn_asset *orr_assets_get(orr_assets *assets, orr_asset asset);

// Tries again for those that are awaited. Once a frame is enough.
void orr_assets_retry(orr_assets *assets);
