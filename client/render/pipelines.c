#include "render/pipelines.h"

#include "render/batches.h"
#include "render_shaders.h"

#include <stdio.h>

static orr_pipeline_desc body_desc(const char *name, orr_pipeline_kind kind, const char *defines) {
    return (orr_pipeline_desc){
        .name = name,
        .kind = kind,
        .vertex = {defines, lens_glsl, body_vert},
        .fragment = {defines, lens_glsl, atmosphere_glsl, shadow_glsl, patterns_glsl, body_frag},
        .vertex_size = sizeof(orr_model_vertex),
        .instance_size = sizeof(orr_instance),
        .attributes = {
            {.components = 3, .offset = offsetof(orr_model_vertex, position)},
            {.components = 3, .offset = offsetof(orr_model_vertex, normal)},
            {.components = 2, .offset = offsetof(orr_model_vertex, u)},
            {3, offsetof(orr_instance, pose.position), .per_instance = true},
            {4, offsetof(orr_instance, pose.rotation), .per_instance = true},
            {4, offsetof(orr_instance, scale), .per_instance = true},
            {4, offsetof(orr_instance, color), .bytes = true, .per_instance = true},
            {4, offsetof(orr_instance, finish), .bytes = true, .per_instance = true},
        }};
}

static orr_pipeline_desc depth_desc(void) {
    orr_pipeline_desc desc = body_desc("depth", ORR_PIPELINE_SHADOW, "#define DEPTH_ONLY\n");
    desc.fragment[0] = depth_frag;
    desc.fragment[1] = NULL;
    return desc;
}

static orr_pipeline_desc sky_desc(const char *defines) {
    return (orr_pipeline_desc){.name = "sky",
                               .kind = ORR_PIPELINE_BACKDROP,
                               .vertex = {lens_glsl, screen_vert},
                               .fragment = {defines, lens_glsl, atmosphere_glsl, sky_frag}};
}

static orr_pipeline_desc occlusion_desc(void) {
    return (orr_pipeline_desc){.name = "occlusion",
                               .kind = ORR_PIPELINE_BACKDROP,
                               .vertex = {lens_glsl, screen_vert},
                               .fragment = {lens_glsl, occlusion_frag}};
}

static bool compile(orr_gpu *gpu, orr_pipeline *pipeline, orr_pipeline_desc desc,
                    orr_error *error) {
    *pipeline = gpu->create_pipeline(gpu, &desc, error);
    return pipeline->id != 0;
}

bool orr_pipelines_init(orr_pipelines *pipelines, orr_gpu *gpu, const orr_preset *preset,
                        orr_error *error) {
    char defines[128], textured[160], decal[160], painted[176], flat[192];
    snprintf(defines, sizeof defines,
             "#define CASCADES %d\n#define SHADOW_TAPS %d\n#define CLOUD_OCTAVES %d\n"
             "#define OCCLUSION %d\n",
             preset->cascades, preset->shadow_taps, preset->cloud_octaves, preset->occlusion);
    snprintf(textured, sizeof textured, "%s#define TEXTURED\n", defines);
    snprintf(decal, sizeof decal, "%s#define DECAL\n", defines);
    snprintf(painted, sizeof painted, "%s#define MIXED\n", decal);
    snprintf(flat, sizeof flat, "%s#define FLAT\n", painted);

    *pipelines = (orr_pipelines){0};
    bool compiled =
        compile(gpu, &pipelines->depth, depth_desc(), error) &&
        (!preset->occlusion || compile(gpu, &pipelines->occlusion, occlusion_desc(), error)) &&
        compile(gpu, &pipelines->sky, sky_desc(defines), error) &&
        compile(gpu, &pipelines->plain, body_desc("body", ORR_PIPELINE_OPAQUE, defines), error) &&
        compile(gpu, &pipelines->textured, body_desc("model", ORR_PIPELINE_OPAQUE, textured),
                error) &&
        compile(gpu, &pipelines->painted, body_desc("painted box", ORR_PIPELINE_OPAQUE, painted),
                error) &&
        compile(gpu, &pipelines->flatly_painted,
                body_desc("flatly painted box", ORR_PIPELINE_OPAQUE, flat), error) &&
        compile(gpu, &pipelines->decal, body_desc("paint", ORR_PIPELINE_TRANSLUCENT, decal),
                error) &&
        compile(gpu, &pipelines->translucent, body_desc("glass", ORR_PIPELINE_TRANSLUCENT, defines),
                error);
    if (!compiled)
        orr_pipelines_free(pipelines, gpu);
    return compiled;
}

void orr_pipelines_free(orr_pipelines *pipelines, orr_gpu *gpu) {
    gpu->destroy_pipeline(gpu, pipelines->depth);
    gpu->destroy_pipeline(gpu, pipelines->occlusion);
    gpu->destroy_pipeline(gpu, pipelines->plain);
    gpu->destroy_pipeline(gpu, pipelines->textured);
    gpu->destroy_pipeline(gpu, pipelines->painted);
    gpu->destroy_pipeline(gpu, pipelines->flatly_painted);
    gpu->destroy_pipeline(gpu, pipelines->decal);
    gpu->destroy_pipeline(gpu, pipelines->translucent);
    gpu->destroy_pipeline(gpu, pipelines->sky);
    *pipelines = (orr_pipelines){0};
}
