// Any bytes as a .gltf or .glb file, baked as a model and as a scene. A model that bakes must be
// one that a client accepts.
#include "bake/import.h"
#include "memory_file.h"
#include "model/model.h"

#include <stdlib.h>

// glTF 1.0 goes to Assimp, which has fuzzers of its own.
bool __wrap_orr_import_with_assimp(orr_import *import) {
    return orr_fail(import->error, "it is for Assimp");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    memory_file_set("model.glb", (orr_bytes){data, size});
    orr_error error;
    orr_bake_result model = {0}, scene = {0};
    if (orr_bake("model.glb", false, &model, &error)) {
        orr_model *decoded = orr_model_decode(model.model.data, model.model.size, &error);
        if (!decoded)
            abort();
        orr_model_destroy(decoded);
    }
    orr_bake("model.glb", true, &scene, &error);
    orr_bake_result_free(&model);
    orr_bake_result_free(&scene);
    return 0;
}
