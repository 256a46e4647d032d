// Keys, the mouse and a gamepad, turned into what the player means.
#pragma once

#include "base/error.h"
#include "messages/triggers.h"

#include <SDL.h>
#include <jansson.h>
#include <orrery/world.h>

// A key by its place on the keyboard (an SDL_Scancode), or a mouse button after those. 0 is none.
typedef int orr_button;
enum {
    ORR_MOUSE_1 = SDL_NUM_SCANCODES,
    ORR_BUTTON_COUNT = ORR_MOUSE_1 + 5
};

// Files name a key as on a US keyboard, whatever the layout. Names are SDL's, in any letter case,
// and Mouse1 (left), Mouse2 (right), Mouse3 to Mouse5.
orr_button orr_button_named(const char *name);

// The player reads and types a key's label: what is on it in the keyboard's present layout.
typedef struct orr_key_label {
    char text[32];
} orr_key_label;

orr_key_label orr_button_label(orr_button button);
// Takes a name too, if no key has that label. Says why if it gives none.
orr_button orr_button_labelled(const char *label, orr_error *error);

// The button that an event presses or releases, if any.
orr_button orr_button_of(const SDL_Event *event);

// The client's own controls: the constant, the name in settings, and the default key.
#define ORR_CONTROLS(X)                                                                            \
    X(FORWARD, "forward", "W")                                                                     \
    X(LEFT, "left", "A")                                                                           \
    X(BACK, "back", "S")                                                                           \
    X(RIGHT, "right", "D")                                                                         \
    X(RISE, "rise", "E")                                                                           \
    X(SINK, "sink", "Q")                                                                           \
    X(HURRY, "hurry", "Left Shift")                                                                \
    X(CHAT, "chat", "Return")                                                                      \
    X(CONSOLE, "console", "`")                                                                     \
    X(HINTS, "hints", "F1")                                                                        \
    X(SMOOTHING, "smoothing", "F2")                                                                \
    X(FRAME_GRAPH, "frame_graph", "F3")                                                            \
    X(NET_GRAPH, "net_graph", "F4")                                                                \
    X(GHOSTS, "ghosts", "F5")                                                                      \
    X(INSIDES, "insides", "F6")                                                                    \
    X(CONTACTS, "contacts", "F7")                                                                  \
    X(FULLSCREEN, "fullscreen", "F11")                                                             \
    X(SCREENSHOT, "screenshot", "F12")

typedef enum orr_control {
#define ORR_CONTROL_CONSTANT(constant, name, key) ORR_CONTROL_##constant,
    ORR_CONTROLS(ORR_CONTROL_CONSTANT)
#undef ORR_CONTROL_CONSTANT
    ORR_CONTROL_FIRST_ACTION, // the world's actions follow, "jump" first
} orr_control;

typedef struct orr_binding {
    char name[ORR_MAX_NAME + 1];
    // In the settings and for `bind`. It is the name, but "action.NAME" for an action that is named
    // like a control from "chat" on, since those two cannot share a key.
    char id[sizeof "action." + ORR_MAX_NAME];
    orr_button button;
} orr_binding;

typedef struct orr_controls {
    json_t *chosen; // borrowed: the player's own keys, by their bindings' ids
    orr_binding bindings[ORR_CONTROL_FIRST_ACTION + ORR_MAX_ACTIONS];
    uint32_t binding_count;

    bool held[ORR_BUTTON_COUNT], tapped[ORR_BUTTON_COUNT];
    uint32_t pad_held, pad_tapped;     // a bit for each SDL_GameControllerButton
    uint32_t touch_held, touch_tapped; // a bit for each action
    float axes[SDL_CONTROLLER_AXIS_MAX];
    float mouse_x, mouse_y;
} orr_controls;

// Takes the player's keys from the settings at `path`, and warns of any that names no key.
void orr_controls_choose(orr_controls *controls, json_t *chosen, const char *path);

// Binds the client's controls and a world's actions, each to the player's key or else its default.
// `world` may be NULL.
void orr_controls_bind_world(orr_controls *controls, const orr_world_settings *world);

// Says why no key can work an action of the world that is bound, unless it was meant to have none.
bool orr_controls_check_action(const orr_controls *controls, const orr_world_settings *world,
                               uint32_t action, orr_error *error);

// Chooses a key for a control or an action, in `chosen` too.
bool orr_controls_rebind(orr_controls *controls, const char *id, orr_button button,
                         orr_error *error);

void orr_controls_handle(orr_controls *controls, const SDL_Event *event);
// A touch screen's button for the action of that number, whatever key it has.
void orr_controls_touch(orr_controls *controls, uint32_t action, bool down);
// For when something else takes the keyboard: nothing may stay pressed.
void orr_controls_release(orr_controls *controls);

// What the player has asked for since the last reading.
typedef struct orr_intent {
    float right, forward, up;
    bool hurry;
    float turn_left, turn_up; // radians, at a sensitivity of 1
    float aim_right, aim_up;  // the tilt of the stick that looks
    uint32_t actions;         // one that was pressed and released meanwhile counts
    orr_triggers triggers;
} orr_intent;

orr_intent orr_controls_read(orr_controls *controls, float elapsed);
