// Codes integers whose likely value and spread are known, for several bodies at once.
//
// The distribution is Student's t with two degrees of freedom. Its tails are heavy enough for a
// collision that nobody foresaw, and both its integral and the inverse have closed forms, so it
// needs no table and takes any centre and any width.
#pragma once

#include "base/math.h"
#include "proto/snapshot/coder.h"
#include "proto/snapshot/lanes.h"

// Each value within ORR_REACH of the centre has one share besides what the curve gives it. The
// shares that are left over announce a value in 32 plain bits, which follow the last lane.
#define ORR_REACH 8191
#define ORR_HALF_CURVE ((1 << (ORR_CODER_BITS - 1)) - ORR_REACH - 1)

// Where the shares of the values `offsets` from the centre's whole part begin. The integral is
// 1/2 + x / 2 sqrt(1 + x^2), written so that no rounding can make it fall as x rises.
static inline orr_ints first_shares(orr_ints offsets, orr_floats fraction, orr_floats sharpness) {
    orr_floats x = (lanes_float(offsets) - 0.5f - fraction) * sharpness;
    orr_floats size = (float)ORR_HALF_CURVE / lanes_sqrt(1 + 1 / (x * x + 1e-20f));
    return lanes_int(lanes_negate_if(x < 0, size)) + offsets + (ORR_HALF_CURVE + ORR_REACH);
}

static inline void write_residuals(orr_coder *coder, uint32_t count, orr_ints offsets,
                                   orr_floats fraction, orr_floats sharpness) {
    orr_ints far = (offsets < -ORR_REACH) | (offsets > ORR_REACH);
    orr_ints symbols = (~far & offsets) | (far & (ORR_REACH + 1));
    orr_ints begin = first_shares(symbols, fraction, sharpness);
    orr_ints end = first_shares(symbols + 1, fraction, sharpness);
    end = (~far & end) | (far & (int32_t)ORR_CODER_TOTAL);
    orr_coder_write_all(coder, count, (const uint32_t *)&begin, (const uint32_t *)&end);
    for (uint32_t lane = 0; lane < count && lanes_any(far); lane++)
        if (far[lane])
            orr_code_bits(coder, (uint32_t)offsets[lane], 32);
}

// Inverts the curve, leaving out the one share of each value: wrong only far out in the tails.
static inline int32_t guess_offset(int32_t share, float fraction, float width) {
    float u = (float)(share - ORR_HALF_CURVE - ORR_REACH) * (1.0f / (float)ORR_HALF_CURVE);
    float offset = u * width / sqrtf(orr_max(1 - u * u, 1e-7f)) + fraction;
    return (int32_t)(orr_clamp(offset, -ORR_REACH, ORR_REACH) + (ORR_REACH + 0.5f)) - ORR_REACH;
}

static inline int32_t read_residual(orr_coder *coder, float fraction, float width,
                                    float sharpness) {
    int32_t share = (int32_t)orr_coder_peek(coder);
    int32_t low = -ORR_REACH, high = ORR_REACH + 1, offset = guess_offset(share, fraction, width);
    for (;; offset = low + (high - low) / 2) {
        orr_ints shares =
            first_shares((orr_ints){0, 1} + offset, lanes_all(fraction), lanes_all(sharpness));
        if (share < shares[0] && offset > low) {
            high = offset - 1;
        } else if (offset > ORR_REACH) {
            orr_coder_narrow(coder, (uint32_t)shares[0], ORR_CODER_TOTAL);
            return offset;
        } else if (share >= shares[1]) {
            low = offset + 1;
        } else {
            coder->failed |= share < shares[0];
            orr_coder_narrow(coder, (uint32_t)shares[0], (uint32_t)shares[1]);
            return offset;
        }
    }
}

static inline orr_uints read_residuals(orr_coder *coder, uint32_t count, orr_floats fraction,
                                       orr_floats widths, orr_floats sharpness) {
    int32_t offsets[ORR_LANES] = {0};
    for (uint32_t lane = 0; lane < count; lane++)
        offsets[lane] = read_residual(coder, fraction[lane], widths[lane], sharpness[lane]);
    for (uint32_t lane = 0; lane < count; lane++)
        if (offsets[lane] > ORR_REACH)
            offsets[lane] = (int32_t)(uint32_t)orr_code_bits(coder, 0, 32);
    orr_uints result;
    memcpy(&result, offsets, sizeof result);
    return result;
}

// Codes the first `count` lanes, as coder.h describes; the others mean nothing.
// Any centre and width are safe, even NaN: a bad guess only costs bits.
static inline orr_ints orr_code_residuals(orr_coder *coder, uint32_t count, orr_ints values,
                                          orr_floats centres, orr_floats widths) {
    centres = lanes_clamp(centres, -0x1p30f, 0x1p30f);
    widths = lanes_clamp(widths, 0x1p-6f, 0x1p11f);
    orr_ints whole = lanes_int(centres);
    orr_floats fraction = centres - lanes_float(whole), sharpness = 1 / widths;
    if (coder->output) {
        write_residuals(coder, count, lanes_subtract(values, whole), fraction, sharpness);
        return values;
    }
    return (orr_ints)((orr_uints)whole + read_residuals(coder, count, fraction, widths, sharpness));
}
