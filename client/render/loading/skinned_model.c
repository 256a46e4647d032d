#include "render/loading/skinned_model.h"

#include "base/math.h"

static void follow_chunks(orr_skinned_model *skinned, const orr_model *model,
                          const orr_sliced_model *sliced) {
    ORR_EACH (chunk, &sliced->chunks) {
        orr_array_push(&skinned->chunks, (orr_skin_chunk){.vertex_count = chunk->sources.count});
        ORR_EACH (source, &chunk->sources) {
            orr_array_push(&skinned->vertices, model->vertices[*source]);
            orr_array_push(&skinned->influences, model->skeleton.influences[*source]);
        }
    }
    ORR_EACH (run, &sliced->runs)
        skinned->chunks.items[run->chunk].mesh_count++;
    skinned->skeleton.influences = skinned->influences.items;
    skinned->skeleton.influence_count = skinned->influences.count;
}

orr_skinned_model *orr_skinned_model_create(const orr_model *model, orr_bytes bytes,
                                            orr_sliced_model *at_rest) {
    orr_model_vertex *vertices = ORR_NEW_ARRAY(orr_model_vertex, model->vertex_count);
    orr_skeleton_skin(&model->skeleton, ORR_REST_POSE, model->vertices, vertices);
    orr_model resting = *model;
    resting.vertices = vertices;
    *at_rest = orr_slice_model(&resting);
    free(vertices);

    // Decoding again costs only the worker, and keeping the model would keep its textures.
    orr_skinned_model *skinned = ORR_NEW(orr_skinned_model);
    skinned->decoded = orr_model_decode_skeleton(bytes.data, bytes.size);
    skinned->skeleton = skinned->decoded->skeleton;
    follow_chunks(skinned, model, at_rest);
    return skinned;
}

uint64_t orr_skinned_model_size(const orr_skinned_model *skinned) {
    const orr_skeleton *skeleton = &skinned->decoded->skeleton;
    uint64_t size = skinned->vertices.count * (sizeof(orr_model_vertex) + sizeof(orr_influence)) +
                    skeleton->influence_count * sizeof(orr_influence);
    for (uint32_t clip = 0; clip < skeleton->clip_count; clip++)
        for (uint32_t i = 0; i < skeleton->clips[clip].track_count; i++)
            size += sizeof(orr_clip_track) +
                    skeleton->clips[clip].tracks[i].key_count * sizeof(orr_clip_key);
    return size;
}

void orr_skinned_model_destroy(orr_skinned_model *skinned) {
    if (!skinned)
        return;
    ORR_EACH (skin, &skinned->skins)
        free(skin->vertices);
    orr_array_free(&skinned->skins);
    orr_array_free(&skinned->vertices);
    orr_array_free(&skinned->influences);
    orr_array_free(&skinned->chunks);
    orr_model_destroy(skinned->decoded);
    free(skinned);
}

static void add_skin(orr_skinned_model *skinned, orr_meshes *meshes) {
    orr_array_push(
        &skinned->skins,
        (orr_skin){meshes->all.count, ORR_NEW_ARRAY(orr_model_vertex, skinned->vertices.count)});
    orr_mesh_id original = skinned->first_mesh;
    ORR_EACH (chunk, &skinned->chunks) {
        orr_buffer vertices = orr_meshes_add_buffer(meshes, NULL, 0);
        for (uint32_t i = 0; i < chunk->mesh_count; i++) {
            orr_mesh mesh = meshes->all.items[original++];
            mesh.vertices = vertices;
            orr_meshes_add(meshes, mesh);
        }
    }
}

orr_mesh_id orr_skinned_model_pose(orr_skinned_model *skinned, orr_clip_mix blend,
                                   orr_meshes *meshes, orr_picture *picture) {
    if (skinned->skins_in_use == skinned->skins.count)
        add_skin(skinned, meshes);
    const orr_skin *skin = &skinned->skins.items[skinned->skins_in_use++];
    orr_skeleton_skin(&skinned->skeleton, blend, skinned->vertices.items, skin->vertices);

    const orr_model_vertex *vertices = skin->vertices;
    orr_mesh *mesh = &meshes->all.items[skin->first_mesh];
    ORR_EACH (chunk, &skinned->chunks) {
        orr_picture_add_upload(
            picture,
            (orr_buffer_upload){mesh->vertices, vertices, chunk->vertex_count * sizeof *vertices});
        orr_bounds bounds = orr_model_measure(
            &(orr_model){.vertices = vertices, .vertex_count = chunk->vertex_count});
        for (uint32_t i = 0; i < chunk->mesh_count; i++, mesh++) {
            mesh->center = orr_vec3_lerp(bounds.min, bounds.max, 0.5f);
            mesh->radius = orr_vec3_distance(bounds.min, bounds.max) / 2;
        }
        vertices += chunk->vertex_count;
    }
    return skin->first_mesh - skinned->first_mesh;
}
