#include "render/material.h"

#include "base/math.h"

static uint8_t to_byte(float share) {
    return (uint8_t)(orr_clamp(share, 0, 1) * UINT8_MAX + 0.5f);
}

uint8_t orr_srgb_of(float light) {
    return to_byte(light <= 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f);
}

orr_rgba orr_material_color(const orr_model_part *part) {
    const float *color = part->color;
    return (orr_rgba){orr_srgb_of(color[0]), orr_srgb_of(color[1]), orr_srgb_of(color[2]),
                      to_byte(color[3])};
}

orr_finish orr_material_finish(const orr_model_part *part) {
    return (orr_finish){.roughness = to_byte(part->roughness),
                        .metalness = to_byte(part->metallic)};
}
