#include "app/controls.h"

#include "base/log.h"
#include "base/math.h"
#include "base/memory.h"
#include "base/text.h"

#define KEY_NAMES "names are like W, \"Left Ctrl\" and Mouse1"
#define RADIANS_PER_MOUSE_UNIT 0.0026f
#define STICK_RADIANS_PER_SECOND 3.2f
#define STICK_DEAD_ZONE 0.18f
#define TRIGGER_DEAD_ZONE 0.04f

// The triggers count as two more buttons.
enum {
    PAD_LEFT_TRIGGER = 30,
    PAD_RIGHT_TRIGGER = 31
};

static const char *const mouse_names[] = {"Mouse1", "Mouse2", "Mouse3", "Mouse4", "Mouse5"};

orr_button orr_button_named(const char *name) {
    for (int i = 0; i < (int)ORR_COUNT(mouse_names); i++)
        if (orr_text_equal_folded(name, mouse_names[i]))
            return ORR_MOUSE_1 + i;
    return (orr_button)SDL_GetScancodeFromName(name);
}

static const char *button_name(orr_button button) {
    if (button >= ORR_MOUSE_1)
        return mouse_names[button - ORR_MOUSE_1];
    return button ? SDL_GetScancodeName((SDL_Scancode)button) : "none";
}

orr_key_label orr_button_label(orr_button button) {
    orr_key_label label;
    bool is_key = button && button < ORR_MOUSE_1;
    const char *marked = is_key ? SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)button)) : "";
    orr_text_copy(label.text, sizeof label.text, marked[0] ? marked : button_name(button));
    return label;
}

orr_button orr_button_labelled(const char *label, orr_error *error) {
    for (orr_button button = 1; label[0] && button < ORR_BUTTON_COUNT; button++)
        if (orr_text_equal_folded(orr_button_label(button).text, label))
            return button;
    orr_button button = orr_button_named(label);
    if (!button)
        orr_fail(error, "there is no key \"%s\"; " KEY_NAMES, label);
    return button;
}

orr_button orr_button_of(const SDL_Event *event) {
    static const int places[] = {[SDL_BUTTON_LEFT] = 0,
                                 [SDL_BUTTON_RIGHT] = 1,
                                 [SDL_BUTTON_MIDDLE] = 2,
                                 [SDL_BUTTON_X1] = 3,
                                 [SDL_BUTTON_X2] = 4};
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        return (orr_button)event->key.keysym.scancode;
    bool mouse = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    return mouse && event->button.button < ORR_COUNT(places)
               ? ORR_MOUSE_1 + places[event->button.button]
               : 0;
}

void orr_controls_choose(orr_controls *controls, json_t *chosen, const char *path) {
    controls->chosen = chosen;
    const char *id;
    const json_t *key;
    json_object_foreach (chosen, id, key)
        if (!json_is_string(key) || !orr_button_named(json_string_value(key)))
            orr_log_warning(NULL, "%s: what is chosen for \"%s\" is no key; " KEY_NAMES, path, id);
}

static void add_binding(orr_controls *controls, const char *name, const char *default_key) {
    uint32_t controls_bound = ORR_MIN(controls->binding_count, ORR_CONTROL_FIRST_ACTION);
    bool is_taken = false;
    for (uint32_t i = ORR_CONTROL_CHAT; i < controls_bound; i++)
        is_taken |= strcmp(controls->bindings[i].name, name) == 0;
    orr_binding *binding = &controls->bindings[controls->binding_count++];
    orr_text_clean(binding->name, sizeof binding->name, name);
    orr_text_copy(binding->id, sizeof binding->id, is_taken ? "action." : "");
    orr_text_clean(binding->id + strlen(binding->id), sizeof binding->name, name);
    const char *chosen = json_string_value(json_object_get(controls->chosen, binding->id));
    orr_button button = chosen ? orr_button_named(chosen) : 0;
    binding->button = button ? button : orr_button_named(default_key);
}

void orr_controls_bind_world(orr_controls *controls, const orr_world_settings *world) {
    controls->binding_count = 0;
#define ADD_BINDING(constant, name, key) add_binding(controls, name, key);
    ORR_CONTROLS(ADD_BINDING)
#undef ADD_BINDING
    add_binding(controls, "jump",
                world && world->actions[0].key[0] ? world->actions[0].key : "Space");
    for (uint32_t i = 1; world && i < world->action_count; i++)
        add_binding(controls, world->actions[i].name, world->actions[i].key);
}

