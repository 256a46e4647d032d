// Panels of text, bars and buttons on players' screens. orrery.h gives the common rules.
#pragma once

#include <orrery/value.h>

#define ORR_MAX_PANEL_ROWS 12

typedef enum orr_panel_row_kind {
    ORR_ROW_TEXT,
    ORR_ROW_BAR,
    ORR_ROW_BUTTON,
} orr_panel_row_kind;

typedef struct orr_panel_row {
    orr_panel_row_kind kind;
    const char *text;
    uint32_t color; // 0xRRGGBBAA, or zero for the client's own
    float fill;     // of a bar; clamped to between 0 and 1

    // The ORR_EVENT_MESSAGE that a button raises. The value may be none, a bool, a number or text.
    // A client can send any message at any time, so check it as you would without the button.
    const char *message;
    orr_value value;
} orr_panel_row;

typedef struct orr_panel {
    const char *title;
    const orr_panel_row *rows;
    uint32_t row_count;
} orr_panel;

// Shows a panel to `player`, or to everyone, later arrivals included, if that is zero. It replaces
// their panel in that slot, and NULL removes it. A player's own covers the one for everyone.
// Setting the same again sends nothing. All of its text, with a few bytes for each row, must fit in
// ORR_MAX_TEXT.
ORR_API bool orr_panel_set(orr_world *world, orr_player player, orr_hud_slot slot,
                           const orr_panel *panel);
