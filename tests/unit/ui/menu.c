#include "ui/menu.h"
#include "support/test.h"
#include "typing.h"

static orr_canvas *canvas;
static orr_menu menu;
static orr_line_editor name;
static int volume, presses;

static void show(void) {
    if (!canvas)
        canvas = orr_canvas_create(&orr_gpu_create_null()->gpu, NULL, NULL);
    orr_canvas_begin(canvas, (orr_target){0}, 800, 600, 1);
    orr_menu_begin(&menu, canvas, "Title", 3);
    volume += orr_menu_stepper(&menu, "Volume", "");
    orr_menu_field(&menu, "Name", &name);
    presses += orr_menu_button(&menu, "Go", "");
    orr_menu_end(&menu);
}

static void give(const SDL_Event *event) {
    orr_menu_handle(&menu, event, 1);
    show();
}

TEST(keys_and_a_gamepad_work_the_rows) {
    show();
    give(KEY(SDLK_RIGHT));
    give(KEY(SDLK_DOWN));
    give(TEXT("Ada"));
    give(KEY(SDLK_LEFT));
    give(&(SDL_Event){
        .cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_DPAD_DOWN}});
    give(TEXT("x"));
    give(&(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_A}});
    ck_assert_int_eq(volume, 1);
    ck_assert_str_eq(name.text, "Ada");
    ck_assert_int_eq(presses, 1);
}

TEST(the_mouse_chooses_only_when_it_really_moves_or_clicks) {
    show();
    int last_row = (int)(menu.panel.y + menu.panel.height) - 25;
    give(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 400, .y = last_row}});
    ck_assert_int_eq(menu.chosen, 0);
    give(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 400, .y = last_row, .xrel = 1}});
    ck_assert_int_eq(menu.chosen, 2);
    give(&(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 5, .y = 5}});
    give(&(SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 400, .y = last_row}});
    ck_assert_int_eq(presses, 1);
}

TEST(the_first_frame_is_laid_out_as_the_rest) {
    show();
    orr_rect first = menu.panel;
    show();
    ck_assert(first.y == menu.panel.y && first.height == menu.panel.height);
    ck_assert_float_gt(first.height, 3 * menu.row_height);
}
