// Arithmetic on eight bodies at once, in the compiler's portable vectors. Both ends must predict
// the same bits, so only operations that IEEE 754 defines exactly are used.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define ORR_LANES 8

// A function that holds all that it calls can be compiled a second time for AVX2, where the lanes
// fit one register. The results are the same. Clang flattens only one level of calls, and then
// passes vectors to the rest in registers that they do not expect. MinGW does not align its
// stack for them.
#define ORR_FLAT __attribute__((flatten))
#if defined(__x86_64__) && !defined(__clang__) && !defined(_WIN32)
#define ORR_FLAT_WIDE __attribute__((flatten, target("avx2")))
#define ORR_HAS_WIDE() __builtin_cpu_supports("avx2")
#else
#define ORR_FLAT_WIDE ORR_FLAT
#define ORR_HAS_WIDE() 0
#endif

// Four values of one body.
typedef float orr_row __attribute__((vector_size(4 * sizeof(float))));

typedef float orr_floats __attribute__((vector_size(ORR_LANES * sizeof(float))));
// Also a mask, as comparisons give: all ones where true.
typedef int32_t orr_ints __attribute__((vector_size(ORR_LANES * sizeof(int32_t))));
typedef uint32_t orr_uints __attribute__((vector_size(ORR_LANES * sizeof(uint32_t))));

typedef struct orr_vectors {
    orr_floats x, y, z;
} orr_vectors;

typedef struct orr_quats {
    orr_vectors v;
    orr_floats w;
} orr_quats;

static inline orr_floats lanes_all(float value) {
    orr_row row = {value};
    return __builtin_shufflevector(row, row, 0, 0, 0, 0, 0, 0, 0, 0);
}

static inline orr_floats lanes_float(orr_ints value) {
    return __builtin_convertvector(value, orr_floats);
}

// Toward zero. The value must fit.
static inline orr_ints lanes_int(orr_floats value) {
    return __builtin_convertvector(value, orr_ints);
}

// Wraps around.
static inline orr_ints lanes_subtract(orr_ints a, orr_ints b) {
    return (orr_ints)((orr_uints)a - (orr_uints)b);
}

static inline bool lanes_any(orr_ints mask) {
    uint64_t words[sizeof mask / sizeof(uint64_t)];
    memcpy(words, &mask, sizeof mask);
    return words[0] | words[1] | words[2] | words[3];
}

// The value where the mask is set, and zero elsewhere.
static inline orr_floats lanes_only(orr_ints mask, orr_floats value) {
    return (orr_floats)(mask & (orr_ints)value);
}

static inline orr_floats lanes_pick(orr_ints mask, orr_floats yes, orr_floats no) {
    return (orr_floats)((mask & (orr_ints)yes) | (~mask & (orr_ints)no));
}

static inline orr_floats lanes_negate_if(orr_ints mask, orr_floats value) {
    return (orr_floats)((orr_ints)value ^ (mask & INT32_MIN));
}

static inline orr_floats lanes_abs(orr_floats value) {
    return (orr_floats)((orr_ints)value & INT32_MAX);
}

// If `a` is NaN, these two give `b`.
static inline orr_floats lanes_min(orr_floats a, orr_floats b) {
    return lanes_pick(a < b, a, b);
}

static inline orr_floats lanes_max(orr_floats a, orr_floats b) {
    return lanes_pick(a > b, a, b);
}

static inline orr_floats lanes_clamp(orr_floats value, float low, float high) {
    return lanes_min(lanes_max(value, lanes_all(low)), lanes_all(high));
}

static inline orr_floats lanes_sqrt(orr_floats value) {
    return (orr_floats){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3]),
                        sqrtf(value[4]), sqrtf(value[5]), sqrtf(value[6]), sqrtf(value[7])};
}

// Transposes each half as a 4 by 4 matrix.
static inline orr_quats lanes_transpose(orr_floats a, orr_floats b, orr_floats c, orr_floats d) {
    orr_floats ab_low = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
    orr_floats ab_high = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
    orr_floats cd_low = __builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13);
    orr_floats cd_high = __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15);
    return (orr_quats){{__builtin_shufflevector(ab_low, cd_low, 0, 1, 8, 9, 4, 5, 12, 13),
                        __builtin_shufflevector(ab_low, cd_low, 2, 3, 10, 11, 6, 7, 14, 15),
                        __builtin_shufflevector(ab_high, cd_high, 0, 1, 8, 9, 4, 5, 12, 13)},
                       __builtin_shufflevector(ab_high, cd_high, 2, 3, 10, 11, 6, 7, 14, 15)};
}