bool orr_controls_check_action(const orr_controls *controls, const orr_world_settings *world,
                               uint32_t action, orr_error *error) {
    const orr_binding *binding = &controls->bindings[ORR_CONTROL_FIRST_ACTION + action];
    orr_button button = binding->button;
    char key[ORR_MAX_NAME + 1];
    orr_text_clean(key, sizeof key, world->actions[action].key);
    if (!button)
        return !key[0] || orr_text_equal_folded(key, button_name(0)) ||
               orr_fail(error, "the action \"%s\" has no key: there is no \"%s\"; " KEY_NAMES,
                        binding->name, key);
    const char *opened = button == SDL_SCANCODE_ESCAPE                              ? "the menu"
                         : button == controls->bindings[ORR_CONTROL_CHAT].button    ? "chat"
                         : button == controls->bindings[ORR_CONTROL_CONSOLE].button ? "the console"
                                                                                    : NULL;
    return !opened || orr_fail(error, "the action \"%s\" needs another key: %s opens %s",
                               binding->name, button_name(button), opened);
}

bool orr_controls_rebind(orr_controls *controls, const char *id, orr_button button,
                         orr_error *error) {
    if (!button || !button_name(button)[0])
        return orr_fail(error, "that key has no name, so the choice could not be saved");
    if (button == SDL_SCANCODE_ESCAPE)
        return orr_fail(error, "Escape always opens the menu");
    orr_suggestion suggestion = {.typed = id};
    bool found = false;
    for (orr_binding *each = controls->bindings;
         each < controls->bindings + controls->binding_count; each++) {
        orr_suggestion_offer(&suggestion, each->id);
        if (strcmp(each->id, id) == 0) {
            each->button = button;
            found = true;
        }
    }
    if (!found && suggestion.best)
        return orr_fail(error, "there is no control \"%s\"; did you mean \"%s\"?", id,
                        suggestion.best);
    if (!found)
        return orr_fail(error, "there is no control \"%s\"; \"bind\" lists them", id);
    json_object_set_new(controls->chosen, id, json_string(button_name(button)));
    return true;
}

static void set_bit(uint32_t *held, uint32_t *tapped, unsigned number, bool down) {
    uint32_t bit = 1u << (number % 32);
    *held = down ? *held | bit : *held & ~bit;
    *tapped |= down ? bit : 0;
}

static void set_pad_button(orr_controls *controls, unsigned button, bool down) {
    set_bit(&controls->pad_held, &controls->pad_tapped, button, down);
}

static void move_axis(orr_controls *controls, const SDL_ControllerAxisEvent *event) {
    if (event->axis >= SDL_CONTROLLER_AXIS_MAX)
        return;
    float value = controls->axes[event->axis] = (float)event->value / INT16_MAX;
    if (event->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT)
        set_pad_button(controls, PAD_LEFT_TRIGGER, value > 0.4f);
    if (event->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT)
        set_pad_button(controls, PAD_RIGHT_TRIGGER, value > 0.4f);
}

void orr_controls_touch(orr_controls *controls, uint32_t action, bool down) {
    set_bit(&controls->touch_held, &controls->touch_tapped, action, down);
}

void orr_controls_handle(orr_controls *controls, const SDL_Event *event) {
    orr_button button = orr_button_of(event);
    if (button) {
        controls->held[button] = event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN;
        controls->tapped[button] |= controls->held[button];
    } else if (event->type == SDL_MOUSEMOTION) {
        controls->mouse_x += (float)event->motion.xrel;
        controls->mouse_y += (float)event->motion.yrel;
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        move_axis(controls, &event->caxis);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        set_pad_button(controls, event->cbutton.button, event->type == SDL_CONTROLLERBUTTONDOWN);
    }
}

static void forget_moments(orr_controls *controls) {
    memset(controls->tapped, 0, sizeof controls->tapped);
    controls->pad_tapped = controls->touch_tapped = 0;
    controls->mouse_x = controls->mouse_y = 0;
}

