#include "render/picture.h"

#include "base/memory.h"
#include "render/pipelines.h"

// A target together with the textures that it draws to.
typedef struct surface {
    orr_target target;
    orr_target_desc textures;
} surface;

typedef struct uniform_buffer {
    orr_buffer buffer;
    orr_lens_uniforms values;
} uniform_buffer;

struct orr_picture {
    orr_gpu *gpu;
    const orr_meshes *meshes;
    orr_preset preset; // cut down to what the device can do
    orr_pipelines pipelines;
    surface shadows, multisampled;
    uniform_buffer camera, cascades[ORR_MAX_CASCADES];
    orr_buffer instances;

    orr_picture_frame frame;
    orr_lens lens;
    orr_batches batches;
};

static surface create_surface(orr_gpu *gpu, orr_texture_desc desc, bool colored) {
    surface made = {0};
    desc.format = ORR_TEXTURE_DEPTH;
    made.textures.depth = gpu->create_texture(gpu, &desc);
    desc.format = ORR_TEXTURE_RGBA;
    if (colored)
        made.textures.color = gpu->create_texture(gpu, &desc);
    made.target = gpu->create_target(gpu, &made.textures);
    return made;
}

static void destroy_surface(orr_gpu *gpu, surface old) {
    gpu->destroy_target(gpu, old.target);
    gpu->destroy_texture(gpu, old.textures.color);
    gpu->destroy_texture(gpu, old.textures.depth);
}

static orr_preset fit_to_device(orr_preset preset, const orr_gpu *gpu) {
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
    orr_texture_desc atlas = {.width = preset.shadow_size * preset.cascades,
                              .height = preset.shadow_size};
    picture->shadows = create_surface(gpu, atlas, false);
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
    destroy_surface(gpu, picture->shadows);
    destroy_surface(gpu, picture->multisampled);
    orr_pipelines_free(&picture->pipelines, gpu);
    orr_batches_free(&picture->batches);
    free(picture);
}

const orr_lens *orr_picture_begin(orr_picture *picture, const orr_picture_frame *frame) {
    bool resized = frame->width != picture->frame.width || frame->height != picture->frame.height;
    if (resized && picture->preset.samples > 1) {
        orr_texture_desc desc = {
            .width = frame->width, .height = frame->height, .samples = picture->preset.samples};
        destroy_surface(picture->gpu, picture->multisampled);
        picture->multisampled = create_surface(picture->gpu, desc, true);
    }
    picture->frame = *frame;
    picture->lens =
        orr_lens_make(&frame->camera, &frame->sky, &picture->preset, frame->width, frame->height);
    return &picture->lens;
}

void orr_picture_add(orr_picture *picture, orr_mesh_id mesh, const orr_instance *instance) {
    orr_batches_add(&picture->batches, &picture->lens, picture->meshes, mesh, instance);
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
    orr_batches_join(batches);
    orr_record_buffer_upload(buffer,
                             (orr_buffer_upload){picture->instances, batches->joined.items,
                                                 batches->joined.count * sizeof(orr_instance)});
    upload_uniforms(buffer, &picture->camera,
                    orr_lens_camera_uniforms(&picture->lens, &picture->frame.sky));
    for (int i = 0; i < picture->preset.cascades; i++)
        upload_uniforms(buffer, &picture->cascades[i],
                        orr_lens_cascade_uniforms(&picture->lens, i));
}

static void choose_shading(const orr_picture *picture, orr_batch_pass pass, const orr_mesh *mesh,
                           orr_draw *draw) {
    if (pass >= ORR_BATCH_FIRST_CASCADE) {
        draw->pipeline = picture->pipelines.shadow;
        draw->uniforms = picture->cascades[pass - ORR_BATCH_FIRST_CASCADE].buffer;
        return;
    }
    draw->pipeline = pass == ORR_BATCH_TRANSLUCENT ? picture->pipelines.translucent
                     : mesh->color_texture.id      ? picture->pipelines.textured
                                                   : picture->pipelines.plain;
    draw->uniforms = picture->camera.buffer;
    draw->textures[0] = picture->shadows.textures.depth;
    draw->textures[1] = mesh->color_texture;
    draw->textures[2] = mesh->normal_texture;
}

// Boxes go last: the ground is usually one, and what hides it then saves shading it.
static void record_batches(const orr_picture *picture, orr_command_buffer *buffer,
                           orr_batch_pass pass) {
    for (orr_mesh_id id = picture->batches.by_mesh.count; id-- > 0;) {
        orr_run run = orr_batch_run(&picture->batches.by_mesh.items[id], pass);
        if (!run.count)
            continue;
        const orr_mesh *mesh = &picture->meshes->all.items[id];
        orr_draw draw = {.vertices = mesh->vertices,
                         .indices = mesh->indices,
                         .instances = picture->instances,
                         .first = mesh->first_index,
                         .count = mesh->index_count,
                         .first_instance = run.first,
                         .instance_count = run.count,
                         .two_sided = mesh->two_sided};
        choose_shading(picture, pass, mesh, &draw);
        orr_record_draw(buffer, draw);
    }
}

static void record_shadows(void *context, orr_command_buffer *buffer) {
    const orr_picture *picture = context;
    int size = picture->preset.shadow_size;
    for (int i = 0; i < picture->preset.cascades; i++) {
        orr_record_pass(buffer, (orr_pass){.target = picture->shadows.target,
                                           .viewport = {i * size, 0, size, size},
                                           .clear = i == 0});
        record_batches(picture, buffer, (orr_batch_pass)(ORR_BATCH_FIRST_CASCADE + i));
    }
}

static void record_picture(void *context, orr_command_buffer *buffer) {
    const orr_picture *picture = context;
    const orr_picture_frame *frame = &picture->frame;
    orr_target multisampled = picture->multisampled.target;
    orr_record_pass(buffer, (orr_pass){.target = multisampled.id ? multisampled : frame->target,
                                       .viewport = {0, 0, frame->width, frame->height},
                                       .clear = true});
    record_batches(picture, buffer, ORR_BATCH_OPAQUE);
    orr_record_draw(buffer, (orr_draw){.pipeline = picture->pipelines.sky,
                                       .uniforms = picture->camera.buffer,
                                       .count = 3,
                                       .instance_count = 1});
    record_batches(picture, buffer, ORR_BATCH_TRANSLUCENT);
    if (multisampled.id)
        orr_record_resolve(buffer,
                           (orr_resolve){multisampled, frame->target, frame->width, frame->height});
}

void orr_picture_enqueue(orr_picture *picture, orr_queue *queue) {
    orr_queue_add(queue, ORR_PHASE_SETUP,
                  (orr_render_desc){record_uploads, picture, ORR_LAYER_SCENE});
    orr_queue_add(queue, ORR_PHASE_DRAW,
                  (orr_render_desc){record_shadows, picture, ORR_LAYER_SCENE});
    orr_queue_add(queue, ORR_PHASE_COMPOSITION,
                  (orr_render_desc){record_picture, picture, ORR_LAYER_SCENE});
}
