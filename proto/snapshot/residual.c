#include "proto/snapshot/residual.h"

#include "base/math.h"

// Each value within REACH of the centre has one share besides what the curve gives it. The shares
// that are left over announce a value in 32 plain bits.
#define REACH 8191
#define HALF_CURVE ((int32_t)ORR_CODER_TOTAL / 2 - REACH - 1)

// Where the shares of the values `offsets` from the centre's whole part begin. The integral is
// 1/2 + x / 2 sqrt(1 + x^2), written so that no rounding can make it fall as x rises.
static inline orr_ints first_shares(orr_ints offsets, orr_floats fraction, orr_floats sharpness) {
    orr_floats x = (lanes_float(offsets) - 0.5f - fraction) * sharpness;
    orr_floats size = (float)HALF_CURVE / lanes_sqrt(1 + 1 / (x * x + 1e-20f));
    return lanes_int(lanes_negate_if(x < 0, size)) + offsets + (HALF_CURVE + REACH);
}

static void write_residuals(orr_coder *coder, uint32_t count, orr_ints offsets, orr_floats fraction,
                            orr_floats sharpness) {
    orr_ints far = (offsets < -REACH) | (offsets > REACH);
    orr_ints symbols = (~far & offsets) | (far & (REACH + 1));
    orr_ints begin = first_shares(symbols, fraction, sharpness);
    orr_ints end = first_shares(symbols + 1, fraction, sharpness);
    for (uint32_t lane = 0; lane < count; lane++) {
        if (far[lane]) {
            orr_coder_narrow(coder, (uint32_t)begin[lane], ORR_CODER_TOTAL);
            orr_code_bits(coder, (uint32_t)offsets[lane], 32);
        } else {
            orr_coder_narrow(coder, (uint32_t)begin[lane], (uint32_t)end[lane]);
        }
    }
}

// Inverts the curve, leaving out the one share of each value: wrong only far out in the tails.
static int32_t guess_offset(int32_t share, float fraction, float width) {
    float u = (float)(share - HALF_CURVE - REACH) * (1.0f / (float)HALF_CURVE);
    float offset = u * width / sqrtf(orr_max(1 - u * u, 1e-7f)) + fraction;
    return (int32_t)(orr_clamp(offset, -REACH, REACH) + (REACH + 0.5f)) - REACH;
}

static int32_t read_residual(orr_coder *coder, float fraction, float width, float sharpness) {
    int32_t share = (int32_t)orr_coder_peek(coder);
    int32_t low = -REACH, high = REACH + 1, offset = guess_offset(share, fraction, width);
    for (;; offset = low + (high - low) / 2) {
        orr_ints shares = first_shares((orr_ints){0, 1, 0, 0} + offset, lanes_all(fraction),
                                       lanes_all(sharpness));
        if (share < shares[0] && offset > low) {
            high = offset - 1;
        } else if (offset > REACH) {
            orr_coder_narrow(coder, (uint32_t)shares[0], ORR_CODER_TOTAL);
            return (int32_t)(uint32_t)orr_code_bits(coder, 0, 32);
        } else if (share >= shares[1]) {
            low = offset + 1;
        } else {
            coder->failed |= share < shares[0];
            orr_coder_narrow(coder, (uint32_t)shares[0], (uint32_t)shares[1]);
            return offset;
        }
    }
}

orr_ints orr_code_residuals(orr_coder *coder, uint32_t count, orr_ints values, orr_floats centres,
                            orr_floats widths) {
    centres = lanes_clamp(centres, -0x1p30f, 0x1p30f);
    widths = lanes_clamp(widths, 0x1p-6f, 0x1p11f);
    orr_ints whole = lanes_int(centres);
    orr_floats fraction = centres - lanes_float(whole), sharpness = 1 / widths;
    if (coder->output) {
        write_residuals(coder, count, lanes_subtract(values, whole), fraction, sharpness);
        return values;
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        int32_t offset = read_residual(coder, fraction[lane], widths[lane], sharpness[lane]);
        values[lane] = (int32_t)((uint32_t)whole[lane] + (uint32_t)offset);
    }
    return values;
}
