// A baked model is the four bytes "ORRM", a version byte, and one zstd frame that holds sections:
//
//     section  = varint(tag) varint(size) varint(count) item*
//     1 vertex = position[3] normal[3] u v                                     f32 each
//     2 index  = the difference from the index before                          signed varint
//     3 part   = varint(triangles) basics                                      material_format.c
//     4 texture = varint(width) varint(height) RGBA*
//     5 skeleton, and 6 morphs                                                 skeleton_format.c
//     7 part   = u8(has extras) details                                        material_format.c
//     8 extras = u8(color)[4] i8(tangent)[4] u v
//     9 light  = varint(binding) light                                         material_format.c
//
// From 5 on, a section is there only if the model needs it. Release 0.1.0 reads 1 to 5, which must
// therefore make a whole model by themselves.
//
// Tags ascend, and a reader skips those that it does not know.
#include "model/model.h"

#include "base/arena.h"
#include "base/bytes.h"
#include "base/math.h"
#include "base/memory.h"
#include "model/material_format.h"

#include <sodium.h>
#include <string.h>
#include <zstd.h>

#define MAGIC "ORRM"

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    VERSION = 1,
    HEADER_SIZE = MAGIC_SIZE + 1,
    VERTEX_SIZE = 8 * sizeof(float),
    EXTRAS_SIZE = 8 + 2 * sizeof(float),
    COMPRESSION_LEVEL = 7,
};

enum section {
    SECTION_VERTICES = 1,
    SECTION_INDICES,
    SECTION_PARTS,
    SECTION_TEXTURES,
    SECTION_SKELETON,
    SECTION_MORPHS,
    SECTION_DETAILS,
    SECTION_EXTRAS,
    SECTION_LIGHTS,
};

typedef struct decoded_model {
    orr_model model;
    orr_arena arena;
} decoded_model;

static void write_vertices(orr_writer *writer, const orr_model *model) {
    orr_write_varint(writer, model->vertex_count);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        orr_write_vec3(writer, model->vertices[i].position);
        orr_write_vec3(writer, model->vertices[i].normal);
        orr_write_f32(writer, model->vertices[i].u);
        orr_write_f32(writer, model->vertices[i].v);
    }
}

static void read_vertices(orr_reader *reader, orr_model *model, orr_arena *arena) {
    model->vertex_count = orr_read_count(reader, (uint32_t)(orr_reader_left(reader) / VERTEX_SIZE));
    orr_model_vertex *vertices = ORR_ARENA_NEW(arena, orr_model_vertex, model->vertex_count);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        vertices[i].position = orr_read_vec3(reader);
        vertices[i].normal = orr_read_vec3(reader);
        vertices[i].u = orr_read_f32(reader);
        vertices[i].v = orr_read_f32(reader);
    }
    model->vertices = vertices;
}

static void write_indices(orr_writer *writer, const orr_model *model) {
    orr_write_varint(writer, model->triangle_count);
    int64_t previous = 0;
    for (size_t i = 0; i < (size_t)model->triangle_count * 3; i++) {
        orr_write_signed(writer, model->vertex_indices[i] - previous);
        previous = model->vertex_indices[i];
    }
}

static void read_indices(orr_reader *reader, orr_model *model, orr_arena *arena) {
    model->triangle_count = orr_read_count(
        reader, (uint32_t)ORR_MIN(orr_reader_left(reader) / 3, ORR_MODEL_MAX_TRIANGLES));
    size_t count = (size_t)model->triangle_count * 3;
    uint32_t *indices = ORR_ARENA_NEW(arena, uint32_t, count);
    uint32_t index = 0;
    for (size_t i = 0; i < count; i++)
        indices[i] = index += (uint32_t)orr_read_signed(reader);
    model->vertex_indices = indices;
}

static void write_parts(orr_writer *writer, const orr_model *model) {
    orr_write_varint(writer, model->part_count);
    for (uint32_t i = 0; i < model->part_count; i++) {
        const orr_model_part *part = &model->parts[i];
        orr_write_varint(writer, part->triangle_count);
        orr_material_write_basics(writer, &part->material);
    }
}