void orr_controls_release(orr_controls *controls) {
    forget_moments(controls);
    memset(controls->held, 0, sizeof controls->held);
    memset(controls->axes, 0, sizeof controls->axes);
    controls->pad_held = controls->touch_held = 0;
}

static bool is_down(const orr_controls *controls, uint32_t binding) {
    orr_button button = controls->bindings[binding].button;
    return controls->held[button] || controls->tapped[button];
}

static float key_axis(const orr_controls *controls, orr_control more, orr_control less) {
    return (float)(is_down(controls, more) - is_down(controls, less));
}

// The dead zone is round, and the rest of the stick's travel is stretched to start from zero.
static orr_vec3 stick(const orr_controls *controls, SDL_GameControllerAxis x_axis) {
    orr_vec3 tilt = {controls->axes[x_axis], -controls->axes[x_axis + 1], 0};
    float travel =
        orr_clamp((orr_vec3_length(tilt) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE), 0, 1);
    return orr_vec3_scale(orr_vec3_normalize(tilt), travel);
}

static uint32_t actions_down(const orr_controls *controls) {
    static const unsigned pad_buttons[] = {SDL_CONTROLLER_BUTTON_A,
                                           PAD_RIGHT_TRIGGER,
                                           PAD_LEFT_TRIGGER,
                                           SDL_CONTROLLER_BUTTON_X,
                                           SDL_CONTROLLER_BUTTON_B,
                                           SDL_CONTROLLER_BUTTON_Y,
                                           SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                                           SDL_CONTROLLER_BUTTON_LEFTSHOULDER};
    uint32_t actions = 0, pad = controls->pad_held | controls->pad_tapped;
    uint32_t touch = controls->touch_held | controls->touch_tapped;
    for (uint32_t i = 0; ORR_CONTROL_FIRST_ACTION + i < controls->binding_count; i++)
        if (is_down(controls, ORR_CONTROL_FIRST_ACTION + i) || touch >> i & 1 ||
            (i < ORR_COUNT(pad_buttons) && pad >> pad_buttons[i] & 1))
            actions |= 1u << i;
    return actions;
}

// A key of the same action goes all the way.
static uint8_t travel_of(const orr_controls *controls, SDL_GameControllerAxis trigger,
                         uint32_t bit) {
    uint32_t binding = ORR_CONTROL_FIRST_ACTION + bit;
    if (binding >= controls->binding_count || is_down(controls, binding))
        return 0;
    float travel = (controls->axes[trigger] - TRIGGER_DEAD_ZONE) / (1 - TRIGGER_DEAD_ZONE);
    return (uint8_t)lroundf(UINT8_MAX * orr_clamp(travel, 0, 1));
}

orr_intent orr_controls_read(orr_controls *controls, float elapsed) {
    orr_vec3 move = stick(controls, SDL_CONTROLLER_AXIS_LEFTX);
    move.x += key_axis(controls, ORR_CONTROL_RIGHT, ORR_CONTROL_LEFT);
    move.y += key_axis(controls, ORR_CONTROL_FORWARD, ORR_CONTROL_BACK);
    move = orr_vec3_scale(move, 1 / orr_max(orr_vec3_length(move), 1));

    // Squaring the tilt leaves small movements fine enough to aim with.
    orr_vec3 tilt = stick(controls, SDL_CONTROLLER_AXIS_RIGHTX);
    orr_vec3 look =
        orr_vec3_scale(tilt, orr_vec3_length(tilt) * STICK_RADIANS_PER_SECOND * elapsed);

    orr_intent intent = {
        .right = move.x,
        .forward = move.y,
        .up = key_axis(controls, ORR_CONTROL_RISE, ORR_CONTROL_SINK),
        .hurry = is_down(controls, ORR_CONTROL_HURRY),
        .turn_left = -look.x - controls->mouse_x * RADIANS_PER_MOUSE_UNIT,
        .turn_up = look.y - controls->mouse_y * RADIANS_PER_MOUSE_UNIT,
        .aim_right = tilt.x,
        .aim_up = tilt.y,
        .actions = actions_down(controls),
        .triggers.pulled = {travel_of(controls, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1),
                            travel_of(controls, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 2)}};
    forget_moments(controls);
    return intent;
}
