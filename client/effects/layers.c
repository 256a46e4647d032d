// Draws the visible layers, and the two effects that are the program's: the scene and the HUD.
//
// Effects that draw into the scene need its depths, which a multisampled picture cannot hand to a
// window. While one of them shows, the layers go to a surface that is then copied.
#include "base/profiler.h"
#include "effects/state.h"

_Static_assert(ORR_SCENE_LAYER == ORR_LAYER_SCENE && ORR_HUD_LAYER == ORR_LAYER_HUD &&
                   ORR_EFFECT_LAYERS < ORR_LAYER_MENUS,
               "an effect's layer is the queue's");

orr_pass orr_stage_pass(const orr_stage *stage) {
    const orr_picture_frame *frame = &stage->frame;
    return (orr_pass){.target = frame->target, .viewport = {0, 0, frame->width, frame->height}};
}

void orr_stage_fit(orr_stage *stage, orr_surface *surface, bool with_depth) {
    orr_texture_desc color = {ORR_TEXTURE_RGBA, stage->frame.width, .height = stage->frame.height};
    orr_texture_desc depth = {ORR_TEXTURE_DEPTH, color.width, .height = color.height};
    if (surface->area.width != color.width || surface->area.height != color.height)
        orr_surface_remake(surface, stage->gpu, &color, with_depth ? &depth : NULL);
}

void orr_stage_add_scene(orr_stage *stage, orr_picture *picture) {
    stage->host.add_scene(stage->host.context, picture);
    ORR_EACH (each, &stage->effects)
        if ((*each)->type.add_to && orr_effect_is_shown(*each))
            (*each)->type.add_to(*each, (*each)->state, picture);
    orr_picture_enqueue(picture, stage->host.queue);
}

static void render_scene(orr_effect *effect, void *state) {
    (void)state;
    orr_stage_add_scene(effect->stage, effect->stage->picture);
}

static void render_hud(orr_effect *effect, void *state) {
    (void)state;
    const orr_stage *stage = effect->stage;
    stage->host.draw_hud(stage->host.context, stage->lens);
}

const orr_effect_type orr_scene_effect = {.desc = {"Scenery", .render = render_scene}};
const orr_effect_type orr_hud_effect = {.desc = {"HUD", .render = render_hud}};

static void record_blank(void *context, orr_command_buffer *buffer) {
    orr_pass pass = orr_stage_pass(context);
    pass.clear = true;
    orr_record_pass(buffer, pass);
}

static void record_copy(void *context, orr_command_buffer *buffer) {
    const orr_stage *stage = context;
    orr_record_resolve(buffer, (orr_resolve){stage->frame.target, stage->destination,
                                             stage->frame.width, .height = stage->frame.height});
}

static bool needs_depths(const orr_stage *stage) {
    ORR_EACH (effect, &stage->effects)
        if ((*effect)->type.deep && orr_effect_is_shown(*effect))
            return true;
    return false;
}

static void choose_target(orr_stage *stage) {
    stage->destination = stage->frame.target;
    if (stage->destination.id || !needs_depths(stage))
        return;
    orr_stage_fit(stage, &stage->offscreen, true);
    stage->frame.target = stage->offscreen.target;
    orr_queue_add(stage->host.queue, ORR_PHASE_COMPOSITION,
                  (orr_render_desc){record_copy, stage, ORR_EFFECT_LAYERS});
}

// A span's name must outlast a module.
static void render(orr_stage *stage, orr_effect *effect) {
    orr_span_begin(effect->type.module ? "a module's effect" : effect->type.desc.name);
    stage->rendering = effect;
    effect->type.desc.render(effect, effect->state);
    stage->rendering = NULL;
    orr_canvas_cut(stage->host.canvas, stage->host.queue, stage->frame.target, (int)effect->layer);
    orr_span_end();
}

void orr_stage_render(orr_stage *stage, orr_picture *picture, const orr_picture_frame *frame) {
    stage->picture = picture;
    stage->frame = *frame;
    stage->quads_used = 0;
    choose_target(stage);
    stage->lens = orr_picture_begin(picture, &stage->frame);
    stage->view = orr_lens_camera_uniforms(stage->lens, &frame->sky);
    if (stage->hidden[ORR_SCENE_LAYER])
        orr_queue_add(stage->host.queue, ORR_PHASE_COMPOSITION,
                      (orr_render_desc){record_blank, stage, ORR_LAYER_SCENE});
    ORR_EACH (effect, &stage->effects)
        if ((*effect)->type.desc.render && orr_effect_is_shown(*effect))
            render(stage, *effect);
}
