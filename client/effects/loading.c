// Takes an effect from `init` to ready without holding up a frame. Its asset is copied from the
// host in slices, decoded on the worker, and uploaded in slices. Slices begin only while the
// frame's budget lasts, so a frame gives loading that budget and one slice at most.
#include "base/profiler.h"
#include "effects/state.h"
#include "proto/asset.h"

#include <string.h>

#define BUDGET ORR_MILLISECOND
#define READ_SLICE (256u << 10)

// The first slice makes room for all, since growing could copy what is there.
orr_asset_progress orr_asset_copy_slice(orr_bytes whole, size_t size, orr_writer *into) {
    size_t done = into->size, left = whole.size - done;
    memcpy(orr_write_space(into, left), whole.data + done, ORR_MIN(size, left));
    into->size = done + ORR_MIN(size, left);
    return size < left ? ORR_ASSET_PARTLY_READ : ORR_ASSET_READ;
}

static void become_ready(orr_effect *effect) {
    effect->readiness = ORR_EFFECT_READY;
    if (effect->fault.text[0])
        orr_log_warning(effect->stage->host.log, "a placeholder stands in for the %s \"%s\": %s",
                        effect->kind, orr_effect_text(effect, effect->type.asset),
                        effect->fault.text);
}

void orr_effect_bind(orr_effect *effect, const orr_effect_type *type) {
    effect->type = *type;
    effect->state = orr_allocate(1, ORR_MAX(type->desc.state_size, 1));
    effect->complained = false;
    effect->readiness = type->asset          ? ORR_EFFECT_READING
                        : type->desc.prepare ? ORR_EFFECT_QUEUED
                                             : ORR_EFFECT_READY;
    if (type->expect)
        type->expect(effect->stage);
    if (type->desc.init)
        type->desc.init(effect, effect->state);
}

void orr_effect_unbind(orr_effect *effect) {
    if (effect->type.release)
        effect->type.release(effect, effect->state);
    if (effect->type.desc.end)
        effect->type.desc.end(effect->state);
    for (uint32_t id = 1; id <= effect->textures.count; id++)
        orr_effect_texture_destroy(effect, (orr_effect_texture){id});
    orr_array_free(&effect->textures);
    orr_writer_free(&effect->bytes);
    free(effect->state);
    effect->state = NULL;
    effect->type = (orr_effect_type){0};
    effect->readiness = ORR_EFFECT_UNBOUND;
}

void orr_effect_destroy(orr_effect *effect) {
    orr_effect_unbind(effect);
    orr_array_free(&effect->values);
    free(effect);
}

// The large blocks are freed here too: giving back 64 MB takes milliseconds.
static void prepare_on_worker(void *context) {
    orr_effect *effect = context;
    if (effect->type.desc.prepare)
        effect->type.desc.prepare(effect->state);
    if (!effect->type.asset)
        return;
    orr_model *model = orr_model_decode(effect->bytes.data, effect->bytes.size, &effect->fault);
    orr_writer_free(&effect->bytes);
    if (model)
        effect->type.digest(effect->state, model, &effect->fault);
    orr_model_destroy(model);
}

void orr_stage_join_worker(orr_stage *stage) {
    orr_effect *effect = stage->preparing;
    if (!effect)
        return;
    orr_task_join(stage->worker);
    stage->preparing = NULL;
    if (effect->abandoned)
        orr_effect_destroy(effect);
    else if (effect->type.upload && !effect->fault.text[0])
        effect->readiness = ORR_EFFECT_UPLOADING;
    else
        become_ready(effect);
}

// Each of these says whether it did anything.
static bool read_slice(orr_effect *effect) {
    const orr_stage_host *host = &effect->stage->host;
    orr_asset asset = orr_effect_asset(effect, effect->type.asset);
    if (orr_asset_is_none(&asset)) {
        orr_fail(&effect->fault, "the daemon could not load it");
        become_ready(effect);
        return true;
    }
    orr_asset_progress progress =
        host->read_asset(host->context, asset, READ_SLICE, &effect->bytes);
    if (progress == ORR_ASSET_READ)
        effect->readiness = ORR_EFFECT_QUEUED;
    return progress != ORR_ASSET_ABSENT;
}

static bool hand_to_worker(orr_effect *effect) {
    orr_stage *stage = effect->stage;
    if (stage->preparing)
        return false;
    if (!stage->worker)
        stage->worker = orr_task_create("effects");
    effect->readiness = ORR_EFFECT_PREPARING;
    stage->preparing = effect;
    orr_task_start(stage->worker, prepare_on_worker, effect);
    return true;
}

static bool advance(orr_effect *effect) {
    switch (effect->readiness) {
    case ORR_EFFECT_READING:
        return read_slice(effect);
    case ORR_EFFECT_QUEUED:
        return hand_to_worker(effect);
    case ORR_EFFECT_UPLOADING:
        if (effect->type.upload(effect, effect->state))
            become_ready(effect);
        return true;
    default:
        return false;
    }
}

static bool do_slice(orr_stage *stage) {
    ORR_EACH (effect, &stage->effects)
        if (advance(*effect))
            return true;
    if (!stage->discarded.count)
        return false;
    orr_surface_free(&orr_array_pop(&stage->discarded), stage->gpu);
    return true;
}

void orr_stage_load(orr_stage *stage) {
    if (stage->preparing && !orr_task_busy(stage->worker))
        orr_stage_join_worker(stage);
    if (!stage->discarded.count && !orr_stage_is_loading(stage))
        return;
    orr_span_begin("Loading effects");
    const orr_stage_host *host = &stage->host;
    orr_time deadline = host->clock(host->context) + BUDGET;
    while (do_slice(stage) && host->clock(host->context) < deadline)
        continue;
    orr_span_end();
}