static void read_parts(orr_reader *reader, orr_model *model, orr_arena *arena) {
    model->part_count = orr_read_count(reader, ORR_MODEL_MAX_PARTS);
    orr_model_part *parts = ORR_ARENA_NEW(arena, orr_model_part, model->part_count);
    uint32_t first_triangle = 0;
    for (orr_model_part *part = parts; part < parts + model->part_count; part++) {
        part->first_triangle = first_triangle;
        part->triangle_count = orr_read_count(reader, ORR_MODEL_MAX_TRIANGLES);
        first_triangle += part->triangle_count;
        orr_material_read_basics(reader, &part->material);
    }
    model->parts = parts;
}

static size_t texture_size(const orr_model_texture *texture) {
    return (size_t)texture->width * texture->height * 4;
}

static void write_textures(orr_writer *writer, const orr_model *model) {
    orr_write_varint(writer, model->texture_count);
    for (uint32_t i = 0; i < model->texture_count; i++) {
        orr_write_varint(writer, model->textures[i].width);
        orr_write_varint(writer, model->textures[i].height);
        orr_write_raw(writer, model->textures[i].pixels, texture_size(&model->textures[i]));
    }
}

static void read_textures(orr_reader *reader, orr_model *model, orr_arena *arena) {
    model->texture_count = orr_read_count(reader, ORR_MODEL_MAX_TEXTURES);
    orr_model_texture *textures = ORR_ARENA_NEW(arena, orr_model_texture, model->texture_count);
    for (uint32_t i = 0; i < model->texture_count; i++) {
        textures[i].width = orr_read_count(reader, ORR_MODEL_MAX_TEXTURE_SIDE);
        textures[i].height = orr_read_count(reader, ORR_MODEL_MAX_TEXTURE_SIDE);
        const uint8_t *pixels = orr_read_span(reader, texture_size(&textures[i]));
        if (pixels)
            textures[i].pixels = orr_arena_copy(arena, pixels, texture_size(&textures[i]));
    }
    model->textures = textures;
}

static void write_skeleton(orr_writer *writer, const orr_model *model) {
    if (model->skeleton.bone_count)
        orr_skeleton_write(writer, &model->skeleton);
}

static void read_skeleton(orr_reader *reader, orr_model *model, orr_arena *arena) {
    orr_skeleton_read(reader, &model->skeleton, arena);
}

static void write_morphs(orr_writer *writer, const orr_model *model) {
    if (model->skeleton.morph_count)
        orr_skeleton_write_morphs(writer, &model->skeleton);
}

static void read_morphs(orr_reader *reader, orr_model *model, orr_arena *arena) {
    orr_skeleton_read_morphs(reader, &model->skeleton, arena);
}

static void write_details(orr_writer *writer, const orr_model *model) {
    const orr_model_part *parts = model->parts;
    bool has_any = false;
    for (uint32_t i = 0; i < model->part_count; i++)
        has_any |= parts[i].has_extras || !orr_material_is_plain(&parts[i].material);
    if (!has_any)
        return;
    orr_write_varint(writer, model->part_count);
    for (uint32_t i = 0; i < model->part_count; i++) {
        orr_write_u8(writer, parts[i].has_extras);
        orr_material_write_details(writer, &parts[i].material);
    }
}

static void read_details(orr_reader *reader, orr_model *model, orr_arena *arena) {
    (void)arena;
    orr_model_part *parts = (orr_model_part *)model->parts;
    uint32_t count = orr_read_count(reader, model->part_count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i].has_extras = orr_read_u8(reader) != 0;
        orr_material_read_details(reader, &parts[i].material);
    }
}

