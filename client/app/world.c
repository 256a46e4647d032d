#include "app/world.h"

#include "app/steering.h"
#include "app/view/sky.h"
#include "world/copies.h"

static void bind_keys(orr_app *app, const orr_world_settings *world) {
    orr_controls_bind_world(&app->controls, world);
    orr_error error;
    for (uint32_t i = 0; world && !app->source.playback && i < world->action_count; i++) {
        if (!orr_controls_check_action(&app->controls, world, i, &error)) {
            orr_log_warning(NULL, "%s", error.text);
            orr_app_notify(app, ORR_INK_BAD, "%s", error.text);
        }
    }
}

static void enter_world(orr_app *app, const orr_world_settings *world) {
    orr_client_logic_stop(app->logic);
    orr_paint_view_reset(&app->paint);
    orr_compositor_clear(app->compositor);
    orr_compositor_end_played(app->compositor, 0);
    orr_timeline_view_free(&app->timeline);
    orr_audio_leave(app->audio);
    app->sky.image = (orr_texture){0};
    orr_assets_free(&app->assets);
    orr_assets_init(&app->assets, app->window.gpu, app->loader);
    bind_keys(app, world);
    app->own_camera.following = false;
    app->camera_settings = (orr_camera_settings){0};
    app->turns = 0;
    orr_panels_free(&app->panels);
    orr_ui_free(&app->game_ui);
    orr_ui_assets_clear(&app->ui_assets);
    if (!world)
        return;
    if (!app->world_serial)
        orr_camera_controller_overlook(&app->own_camera, world->player.spawn_points[0]);
    // Entering again clears away what the world before left there.
    bool wanted = app->has_cosmetics || app->options.modules.count;
    app->has_cosmetics = false;
    if (wanted)
        orr_app_cosmetic_world(app);
}

void orr_app_show(orr_app *app, const orr_view *view) {
    static const orr_view nothing = {0};
    app->view = view ? view : &nothing;
    orr_shown_take(&app->shown, app->view);
    if (app->view->world_serial != app->world_serial)
        enter_world(app, app->view->settings);
    app->world_serial = app->view->world_serial;
}

void orr_app_follow(orr_app *app, const orr_scene *scene, const orr_moment *present) {
    const orr_world *world = orr_scene_world(scene);
    app->source.scene = scene;
    orr_app_take_camera(app, world);
    app->sky = orr_sky_read(world, &app->assets);
    orr_animated_models_take(&app->animated, &app->assets, world, app->view,
                             app->source.playback ? NULL : &app->input);
    orr_visuals_take(&app->visuals, world);
    orr_panels_take(&app->panels, world);
    if (app->has_cosmetics)
        orr_cosmetics_follow(&app->cosmetics, world);
    orr_paint_view_follow(&app->paint, app->window.gpu, app->loader, orr_scene_coats(scene));
    if (present && app->view->settings)
        orr_timeline_view_set_time(
            &app->timeline, orr_component_get(world, (orr_node){0}, ORR_COMPONENT_TIMELINE_CLOCK),
            *present, app->view->settings->tick_rate);
}

static bool locate_shown(orr_app *app, orr_node node, orr_pose *pose) {
    const orr_view_node *shown = orr_shown_find(&app->shown, node);
    const orr_animated_model *animated =
        shown ? orr_animated_models_find(&app->animated, shown) : NULL;
    if (shown)
        *pose = animated ? animated->pose : shown->pose;
    return shown != NULL;
}

// Gives a local node the pose that the script has left it in. False if what it follows has gone.
static bool place_local_node(void *context, orr_node node, orr_pose *pose, bool *held) {
    orr_app *app = context;
    const orr_local_place *place = orr_client_logic_place(app->logic, node);
    *held = place && place->held;
    if (!place)
        return true;
    orr_pose frame =
        *held ? orr_camera_pose(&app->camera) : (orr_pose){.rotation = ORR_QUAT_IDENTITY};
    if (place->anchor.id && !locate_shown(app, place->anchor, &frame))
        return false;
    *pose = orr_pose_mul(frame, place->pose);
    return true;
}

void orr_app_add_scene(void *context, orr_picture *picture) {
    orr_app *app = context;
    orr_node_renderer scenery = {picture,
                                 &app->assets,
                                 app->settings.ghosts,
                                 app->settings.insides,
                                 &app->animated,
                                 &app->visuals,
                                 .hidden = app->own_camera.hidden};
    orr_node_renderer_add_view(&scenery, app->view);
    if (app->paint.work)
        orr_paintwork_show(app->paint.work, picture);
    orr_visuals_take(&app->local_visuals, orr_kernel_world(app->kernel));
    scenery.visuals = &app->local_visuals;
    orr_cosmetics_draw(&app->cosmetics, &scenery, app->alpha, place_local_node, app);
}

bool orr_app_locate(void *context, orr_node node, orr_pose *pose) {
    orr_app *app = context;
    if (!orr_node_is_local(node))
        return locate_shown(app, node, pose);
    return (orr_client_logic_place(app->logic, node) ||
            orr_cosmetics_pose(&app->cosmetics, node, pose)) &&
           place_local_node(app, node, pose, &(bool){false});
}

orr_world *orr_app_cosmetic_world(void *context) {
    orr_app *app = context;
    if (!app->has_cosmetics && app->view->settings) {
        orr_cosmetics_enter(&app->cosmetics, app->view->settings);
        app->has_cosmetics = true;
    }
    return app->has_cosmetics ? orr_kernel_world(app->kernel) : NULL;
}

void orr_app_add_effects(void *context, const orr_logic *logic) {
    const orr_app *app = context;
    if (logic->hooks.effects)
        orr_compositor_add_module(app->compositor, &logic->hooks, logic->state);
}

void orr_app_remove_effects(void *context, const orr_logic *logic) {
    const orr_app *app = context;
    if (logic->hooks.effects && app->compositor)
        orr_compositor_remove_module(app->compositor, logic->state);
}
