// A column of rows in the middle of the screen, for the mouse, the keyboard or a gamepad. The
// caller lists the rows anew each frame, between begin and end, and acts on what each returns.
#pragma once

#include "ui/line_editor.h"

// All zeros is a menu with its first row chosen.
typedef struct orr_menu {
    int chosen, row_count;
    orr_line_editor *field; // the chosen row's, if it has one
    orr_rect panel;

    // Since the last frame.
    int step;
    bool confirmed, clicked, pointer_moved;
    float pointer_x, pointer_y;

    // During a frame.
    orr_canvas *canvas;
    int row;
    float row_height;
} orr_menu;

// `points_per_unit` turns the positions in mouse events into the canvas' points.
void orr_menu_handle(orr_menu *menu, const SDL_Event *event, float points_per_unit);

void orr_menu_begin(orr_menu *menu, orr_canvas *canvas, const char *title, int row_count);
void orr_menu_end(orr_menu *menu);

// Whether it was pressed. `detail` stands on the right.
bool orr_menu_button(orr_menu *menu, const char *label, const char *detail);
// Which way the value should go: -1, 0 or 1.
int orr_menu_stepper(orr_menu *menu, const char *label, const char *value);
// Whether Enter was pressed in it.
bool orr_menu_field(orr_menu *menu, const char *label, orr_line_editor *line);