static void write_extras(orr_writer *writer, const orr_model *model) {
    if (!model->extras)
        return;
    orr_write_varint(writer, model->vertex_count);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        orr_write_raw(writer, model->extras[i].color, sizeof model->extras[i].color);
        orr_write_raw(writer, model->extras[i].tangent, sizeof model->extras[i].tangent);
        orr_write_f32(writer, model->extras[i].u);
        orr_write_f32(writer, model->extras[i].v);
    }
}

static void read_extras(orr_reader *reader, orr_model *model, orr_arena *arena) {
    uint32_t count = orr_read_count(reader, (uint32_t)(orr_reader_left(reader) / EXTRAS_SIZE));
    reader->failed |= count != model->vertex_count;
    orr_vertex_extras *extras = ORR_ARENA_NEW(arena, orr_vertex_extras, count);
    for (uint32_t i = 0; i < count; i++) {
        orr_read_raw(reader, extras[i].color, sizeof extras[i].color);
        orr_read_raw(reader, extras[i].tangent, sizeof extras[i].tangent);
        extras[i].u = orr_read_f32(reader);
        extras[i].v = orr_read_f32(reader);
    }
    model->extras = extras;
}

static void write_lights(orr_writer *writer, const orr_model *model) {
    if (model->light_count)
        orr_write_varint(writer, model->light_count);
    for (uint32_t i = 0; i < model->light_count; i++) {
        orr_write_varint(writer, model->lights[i].binding);
        orr_punctual_light_write(writer, &model->lights[i].light);
    }
}

static void read_lights(orr_reader *reader, orr_model *model, orr_arena *arena) {
    model->light_count = orr_read_count(reader, ORR_MODEL_MAX_LIGHTS);
    orr_model_light *lights = ORR_ARENA_NEW(arena, orr_model_light, model->light_count);
    for (uint32_t i = 0; i < model->light_count; i++) {
        lights[i].binding = orr_read_count(reader, model->skeleton.binding_count);
        lights[i].light = orr_punctual_light_read(reader);
    }
    model->lights = lights;
}

static const struct {
    void (*write)(orr_writer *writer, const orr_model *model);
    void (*read)(orr_reader *reader, orr_model *model, orr_arena *arena);
} sections[] = {
    [SECTION_VERTICES] = {write_vertices, read_vertices},
    [SECTION_INDICES] = {write_indices, read_indices},
    [SECTION_PARTS] = {write_parts, read_parts},
    [SECTION_TEXTURES] = {write_textures, read_textures},
    [SECTION_SKELETON] = {write_skeleton, read_skeleton},
    [SECTION_MORPHS] = {write_morphs, read_morphs},
    [SECTION_DETAILS] = {write_details, read_details},
    [SECTION_EXTRAS] = {write_extras, read_extras},
    [SECTION_LIGHTS] = {write_lights, read_lights},
};

static bool read_sections(orr_reader reader, enum section first, enum section last,
                          decoded_model *decoded, orr_error *error) {
    for (uint64_t previous = 0; orr_reader_left(&reader) > 0;) {
        uint64_t tag = orr_read_varint(&reader);
        orr_bytes bytes = orr_read_blob(&reader);
        orr_reader section = orr_reader_of(bytes.data, bytes.size);
        if (tag > previous && tag >= first && tag <= last)
            sections[tag].read(&section, &decoded->model, &decoded->arena);
        if (reader.failed || section.failed || tag <= previous)
            return orr_fail(error, "the model is damaged, or over a limit");
        previous = tag;
    }
    return true;
}

orr_bounds orr_model_measure(const orr_model *model) {
    orr_bounds bounds = {model->vertices[0].position, model->vertices[0].position};
    for (uint32_t i = 1; i < model->vertex_count; i++) {
        orr_vec3 position = model->vertices[i].position;
        bounds = orr_bounds_union(bounds, (orr_bounds){position, position});
    }
    return bounds;
}

orr_model_vertex *orr_model_copy_at_rest(const orr_model *model) {
    orr_model_vertex *copy = orr_duplicate(model->vertices, model->vertex_count * sizeof *copy);
    if (model->skeleton.bone_count)
        orr_skeleton_skin(&model->skeleton, ORR_REST_POSE, model->vertices, copy);
    return copy;
}

