// Poses as the integers that both ends agree on.
#pragma once

#include <string.h>

#include <orrery/types.h>

#define ORR_MAX_POSITION_STEPS 16384
#define ORR_MAX_ROTATION_BITS 15

// What the integers of one stream mean.
typedef struct orr_precision {
    uint32_t position_steps; // in a metre
    uint32_t rotation_steps; // from -1/sqrt(2) to 1/sqrt(2); if even, zero is exact
    uint32_t tick_rate;
} orr_precision;

// The rotation is in "smallest three" form: its largest component is made positive and dropped.
typedef struct orr_quantized {
    int32_t position[3];
    uint16_t rotation[3];
    uint8_t largest;
    uint8_t resting; // 0 or 1
} orr_quantized;

// A body as a box with rounded corners, in position steps. It only guides prediction: any values
// are safe, and zeros stand for a shape that is not known.
typedef struct orr_outline {
    uint16_t half_size[3];
    uint16_t radius;
} orr_outline;

// The most steps that fit `bits` and keep zero exact, so that what stands level is drawn level.
static inline uint32_t orr_rotation_steps(uint32_t bits) {
    return (UINT32_C(1) << bits) - 2;
}

// Rotation steps in one unit of a quaternion's component.
static inline float orr_rotation_scale(const orr_precision *precision) {
    return (float)precision->rotation_steps * 0.70710678f;
}

// Positions are clamped to 2^30 steps from the origin. `resting` is left at zero.
orr_quantized orr_quantize(const orr_precision *precision, orr_pose pose);
orr_pose orr_dequantize(const orr_precision *precision, const orr_quantized *state);

static inline bool orr_quantized_same_pose(const orr_quantized *a, const orr_quantized *b) {
    return memcmp(a, b, offsetof(orr_quantized, resting)) == 0;
}
