// The compositor's list of effects, and what a timeline does to them.
#include "base/text.h"
#include "effects/state.h"

#include <string.h>

static const orr_effect_type *find_type(const orr_compositor *compositor, const char *kind) {
    static const orr_effect_type *const built_in[] = {
        &orr_bloom_effect, &orr_debris_effect,    &orr_fade_effect,   &orr_image_effect,
        &orr_model_effect, &orr_particles_effect, &orr_screen_effect, &orr_text_effect,
        &orr_beam_effect,  &orr_decal_effect,     &orr_flash_effect,  &orr_shake_effect,
        &orr_trail_effect};
    for (size_t i = 0; i < ORR_COUNT(built_in); i++)
        if (strcmp(built_in[i]->desc.name, kind) == 0)
            return built_in[i];
    ORR_EACH (custom, &compositor->custom_kinds)
        if (strcmp(custom->name, kind) == 0)
            return &custom->type;
    return NULL;
}

static orr_effect *add_unbound(orr_compositor *compositor, const char *kind) {
    orr_effect *effect = ORR_NEW(orr_effect);
    effect->compositor = compositor;
    effect->load.owner = effect;
    effect->stops_at = INFINITY;
    effect->anchor.rotation = ORR_QUAT_IDENTITY;
    orr_text_clean(effect->kind, sizeof effect->kind, kind);
    orr_array_push(&compositor->effects, effect);
    return effect;
}

orr_effect *orr_compositor_make(orr_compositor *compositor, const char *kind, uint32_t id,
                                const orr_effect_setting *settings, uint32_t setting_count) {
    orr_effect *effect = add_unbound(compositor, kind);
    effect->id = id;
    compositor->played_count += id != 0;
    effect->catalogued = orr_effect_kind_find(kind, NULL);
    orr_effect_take_defaults(effect);
    for (uint32_t i = 0; i < setting_count; i++)
        orr_effect_store(effect, settings[i].name, &settings[i].value);
    const orr_effect_type *type = find_type(compositor, kind);
    if (type)
        orr_effect_bind(effect, type);
    else
        orr_effect_complain(effect, "this client has no module with it, so it is not shown");
    return effect;
}

void orr_compositor_run(orr_compositor *compositor, const char *kind, const orr_effect_type *type,
                        uint32_t layer) {
    orr_effect *effect = add_unbound(compositor, kind);
    effect->running = effect->standing = true;
    effect->layer = ORR_MIN(layer, ORR_EFFECT_LAYERS - 1);
    orr_effect_bind(effect, type);
}

void orr_compositor_remove(orr_compositor *compositor, orr_effect *effect) {
    uint32_t kept = 0;
    ORR_EACH (each, &compositor->effects)
        if (*each != effect)
            compositor->effects.items[kept++] = *each;
    compositor->effects.count = kept;
    compositor->played_count -= effect->id != 0;
    orr_effect_destroy(effect);
}

orr_compositor *orr_compositor_create(const orr_compositor_host *host) {
    orr_compositor *compositor = ORR_NEW(orr_compositor);
    compositor->host = *host;
    compositor->gpu = host->assets->meshes.gpu;
    compositor->loader = host->assets->loader;
    compositor->sweeping.owner = compositor;
    compositor->thread = uv_thread_self();
    orr_compositor_run(compositor, "scene", &orr_scene_effect, ORR_SCENE_LAYER);
    orr_compositor_run(compositor, "HUD", &orr_hud_effect, ORR_HUD_LAYER);
    return compositor;
}

void orr_compositor_destroy(orr_compositor *compositor) {
    if (!compositor)
        return;
    orr_compositor_unload(compositor);
    ORR_EACH (shader, &compositor->shaders)
        compositor->gpu->destroy_pipeline(compositor->gpu, shader->pipeline);
    compositor->gpu->destroy_pipeline(compositor->gpu, compositor->particles);
    orr_surface_free(&compositor->offscreen, compositor->gpu);
    orr_surface_free(&compositor->backdrop, compositor->gpu);
    orr_compositor_free_quads(compositor);
    orr_array_free(&compositor->effects);
    orr_array_free(&compositor->custom_kinds);
    orr_array_free(&compositor->shaders);
    free(compositor);
}

