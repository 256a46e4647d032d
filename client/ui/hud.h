// What is drawn over the world while playing or watching.
#pragma once

#include "link/link.h"
#include "render/lens.h"
#include "ui/widgets.h"

// The frame rate, and with `stats` the round trip and bandwidth, in the top left corner. Gives the
// panel.
orr_rect orr_hud_draw_figures(orr_canvas *canvas, const char *world, float frames_per_second,
                              const orr_link_stats *stats, const char *smoothing);

// Where logic's texts and panels go: above `bottom`, and beside a column of graphs that is
// `column` wide, as far as the window has room for both.
orr_rect orr_hud_room(const orr_canvas *canvas, float column, float bottom);

// The texts that logic has put up, by orr_hud_slot.
// Each gives way to its slot's panel, if that is not empty, so that buttons never move.
void orr_hud_draw_texts(orr_canvas *canvas, const char *const texts[ORR_HUD_SLOT_COUNT],
                        const orr_rect panels[ORR_HUD_SLOT_COUNT], orr_rect room);

void orr_hud_draw_crosshair(orr_canvas *canvas);

// Over the nearest few of the other players. `pixels_per_point` is the canvas' scale.
void orr_hud_draw_name_tags(orr_canvas *canvas, const orr_view *view, const orr_lens *lens,
                            float pixels_per_point);

typedef struct orr_hint {
    const char *key, *action;
} orr_hint;

// Along the bottom edge, in as many rows as it takes. Gives the top of the highest.
float orr_hud_draw_hints(orr_canvas *canvas, const orr_hint *hints, size_t count, float bottom);