static inline orr_floats lanes_join(const void *const *bodies, int lane, size_t offset) {
    orr_row low, high;
    memcpy(&low, (const char *)bodies[lane] + offset, sizeof low);
    memcpy(&high, (const char *)bodies[lane + 4] + offset, sizeof high);
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

// The four words at `offset` in each of the bodies, as four values across the lanes.
static inline orr_quats lanes_gather(const void *const *bodies, size_t offset) {
    return lanes_transpose(lanes_join(bodies, 0, offset), lanes_join(bodies, 1, offset),
                           lanes_join(bodies, 2, offset), lanes_join(bodies, 3, offset));
}

static inline orr_vectors vectors_scale(orr_vectors v, orr_floats s) {
    return (orr_vectors){v.x * s, v.y * s, v.z * s};
}

// a + b * s
static inline orr_vectors vectors_add_scaled(orr_vectors a, orr_vectors b, orr_floats s) {
    return (orr_vectors){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

static inline orr_vectors vectors_subtract(orr_vectors a, orr_vectors b) {
    return (orr_vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline orr_vectors vectors_only(orr_ints mask, orr_vectors v) {
    return (orr_vectors){lanes_only(mask, v.x), lanes_only(mask, v.y), lanes_only(mask, v.z)};
}

static inline orr_floats vectors_dot(orr_vectors a, orr_vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline orr_floats vectors_length(orr_vectors v) {
    return lanes_sqrt(vectors_dot(v, v));
}

// The product of `v`, taken as a quaternion with no real part, and `q`: how `q` changes as it
// turns about `v`.
static inline orr_quats quats_rate(orr_vectors v, orr_quats q) {
    return (orr_quats){{v.x * q.w + v.y * q.v.z - v.z * q.v.y,
                        v.y * q.w + v.z * q.v.x - v.x * q.v.z,
                        v.z * q.w + v.x * q.v.y - v.y * q.v.x},
                       -vectors_dot(v, q.v)};
}

static inline orr_quats quats_multiply(orr_quats a, orr_quats b) {
    orr_quats rate = quats_rate(a.v, b);
    return (orr_quats){vectors_add_scaled(rate.v, b.v, a.w), rate.w + b.w * a.w};
}

static inline orr_quats quats_scale(orr_quats q, orr_floats s) {
    return (orr_quats){vectors_scale(q.v, s), q.w * s};
}

// Turns `q` about `by`, whose length is half the angle. (v, t cot t) is a multiple of the rotation
// by v, where t is v's length; squaring a Padé approximant of it at t / 2 reaches two whole turns.
static inline orr_quats quats_turn(orr_quats q, orr_vectors by) {
    orr_floats t2 = vectors_dot(by, by) / 4;
    orr_floats above = (15 * t2 - 420) * t2 + 945, below = (t2 - 105) * t2 + 945;
    orr_floats real = above * above, imaginary = below * below * t2;
    orr_floats scale = 1 / (real + imaginary);
    orr_quats turn = {vectors_scale(by, above * below * scale), (real - imaginary) * scale};
    return quats_multiply(turn, q);
}

// What quats_turn takes to get from `from` to `to` the short way. (14 + c) / (9 + 6c) stands for
// t / sin t, where c is cos t.
static inline orr_vectors quats_between(orr_quats from, orr_quats to) {
    orr_quats d = quats_multiply(to, (orr_quats){from.v, -from.w});
    orr_floats c = lanes_abs(d.w);
    return vectors_scale(d.v, lanes_negate_if(d.w < 0, (14 + c) / (9 + 6 * c)));
}

// How far each of the body's own axes points up.
static inline orr_vectors quats_uprightness(orr_quats q) {
    return (orr_vectors){2 * (q.v.x * q.v.y + q.w * q.v.z), 1 - 2 * (q.v.x * q.v.x + q.v.z * q.v.z),
                         2 * (q.v.y * q.v.z - q.w * q.v.x)};
}

// The three components that are left when the one numbered `dropped` is taken out.
static inline orr_vectors quats_without(orr_quats q, orr_ints dropped) {
    return (orr_vectors){lanes_pick(dropped < 1, q.v.y, q.v.x),
                         lanes_pick(dropped < 2, q.v.z, q.v.y),
                         lanes_pick(dropped < 3, q.w, q.v.z)};
}

static inline orr_floats quats_component(orr_quats q, orr_ints index) {
    return lanes_pick(index < 2, lanes_pick(index < 1, q.v.x, q.v.y),
                      lanes_pick(index < 3, q.v.z, q.w));
}

// Puts the dropped component back, as positive.
static inline orr_quats quats_restore(orr_vectors kept, orr_ints dropped) {
    orr_floats rest = lanes_sqrt(lanes_max(1 - vectors_dot(kept, kept), lanes_all(0)));
    return (orr_quats){{lanes_pick(dropped == 0, rest, kept.x),
                        lanes_pick(dropped == 1, rest, lanes_pick(dropped < 1, kept.x, kept.y)),
                        lanes_pick(dropped == 2, rest, lanes_pick(dropped < 2, kept.y, kept.z))},
                       lanes_pick(dropped == 3, rest, kept.z)};
}
