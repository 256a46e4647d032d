#include "render/loading/sliced_model.h"

#include "render/loading/levels.h"

#define LARGEST_TRIANGLE (3 * (sizeof(orr_model_vertex) + sizeof(uint32_t)))

static size_t size_of(const orr_model_chunk *chunk) {
    return chunk->vertices.count * sizeof(orr_model_vertex) +
           chunk->indices.count * sizeof(uint32_t);
}

// `places` has, for each of the model's vertices, zero or one more than its index in the last
// chunk.
static orr_model_chunk *chunk_with_room(orr_sliced_model *sliced, uint32_t *places) {
    if (sliced->chunks.count) {
        orr_model_chunk *last = &orr_array_last(&sliced->chunks);
        if (size_of(last) + LARGEST_TRIANGLE <= ORR_MODEL_SLICE)
            return last;
        ORR_EACH (source, &last->sources)
            places[*source] = 0;
    }
    return orr_array_add(&sliced->chunks);
}

static void add_corner(orr_model_chunk *chunk, const orr_model *model, uint32_t vertex,
                       uint32_t *places) {
    if (!places[vertex]) {
        orr_array_push(&chunk->vertices, model->vertices[vertex]);
        orr_array_push(&chunk->sources, vertex);
        places[vertex] = chunk->vertices.count;
    }
    orr_array_push(&chunk->indices, places[vertex] - 1);
}

static void cut_part(orr_sliced_model *sliced, const orr_model *model, const orr_model_part *part,
                     uint32_t *places) {
    const uint32_t *next = model->vertex_indices + 3 * (size_t)part->first_triangle;
    const uint32_t *end = next + 3 * (size_t)part->triangle_count;
    while (next < end) {
        orr_model_chunk *chunk = chunk_with_room(sliced, places);
        orr_mesh mesh = {.first_index = chunk->indices.count, .two_sided = part->two_sided};
        while (next < end && size_of(chunk) + LARGEST_TRIANGLE <= ORR_MODEL_SLICE)
            for (int corner = 0; corner < 3; corner++)
                add_corner(chunk, model, *next++, places);
        mesh.index_count = chunk->indices.count - mesh.first_index;
        orr_mesh_enclose(&mesh, chunk->vertices.items, chunk->indices.items);
        orr_array_push(&sliced->runs, (orr_sliced_run){*part, sliced->chunks.count - 1, mesh});
    }
}

static uint32_t texture_index(uint32_t number, bool normals) {
    return 2 * (number - 1) + normals;
}

typedef struct banding {
    orr_sliced_model *sliced;
    uint32_t texture;
} banding;

static bool cut_level(void *context, const orr_level *level) {
    const banding *job = context;
    size_t row_size = (size_t)level->width * ORR_PIXEL_SIZE;
    int most_rows = (int)(ORR_MODEL_SLICE / row_size);
    for (int y = 0; y < level->height; y += most_rows) {
        int rows = ORR_MIN(most_rows, level->height - y);
        orr_texture_upload upload = {
            .format = job->sliced->textures.items[job->texture].desc.format,
            .region = {0, y, level->width, rows},
            .pixels = orr_duplicate(orr_level_pixel(level, 0, y), (size_t)rows * row_size),
            .level = level->number};
        orr_array_push(&job->sliced->bands, (orr_texture_band){job->texture, upload});
    }
    return true;
}

static void cut_texture(orr_sliced_model *sliced, const orr_model *model, uint32_t number,
                        bool normals) {
    uint32_t index = texture_index(number, normals);
    if (!number || sliced->textures.items[index].desc.width)
        return;
    const orr_model_texture *image = &model->textures[number - 1];
    orr_level whole = {(int)image->width, (int)image->height, .pixels = image->pixels};
    sliced->textures.items[index].desc =
        (orr_texture_desc){normals ? ORR_TEXTURE_RGBA : ORR_TEXTURE_SRGB_ALPHA, whole.width,
                           whole.height, .tiled = true};
    orr_levels_visit(whole, !normals, cut_level, &(banding){sliced, index});
}

