#include "ui/menu.h"

#include "base/math.h"

#include <assert.h>

#define WIDTH 440.0f
#define HEADER 58.0f
#define PADDING 14.0f
#define VALUE_WIDTH 220.0f

static SDL_Keycode key_of(const SDL_Event *event) {
    static const SDL_Keycode by_button[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = SDLK_RETURN,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = SDLK_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = SDLK_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = SDLK_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = SDLK_RIGHT,
    };
    if (event->type == SDL_CONTROLLERBUTTONDOWN &&
        event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX)
        return by_button[event->cbutton.button];
    return event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
}

void orr_menu_handle(orr_menu *menu, const SDL_Event *event, float points_per_unit) {
    if (menu->field && orr_line_handle(menu->field, event))
        return;
    bool click = event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
    // A pointer that the game has just let go of reappears mid-screen, and must not choose a row.
    bool moved = event->type == SDL_MOUSEMOTION && (event->motion.xrel || event->motion.yrel);
    if (menu->row_count && (click || moved)) {
        menu->pointer_x = (float)(click ? event->button.x : event->motion.x) * points_per_unit;
        menu->pointer_y = (float)(click ? event->button.y : event->motion.y) * points_per_unit;
        menu->pointer_moved = true;
        menu->clicked |= click;
    }
    SDL_Keycode key = key_of(event);
    if ((key == SDLK_UP || key == SDLK_DOWN || key == SDLK_TAB) && menu->row_count) {
        menu->chosen =
            (menu->chosen + (key == SDLK_UP ? menu->row_count - 1 : 1)) % menu->row_count;
        menu->field = NULL;
    }
    menu->step += (key == SDLK_RIGHT) - (key == SDLK_LEFT);
    menu->confirmed |= key == SDLK_RETURN || key == SDLK_KP_ENTER;
}

void orr_menu_begin(orr_menu *menu, orr_canvas *canvas, const char *title, int row_count) {
    orr_rect screen = orr_canvas_bounds(canvas);
    float rows = (float)row_count;
    menu->row_count = row_count;
    menu->chosen = ORR_MIN(menu->chosen, row_count - 1);
    menu->row_height = orr_min(32, (screen.height - HEADER - 3 * PADDING) / rows);
    float height = HEADER + rows * menu->row_height + PADDING;
    menu->panel =
        (orr_rect){(screen.width - WIDTH) / 2, (screen.height - height) / 2, WIDTH, height};
    menu->canvas = canvas;
    menu->row = 0;
    menu->field = NULL;

    float below_header = menu->pointer_y - menu->panel.y - HEADER;
    bool over_row = orr_rect_contains(menu->panel, menu->pointer_x, menu->pointer_y) &&
                    below_header >= 0 && below_header < rows * menu->row_height;
    if (menu->pointer_moved && over_row)
        menu->chosen = (int)(below_header / menu->row_height);
    menu->clicked &= over_row;

    orr_canvas_panel(canvas, screen, 0, orr_rgba_of(0x0b0e14, 0.35f));
    orr_canvas_panel(canvas, menu->panel, 14, ORR_GLASS_DARK);
    orr_text_style style = {.size = 22, .face = ORR_FACE_BOLD, .color = ORR_INK_ACCENT};
    orr_canvas_text(canvas, menu->panel.x + 2 * PADDING, menu->panel.y + 16, &style, title);
}

void orr_menu_end(orr_menu *menu) {
    assert(menu->row == menu->row_count);
    menu->step = 0;
    menu->confirmed = menu->clicked = menu->pointer_moved = false;
}

typedef struct row {
    bool chosen;
    float text_y, right;
    orr_text_style style; // for its value
} row;

static row add_row(orr_menu *menu, const char *label, orr_align value_align) {
    orr_rect box = {menu->panel.x + PADDING,
                    menu->panel.y + HEADER + (float)menu->row * menu->row_height,
                    WIDTH - 2 * PADDING, menu->row_height};
    float size = orr_min(15, 0.7f * box.height);
    row added = {.chosen = menu->row++ == menu->chosen,
                 .text_y = box.y + box.height / 2 - 0.68f * size,
                 .right = box.x + box.width - PADDING,
                 .style = {.size = size, .color = ORR_INK}};
    if (added.chosen)
        orr_canvas_panel(menu->canvas, box, ORR_ROUNDING, ORR_GLASS_LIGHT);
    orr_canvas_text(menu->canvas, box.x + PADDING, added.text_y, &added.style, label);
    added.style.align = value_align;
    added.style.color = added.chosen ? ORR_INK_ACCENT : ORR_INK_DIM;
    return added;
}

bool orr_menu_button(orr_menu *menu, const char *label, const char *detail) {
    row added = add_row(menu, label, ORR_ALIGN_RIGHT);
    orr_canvas_text(menu->canvas, added.right, added.text_y, &added.style, detail);
    return added.chosen && (menu->confirmed || menu->clicked);
}

int orr_menu_stepper(orr_menu *menu, const char *label, const char *value) {
    row added = add_row(menu, label, ORR_ALIGN_CENTER);
    float middle = added.right - VALUE_WIDTH / 2;
    orr_canvas_text(menu->canvas, middle, added.text_y, &added.style, value);
    if (!added.chosen)
        return 0;
    orr_canvas_text(menu->canvas, added.right - VALUE_WIDTH + 4, added.text_y, &added.style, "‹");
    orr_canvas_text(menu->canvas, added.right - 4, added.text_y, &added.style, "›");
    if (menu->clicked)
        return menu->pointer_x < middle - VALUE_WIDTH / 4 ? -1 : 1;
    return menu->confirmed ? 1 : (menu->step > 0) - (menu->step < 0);
}

bool orr_menu_field(orr_menu *menu, const char *label, orr_line_editor *line) {
    row added = add_row(menu, label, ORR_ALIGN_LEFT);
    added.style.color = added.chosen ? ORR_INK : ORR_INK_DIM;
    orr_line_draw(line, menu->canvas, added.right - VALUE_WIDTH, added.text_y, VALUE_WIDTH,
                  &added.style, added.chosen);
    if (added.chosen)
        menu->field = line;
    return added.chosen && menu->confirmed;
}
