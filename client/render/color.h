// Colours as people write them: sRGB bytes with straight alpha.
#pragma once

#include <stdint.h>

typedef struct orr_rgba {
    uint8_t red, green, blue, alpha;
} orr_rgba;

// From 0xRRGGBB and an opacity between 0 and 1.
static inline orr_rgba orr_rgba_of(uint32_t hex, float opacity) {
    return (orr_rgba){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex,
                      (uint8_t)(opacity * 255 + 0.5f)};
}