orr_bounds orr_model_measure_at_rest(const orr_model *model) {
    orr_model_vertex *vertices = orr_model_copy_at_rest(model);
    orr_bounds bounds =
        orr_model_measure(&(orr_model){.vertices = vertices, .vertex_count = model->vertex_count});
    free(vertices);
    return bounds;
}

static bool check_triangles(orr_model *model, orr_error *error) {
    if (model->triangle_count == 0)
        return orr_fail(error, "the model has no triangles");
    for (size_t i = 0; i < (size_t)model->triangle_count * 3; i++)
        if (model->vertex_indices[i] >= model->vertex_count)
            return orr_fail(error, "a triangle of the model names a vertex that it lacks");

    model->bounds = orr_model_measure(model);
    orr_bounds allowed = orr_bounds_grow((orr_bounds){0}, ORR_MODEL_MAX_COORDINATE);
    return orr_bounds_contain(allowed, model->bounds) ||
           orr_fail(error, "the model reaches more than %.0f units from its origin",
                    (double)ORR_MODEL_MAX_COORDINATE);
}

static bool check_materials(const orr_model *model, orr_error *error) {
    uint64_t covered = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const orr_model_part *part = &model->parts[i];
        for (size_t slot = 0; slot < ORR_TEXTURE_SLOTS; slot++)
            if (part->material.textures[slot].texture > model->texture_count)
                return orr_fail(error, "a part of the model names a texture that it lacks");
        if (part->has_extras && !model->extras)
            return orr_fail(error, "a part of the model needs vertex data that it lacks");
        covered += part->triangle_count;
    }
    for (uint32_t i = 0; i < model->texture_count; i++)
        if (texture_size(&model->textures[i]) == 0)
            return orr_fail(error, "a texture of the model is empty");
    return covered == model->triangle_count ||
           orr_fail(error, "the model's parts do not cover its triangles");
}

static bool check_skin(const orr_model *model, orr_error *error) {
    return !model->skeleton.bone_count || model->skeleton.influence_count == model->vertex_count ||
           orr_fail(error, "the model's skin does not cover its vertices");
}

static orr_model *decode_unpacked(orr_bytes bytes, orr_error *error) {
    decoded_model *decoded = ORR_NEW(decoded_model);
    if (read_sections(orr_reader_of(bytes.data, bytes.size), SECTION_VERTICES, SECTION_LIGHTS,
                      decoded, error) &&
        check_triangles(&decoded->model, error) && check_materials(&decoded->model, error) &&
        check_skin(&decoded->model, error))
        return &decoded->model;
    orr_model_destroy(&decoded->model);
    return NULL;
}

static bool unpack(orr_bytes bytes, orr_writer *unpacked, orr_error *error) {
    if (bytes.size < HEADER_SIZE || memcmp(bytes.data, MAGIC, MAGIC_SIZE) != 0)
        return orr_fail(error, "this is not a baked model");
    if (bytes.data[MAGIC_SIZE] != VERSION)
        return orr_fail(error, "the model is of version %d, and this release reads version %d",
                        bytes.data[MAGIC_SIZE], VERSION);

    orr_bytes frame = {bytes.data + HEADER_SIZE, bytes.size - HEADER_SIZE};
    unsigned long long size = ZSTD_getFrameContentSize(frame.data, frame.size);
    if (size == 0 || size > ORR_MODEL_MAX_BYTES || bytes.size > ORR_MODEL_MAX_BYTES)
        return orr_fail(error, "the model is damaged, or over a limit");
    uint8_t *space = orr_write_space(unpacked, (size_t)size);
    return ZSTD_decompress(space, (size_t)size, frame.data, frame.size) == size ||
           orr_fail(error, "the model is damaged or cut short");
}

