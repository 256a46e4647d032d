// The stage's list of effects, and what a timeline does to them.
#include "base/text.h"
#include "effects/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool orr_effect_complain(orr_effect *effect, const char *format, ...) {
    if (effect->complained)
        return false;
    char text[sizeof(orr_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    orr_log_warning(effect->stage->host.log, "the %s effect: %s", effect->kind, text);
    effect->complained = true;
    return false;
}

static const orr_effect_type *find_type(const orr_stage *stage, const char *kind) {
    static const orr_effect_type *const built_in[] = {
        &orr_bloom_effect, &orr_debris_effect,    &orr_fade_effect,   &orr_image_effect,
        &orr_model_effect, &orr_particles_effect, &orr_screen_effect, &orr_text_effect};
    for (size_t i = 0; i < ORR_COUNT(built_in); i++)
        if (strcmp(built_in[i]->desc.name, kind) == 0)
            return built_in[i];
    ORR_EACH (custom, &stage->custom_kinds)
        if (strcmp(custom->name, kind) == 0)
            return &custom->type;
    return NULL;
}

orr_effect *orr_stage_add(orr_stage *stage, const char *kind) {
    orr_effect *effect = ORR_NEW(orr_effect);
    effect->stage = stage;
    effect->load.owner = effect;
    orr_text_clean(effect->kind, sizeof effect->kind, kind);
    orr_array_push(&stage->effects, effect);
    return effect;
}

void orr_stage_run(orr_stage *stage, const char *kind, const orr_effect_type *type,
                   uint32_t layer) {
    orr_effect *effect = orr_stage_add(stage, kind);
    effect->running = effect->standing = true;
    effect->layer = ORR_MIN(layer, ORR_EFFECT_LAYERS - 1);
    orr_effect_bind(effect, type);
}

void orr_stage_remove(orr_stage *stage, orr_effect *effect) {
    uint32_t kept = 0;
    ORR_EACH (each, &stage->effects)
        if (*each != effect)
            stage->effects.items[kept++] = *each;
    stage->effects.count = kept;
    orr_effect_destroy(effect);
}

orr_stage *orr_stage_create(const orr_stage_host *host) {
    orr_stage *stage = ORR_NEW(orr_stage);
    stage->host = *host;
    stage->gpu = host->assets->meshes.gpu;
    stage->loader = host->assets->loader;
    stage->sweeping.owner = stage;
    stage->thread = uv_thread_self();
    orr_stage_run(stage, "scene", &orr_scene_effect, ORR_SCENE_LAYER);
    orr_stage_run(stage, "HUD", &orr_hud_effect, ORR_HUD_LAYER);
    return stage;
}

void orr_stage_destroy(orr_stage *stage) {
    if (!stage)
        return;
    orr_stage_unload(stage);
    ORR_EACH (shader, &stage->shaders)
        stage->gpu->destroy_pipeline(stage->gpu, shader->pipeline);
    stage->gpu->destroy_pipeline(stage->gpu, stage->particles);
    orr_surface_free(&stage->offscreen, stage->gpu);
    orr_surface_free(&stage->backdrop, stage->gpu);
    orr_stage_free_quads(stage);
    orr_array_free(&stage->effects);
    orr_array_free(&stage->custom_kinds);
    orr_array_free(&stage->shaders);
    free(stage);
}

static orr_effect *find(const orr_stage *stage, uint32_t number) {
    return number < ORR_MAX_EFFECTS ? stage->numbered[number] : NULL;
}

void orr_stage_expect(orr_stage *stage, const char *kind) {
    const orr_effect_type *type = find_type(stage, kind);
    if (type && type->expect)
        type->expect(stage);
}

void orr_stage_prepare(orr_stage *stage, uint32_t number, const char *kind,
                       const orr_effect_setting *settings, uint32_t setting_count) {
    if (number >= ORR_MAX_EFFECTS) {
        orr_log_warning(stage->host.log, "a world may have at most %u effects", ORR_MAX_EFFECTS);
        return;
    }
    orr_stage_end(stage, number);
    orr_effect *effect = stage->numbered[number] = orr_stage_add(stage, kind);
    effect->catalogued = orr_effect_kind_find(kind, NULL);
    orr_effect_take_defaults(effect);
    for (uint32_t i = 0; i < setting_count; i++)
        orr_effect_store(effect, settings[i].name, &settings[i].value);
    const orr_effect_type *type = find_type(stage, kind);
    if (type)
        orr_effect_bind(effect, type);
    else
        orr_effect_complain(effect, "this client has no module with it, so it is not shown");
}

void orr_stage_start(orr_stage *stage, uint32_t number, uint32_t layer, double age) {
    orr_effect *effect = find(stage, number);
    if (!effect)
        return;
    effect->running = effect->timed = true;
    effect->age = age > 0 ? fmin(age, ORR_OLDEST_EFFECT) : 0;
    orr_stage_move(stage, number, layer);
}

void orr_stage_move(orr_stage *stage, uint32_t number, uint32_t layer) {
    orr_effect *effect = find(stage, number);
    if (effect)
        effect->layer = ORR_MIN(layer, ORR_EFFECT_LAYERS - 1);
}

void orr_stage_stop(orr_stage *stage, uint32_t number) {
    orr_effect *effect = find(stage, number);
    if (effect)
        effect->running = false;
}

void orr_stage_end(orr_stage *stage, uint32_t number) {
    orr_effect *effect = find(stage, number);
    if (!effect)
        return;
    stage->numbered[number] = NULL;
    orr_stage_remove(stage, effect);
}

void orr_stage_set(orr_stage *stage, uint32_t number, const char *name, orr_effect_value value) {
    orr_effect *effect = find(stage, number);
    if (effect)
        orr_effect_store(effect, name, &value);
}

void orr_stage_show_layer(orr_stage *stage, uint32_t layer, bool visible) {
    if (layer < ORR_EFFECT_LAYERS)
        stage->hidden[layer] = !visible;
}

void orr_stage_clear(orr_stage *stage) {
    for (uint32_t number = 0; number < ORR_MAX_EFFECTS; number++)
        orr_stage_end(stage, number);
    memset(stage->hidden, 0, sizeof stage->hidden);
}

bool orr_stage_is_loading(const orr_stage *stage) {
    ORR_EACH (each, &stage->effects)
        if ((*each)->readiness != ORR_EFFECT_UNBOUND && (*each)->readiness != ORR_EFFECT_READY)
            return true;
    return false;
}

void orr_stage_update(orr_stage *stage, float elapsed) {
    orr_stage_load(stage);
    ORR_EACH (each, &stage->effects) {
        orr_effect *effect = *each;
        if (!effect->timed)
            effect->age += elapsed;
        effect->timed = false;
        if (effect->readiness == ORR_EFFECT_READY && effect->type.update)
            effect->type.update(effect, effect->state);
    }
}

orr_effect_status orr_effect_get_status(const orr_effect *effect) {
    const orr_picture_frame *frame = &effect->stage->frame;
    return (orr_effect_status){effect->age, frame->width, frame->height, effect->type.module};
}
