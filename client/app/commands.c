#include "app/commands.h"

#include "app/playing.h"
#include "base/clock.h"
#include "base/math.h"
#include "base/text.h"

static bool answer(orr_call *call, bool succeeded, const orr_error *error) {
    return succeeded || orr_call_fail(call, "%s", error->text);
}

static bool run_connect(orr_call *call, void *context) {
    orr_app *app = context;
    const char *address =
        call->argument_count ? call->arguments[0] : app->source.destination.address;
    const char *password = call->argument_count > 1 ? call->arguments[1]
                           : call->argument_count   ? ""
                                                    : app->source.destination.password;
    orr_error error;
    return answer(call,
                  orr_app_connect(app, address, app->source.destination.name, password, &error),
                  &error);
}

static bool run_disconnect(orr_call *call, void *context) {
    (void)call;
    orr_app_disconnect(context);
    return true;
}

static bool run_quit(orr_call *call, void *context) {
    (void)call;
    ((orr_app *)context)->quitting = true;
    return true;
}

static bool run_status(orr_call *call, void *context) {
    const orr_app *app = context;
    const orr_link_stats *stats = &app->source.stats;
    orr_call_print(call, "%.0f frames a second on %s", app->frame_graph.frames_per_second,
                   app->window.gpu->name);
    if (app->source.status.state != ORR_LINK_PLAYING)
        orr_call_print(call, "%s", app->source.status.sentence);
    else if (app->source.uplink)
        orr_call_print(call, "%s: round trip %.0f ms, %.1f%% lost, %.0f kbit/s down and %.0f up",
                       app->source.destination.address, orr_time_to_milliseconds(stats->round_trip),
                       100 * stats->loss_in, stats->kbit_down, stats->kbit_up);
    const orr_camera *camera = &app->own_camera.camera;
    orr_vec3 position = app->view->own ? app->view->own->pose.position : camera->position;
    if (app->view->settings)
        orr_call_print(call, "in \"%s\" at %.2f, %.2f, %.2f, with %zu nodes in view",
                       app->view->settings->name, position.x, position.y, position.z,
                       app->view->node_count);
    return true;
}

static bool run_who(orr_call *call, void *context) {
    orr_app *app = context;
    if (!app->source.uplink)
        return orr_call_fail(call, "not connected");
    orr_link *link = orr_uplink_lock(app->source.uplink);
    const orr_player_entry *player;
    for (size_t i = 0; link && (player = orr_scene_player_at(orr_link_scene(link), i)); i++) {
        char name[3 * ORR_MAX_NAME + 1];
        orr_text_clean(name, sizeof name, player->name);
        orr_call_print(call, "%s%s", name, player->spectator ? " (spectating)" : "");
    }
    orr_uplink_unlock(app->source.uplink);
    return true;
}

static bool run_send(orr_call *call, void *context) {
    const char *word = call->argument_count > 1 ? call->arguments[1] : NULL;
    orr_value value = {.type = word ? ORR_VALUE_TEXT : ORR_VALUE_NONE, .text = word};
    double number;
    if (word && orr_text_to_number(word, &number))
        value = (orr_value){ORR_VALUE_NUMBER, .number = number};
    orr_error error;
    return answer(call,
                  orr_source_send(&((orr_app *)context)->source, call->arguments[0], value, &error),
                  &error);
}

static bool run_bind(orr_call *call, void *context) {
    orr_controls *controls = &((orr_app *)context)->controls;
    orr_error error;
    if (call->argument_count == 2) {
        orr_button button = orr_button_labelled(call->arguments[1], &error);
        return answer(call,
                      button && orr_controls_rebind(controls, call->arguments[0], button, &error),
                      &error);
    }
    for (uint32_t i = 0; i < controls->binding_count; i++)
        if (!call->argument_count || strcmp(call->arguments[0], controls->bindings[i].id) == 0)
            orr_call_print(call, "%-14s %s", controls->bindings[i].id,
                           orr_button_label(controls->bindings[i].button).text);
    return true;
}

static bool run_camera(orr_call *call, void *context) {
    double numbers[5];
    for (size_t i = 0; i < ORR_COUNT(numbers); i++)
        if (!orr_text_to_number(call->arguments[i], &numbers[i]) || fabs(numbers[i]) > 1e6)
            return orr_call_fail(call, "\"%s\" is not a number within a million of zero",
                                 call->arguments[i]);
    orr_camera_controller_place(&((orr_app *)context)->own_camera,
                                (orr_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]},
                                (float)numbers[3] * ORR_PI / 180, (float)numbers[4] * ORR_PI / 180);
    return true;
}

static bool run_playback(orr_call *call, void *context) {
    orr_playback *playback = ((orr_app *)context)->source.playback;
    double number;
    if (!playback)
        return orr_call_fail(call, "no recording is playing; start one with --play");
    if (!orr_text_to_number(call->arguments[0], &number))
        return orr_call_fail(call, "\"%s\" is not a number", call->arguments[0]);
    if (orr_text_equal_folded(call->command, "seek")) {
        orr_playback_seek(playback, number);
        return true;
    }
    orr_playback_set_paused(playback, number <= 0);
    if (number > 0)
        orr_playback_set_speed(playback, (float)fmin(number, ORR_FASTEST_PLAYBACK));
    return true;
}

bool orr_app_add_commands(orr_app *app, orr_error *error) {
    const orr_command_desc commands[] = {
        {"connect", "[ADDRESS] [PASSWORD]", "Joins a server, or the same one again", run_connect,
         app},
        {"disconnect", "", "Leaves the server", run_disconnect, app},
        {"quit", "", "Closes the client", run_quit, app},
        {"status", "", "Shows the frame rate, the link and where you are", run_status, app},
        {"who", "", "Lists the players on the server", run_who, app},
        {"send", "NAME [VALUE]", "Sends a message to the world's logic", run_send, app},
        {"bind", "[CONTROL] [KEY]", "Lists the keys, or chooses one", run_bind, app},
        {"camera", "X Y Z YAW PITCH", "Places a free camera, with angles in degrees", run_camera,
         app},
        {"seek", "SECONDS", "Goes to a time in the recording", run_playback, app},
        {"speed", "FACTOR", "Sets how fast the recording plays; 0 pauses", run_playback, app},
    };
    orr_console *console = orr_kernel_console(app->kernel);
    for (size_t i = 0; i < ORR_COUNT(commands); i++)
        if (!orr_console_add_command(console, &commands[i], error))
            return false;
    for (size_t i = 0; orr_setting_at(i); i++) {
        orr_variable_desc variable = orr_setting_variable(orr_setting_at(i), &app->settings);
        if (!orr_console_add_variable(console, &variable, error))
            return false;
    }
    return true;
}
