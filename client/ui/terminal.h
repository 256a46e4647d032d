// The drop-down face of the console, with its scrollback, history and completion.
#pragma once

#include "kernel/console.h"
#include "ui/line_editor.h"

enum {
    ORR_TERMINAL_ROWS = 400,
    ORR_TERMINAL_ROW_SIZE = 320,
    ORR_TERMINAL_HISTORY = 64
};

typedef struct orr_terminal_row {
    char text[ORR_TERMINAL_ROW_SIZE];
    orr_rgba color;
} orr_terminal_row;

// Set `console` and leave the rest zero. The console answers here, so destroy it first.
typedef struct orr_terminal {
    orr_console *console;
    bool open;
    float drop; // from 0, hidden, to 1
    orr_line_editor line;

    orr_terminal_row rows[ORR_TERMINAL_ROWS]; // a ring
    uint32_t rows_written, scrolled;

    char history[ORR_TERMINAL_HISTORY][ORR_LINE_CAPACITY]; // a ring
    uint32_t lines_entered;
    uint32_t recalled;             // how far back in the history the line is; 0 for a new one
    char draft[ORR_LINE_CAPACITY]; // the new one, meanwhile
} orr_terminal;

// Adds text to the scrollback, one row for each of its lines, or more for a very long one.
void orr_terminal_print(orr_terminal *terminal, orr_rgba color, const char *text);

// Age 0 is the newest. NULL past the oldest that is kept.
const orr_terminal_row *orr_terminal_row_at(const orr_terminal *terminal, uint32_t age);

// Takes an event while the terminal is open.
void orr_terminal_handle(orr_terminal *terminal, const SDL_Event *event);

void orr_terminal_draw(orr_terminal *terminal, orr_canvas *canvas, float elapsed);
