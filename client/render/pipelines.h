// The pipelines that draw a scene, compiled for one preset.
#pragma once

#include "render/gpu/gpu.h"
#include "render/quality.h"

typedef struct orr_pipelines {
    orr_pipeline depth, occlusion, plain, textured, painted, flatly_painted, decal, translucent,
        sky;
} orr_pipelines;

// On failure nothing is left to free.
bool orr_pipelines_init(orr_pipelines *pipelines, orr_gpu *gpu, const orr_preset *preset,
                        orr_error *error);
void orr_pipelines_free(orr_pipelines *pipelines, orr_gpu *gpu);
