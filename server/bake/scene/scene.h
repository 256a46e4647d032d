// A source being made into a scene: a body for each object, written as a world file would have it,
// and a model for each distinct mesh. loading/scene.h gives the result's layout.
#pragma once

#include "bake/builder.h"

#include <jansson.h>

typedef struct orr_scene_object {
    orr_transform global;
    orr_pose pose; // that without its scale, which goes into the model and the shapes
    json_t *extras;
    const orr_source_channel *channels[ORR_PATH_WEIGHTS]; // that move it
    bool is_joint, is_collider, has_colliders, is_morphed;
    json_t *body, *shapes; // NULL unless it becomes a body; the first holds the second
    bool moves;            // so what is below it hangs from it
    uint32_t ordinal;      // among the bodies of its name, from 1
} orr_scene_object;

// One of the scene's models, as an object uses it.
typedef struct orr_scene_model {
    char name[2 * sizeof(orr_asset) + 1];
    orr_built_model built; // before the scale
    float scale;
} orr_scene_model;

typedef struct orr_scene_baker {
    orr_import *import;
    orr_source_file source;    // its materials refer to the shared textures
    orr_scene_object *objects; // one for each node
    orr_writer assets;
    orr_map asset_names; // of those, by their hash
    ORR_ARRAY(orr_scene_model) models;
    orr_map models_by_recipe;
    ORR_ARRAY(json_t *) part_keys; // by material, or NULL until they are needed
} orr_scene_baker;

// Fills the import's result.
bool orr_build_scene(orr_import *import);

// models.c. Appends a model's bytes to the assets, unless they are there, and gives their hash.
orr_asset orr_scene_add_asset(orr_scene_baker *baker, orr_bytes bytes);
// The model of a node's mesh. Its name is empty if the node has none.
bool orr_scene_model_of(orr_scene_baker *baker, uint32_t index, orr_scene_model *model);
// Tells apart the meshes that cannot be one model.
uint64_t orr_scene_recipe(const orr_scene_baker *baker, uint32_t index);
// What is left of a node's transform once its pose is taken out.
orr_transform orr_scene_stretch(const orr_scene_object *object);

// textures.c. Gives each image that several models use an asset of its own.
bool orr_scene_share_textures(orr_scene_baker *baker);

// colliders.c. Appends a shape of that kind, fitted to a node and posed within `body`. A mesh whose
// materials have a part's keys becomes several.
bool orr_scene_add_collider(orr_scene_baker *baker, uint32_t node, const orr_scene_model *model,
                            const char *kind, orr_scene_object *body);
// The box around its mesh, or the cube that Blender draws for an empty, in its own frame.
orr_bounds orr_scene_bounds(const orr_scene_baker *baker, uint32_t node,
                            const orr_scene_model *model);
json_t *orr_json_of_vector(orr_vec3 vector);
// Sets the keys `position` and `rotation`.
json_t *orr_json_with_pose(json_t *map, orr_pose pose);

// movers.c. Gives each object its channels; and the mover of one that has any, with its first pose.
void orr_scene_find_channels(orr_scene_baker *baker);
json_t *orr_scene_mover_of(orr_scene_baker *baker, uint32_t node, orr_pose *first);
