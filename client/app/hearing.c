// Gives the audio what it needs of the client: assets, the view, and ears at the camera.
#include "app/app.h"

static bool read_asset(void *context, orr_asset asset, size_t size, orr_writer *into) {
    return orr_app_read_asset_slice(context, asset, size, into) == ORR_ASSET_READ;
}

void orr_app_open_audio(orr_app *app) {
    app->audio = orr_audio_create(&(orr_sound_source){.context = app, .read_asset = read_asset});
    app->cosmetics.audio = app->audio;
}

static bool is_time_held(const orr_app *app) {
    if (!app->playback)
        return app->status.paused || app->status.state != ORR_LINK_PLAYING;
    orr_playback_state state = orr_playback_get_state(app->playback);
    return state.paused || state.speed != 1 || app->scrubbing;
}

void orr_app_hear(orr_app *app, const orr_camera *camera, orr_time now) {
    orr_span_begin("Sound");
    orr_audio_update(app->audio,
                     &(orr_audio_frame){.now = now,
                                        .view = app->view,
                                        .listener = {camera->position, orr_camera_right(camera)},
                                        .volume = app->settings.volume,
                                        .held = is_time_held(app)});
    orr_span_end();
}
