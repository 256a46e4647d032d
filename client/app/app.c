#include "app/app.h"

#include "app/commands.h"
#include "app/drawing.h"
#include "app/events.h"
#include "app/menus.h"
#include "app/playing.h"
#include "app/presenting.h"
#include "app/scripting.h"
#include "app/steering.h"
#include "app/world.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/math.h"
#include "base/quota.h"
#include "base/report.h"
#include "base/text.h"
#include "world/copies.h"

#define LONGEST_STEP 0.25f // seconds that the camera and the interface move by in one frame

static bool use_quality(orr_app *app, orr_error *error) {
    orr_quality automatic = app->window.gpu->software ? ORR_QUALITY_LOW : ORR_QUALITY_HIGH;
    int chosen = app->settings.quality;
    orr_picture *picture = orr_picture_create(
        &app->assets.meshes, chosen == ORR_QUALITY_AUTO ? automatic : (orr_quality)chosen, error);
    if (!picture)
        return false;
    orr_picture_destroy(app->picture);
    app->picture = picture;
    return true;
}

static void use_vsync(orr_app *app) {
    orr_vsync wanted = (orr_vsync)app->settings.vsync;
    orr_vsync given = orr_window_set_vsync(&app->window, wanted);
    if (given != wanted)
        orr_log_info(NULL, "the graphics driver lacks that VSync mode, so VSync is %s",
                     given == ORR_VSYNC_ON ? "on" : "off");
}

