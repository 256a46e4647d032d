#include "render/picture.h"

#include "base/math.h"
#include "base/memory.h"
#include "render/gpu/surface.h"
#include "render/pipelines.h"

typedef struct uniform_buffer {
    orr_buffer buffer;
    orr_lens_uniforms values;
} uniform_buffer;

struct orr_picture {
    orr_gpu *gpu;
    const orr_meshes *meshes;
    orr_preset preset; // cut down to what the device can do
    orr_pipelines pipelines;
    orr_surface shadows, multisampled;
    orr_surface depths, occlusion; // at half the size
    uniform_buffer camera, cascades[ORR_MAX_CASCADES];
    orr_buffer instances;

    orr_picture_frame frame;
    orr_lens lens;
    orr_batches batches;
    ORR_ARRAY(orr_buffer_upload) uploads;
    orr_decals decals;
};

static orr_preset fit_to_device(orr_preset preset, const orr_gpu *gpu) {
    if (gpu->software)
        preset.samples = preset.software_samples;
    if (preset.samples > gpu->max_samples)
        preset.samples = gpu->max_samples;
    if (preset.shadow_size * preset.cascades > gpu->max_texture_size)
        preset.shadow_size = gpu->max_texture_size / preset.cascades;
    return preset;
}

orr_picture *orr_picture_create(const orr_meshes *meshes, orr_quality quality, orr_error *error) {
    orr_gpu *gpu = meshes->gpu;
    orr_preset preset = fit_to_device(*orr_preset_of(quality), gpu);
    orr_pipelines pipelines;
    if (!orr_pipelines_init(&pipelines, gpu, &preset, error))
        return NULL;

    orr_picture *picture = ORR_NEW(orr_picture);
    *picture =
        (orr_picture){.gpu = gpu, .meshes = meshes, .preset = preset, .pipelines = pipelines};
    orr_texture_desc atlas = {.format = ORR_TEXTURE_SHADOW,
                              .width = preset.shadow_size * preset.cascades,
                              .height = preset.shadow_size};
    orr_surface_remake(&picture->shadows, gpu, NULL, &atlas);
    picture->instances = gpu->create_buffer(gpu, NULL, 0);
    picture->camera.buffer = gpu->create_buffer(gpu, NULL, 0);
    for (int i = 0; i < preset.cascades; i++)
        picture->cascades[i].buffer = gpu->create_buffer(gpu, NULL, 0);
    return picture;
}

void orr_picture_destroy(orr_picture *picture) {
    if (!picture)
        return;
    orr_gpu *gpu = picture->gpu;
    for (int i = 0; i < picture->preset.cascades; i++)
        gpu->destroy_buffer(gpu, picture->cascades[i].buffer);
    gpu->destroy_buffer(gpu, picture->camera.buffer);
    gpu->destroy_buffer(gpu, picture->instances);
    orr_surface_free(&picture->shadows, gpu);
    orr_surface_free(&picture->multisampled, gpu);
    orr_surface_free(&picture->depths, gpu);
    orr_surface_free(&picture->occlusion, gpu);
    orr_pipelines_free(&picture->pipelines, gpu);
    orr_batches_free(&picture->batches);
    orr_array_free(&picture->uploads);
    orr_decals_free(&picture->decals);
    free(picture);
}

static void resize(orr_picture *picture, int width, int height) {
    orr_gpu *gpu = picture->gpu;
    if (picture->preset.samples > 1) {
        orr_texture_desc color = {ORR_TEXTURE_RGBA, width, height,
                                  .samples = picture->preset.samples};
        orr_texture_desc depth = {ORR_TEXTURE_DEPTH, width, height, .samples = color.samples};
        orr_surface_remake(&picture->multisampled, gpu, &color, &depth);
    }
    if (picture->preset.occlusion) {
        orr_texture_desc half = {ORR_TEXTURE_DEPTH, (width + 1) / 2, .height = (height + 1) / 2};
        orr_surface_remake(&picture->depths, gpu, NULL, &half);
        half.format = ORR_TEXTURE_RED;
        orr_surface_remake(&picture->occlusion, gpu, &half, NULL);
    }
}

