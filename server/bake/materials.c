#include "bake/import.h"
#include "base/hash.h"
#include "base/math.h"

#include <assimp/material.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <string.h>

#define PLAIN_ROUGHNESS 0.8f

enum {
    CHANNELS = 4,
    LARGEST_SOURCE_SIDE = 16384
};

static bool read_image(orr_import *import, const char *name, orr_writer *contents) {
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        const struct aiScene *scene = import->scene;
        bool is_packed = index < scene->mNumTextures && scene->mTextures[index]->mHeight == 0;
        if (is_packed)
            orr_write_raw(contents, scene->mTextures[index]->pcData,
                          scene->mTextures[index]->mWidth);
        return is_packed;
    }
    return orr_import_read(import, name, contents);
}

static uint8_t *decode_image(orr_bytes image, int *width, int *height) {
    int channels;
    bool is_readable =
        stbi_info_from_memory(image.data, (int)image.size, width, height, &channels) &&
        ORR_MAX(*width, *height) <= LARGEST_SOURCE_SIDE;
    return is_readable ? stbi_load_from_memory(image.data, (int)image.size, width, height,
                                               &channels, CHANNELS)
                       : NULL;
}

static bool add_texture(orr_import *import, const uint8_t *pixels, int width, int height) {
    orr_model_texture texture = {
        .width = ORR_MIN((uint32_t)width, ORR_MODEL_MAX_TEXTURE_SIDE),
        .height = ORR_MIN((uint32_t)height, ORR_MODEL_MAX_TEXTURE_SIDE),
    };
    size_t size = (size_t)texture.width * texture.height * CHANNELS;
    import->texture_bytes += size;
    if (import->textures.count == ORR_MODEL_MAX_TEXTURES ||
        import->texture_bytes >= ORR_MODEL_MAX_BYTES)
        return orr_fail(import->error, "a model may have %u textures, under %u MiB unpacked in all",
                        ORR_MODEL_MAX_TEXTURES, ORR_MODEL_MAX_BYTES >> 20);
    uint8_t *kept = orr_arena_allocate(&import->arena, size, 1);
    if (texture.width == (uint32_t)width && texture.height == (uint32_t)height)
        memcpy(kept, pixels, size);
    else
        stbir_resize_uint8(pixels, width, height, 0, kept, (int)texture.width, (int)texture.height,
                           0, CHANNELS);
    texture.pixels = kept;
    orr_array_push(&import->textures, texture);
    return true;
}

// A texture that is missing or unreadable is only a warning: the level can still be played.
static bool import_image(orr_import *import, const char *name, uint32_t *number) {
    orr_writer image = {0};
    int width = 0;
    int height = 0;
    bool found = read_image(import, name, &image);
    uint8_t *pixels = found ? decode_image(orr_writer_bytes(&image), &width, &height) : NULL;
    orr_writer_free(&image);
    *number = 0;
    if (!pixels) {
        orr_import_warn(import, "the texture %s is %s, and is left out", name,
                        found ? "not a readable image" : "missing");
        return true;
    }
    bool added = add_texture(import, pixels, width, height);
    stbi_image_free(pixels);
    *number = import->textures.count;
    return added;
}

static bool import_texture(orr_import *import, const struct aiMaterial *material,
                           enum aiTextureType type, uint32_t *number) {
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS)
        return true;
    uint64_t hash = orr_hash_text(name.data);
    *number = orr_map_get(&import->textures_by_name, hash);
    if (*number == ORR_MAP_NONE && !import_image(import, name.data, number))
        return false;
    orr_map_set(&import->textures_by_name, hash, *number);
    return true;
}

static float factor(const struct aiMaterial *material, const char *key, unsigned type,
                    unsigned index, float otherwise) {
    aiGetMaterialFloatArray(material, key, type, index, &otherwise, NULL);
    return orr_clamp(otherwise, 0, 1);
}

bool orr_import_material(orr_import *import, const struct aiMaterial *material,
                         orr_model_part *part) {
    if (!import_texture(import, material, aiTextureType_DIFFUSE, &part->color_texture) ||
        !import_texture(import, material, aiTextureType_NORMALS, &part->normal_texture))
        return false;

    // glTF multiplies a texture by the colour. In OBJ the texture takes the colour's place.
    struct aiColor4D color = {1, 1, 1, 1};
    if (aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &color) != aiReturn_SUCCESS &&
        !part->color_texture)
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    part->color[0] = orr_clamp(color.r, 0, 1);
    part->color[1] = orr_clamp(color.g, 0, 1);
    part->color[2] = orr_clamp(color.b, 0, 1);
    part->color[3] = factor(material, AI_MATKEY_OPACITY, 1);

    // With a metalness map the factor is only a ceiling, and most of such a surface is no metal.
    bool has_map = aiGetMaterialTextureCount(material, aiTextureType_METALNESS) > 0 ||
                   aiGetMaterialTextureCount(material, aiTextureType_UNKNOWN) > 0;
    part->metallic = has_map ? 0 : factor(material, AI_MATKEY_METALLIC_FACTOR, 0);
    part->roughness = factor(material, AI_MATKEY_ROUGHNESS_FACTOR, PLAIN_ROUGHNESS);
    int two_sided = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    part->two_sided = two_sided != 0;
    return true;
}

static void add_rectangle(orr_import *import, float width) {
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    for (int corner = 0; corner < 4; corner++) {
        float u = (float)(corner & 1), v = (float)(corner >> 1);
        orr_array_push(&import->vertices,
                       (orr_model_vertex){{(u - 0.5f) * width, 0.5f - v, 0}, {.z = 1}, u, v});
    }
    for (size_t i = 0; i < ORR_COUNT(indices); i++)
        orr_array_push(&import->indices, indices[i]);
    orr_array_push(&import->parts, (orr_model_part){.triangle_count = 2,
                                                    .color = {1, 1, 1, 1},
                                                    .roughness = PLAIN_ROUGHNESS,
                                                    .color_texture = 1,
                                                    .two_sided = true});
}

bool orr_import_picture(orr_import *import) {
    orr_writer file = {0};
    int width = 0;
    int height = 0;
    uint8_t *pixels = orr_import_read(import, import->name, &file)
                          ? decode_image(orr_writer_bytes(&file), &width, &height)
                          : NULL;
    orr_writer_free(&file);
    if (!pixels)
        return orr_fail(import->error, "it is not a readable image of at most %d pixels a side",
                        LARGEST_SOURCE_SIDE);
    bool added = add_texture(import, pixels, width, height);
    stbi_image_free(pixels);
    add_rectangle(import, (float)width / (float)height);
    return added;
}
