// A camera and a sky, and all that follows from them for one frame: what is visible, where the
// shadow maps lie, and the numbers that the shaders read.
#pragma once

#include "base/math.h"
#include "render/gpu/resources.h"
#include "render/quality.h"

#include <orrery/types.h>

// Yaw and pitch are as in orr_input.
typedef struct orr_camera {
    orr_vec3 position;
    float yaw, pitch;
    float field_of_view; // vertical, in radians
} orr_camera;

orr_vec3 orr_camera_forward(const orr_camera *camera);
orr_vec3 orr_camera_right(const orr_camera *camera);
orr_pose orr_camera_pose(const orr_camera *camera);
// The direction through a point of a picture, which is given in shares of it from its top left.
orr_vec3 orr_camera_ray(const orr_camera *camera, float aspect, float x, float y);

// Colours are linear light.
typedef struct orr_sky {
    orr_vec3 to_sun;
    orr_vec3 sunlight, zenith, horizon;
    orr_vec3 earth; // the light that comes from below
    float fog;      // 1 / the distance at which half of a surface's light is haze
    float exposure;
    float seconds;     // moves the clouds
    orr_texture image; // a panorama in place of the gradient and the clouds; may be none
    float image_brightness;
} orr_sky;

orr_sky orr_sky_afternoon(void);

// Mirrors the View block of shaders/lens.glsl, which describes the fields.
typedef struct orr_lens_uniforms {
    float view_projection[4][4];
    float to_light[4][4];
    float cascades[ORR_MAX_CASCADES][4];
    float lens_right[4], lens_up[4], lens_forward[4];
    float to_sun[4], sunlight[4], zenith[4], horizon[4], earth[4];
    float interiors[ORR_MAX_INTERIORS][3][4];
} orr_lens_uniforms;

typedef struct orr_cascade {
    float x, y; // the centre, in the sun's frame and relative to the eye
    float reach, texel;
} orr_cascade;

typedef struct orr_lens {
    orr_vec3 eye, right, up, forward;
    float width, height;                                    // in pixels
    float focal_length;                                     // in pixels
    float across_slope, across_secant, up_slope, up_secant; // of the angles to the frustum's sides
    orr_vec3 light_right, light_up, light_forward;
    orr_cascade cascades[ORR_MAX_CASCADES];
    int cascade_count;
} orr_lens;

orr_lens orr_lens_make(const orr_camera *camera, const orr_sky *sky, const orr_preset *preset,
                       int width, int height);

orr_lens_uniforms orr_lens_camera_uniforms(const orr_lens *lens, const orr_sky *sky);
orr_lens_uniforms orr_lens_cascade_uniforms(const orr_lens *lens, int cascade);

// Finds a point of the world on the screen, in pixels from the top left. Returns its depth in
// metres; the pixel means nothing unless that is positive.
float orr_lens_project(const orr_lens *lens, orr_vec3 point, float pixel[2]);

// Whether a sphere, relative to the eye and at that depth, reaches into the frustum.
static inline bool orr_lens_sees(const orr_lens *lens, orr_vec3 center, float radius, float depth) {
    return fabsf(orr_vec3_dot(center, lens->right)) <=
               depth * lens->across_slope + radius * lens->across_secant &&
           fabsf(orr_vec3_dot(center, lens->up)) <=
               depth * lens->up_slope + radius * lens->up_secant;
}
