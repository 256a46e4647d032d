// The client as its page sees it. page/orrery.js calls these, all on the one thread, and wraps them
// for the rest of the page.
#pragma once

#include "app/state.h"

#include <emscripten.h>

typedef struct orr_page_client {
    orr_app app;
    json_t *arguments; // the options point into these two
    char **argv;
    uint64_t status_hash; // of the last that the page was given
    char *answer;         // the last JSON that was returned
} orr_page_client;

// main.c

// `arguments` is the command line without the program, as a JSON list of strings. If the client
// cannot start, it says why on stderr, after "orrery: ", and gives NULL.
EMSCRIPTEN_KEEPALIVE orr_page_client *orr_web_start(const char *arguments);
// Draws a frame unless it is too soon. Once it gives false the player has quit, and all is freed.
EMSCRIPTEN_KEEPALIVE bool orr_web_frame(orr_page_client *client);
// Runs the link with no frame.
EMSCRIPTEN_KEEPALIVE void orr_web_service(orr_page_client *client);
EMSCRIPTEN_KEEPALIVE void orr_web_save_settings(orr_page_client *client);
// Says that the browser has entered or left full screen.
EMSCRIPTEN_KEEPALIVE void orr_web_set_fullscreen(orr_page_client *client, bool fullscreen);

// status.c. Each gives JSON that lasts until the next call of either.

// NULL if it is the same as last time.
EMSCRIPTEN_KEEPALIVE const char *orr_web_status(orr_page_client *client);
EMSCRIPTEN_KEEPALIVE const char *orr_web_report(orr_page_client *client);

// touch.c

EMSCRIPTEN_KEEPALIVE void orr_web_set_touch(orr_page_client *client, bool by_touch);
// Holds a gamepad's stick, 0 to move or 1 to aim, at a tilt from -1 to 1.
EMSCRIPTEN_KEEPALIVE void orr_web_tilt(orr_page_client *client, int stick, float right, float up);
// As a mouse that moves this far.
EMSCRIPTEN_KEEPALIVE void orr_web_look(orr_page_client *client, float right, float down);
// Takes the name of a key, or "chat" for the one that opens it.
EMSCRIPTEN_KEEPALIVE void orr_web_press(orr_page_client *client, const char *name, bool down);
// Takes an action's place in the status's list.
EMSCRIPTEN_KEEPALIVE void orr_web_act(orr_page_client *client, uint32_t action, bool down);
EMSCRIPTEN_KEEPALIVE void orr_web_type(orr_page_client *client, const char *character);
