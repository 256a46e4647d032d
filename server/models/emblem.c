// The emblem: a sun, three orbits and their planets, on a clear ground.
#include "gallery.h"

#include "base/memory.h"

enum {
    SIDE = 384
};

// How much of a pixel a shape covers whose edge is `outside` away, in half-widths of the image.
static float coverage(float outside) {
    return orr_clamp(0.5f - outside * SIDE / 2, 0, 1);
}

static orr_pigment cover(orr_pigment below, orr_vec3 color, float share) {
    float alpha = share + below.alpha * (1 - share);
    return alpha > 0 ? (orr_pigment){orr_vec3_lerp(below.color, color, share / alpha), alpha}
                     : below;
}

static orr_pigment paint(float u, float v) {
    static const struct {
        float distance, angle, radius;
        orr_vec3 color;
    } planets[] = {
        {0.42f, 3.9f, 0.07f, {0.89f, 0.34f, 0.18f}},
        {0.63f, 1, 0.09f, {0.09f, 0.7f, 0.67f}},
        {0.85f, 5.5f, 0.115f, {0.6f, 0.48f, 0.9f}},
    };
    const orr_vec3 ivory = {0.98f, 0.94f, 0.85f}, gold = {0.98f, 0.78f, 0.3f};
    orr_vec3 point = {2 * u - 1, 2 * v - 1, 0};
    float distance = orr_vec3_length(point);
    orr_pigment pigment = cover((orr_pigment){ivory, 0}, gold, coverage(distance - 0.23f));
    for (size_t i = 0; i < ORR_COUNT(planets); i++) {
        orr_vec3 toward = {orr_cos(planets[i].angle), orr_sin(planets[i].angle), 0};
        float outside = orr_vec3_distance(point, orr_vec3_scale(toward, planets[i].distance)) -
                        planets[i].radius;
        float orbit = coverage(fabsf(distance - planets[i].distance) - 0.012f);
        pigment = cover(pigment, ivory, orbit * (1 - coverage(outside - 0.035f)));
        pigment = cover(pigment, planets[i].color, coverage(outside));
    }
    return pigment;
}

const orr_painting orr_emblem = {SIDE, SIDE, paint};
