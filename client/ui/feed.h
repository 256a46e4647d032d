// Chat and notices in the bottom left corner, and the line on which the player answers.
#pragma once

#include "ui/line_editor.h"

enum {
    ORR_FEED_LINES = 8
};

typedef struct orr_feed_line {
    char text[400];
    orr_rgba color;
    float age; // seconds
} orr_feed_line;

// All zeros is an empty one.
typedef struct orr_feed {
    orr_feed_line lines[ORR_FEED_LINES]; // the newest first
    bool typing;
    orr_line_editor line;
} orr_feed;

// Adds one line, whatever the text holds.
void orr_feed_add(orr_feed *feed, orr_rgba color, const char *format, ...) ORR_PRINTF(3, 4);

// Takes an event while the player types. Says whether `line` is finished and should be sent.
bool orr_feed_handle(orr_feed *feed, const SDL_Event *event);

// Grows upward from `bottom`.
void orr_feed_draw(orr_feed *feed, orr_canvas *canvas, float bottom, float elapsed);
