// Gives the stage of effects what it needs of the client: the scene, assets, physics and modules.
#include "app/app.h"

static void add_scene(void *context, orr_picture *picture) {
    orr_app *app = context;
    orr_scenery scenery = {picture, &app->assets, app->settings.ghosts, app->settings.insides,
                           &app->puppets};
    orr_scenery_add_view(&scenery, app->view);
    if (app->painting.work)
        orr_paintwork_show(app->painting.work, picture);
    orr_cosmetics_draw(&app->cosmetics, &scenery, app->alpha);
}

orr_world *orr_app_cosmetic_world(void *context) {
    orr_app *app = context;
    if (!app->has_cosmetics && app->view->settings) {
        orr_cosmetics_enter(&app->cosmetics, app->view->settings);
        app->has_cosmetics = true;
    }
    return app->has_cosmetics ? orr_kernel_world(app->kernel) : NULL;
}

void orr_app_create_stage(orr_app *app) {
    app->stage = orr_stage_create(&(orr_stage_host){.queue = app->queue,
                                                    .assets = &app->assets,
                                                    .canvas = app->canvas,
                                                    .context = app,
                                                    .add_scene = add_scene,
                                                    .draw_hud = orr_app_draw_hud,
                                                    .physics = orr_app_cosmetic_world});
}

void orr_app_add_effects(void *context, const orr_logic *logic) {
    const orr_app *app = context;
    if (logic->hooks.effects)
        orr_stage_add_module(app->stage, &logic->hooks, logic->state);
}

void orr_app_remove_effects(void *context, const orr_logic *logic) {
    const orr_app *app = context;
    if (logic->hooks.effects && app->stage)
        orr_stage_remove_module(app->stage, logic->state);
}
