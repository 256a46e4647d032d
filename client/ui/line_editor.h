// One line of UTF-8 that is being typed.
#pragma once

#include "ui/theme.h"

#include <SDL_events.h>

enum {
    ORR_LINE_CAPACITY = 1024
};

// All zeros is an empty line.
typedef struct orr_line_editor {
    char text[ORR_LINE_CAPACITY];
    size_t cursor; // in bytes
    size_t limit;  // in bytes; as many as fit if zero
    bool secret;   // is drawn as stars
} orr_line_editor;

void orr_line_set(orr_line_editor *line, const char *text);

// Inserts at the cursor as many whole characters as fit, with controls made harmless.
void orr_line_insert(orr_line_editor *line, const char *text);

// Takes typing, Backspace, Delete, the arrows, Home, End, Ctrl+U and Ctrl+V. Says whether it did.
bool orr_line_handle(orr_line_editor *line, const SDL_Event *event);

// Draws as much of the text around the cursor as fits in `width`, and if `focused` the cursor.
void orr_line_draw(const orr_line_editor *line, orr_canvas *canvas, float x, float y, float width,
                   const orr_text_style *style, bool focused);
