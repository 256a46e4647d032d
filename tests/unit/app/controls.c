#include "app/controls.h"
#include "support/test.h"

#include <math.h>

static orr_controls controls;
static const orr_world_settings world = {.actions = {{"jump", "Space"},
                                                     {"dash", "left shift"},
                                                     {"grab", "Mouse2"},
                                                     {"odd", "No Such Key"}},
                                         .action_count = 4};

static void start(void) {
    controls.chosen = json_object();
    orr_controls_bind_world(&controls, &world);
}

static void key(SDL_Scancode code, bool down) {
    orr_controls_handle(
        &controls, &(SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = code}});
}

static void axis(SDL_GameControllerAxis which, float value) {
    orr_controls_handle(&controls,
                        &(SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION, .axis = (Uint8)which,
                                               .value = (Sint16)(value * INT16_MAX)}});
}

static orr_intent intent(void) {
    return orr_controls_read(&controls, 0.01f);
}

TEST(a_diagonal_is_no_faster) {
    start();
    key(SDL_SCANCODE_W, true);
    key(SDL_SCANCODE_A, true);
    ck_assert_float_eq_tol(intent().forward, sqrtf(0.5f), 1e-6f);
    ck_assert_float_eq_tol(intent().right, -sqrtf(0.5f), 1e-6f);
    orr_controls_release(&controls);
    ck_assert_float_eq(intent().forward, 0);
}

TEST(actions_have_the_worlds_keys_and_a_tap_within_a_frame_counts) {
    start();
    key(SDL_SCANCODE_UNKNOWN, true);
    key(SDL_SCANCODE_SPACE, true);
    key(SDL_SCANCODE_SPACE, false);
    key(SDL_SCANCODE_LSHIFT, true);
    orr_controls_handle(&controls,
                        &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}});
    ck_assert_uint_eq(intent().actions, 1 | 2 | 4);
    ck_assert_uint_eq(intent().actions, 2 | 4);
}

TEST(a_chosen_key_outlasts_the_world) {
    start();
    orr_error error;
    ck_assert(orr_controls_rebind(&controls, "grab", orr_button_labelled("g", NULL), &error));
    orr_controls_bind_world(&controls, NULL);
    orr_controls_bind_world(&controls, &world);
    key(SDL_SCANCODE_G, true);
    ck_assert_uint_eq(intent().actions, 4);

    ck_assert(!orr_controls_rebind(&controls, "garb", SDL_SCANCODE_G, &error));
    assert_contains(error.text, "did you mean \"grab\"");
    ck_assert(!orr_button_labelled("Gee", &error));
    assert_contains(error.text, "no key \"Gee\"");
}

static const orr_world_settings clashing = {
    .actions = {{"jump", "Space"}, {"chat", "T"}, {"ready", "Return"}, {"wave", "none"}},
    .action_count = 4};

TEST(an_action_named_like_a_control_has_a_key_of_its_own) {
    start();
    orr_controls_bind_world(&controls, &clashing);
    ck_assert(orr_controls_rebind(&controls, "chat", SDL_SCANCODE_Y, NULL));
    key(SDL_SCANCODE_T, true);
    ck_assert_uint_eq(intent().actions, 2);
    ck_assert(orr_controls_rebind(&controls, "action.chat", SDL_SCANCODE_U, NULL));
    orr_controls_bind_world(&controls, &clashing);
    ck_assert_int_eq(controls.bindings[ORR_CONTROL_CHAT].button, SDL_SCANCODE_Y);
    ck_assert_int_eq(controls.bindings[ORR_CONTROL_FIRST_ACTION + 1].button, SDL_SCANCODE_U);
}

TEST(an_action_that_no_key_can_work_is_explained) {
    start();
    orr_error error;
    ck_assert(orr_controls_check_action(&controls, &world, 1, &error));
    ck_assert(!orr_controls_check_action(&controls, &world, 3, &error));
    assert_contains(error.text, "\"odd\" has no key: there is no \"No Such Key\"; names are like");

    orr_controls_bind_world(&controls, &clashing);
    ck_assert(orr_controls_check_action(&controls, &clashing, 3, &error));
    ck_assert(!orr_controls_check_action(&controls, &clashing, 2, &error));
    assert_contains(error.text, "\"ready\" needs another key: Return opens chat");
    ck_assert(orr_controls_rebind(&controls, "chat", SDL_SCANCODE_Y, NULL));
    ck_assert(orr_controls_check_action(&controls, &clashing, 2, &error));
}

TEST(a_touch_works_an_action_that_has_no_key) {
    start();
    orr_controls_touch(&controls, 0, true);
    orr_controls_touch(&controls, 0, false);
    orr_controls_touch(&controls, 3, true);
    ck_assert_uint_eq(intent().actions, 1 | 8);
    ck_assert_uint_eq(intent().actions, 8);
    orr_controls_release(&controls);
    ck_assert_uint_eq(intent().actions, 0);
}

TEST(a_gamepad_moves_looks_and_acts) {
    start();
    axis(SDL_CONTROLLER_AXIS_LEFTX, 0.1f);
    ck_assert_float_eq(intent().right, 0);
    axis(SDL_CONTROLLER_AXIS_LEFTX, 0);
    axis(SDL_CONTROLLER_AXIS_LEFTY, -1);
    axis(SDL_CONTROLLER_AXIS_RIGHTX, 1);
    axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    orr_controls_handle(&controls, &(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN,
                                                            .button = SDL_CONTROLLER_BUTTON_A}});
    orr_intent asked = intent();
    ck_assert_float_eq_tol(asked.forward, 1, 1e-5f);
    ck_assert_float_lt(asked.turn_left, -0.01f);
    ck_assert_uint_eq(asked.actions, 1 | 2);
}

TEST(a_trigger_gives_its_travel_before_it_counts_as_held) {
    start();
    axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.03f);
    ck_assert_uint_eq(intent().triggers.pulled[0], 0);
    axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.28f);
    orr_intent asked = intent();
    ck_assert_uint_eq(asked.actions, 0);
    ck_assert_float_eq_tol(orr_action_amount(asked.actions, asked.triggers, 1), 0.25f, 0.005f);
}
