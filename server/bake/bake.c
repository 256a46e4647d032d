#include "bake/import.h"
#include "base/text.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define STEPS                                                                                      \
    (aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenNormals |              \
     aiProcess_JoinIdenticalVertices)

void orr_import_warn(orr_import *import, const char *format, ...) {
    char cause[512];
    char line[sizeof cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    orr_text_clean(line, sizeof line, cause);

    orr_writer *warnings = &import->result->warnings;
    orr_write_raw(warnings, import->name, strlen(import->name));
    orr_write_raw(warnings, ": ", 2);
    orr_write_raw(warnings, line, strlen(line));
    orr_write_u8(warnings, '\n');
}

static bool check_source(const char *path, orr_error *error) {
    static const char *const extensions[] = {".obj", ".gltf", ".glb", ".stl"};
    const char *extension = strrchr(path, '.');
    if (!orr_file_exists(path))
        return orr_fail(error, "there is no such file");
    for (size_t i = 0; extension && i < ORR_COUNT(extensions); i++)
        if (orr_text_equal_folded(extension, extensions[i]))
            return true;
    return orr_fail(error, "a model must be an .obj, .gltf, .glb or .stl file");
}

static bool read_scene(orr_import *import) {
    struct aiFileIO files = orr_import_file_system(import);
    import->scene = aiImportFileEx(import->name, STEPS, &files);
    if (!import->scene) {
        char cause[sizeof import->error->text];
        orr_text_clean(cause, sizeof cause, aiGetErrorString());
        return orr_fail(import->error, "%s", cause);
    }
    if (import->first_missing && !import->found_companion)
        orr_import_warn(import, "%s is missing, so the model has a plain material",
                        import->first_missing);
    return true;
}

static bool encode(orr_import *import) {
    orr_bake_result *result = import->result;
    orr_model model = {
        .triangle_count = import->indices.count / 3,
        .vertices = import->vertices.items,
        .vertex_count = import->vertices.count,
        .vertex_indices = import->indices.items,
        .parts = import->parts.items,
        .part_count = import->parts.count,
        .textures = import->textures.items,
        .texture_count = import->textures.count,
    };
    result->model.data = orr_model_encode(&model, &result->model.size, import->error);
    if (!result->model.data)
        return false;
    result->model.capacity = result->model.size;
    result->triangles = model.triangle_count;
    result->textures = model.texture_count;
    result->bounds = orr_model_measure(&model);
    return true;
}

bool orr_bake(const char *path, orr_bake_result *result, orr_error *error) {
    const char *slash = strrchr(path, '/');
    orr_import import = {.name = slash ? slash + 1 : path, .result = result, .error = error};
    orr_path_parent(import.folder, path);
    bool baked = check_source(path, error) && read_scene(&import) &&
                 orr_import_triangles(&import) && encode(&import);
    aiReleaseImport(import.scene);
    orr_array_free(&import.vertices);
    orr_array_free(&import.indices);
    orr_array_free(&import.parts);
    orr_array_free(&import.textures);
    orr_map_free(&import.textures_by_name);
    orr_map_free(&import.noted);
    orr_arena_free(&import.arena);
    return baked;
}

void orr_bake_result_free(orr_bake_result *result) {
    orr_writer_free(&result->model);
    orr_writer_free(&result->notes);
    orr_writer_free(&result->warnings);
}
