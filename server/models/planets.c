// An orrery: a sun, and three planets on brass orbits.
#include "gallery.h"

#include "base/memory.h"

// From about -1 to 1. It is sampled on the sphere, so that a texture has no seam.
static float mottle(float u, float v, float frequency) {
    float across = orr_sin(ORR_PI * v), sum = 0, strength = 0.6f;
    orr_vec3 p = {across * orr_sin(2 * ORR_PI * u), orr_cos(ORR_PI * v),
                  across * orr_cos(2 * ORR_PI * u)};
    p = orr_vec3_scale(p, frequency);
    for (int octave = 0; octave < 4; octave++) {
        sum += strength * orr_sin(p.x + 1.7f * orr_sin(p.y)) * orr_cos(p.z + 1.3f * orr_sin(p.x));
        p = (orr_vec3){2.1f * p.y + 1, 2.1f * p.z + 2, 2.1f * p.x + 3};
        strength /= 2;
    }
    return sum;
}

static orr_pigment mix(orr_vec3 from, orr_vec3 to, float share) {
    return (orr_pigment){orr_vec3_lerp(from, to, orr_clamp(share, 0, 1)), 1};
}

static orr_pigment fire(float u, float v) {
    return mix((orr_vec3){1, 0.6f, 0.1f}, (orr_vec3){1, 0.95f, 0.5f}, 0.6f + mottle(u, v, 6));
}

static orr_pigment seas(float u, float v) {
    float height = mottle(u, v, 2.5f);
    orr_pigment ground =
        mix((orr_vec3){0.1f, 0.4f, 0.8f}, (orr_vec3){0.35f, 0.7f, 0.3f}, 20 * height - 2);
    return mix(ground.color, (orr_vec3){1, 1, 1}, 40 * (fabsf(v - 0.5f) - 0.36f) + 3 * height);
}

static orr_pigment dust(float u, float v) {
    return mix((orr_vec3){0.55f, 0.2f, 0.12f}, (orr_vec3){0.95f, 0.5f, 0.3f},
               0.5f + mottle(u, v, 4));
}

static orr_pigment bands(float u, float v) {
    return mix((orr_vec3){0.5f, 0.4f, 0.8f}, (orr_vec3){0.95f, 0.9f, 1},
               0.5f + 0.5f * orr_sin(36 * v + 2 * mottle(u, v, 3)));
}

static const orr_painting maps[] = {
    {128, 64, fire}, {128, 64, dust}, {128, 64, seas}, {128, 64, bands}};

static const orr_substance surfaces[] = {
    {"sun", {1, 1, 1}, 0, 1, &maps[0]},
    {"dust", {1, 1, 1}, 0, 0.9f, &maps[1]},
    {"seas", {1, 1, 1}, 0, 0.5f, &maps[2]},
    {"bands", {1, 1, 1}, 0, 0.8f, &maps[3]},
};

static const orr_substance brass = {"brass", {0.9f, 0.6f, 0.18f}, 0.4f, .roughness = 0.35f};

orr_figure orr_make_planets(void) {
    static const struct {
        float distance, angle, radius;
        orr_vec3 tilt;
    } orbits[] = {
        {0.45f, 0.5f, 0.08f, {0.5f, 0, 0.2f}},
        {0.72f, 2.6f, 0.13f, {-0.3f, 0, 0.3f}},
        {1, 4.9f, 0.16f, {0, 0, -0.25f}},
    };
    orr_figure figure = {0};
    orr_figure_ball(&figure, (orr_turning){&surfaces[0], .sides = 32}, 0.26f);
    for (size_t i = 0; i < ORR_COUNT(orbits); i++) {
        float distance = orbits[i].distance, angle = orbits[i].angle;
        orr_vec3 place =
            orr_quat_rotate(orr_quat_from_vector(orbits[i].tilt),
                            (orr_vec3){distance * orr_sin(angle), 0, distance * orr_cos(angle)});
        orr_figure_hoop(&figure, (orr_turning){&brass, .turn = orbits[i].tilt, .sides = 64},
                        distance, 0.025f);
        orr_figure_ball(&figure, (orr_turning){&surfaces[i + 1], place, .sides = 24},
                        orbits[i].radius);
    }
    return figure;
}
