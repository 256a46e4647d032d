// The stage as the program that owns it sees it. Main thread only.
#pragma once

#include "base/log.h"
#include "effects/stage.h"
#include "render/canvas.h"
#include "render/loading/assets.h"

// What these point to must outlive the stage. `assets` may start afresh after orr_stage_clear.
typedef struct orr_stage_host {
    orr_queue *queue;
    orr_assets *assets; // effects load through its loader, which the host updates
    orr_canvas *canvas;
    const orr_log *log; // may be NULL

    void *context;
    // Adds the world's things to a picture that has been begun.
    void (*add_scene)(void *context, orr_picture *picture);
    // Draws on the canvas.
    void (*draw_hud)(void *context, const orr_lens *lens);
    // The world of cosmetic physics, made when it is first asked for; NULL if there can be none.
    orr_world *(*physics)(void *context);
} orr_stage_host;

orr_stage *orr_stage_create(const orr_stage_host *host);
void orr_stage_destroy(orr_stage *stage);

// Offers a module's effects until it is removed. `state` tells modules apart. A world's effects of
// its kinds lie idle in between, and are then prepared again.
void orr_stage_add_module(orr_stage *stage, const orr_module *module, void *state);
void orr_stage_remove_module(orr_stage *stage, const void *state);

// Once a frame, after the calls of stage.h and while no physics step runs. Ages the effects.
void orr_stage_update(orr_stage *stage, float elapsed);

// Enqueues the visible layers, to end up on `frame`'s target. The canvas must have been begun.
void orr_stage_render(orr_stage *stage, orr_picture *picture, const orr_picture_frame *frame);