static orr_effect *find(const orr_compositor *compositor, uint32_t number) {
    return number < ORR_MAX_EFFECTS ? compositor->numbered[number] : NULL;
}

void orr_compositor_expect(orr_compositor *compositor, const char *kind) {
    const orr_effect_type *type = find_type(compositor, kind);
    if (type && type->expect)
        type->expect(compositor);
}

void orr_compositor_prepare(orr_compositor *compositor, uint32_t number, const char *kind,
                            const orr_effect_setting *settings, uint32_t setting_count) {
    if (number >= ORR_MAX_EFFECTS) {
        orr_log_warning(compositor->host.log, "a world may have at most %u effects",
                        ORR_MAX_EFFECTS);
        return;
    }
    orr_compositor_end(compositor, number);
    compositor->numbered[number] =
        orr_compositor_make(compositor, kind, 0, settings, setting_count);
}

void orr_compositor_start(orr_compositor *compositor, uint32_t number, uint32_t layer, double age) {
    orr_effect *effect = find(compositor, number);
    if (!effect)
        return;
    effect->running = effect->timed = true;
    effect->age = age > 0 ? fmin(age, ORR_OLDEST_EFFECT) : 0;
    orr_compositor_move(compositor, number, layer);
}

void orr_compositor_move(orr_compositor *compositor, uint32_t number, uint32_t layer) {
    orr_effect *effect = find(compositor, number);
    if (effect)
        effect->layer = ORR_MIN(layer, ORR_EFFECT_LAYERS - 1);
}

void orr_compositor_stop(orr_compositor *compositor, uint32_t number) {
    orr_effect *effect = find(compositor, number);
    if (effect)
        effect->running = false;
}

void orr_compositor_end(orr_compositor *compositor, uint32_t number) {
    orr_effect *effect = find(compositor, number);
    if (!effect)
        return;
    compositor->numbered[number] = NULL;
    orr_compositor_remove(compositor, effect);
}

void orr_compositor_set(orr_compositor *compositor, uint32_t number, const char *name,
                        orr_effect_value value) {
    orr_effect *effect = find(compositor, number);
    if (effect)
        orr_effect_store(effect, name, &value);
}

void orr_compositor_show_layer(orr_compositor *compositor, uint32_t layer, bool visible) {
    if (layer < ORR_EFFECT_LAYERS)
        compositor->hidden[layer] = !visible;
}

void orr_compositor_clear(orr_compositor *compositor) {
    for (uint32_t number = 0; number < ORR_MAX_EFFECTS; number++)
        orr_compositor_end(compositor, number);
    memset(compositor->hidden, 0, sizeof compositor->hidden);
}

bool orr_compositor_is_loading(const orr_compositor *compositor) {
    ORR_EACH (each, &compositor->effects)
        if ((*each)->readiness != ORR_EFFECT_UNBOUND && (*each)->readiness != ORR_EFFECT_READY)
            return true;
    return false;
}

static bool is_over(const orr_effect *effect) {
    return effect->readiness == ORR_EFFECT_UNBOUND ||
           effect->age >= (effect->type.ends_at ? effect->type.ends_at(effect) : effect->stops_at);
}

static void remove_ended(orr_compositor *compositor) {
    for (uint32_t i = 0; i < compositor->effects.count;) {
        orr_effect *effect = compositor->effects.items[i];
        if (effect->id && (compositor->played_count > ORR_MAX_PLAYED_EFFECTS || is_over(effect)))
            orr_compositor_remove(compositor, effect);
        else
            i++;
    }
}

void orr_compositor_update(orr_compositor *compositor, float elapsed) {
    orr_compositor_load(compositor);
    ORR_EACH (each, &compositor->effects) {
        orr_effect *effect = *each;
        if (!effect->timed)
            effect->age += elapsed;
        effect->timed = false;
        if (effect->readiness == ORR_EFFECT_READY && effect->type.update)
            effect->type.update(effect, effect->state);
    }
    remove_ended(compositor);
}

orr_effect_status orr_effect_get_status(const orr_effect *effect) {
    const orr_picture_frame *frame = &effect->compositor->frame;
    return (orr_effect_status){effect->age, frame->width, frame->height, effect->type.module};
}
