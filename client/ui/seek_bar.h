// A recording's progress, along the bottom edge.
#pragma once

#include "ui/widgets.h"

#define ORR_SEEK_BAR_HEIGHT 34.0f

typedef struct orr_seek_bar {
    double seconds, length;
    float speed;
    bool paused;
} orr_seek_bar;

// Gives the part for the mouse to seek on.
orr_rect orr_seek_bar_draw(const orr_seek_bar *shown, orr_canvas *canvas);
