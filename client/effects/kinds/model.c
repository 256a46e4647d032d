// A model in the scene that is no node of the world. The worker cuts it into chunks with vertices
// of their own, each quick to upload. Once uploaded it stays until the world is left, so that a
// looping timeline loads it once.
#include "effects/state.h"
#include "render/material.h"

#include <string.h>

#define CHUNK_TRIANGLES 4096u

typedef struct chunk {
    orr_model_part part;
    ORR_ARRAY(orr_model_vertex) vertices;
    ORR_ARRAY(uint32_t) indices;
    orr_mesh_id mesh;
} chunk;

typedef struct image {
    orr_texture_desc desc; // its pixels are ours, and NULL if nothing uses it in this format
    orr_texture texture;
} image;

typedef struct model {
    ORR_ARRAY(image) images; // for each of the model's, as colours and then as normals
    ORR_ARRAY(chunk) chunks;
    uint32_t images_done, chunks_done;
} model;

static bool is_piece_of(const orr_model_piece *piece, orr_asset asset) {
    return memcmp(&piece->asset, &asset, sizeof asset) == 0;
}

static bool is_uploaded(const orr_effect *effect) {
    orr_asset asset = orr_effect_asset(effect, "model");
    ORR_EACH (piece, &effect->stage->pieces)
        if (is_piece_of(piece, asset))
            return true;
    return false;
}

static void init(orr_effect *effect, void *state) {
    (void)state;
    if (is_uploaded(effect))
        effect->readiness = ORR_EFFECT_READY;
}

// `places` has, for each of the model's vertices, zero or one more than its index in the chunk.
static chunk cut_chunk(const orr_model *from, orr_model_part part, uint32_t *places) {
    const uint32_t *indices = from->vertex_indices + 3 * (size_t)part.first_triangle;
    chunk cut = {.part = part};
    for (uint32_t i = 0; i < 3 * part.triangle_count; i++) {
        if (!places[indices[i]]) {
            orr_array_push(&cut.vertices, from->vertices[indices[i]]);
            places[indices[i]] = cut.vertices.count;
        }
        orr_array_push(&cut.indices, places[indices[i]] - 1);
    }
    for (uint32_t i = 0; i < 3 * part.triangle_count; i++)
        places[indices[i]] = 0;
    return cut;
}

static image *image_of(const model *self, uint32_t number, bool normals) {
    return &self->images.items[2 * (number - 1) + normals];
}

static void keep_image(model *self, const orr_model *from, uint32_t number, bool normals) {
    if (!number || image_of(self, number, normals)->desc.pixels)
        return;
    const orr_model_texture *source = &from->textures[number - 1];
    image_of(self, number, normals)->desc = (orr_texture_desc){
        .format = normals ? ORR_TEXTURE_RGBA : ORR_TEXTURE_SRGB_ALPHA,
        .width = (int)source->width,
        .height = (int)source->height,
        .tiled = true,
        .pixels = orr_duplicate(source->pixels, (size_t)source->width * source->height * 4)};
}

static bool digest(void *state, const orr_model *from, orr_error *error) {
    model *self = state;
    uint32_t *places = ORR_NEW_ARRAY(uint32_t, from->vertex_count);
    orr_array_resize(&self->images, 2 * (size_t)from->texture_count);
    for (const orr_model_part *part = from->parts; part < from->parts + from->part_count; part++) {
        keep_image(self, from, part->color_texture, false);
        keep_image(self, from, part->normal_texture, true);
        for (uint32_t done = 0; done < part->triangle_count; done += CHUNK_TRIANGLES) {
            orr_model_part run = *part;
            run.first_triangle += done;
            run.triangle_count = ORR_MIN(CHUNK_TRIANGLES, part->triangle_count - done);
            orr_array_push(&self->chunks, cut_chunk(from, run, places));
        }
    }
    free(places);
    return self->chunks.count || orr_fail(error, "it has no triangles");
}

static void upload_image(orr_meshes *meshes, image *next) {
    if (!next->desc.pixels)
        return;
    next->texture = meshes->gpu->create_texture(meshes->gpu, &next->desc);
    orr_array_push(&meshes->textures, next->texture);
    free((void *)next->desc.pixels);
    next->desc.pixels = NULL;
}

static void upload_chunk(orr_meshes *meshes, const model *self, chunk *next) {
    orr_model_part part = {.triangle_count = next->part.triangle_count,
                           .two_sided = next->part.two_sided};
    next->mesh = orr_meshes_add_model(meshes, &(orr_model){.triangle_count = part.triangle_count,
                                                           .vertices = next->vertices.items,
                                                           .vertex_count = next->vertices.count,
                                                           .vertex_indices = next->indices.items,
                                                           .parts = &part,
                                                           .part_count = 1});
    orr_array_free(&next->vertices);
    orr_array_free(&next->indices);
    uint32_t colors = next->part.color_texture, normals = next->part.normal_texture;
    if (!colors && !normals)
        return;
    orr_mesh *mesh = &meshes->all.items[next->mesh];
    mesh->color_texture = colors ? image_of(self, colors, false)->texture : meshes->white;
    mesh->normal_texture = normals ? image_of(self, normals, true)->texture : meshes->flat;
}

static bool upload(orr_effect *effect, void *state) {
    model *self = state;
    orr_stage *stage = effect->stage;
    if (is_uploaded(effect))
        return true;
    if (self->images_done < self->images.count)
        upload_image(stage->host.meshes, &self->images.items[self->images_done++]);
    else
        upload_chunk(stage->host.meshes, self, &self->chunks.items[self->chunks_done++]);
    if (self->chunks_done < self->chunks.count)
        return false;
    ORR_EACH (each, &self->chunks)
        orr_array_push(&stage->pieces,
                       (orr_model_piece){orr_effect_asset(effect, "model"), each->mesh,
                                         orr_material_color(&each->part),
                                         orr_material_finish(&each->part)});
    return true;
}

static void add_to(orr_effect *effect, void *state, orr_picture *picture) {
    (void)state;
    float scale = orr_effect_number(effect, "scale");
    float turn = (float)fmod(orr_effect_number(effect, "spin") * effect->age, 360) * ORR_DEGREE;
    orr_instance instance = {orr_effect_pose(effect), .scale = {scale, scale, scale}};
    instance.pose.rotation =
        orr_quat_mul(orr_quat_from_axis_angle((orr_vec3){.y = 1}, turn), instance.pose.rotation);
    if (effect->fault.text[0]) {
        instance.scale = (orr_vec3){0.5f, 0.5f, 0.5f};
        instance.color = orr_rgba_of(0xff00ff, 1);
        instance.finish = (orr_finish){.roughness = 200, .pattern = ORR_PATTERN_CRATE};
        orr_picture_add(picture, ORR_MESH_BOX, &instance);
    }
    orr_asset asset = orr_effect_asset(effect, "model");
    ORR_EACH (piece, &effect->stage->pieces) {
        instance.color = piece->color;
        instance.finish = piece->finish;
        if (is_piece_of(piece, asset))
            orr_picture_add(picture, piece->mesh, &instance);
    }
}

static void end(void *state) {
    model *self = state;
    ORR_EACH (each, &self->images)
        free((void *)each->desc.pixels);
    ORR_EACH (each, &self->chunks) {
        orr_array_free(&each->vertices);
        orr_array_free(&each->indices);
    }
    orr_array_free(&self->images);
    orr_array_free(&self->chunks);
}

const orr_effect_type orr_model_effect = {.desc = {"model", sizeof(model), init, .end = end},
                                          .asset = "model",
                                          .digest = digest,
                                          .upload = upload,
                                          .add_to = add_to};