orr_sliced_model orr_slice_model(const orr_model *model) {
    orr_sliced_model sliced = {0};
    uint32_t *places = ORR_NEW_ARRAY(uint32_t, model->vertex_count);
    orr_array_resize(&sliced.textures, 2 * (size_t)model->texture_count);
    for (uint32_t i = 0; i < model->part_count; i++)
        cut_part(&sliced, model, &model->parts[i], places);
    ORR_EACH (run, &sliced.runs) {
        cut_texture(&sliced, model, run->part.color_texture, false);
        cut_texture(&sliced, model, run->part.normal_texture, true);
    }
    free(places);
    return sliced;
}

uint64_t orr_sliced_model_size(const orr_sliced_model *sliced) {
    uint64_t size = 0;
    ORR_EACH (chunk, &sliced->chunks)
        size += size_of(chunk);
    ORR_EACH (band, &sliced->bands)
        size += (uint64_t)(band->upload.region.width * band->upload.region.height) * ORR_PIXEL_SIZE;
    return size;
}

void orr_sliced_model_free(orr_sliced_model *sliced) {
    ORR_EACH (chunk, &sliced->chunks) {
        orr_array_free(&chunk->vertices);
        orr_array_free(&chunk->sources);
        orr_array_free(&chunk->indices);
    }
    ORR_EACH (band, &sliced->bands)
        free((void *)band->upload.pixels);
    orr_array_free(&sliced->runs);
    orr_array_free(&sliced->chunks);
    orr_array_free(&sliced->textures);
    orr_array_free(&sliced->bands);
    *sliced = (orr_sliced_model){0};
}

static void upload_chunk(orr_model_chunk *chunk, orr_meshes *meshes) {
    chunk->vertex_buffer = orr_meshes_add_buffer(meshes, chunk->vertices.items,
                                                 chunk->vertices.count * sizeof(orr_model_vertex));
    chunk->index_buffer = orr_meshes_add_buffer(meshes, chunk->indices.items,
                                                chunk->indices.count * sizeof(uint32_t));
}

static void upload_next_band(orr_sliced_model *sliced, orr_meshes *meshes) {
    orr_texture_band *band = &sliced->bands.items[sliced->bands_done];
    orr_sliced_texture *into = &sliced->textures.items[band->texture];
    if (!into->texture.id) {
        into->texture = orr_meshes_add_texture(meshes, &into->desc);
        return;
    }
    band->upload.texture = into->texture;
    meshes->gpu->upload_texture(meshes->gpu, &band->upload);
    sliced->bands_done++;
}

static void add_mesh(const orr_sliced_model *sliced, const orr_sliced_run *run,
                     orr_meshes *meshes) {
    const orr_sliced_texture *textures = sliced->textures.items;
    uint32_t colors = run->part.color_texture, normals = run->part.normal_texture;
    orr_mesh mesh = run->mesh;
    mesh.vertices = sliced->chunks.items[run->chunk].vertex_buffer;
    mesh.indices = sliced->chunks.items[run->chunk].index_buffer;
    if (colors || normals) {
        mesh.color_texture =
            colors ? textures[texture_index(colors, false)].texture : meshes->white;
        mesh.normal_texture =
            normals ? textures[texture_index(normals, true)].texture : meshes->flat;
    }
    orr_meshes_add(meshes, mesh);
}

bool orr_sliced_model_upload(orr_sliced_model *sliced, orr_meshes *meshes) {
    if (sliced->chunks_done < sliced->chunks.count) {
        upload_chunk(&sliced->chunks.items[sliced->chunks_done++], meshes);
        return false;
    }
    if (sliced->bands_done < sliced->bands.count) {
        upload_next_band(sliced, meshes);
        return false;
    }
    sliced->first_mesh = meshes->all.count;
    ORR_EACH (run, &sliced->runs)
        add_mesh(sliced, run, meshes);
    return true;
}
