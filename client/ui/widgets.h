// Small things that several screens draw.
#pragma once

#include "ui/theme.h"

// Text on a panel that fits it and fades with it. Gives the panel.
orr_rect orr_draw_label(orr_canvas *canvas, float x, float y, const orr_text_style *style,
                        const char *text);

// A track, filled from the left by a share between 0 and 1.
void orr_draw_bar(orr_canvas *canvas, orr_rect track, float share, orr_rgba color);

enum {
    ORR_HISTORY_LENGTH = 120
};

// The latest values of one measurement. All zeros is an empty one.
typedef struct orr_history {
    float values[ORR_HISTORY_LENGTH];
    uint32_t next;
} orr_history;

void orr_history_add(orr_history *history, float value);
// Age 0 is the newest.
float orr_history_at(const orr_history *history, uint32_t age);
float orr_history_peak(const orr_history *history);

// Columns, the newest on the right, of which `top` would fill the height.
void orr_draw_history(orr_canvas *canvas, orr_rect area, const orr_history *history, float top,
                      orr_rgba color);