const orr_lens *orr_picture_begin(orr_picture *picture, const orr_picture_frame *frame) {
    if (frame->width != picture->frame.width || frame->height != picture->frame.height)
        resize(picture, frame->width, frame->height);
    picture->frame = *frame;
    picture->decals.all.count = 0;
    picture->lens =
        orr_lens_make(&frame->camera, &frame->sky, &picture->preset, frame->width, frame->height);
    return &picture->lens;
}

void orr_picture_add(orr_picture *picture, orr_mesh_id mesh, const orr_instance *instance) {
    orr_batches_add(&picture->batches, &picture->lens, picture->meshes, mesh, instance);
}

void orr_picture_add_decal(orr_picture *picture, const orr_decal *decal) {
    orr_array_push(&picture->decals.all, (orr_placed_decal){.decal = *decal});
}

void orr_picture_add_upload(orr_picture *picture, orr_buffer_upload upload) {
    orr_array_push(&picture->uploads, upload);
}

static void upload_uniforms(orr_command_buffer *buffer, uniform_buffer *uniforms,
                            orr_lens_uniforms values) {
    uniforms->values = values;
    orr_record_buffer_upload(
        buffer, (orr_buffer_upload){uniforms->buffer, &uniforms->values, sizeof values});
}

static void record_uploads(void *context, orr_command_buffer *buffer) {
    orr_picture *picture = context;
    orr_batches *batches = &picture->batches;
    ORR_EACH (upload, &picture->uploads)
        orr_record_buffer_upload(buffer, *upload);
    picture->uploads.count = 0;
    orr_batches_join(batches);
    orr_decals_place(&picture->decals, batches, picture->lens.eye);
    orr_record_buffer_upload(buffer,
                             (orr_buffer_upload){picture->instances, batches->joined.items,
                                                 batches->joined.count * sizeof(orr_instance)});
    upload_uniforms(buffer, &picture->camera,
                    orr_lens_camera_uniforms(&picture->lens, &picture->frame.sky));
    for (int i = 0; i < picture->preset.cascades; i++)
        upload_uniforms(buffer, &picture->cascades[i],
                        orr_lens_cascade_uniforms(&picture->lens, i));
}

// Draws with the pipeline, uniforms and textures that `draw` has.
static void record_run(const orr_picture *picture, orr_command_buffer *buffer, const orr_mesh *mesh,
                       orr_run run, orr_draw draw) {
    draw.vertices = mesh->vertices;
    draw.indices = mesh->indices;
    draw.first = mesh->first_index;
    draw.count = mesh->index_count;
    draw.two_sided |= mesh->two_sided;
    draw.instances = picture->instances;
    draw.first_instance = run.first;
    draw.instance_count = run.count;
    if (mesh->color_texture.id && draw.pipeline.id == picture->pipelines.plain.id) {
        draw.pipeline = picture->pipelines.textured;
        draw.textures[1] = mesh->color_texture;
        draw.textures[2] = mesh->normal_texture;
    }
    orr_record_draw(buffer, draw);
}

static void record_batch(const orr_picture *picture, orr_command_buffer *buffer,
                         orr_batch_pass pass, orr_mesh_id id, orr_draw style) {
    orr_run run = orr_batch_run(&picture->batches.by_mesh.items[id], pass);
    if (!run.count)
        return;
    const orr_mesh *mesh = &picture->meshes->all.items[id];
    style.two_sided = pass >= ORR_BATCH_FIRST_CASCADE && !mesh->closed;
    record_run(picture, buffer, mesh, run, style);
}

static void record_batches(const orr_picture *picture, orr_command_buffer *buffer,
                           orr_batch_pass pass, orr_draw style) {
    for (orr_mesh_id id = picture->batches.by_mesh.count; id-- > 0;)
        record_batch(picture, buffer, pass, id, style);
}

static void record_decals(const orr_picture *picture, orr_command_buffer *buffer, bool mixed,
                          orr_draw draw) {
    const orr_pipelines *pipelines = &picture->pipelines;
    draw.instances = picture->instances;
    draw.instance_count = 1;
    for (uint32_t i = picture->decals.all.count; i-- > 0;) {
        const orr_placed_decal *placed = &picture->decals.all.items[i];
        draw.pipeline = !mixed                  ? pipelines->decal
                        : placed->decal.is_flat ? pipelines->flatly_painted
                                                : pipelines->painted;
        draw.vertices = placed->decal.vertices;
        draw.count = placed->decal.vertex_count;
        draw.first_instance = placed->instance;
        draw.textures[1] = placed->decal.color;
        draw.textures[2] = placed->decal.finish;
        if (placed->is_mixed == mixed)
            orr_record_draw(buffer, draw);
    }
}

