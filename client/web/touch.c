// The page's touch controls, as the sticks, mouse and keys that they stand for.
#include "page.h"

#include "base/math.h"
#include "base/text.h"

void orr_web_set_touch(orr_page_client *client, bool by_touch) {
    client->app.by_touch = by_touch;
}

void orr_web_tilt(orr_page_client *client, int stick, float right, float up) {
    float *axes = client->app.controls.axes +
                  (stick ? SDL_CONTROLLER_AXIS_RIGHTX : SDL_CONTROLLER_AXIS_LEFTX);
    axes[0] = orr_clamp(right, -1, 1);
    axes[1] = orr_clamp(-up, -1, 1);
}

void orr_web_look(orr_page_client *client, float right, float down) {
    client->app.controls.mouse_x += right;
    client->app.controls.mouse_y += down;
}

static void push_key(orr_button key, bool down) {
    SDL_Scancode scancode = (SDL_Scancode)key;
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                             .state = down ? SDL_PRESSED : SDL_RELEASED,
                             .keysym = {scancode, .sym = SDL_GetKeyFromScancode(scancode)}}});
}

void orr_web_press(orr_page_client *client, const char *name, bool down) {
    const orr_binding *chat = &client->app.controls.bindings[ORR_CONTROL_CHAT];
    orr_button button = strcmp(name, chat->name) == 0 ? chat->button : orr_button_named(name);
    if (button && button < ORR_MOUSE_1)
        push_key(button, down);
}

void orr_web_act(orr_page_client *client, uint32_t action, bool down) {
    orr_controls_touch(&client->app.controls, action, down);
}

void orr_web_type(orr_page_client *client, const char *character) {
    (void)client;
    SDL_Event event = {.type = SDL_TEXTINPUT};
    orr_text_clean(event.text.text, sizeof event.text.text, character);
    SDL_PushEvent(&event);
}
