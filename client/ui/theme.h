// The colours and measures that every part of the interface shares.
#pragma once

#include "render/canvas.h"

#define ORR_INK orr_rgba_of(0xf4f6fa, 1)
#define ORR_INK_DIM orr_rgba_of(0xb2bccc, 1)
#define ORR_INK_ACCENT orr_rgba_of(0xffc857, 1)
#define ORR_INK_GOOD orr_rgba_of(0x7bdc9a, 1)
#define ORR_INK_BAD orr_rgba_of(0xff7f73, 1)
#define ORR_INK_COOL orr_rgba_of(0x78b8ff, 1)
#define ORR_GLASS orr_rgba_of(0x141a26, 0.66f)      // behind what is read at a glance
#define ORR_GLASS_DARK orr_rgba_of(0x10141e, 0.92f) // behind what is read with care
#define ORR_GLASS_LIGHT orr_rgba_of(0xffffff, 0.13f)

#define ORR_MARGIN 14.0f
#define ORR_ROUNDING 8.0f
#define ORR_GRAPH_WIDTH 500.0f // of the column down the left side

static inline orr_rect orr_rect_grow(orr_rect rect, float across, float down) {
    return (orr_rect){rect.x - across, rect.y - down, rect.width + 2 * across,
                      rect.height + 2 * down};
}

static inline bool orr_rect_contains(orr_rect rect, float x, float y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline orr_rgba orr_rgba_fade(orr_rgba color, float opacity) {
    color.alpha = (uint8_t)((float)color.alpha * opacity);
    return color;
}