// What hides a surface saves shading it. So all goes from last to first, as the ground is usually a
// box and a world's first node, and paint goes before the faces that it stands in for.
static void record_opaque(const orr_picture *picture, orr_command_buffer *buffer, orr_draw style) {
    for (orr_mesh_id id = picture->batches.by_mesh.count; id-- > 0;) {
        if (id == ORR_MESH_BOX)
            record_decals(picture, buffer, true, style);
        record_batch(picture, buffer, ORR_BATCH_OPAQUE, id, style);
    }
}

static void record_glass(const orr_picture *picture, orr_command_buffer *buffer, orr_draw style) {
    style.pipeline = picture->pipelines.translucent;
    ORR_EACH (draw, &picture->batches.glass.draws)
        record_run(picture, buffer, &picture->meshes->all.items[draw->mesh], draw->run, style);
}

static void record_screen(const orr_picture *picture, orr_command_buffer *buffer,
                          orr_pipeline pipeline, orr_texture texture) {
    orr_record_draw(buffer, (orr_draw){pipeline, .uniforms = picture->camera.buffer,
                                       .textures = {texture}, .count = 3, .instance_count = 1});
}

static void record_shadows(void *context, orr_command_buffer *buffer) {
    const orr_picture *picture = context;
    int size = picture->preset.shadow_size;
    for (int i = 0; i < picture->preset.cascades; i++) {
        orr_record_pass(
            buffer,
            (orr_pass){picture->shadows.target, {i * size, 0, size, size}, .clear = i == 0});
        record_batches(
            picture, buffer, (orr_batch_pass)(ORR_BATCH_FIRST_CASCADE + i),
            (orr_draw){picture->pipelines.depth, .uniforms = picture->cascades[i].buffer});
    }
}

static void record_occlusion(void *context, orr_command_buffer *buffer) {
    const orr_picture *picture = context;
    const orr_surface *depths = &picture->depths;
    orr_record_pass(buffer, (orr_pass){depths->target, depths->area, .clear = true});
    record_batches(picture, buffer, ORR_BATCH_OPAQUE,
                   (orr_draw){picture->pipelines.depth, .uniforms = picture->camera.buffer});
    orr_record_pass(buffer, (orr_pass){picture->occlusion.target, .viewport = depths->area});
    record_screen(picture, buffer, picture->pipelines.occlusion, depths->depth);
}

static void record_picture(void *context, orr_command_buffer *buffer) {
    const orr_picture *picture = context;
    const orr_picture_frame *frame = &picture->frame;
    orr_target multisampled = picture->multisampled.target;
    orr_draw style = {.pipeline = picture->pipelines.plain,
                      .uniforms = picture->camera.buffer,
                      .textures = {picture->shadows.depth, [3] = picture->occlusion.color}};
    orr_record_pass(buffer, (orr_pass){.target = multisampled.id ? multisampled : frame->target,
                                       .viewport = {0, 0, frame->width, frame->height},
                                       .clear = true});
    record_opaque(picture, buffer, style);
    record_screen(picture, buffer, picture->pipelines.sky, (orr_texture){0});
    record_decals(picture, buffer, false, style);
    record_glass(picture, buffer, style);
    if (multisampled.id)
        orr_record_resolve(buffer, (orr_resolve){multisampled, frame->target, frame->width,
                                                 frame->height, .depth = frame->target.id != 0});
}

void orr_picture_enqueue(orr_picture *picture, orr_queue *queue) {
    orr_queue_add(queue, ORR_PHASE_SETUP,
                  (orr_render_desc){record_uploads, picture, ORR_LAYER_SCENE});
    orr_queue_add(queue, ORR_PHASE_DRAW,
                  (orr_render_desc){record_shadows, picture, ORR_LAYER_SCENE});
    if (picture->preset.occlusion)
        orr_queue_add(queue, ORR_PHASE_DRAW,
                      (orr_render_desc){record_occlusion, picture, ORR_LAYER_SCENE});
    orr_queue_add(queue, ORR_PHASE_COMPOSITION,
                  (orr_render_desc){record_picture, picture, ORR_LAYER_SCENE});
}
