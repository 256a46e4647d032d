// The client as a player of recordings.
#include "app/app.h"

#include "base/clock.h"
#include "base/log.h"

#define SKIP_SECONDS 5.0

bool orr_app_open_recording(orr_app *app, const char *path, orr_error *error) {
    app->playback = orr_playback_open(path, error);
    if (!app->playback)
        return false;
    orr_playback_state state = orr_playback_get_state(app->playback);
    orr_log_info(NULL, "playing %.1f s from %s%s", state.length, path,
                 state.complete ? "" : ", which was cut short");
    app->status.state = ORR_LINK_PLAYING;
    return true;
}

void orr_app_watch(orr_app *app, orr_time elapsed) {
    orr_error error;
    if (!orr_playback_advance(app->playback, (float)orr_time_to_seconds(elapsed), &error)) {
        orr_log_warning(NULL, "%s", error.text);
        orr_app_notify(app, ORR_INK_BAD, "%s", error.text);
    }
    orr_app_show(app, orr_playback_view(app->playback));
    orr_app_follow(app, orr_playback_properties(app->playback), orr_playback_coats(app->playback),
                   &app->view->moment);
}

static bool handle_key(orr_playback *playback, const SDL_KeyboardEvent *event) {
    orr_playback_state state = orr_playback_get_state(playback);
    double skip = state.paused ? state.tick_seconds : SKIP_SECONDS;
    SDL_Keycode key = event->keysym.sym;
    if (key == SDLK_SPACE && !event->repeat)
        orr_playback_set_paused(playback, !state.paused);
    else if (key == SDLK_LEFT || key == SDLK_RIGHT)
        orr_playback_seek(playback, state.seconds + (key == SDLK_LEFT ? -skip : skip));
    else if (key == SDLK_UP || key == SDLK_DOWN)
        orr_playback_set_speed(playback, state.speed * (key == SDLK_UP ? 2 : 0.5f));
    else if (key == SDLK_HOME || key == SDLK_END)
        orr_playback_seek(playback, key == SDLK_HOME ? 0 : INFINITY);
    else
        return false;
    return true;
}

// A press on the bar starts scrubbing, which lasts while the button is held.
static bool handle_mouse(orr_app *app, int x, int y, bool pressed, bool held) {
    float scale = orr_app_points_per_unit(app);
    orr_rect bar = app->seek_bar;
    if (pressed)
        app->scrubbing =
            !app->looking && orr_rect_contains(bar, (float)x * scale, (float)y * scale);
    app->scrubbing &= held;
    if (app->scrubbing)
        orr_playback_seek(app->playback, orr_playback_get_state(app->playback).length *
                                             ((float)x * scale - bar.x) / bar.width);
    return app->scrubbing;
}

bool orr_app_handle_playback(orr_app *app, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN)
        return handle_mouse(app, event->button.x, event->button.y, true, true);
    if (event->type == SDL_MOUSEMOTION)
        return handle_mouse(app, event->motion.x, event->motion.y, false, event->motion.state != 0);
    return event->type == SDL_KEYDOWN && handle_key(app->playback, &event->key);
}