// Keys, menus and the console only change `settings`; this is where a change takes effect.
static void apply_settings(orr_app *app) {
    const orr_settings *now = &app->settings, *before = &app->applied;
    orr_error error;
    if (now->quality != before->quality && !use_quality(app, &error)) {
        orr_app_notify(app, ORR_INK_BAD, "%s", error.text);
        app->settings.quality = before->quality;
    }
    if (now->vsync != before->vsync)
        use_vsync(app);
    if (now->fullscreen != before->fullscreen && !app->page_dial)
        SDL_SetWindowFullscreen(app->window.handle,
                                now->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    app->applied = *now;
}

static void read_messages(void *context, const orr_frame *frame) {
    orr_app *app = context;
    if (!app->measured.began)
        app->measured.began = frame->now;
    app->seconds = (float)orr_time_to_seconds(frame->now - app->measured.began);
    app->elapsed = orr_min((float)orr_time_to_seconds(frame->elapsed), LONGEST_STEP);

    orr_app_obey_menu(app);
    orr_app_read_events(app);
    apply_settings(app);
    orr_intent intent = orr_controls_read(&app->controls, app->elapsed);
    orr_app_steer(app, &intent);

    orr_loader_update(app->loader); // first, so that a model is posed in the frame that it arrives
    if (app->source.uplink)
        orr_app_play(app, frame->now);
    if (app->source.playback)
        orr_app_watch(app, frame->elapsed);
    if (app->has_cosmetics)
        orr_cosmetics_mirror(&app->cosmetics, app->view, orr_source_read_asset, &app->source);
    orr_timeline_view_update(&app->timeline,
                             &(orr_timeline_view_host){app->compositor, app->audio,
                                                       orr_source_read_asset, &app->source});
    orr_app_move_camera(app, &intent);
    if (orr_app_begin_script_frame(app))
        orr_app_take_events(app);
    orr_compositor_update(app->compositor, app->elapsed);
}

static orr_time read_clock(void *context) {
    (void)context;
    return orr_clock_now();
}

static bool load_settings(orr_app *app, orr_error *error) {
    if (!orr_profile_open(&app->profile, app->options.profile, error))
        return false;
    app->settings = orr_settings_default();
    orr_settings_read(&app->settings, app->profile.settings, app->profile.settings_path);
    orr_options_override(&app->options, &app->settings);
    app->saved = app->applied = app->settings;
    app->applied.fullscreen = false;
    orr_controls_choose(&app->controls, json_object_get(app->profile.settings, "keys"),
                        app->profile.settings_path);
    return true;
}

static bool start_kernel(orr_app *app, orr_error *error) {
    const orr_options *options = &app->options;
    app->profiler = orr_profiler_create();
    if (options->trace && !orr_profiler_trace_to(app->profiler, options->trace, error))
        return false;
    orr_profiler_attach(app->profiler, "main");
    if (options->modules.count)
        app->jobs =
            orr_jobs_create(options->threads ? options->threads : ORR_MIN(orr_quota_threads(), 4));
    orr_kernel_desc desc = {
        .program = {app, .messages = read_messages, .output = orr_app_draw,
                    .present = orr_app_present, .logic_started = orr_app_add_effects,
                    .logic_stopping = orr_app_remove_effects},
        .jobs = app->jobs,
        .profiler = app->profiler,
        .physics_mode = (orr_physics_mode)options->physics_mode,
        .stepping.variable_min_rate = options->variable_step,
        .clock = read_clock,
        .watch = options->watch,
    };
    app->cosmetics.kernel = app->kernel = orr_kernel_create(&desc, error);
    if (!app->kernel)
        return false;
    orr_world_make_local(orr_kernel_world(app->kernel));
    orr_app_start_scripting(app);
    app->terminal.console = orr_kernel_console(app->kernel);
    return orr_app_add_commands(app, error);
}

static bool start_renderer(orr_app *app, orr_error *error) {
    const orr_options *options = &app->options;
    if (!orr_window_open(&app->window, options->width, options->height, options->debug_opengl,
                         error))
        return false;
    SDL_SetWindowTitle(app->window.handle, app->game.title);
    orr_gpu *gpu = app->window.gpu;
    orr_log_info(NULL, "drawing with %s", gpu->name);
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        orr_log_warning(NULL, "gamepads will not work: %s", SDL_GetError());
    use_vsync(app);
    app->queue = orr_queue_create(gpu);
    app->loader = orr_loader_create(
        &(orr_loader_host){&app->source, read_clock, orr_source_read_asset_slice});
    orr_assets_init(&app->assets, gpu, app->loader);
    app->canvas = orr_canvas_create(gpu, options->font, error);
    app->compositor =
        orr_compositor_create(&(orr_compositor_host){.queue = app->queue,
                                                     .assets = &app->assets,
                                                     .canvas = app->canvas,
                                                     .context = app,
                                                     .add_scene = orr_app_add_scene,
                                                     .draw_hud = orr_app_draw_hud,
                                                     .physics = orr_app_cosmetic_world,
                                                     .locate = orr_app_locate});
    if (!app->canvas)
        return false;
    app->ui_assets = (orr_ui_assets){gpu, app->loader, .glyphs = orr_canvas_glyphs(app->canvas)};
    return use_quality(app, error);
}

static bool start_extensions(orr_app *app, orr_error *error) {
    const orr_flag_list *modules = &app->options.modules, *commands = &app->options.commands;
    for (uint32_t i = 0; i < modules->count; i++)
        if (!orr_kernel_load_system(app->kernel, modules->items[i], error))
            return false;
    for (uint32_t i = 0; i < commands->count; i++)
        if (!orr_console_submit(app->terminal.console, commands->items[i], NULL, NULL, error))
            return false;
    return true;
}

static bool read_sound(void *context, orr_asset asset, size_t size, orr_writer *into) {
    return orr_source_read_asset_slice(context, asset, size, into) == ORR_ASSET_READ;
}

static const orr_geometry *find_geometry(void *assets, orr_asset asset) {
    const orr_drawn_asset *drawn = orr_assets_get(assets, asset);
    return drawn ? drawn->geometry : NULL;
}

static const char *remembered(const orr_app *app, const char *key) {
    return json_string_value(json_object_get(app->profile.settings, key));
}

// A shipped game is started with no arguments. Its file and the player's last visit stand in for
// them, and the menu asks for what those do not say. A timed run has nobody to ask.
static bool join_or_ask(orr_app *app, orr_error *error) {
    orr_options *options = &app->options;
    const char *name = options->name, *password = options->password ? options->password : "";
    if (options->has_address || !app->game.exists)
        return orr_app_connect(app, options->address, name, password, error);

    name = *name ? name : remembered(app, "name");
    if (app->game.address[0])
        options->address = app->game.address;
    if ((app->game.address[0] && name) || options->duration > 0)
        return orr_app_connect(app, options->address, name ? name : "", password, error);

    orr_log_info(NULL, "asking where to play, and as whom");
    orr_app_disconnect(app);
    orr_destination *to = &app->source.destination;
    orr_text_copy(to->address, sizeof to->address,
                  app->game.address[0] ? app->game.address : remembered(app, "address"));
    orr_text_copy(to->name, sizeof to->name, name);
    orr_text_copy(to->password, sizeof to->password, password);
    orr_app_open_menu(app, ORR_PAGE_MAIN);
    return true;
}

bool orr_app_boot(orr_app *app, const orr_options *options, orr_error *error) {
    app->options = *options;
    app->own_camera = orr_camera_controller_make();
    app->shown = (orr_shown){find_geometry, .context = &app->assets};
    app->sky = orr_sky_afternoon();
    app->feed.line.limit = ORR_MAX_CHAT;
    orr_app_show(app, NULL);
    if ((options->report && !orr_report_check_path(options->report, error)) ||
        (options->screenshot && !orr_report_check_path(options->screenshot, error)) ||
        (options->recording &&
         !orr_source_open_recording(&app->source, options->recording, error)) ||
        !orr_game_file_read(&app->game, options->game, error) || !load_settings(app, error) ||
        !start_kernel(app, error) || !start_renderer(app, error) || !start_extensions(app, error))
        return false;
    app->cosmetics.compositor = app->compositor;
    app->cosmetics.audio = app->audio =
        orr_audio_create(&(orr_sound_source){.context = &app->source, .read_asset = read_sound});
    orr_controls_bind_world(&app->controls, NULL);
    orr_terminal_print(&app->terminal, ORR_INK_DIM,
                       "Tab completes, and \"help\" lists everything.");
    return app->source.playback || join_or_ask(app, error);
}

void orr_app_save_settings(orr_app *app) {
    orr_settings_write(&app->settings, &app->saved, app->profile.settings);
    app->saved = app->settings;
    orr_profile_save(&app->profile);
}

void orr_app_shut_down(orr_app *app) {
    if (app->logic)
        orr_client_logic_stop(app->logic);
    orr_audio_destroy(app->audio);
    orr_timeline_view_free(&app->timeline);
    orr_compositor_destroy(app->compositor);
    app->compositor = NULL;
    orr_source_close(&app->source);
    orr_kernel_destroy(app->kernel);
    orr_client_logic_destroy(app->logic);
    orr_cosmetics_free(&app->cosmetics);
    orr_jobs_destroy(app->jobs);

    orr_shown_free(&app->shown);
    orr_contact_view_free(&app->contacts);
    orr_panels_free(&app->panels);
    orr_ui_free(&app->menus.ui);
    orr_ui_free(&app->game_ui);
    orr_ui_assets_clear(&app->ui_assets);
    orr_canvas_destroy(app->canvas);
    orr_paint_view_reset(&app->paint);
    orr_picture_destroy(app->picture);
    orr_animated_models_free(&app->animated);
    orr_visuals_free(&app->visuals);
    orr_visuals_free(&app->local_visuals);
    orr_assets_free(&app->assets);
    orr_loader_destroy(app->loader);
    orr_queue_destroy(app->queue);
    orr_window_close(&app->window);

    orr_profiler_attach(NULL, NULL);
    orr_profiler_destroy(app->profiler);
    if (app->profile.settings)
        orr_app_save_settings(app);
    orr_profile_close(&app->profile);
}