static uint8_t *pack(orr_bytes unpacked, size_t *size) {
    size_t room = ZSTD_compressBound(unpacked.size);
    uint8_t *packed = orr_allocate(HEADER_SIZE + room, 1);
    memcpy(packed, MAGIC, MAGIC_SIZE);
    packed[MAGIC_SIZE] = VERSION;

    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t written =
        ZSTD_compress2(context, packed + HEADER_SIZE, room, unpacked.data, unpacked.size);
    ZSTD_freeCCtx(context);
    *size = HEADER_SIZE + (ZSTD_isError(written) ? 0 : written);
    return packed;
}

orr_model *orr_model_decode(const uint8_t *bytes, size_t size, orr_error *error) {
    orr_writer unpacked = {0};
    orr_model *model = NULL;
    if (unpack((orr_bytes){bytes, size}, &unpacked, error))
        model = decode_unpacked(orr_writer_bytes(&unpacked), error);
    orr_writer_free(&unpacked);
    return model;
}

static bool measure_bones(orr_bytes unpacked, decoded_model *decoded) {
    orr_skeleton *skeleton = &decoded->model.skeleton;
    decoded_model skin = {0};
    bool read = read_sections(orr_reader_of(unpacked.data, unpacked.size), SECTION_VERTICES,
                              SECTION_VERTICES, &skin, NULL) &&
                skin.model.vertex_count == skeleton->influence_count;
    if (read) {
        orr_bounds *extents = ORR_ARENA_NEW(&decoded->arena, orr_bounds, skeleton->bone_count);
        orr_skeleton_measure_bones(skeleton, skin.model.vertices, extents);
        skeleton->extents = extents;
    }
    orr_arena_free(&skin.arena);
    return read;
}

orr_model *orr_model_decode_skeleton(const uint8_t *bytes, size_t size) {
    orr_writer unpacked = {0};
    decoded_model *decoded = ORR_NEW(decoded_model);
    bool found = unpack((orr_bytes){bytes, size}, &unpacked, NULL) &&
                 read_sections(orr_reader_of(unpacked.data, unpacked.size), SECTION_SKELETON,
                               SECTION_MORPHS, decoded, NULL) &&
                 decoded->model.skeleton.bone_count &&
                 measure_bones(orr_writer_bytes(&unpacked), decoded);
    orr_writer_free(&unpacked);
    if (found)
        return &decoded->model;
    orr_model_destroy(&decoded->model);
    return NULL;
}

void orr_model_destroy(orr_model *model) {
    if (!model)
        return;
    orr_arena_free(&((decoded_model *)model)->arena);
    free(model);
}

uint8_t *orr_model_encode(const orr_model *model, size_t *size, orr_error *error) {
    orr_writer unpacked = {0};
    orr_writer section = {0};
    for (size_t tag = SECTION_VERTICES; tag < ORR_COUNT(sections); tag++) {
        section.size = 0;
        sections[tag].write(&section, model);
        if (!section.size)
            continue;
        orr_write_varint(&unpacked, tag);
        orr_write_blob(&unpacked, section.data, section.size);
    }
    orr_writer_free(&section);
    if (unpacked.size > ORR_MODEL_MAX_BYTES) {
        orr_writer_free(&unpacked);
        orr_fail(error, "the model is over the limit of %u MiB unpacked",
                 ORR_MODEL_MAX_BYTES >> 20);
        return NULL;
    }
    uint8_t *packed = pack(orr_writer_bytes(&unpacked), size);
    orr_writer_free(&unpacked);

    // Reading it back is the one way to be sure that every client can.
    orr_model *decoded = orr_model_decode(packed, *size, error);
    if (!decoded) {
        free(packed);
        return NULL;
    }
    orr_model_destroy(decoded);
    return packed;
}

orr_asset orr_model_hash(const uint8_t *bytes, size_t size) {
    orr_asset asset;
    crypto_generichash(asset.hash, sizeof asset.hash, bytes, size, NULL, 0);
    return asset;
}
