#include "app/assets.h"

#include "base/log.h"
#include "base/memory.h"
#include "render/material.h"

void orr_assets_init(orr_assets *assets, orr_gpu *gpu, orr_asset_reader *read, void *context) {
    *assets = (orr_assets){.read = read, .context = context};
    orr_meshes_init(&assets->meshes, gpu);
}

void orr_assets_free(orr_assets *assets) {
    ORR_EACH (known, &assets->known) {
        orr_geometry_destroy(known->geometry);
        orr_array_free(&known->parts);
    }
    ORR_EACH (skinned, &assets->skinned) {
        ORR_EACH (skin, &(*skinned)->skins)
            free(skin->vertices);
        orr_array_free(&(*skinned)->skins);
        orr_model_destroy((*skinned)->model);
        free(*skinned);
    }
    orr_array_free(&assets->skinned);
    orr_array_free(&assets->known);
    orr_array_free(&assets->awaited);
    orr_map_free(&assets->by_hash);
    orr_meshes_free(&assets->meshes);
}

static orr_drawn_part part_of(const orr_model_part *part, orr_mesh_id mesh) {
    const float *color = part->color;
    bool neutral = color[0] == color[1] && color[1] == color[2] && color[0] >= 0.5f;
    return (orr_drawn_part){
        .mesh = mesh,
        .color = orr_material_color(part),
        .finish = orr_material_finish(part),
        .bare = neutral && !part->color_texture && !part->normal_texture,
    };
}

// Takes over the model, and gives the first mesh of its rest pose.
static orr_mesh_id add_skinned(orr_assets *assets, orr_drawn_asset *drawn, orr_model *model) {
    orr_model_vertex *vertices = ORR_NEW_ARRAY(orr_model_vertex, model->vertex_count);
    orr_skeleton_skin(&model->skeleton, ORR_REST_POSE, model->vertices, vertices);
    orr_model at_rest = *model;
    at_rest.vertices = vertices;
    drawn->skinned = ORR_NEW(orr_skinned_model);
    drawn->skinned->model = model;
    drawn->skinned->first_mesh = orr_meshes_add_model(&assets->meshes, &at_rest);
    orr_array_push(&assets->skinned, drawn->skinned);
    free(vertices);
    return drawn->skinned->first_mesh;
}

static bool load_model(orr_assets *assets, orr_drawn_asset *drawn, orr_bytes bytes,
                       orr_error *error) {
    orr_model *model = orr_model_decode(bytes.data, bytes.size, error);
    if (!model)
        return false;
    orr_mesh_id first = model->skeleton.bone_count ? add_skinned(assets, drawn, model)
                                                   : orr_meshes_add_model(&assets->meshes, model);
    for (uint32_t i = 0; i < model->part_count; i++)
        orr_array_push(&drawn->parts, part_of(&model->parts[i], first + i));
    drawn->is_placeholder = orr_skeleton_is_placeholder(&model->skeleton);
    if (!drawn->skinned)
        orr_model_destroy(model);
    return true;
}

static bool load_geometry(orr_assets *assets, orr_drawn_asset *drawn, orr_bytes bytes,
                          orr_error *error) {
    drawn->geometry = orr_geometry_decode(bytes.data, bytes.size, error);
    if (!drawn->geometry)
        return false;
    uint32_t count = orr_geometry_triangle_count(drawn->geometry);
    orr_vec3 *corners = ORR_NEW_ARRAY(orr_vec3, 3 * (size_t)count);
    for (uint32_t i = 0; i < count; i++)
        orr_geometry_triangle(drawn->geometry, i, &corners[3 * i]);
    orr_mesh_id mesh = orr_meshes_add_triangles(&assets->meshes, corners, count);
    orr_array_push(&drawn->parts, (orr_drawn_part){.mesh = mesh, .bare = true});
    free(corners);
    return true;
}

// Says whether its bytes were at hand.
static bool load(orr_assets *assets, orr_drawn_asset *drawn) {
    orr_writer bytes = {0};
    bool read = assets->read(assets->context, drawn->asset, &bytes);
    orr_error error;
    if (read && !(orr_geometry_recognize(bytes.data, bytes.size)
                      ? load_geometry(assets, drawn, orr_writer_bytes(&bytes), &error)
                      : load_model(assets, drawn, orr_writer_bytes(&bytes), &error)))
        orr_log_warning(NULL, "one of the world's assets cannot be drawn: %s", error.text);
    orr_writer_free(&bytes);
    return read;
}

const orr_drawn_asset *orr_assets_get(orr_assets *assets, orr_asset asset) {
    if (orr_asset_is_none(&asset))
        return NULL;
    uint64_t key = orr_asset_key(&asset);
    uint32_t index = orr_map_get(&assets->by_hash, key);
    if (index == ORR_MAP_NONE) {
        index = assets->known.count;
        orr_map_set(&assets->by_hash, key, index);
        orr_array_push(&assets->known, (orr_drawn_asset){.asset = asset});
        if (!load(assets, &assets->known.items[index]))
            orr_array_push(&assets->awaited, index);
    }
    const orr_drawn_asset *known = &assets->known.items[index];
    return known->parts.count ? known : NULL;
}

void orr_assets_retry(orr_assets *assets) {
    for (uint32_t i = assets->awaited.count; i-- > 0;)
        if (load(assets, &assets->known.items[assets->awaited.items[i]]))
            orr_array_remove_swap(&assets->awaited, i);
}
