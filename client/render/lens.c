#include "render/lens.h"

#include "base/heading.h"

#include <cglm/cglm.h>
#include <string.h>

#define NEAR_PLANE 0.15f
#define FAR_PLANE 20000.0f
#define SHADOW_DEPTH 1000.0f // metres along the sun's rays, centred on the eye

orr_vec3 orr_camera_forward(const orr_camera *camera) {
    float level = cosf(camera->pitch);
    return (orr_vec3){-sinf(camera->yaw) * level, sinf(camera->pitch), -cosf(camera->yaw) * level};
}

orr_vec3 orr_camera_right(const orr_camera *camera) {
    return (orr_vec3){cosf(camera->yaw), 0, -sinf(camera->yaw)};
}

orr_pose orr_camera_pose(const orr_camera *camera) {
    return (orr_pose){camera->position, orr_quat_from_heading(camera->yaw, camera->pitch)};
}

orr_vec3 orr_camera_ray(const orr_camera *camera, float aspect, float x, float y) {
    float slope = tanf(camera->field_of_view / 2);
    orr_vec3 ray = {(2 * x - 1) * slope * aspect, (1 - 2 * y) * slope, -1};
    return orr_quat_rotate(orr_camera_pose(camera).rotation, orr_vec3_normalize(ray));
}

orr_sky orr_sky_afternoon(void) {
    return (orr_sky){
        .to_sun = {-0.56f, 0.66f, 0.5f},
        .sunlight = {1.3f, 1.11f, 0.84f},
        .zenith = {0.10f, 0.29f, 0.78f},
        .horizon = {0.62f, 0.74f, 0.88f},
        .earth = {0.25f, 0.23f, 0.21f},
        .fog = 1.0f / 260,
        .exposure = 0.92f,
    };
}

// How far `point` must move along `axis` to lie on a whole texel. The sum is in doubles, as a float
// a few kilometres from the origin is too coarse and the shadows would crawl.
static float to_whole_texel(orr_vec3 eye, float offset, orr_vec3 axis, float texel) {
    double along = (double)eye.x * axis.x + (double)eye.y * axis.y + (double)eye.z * axis.z;
    return (float)-remainder(along + offset, texel);
}

// A cascade never changes size and moves only by whole texels, so shadows hold still as the camera
// moves and turns. It lies mostly ahead of the eye, where its texels are seen.
static orr_cascade place_cascade(const orr_lens *lens, float reach, int size) {
    orr_vec3 center = orr_vec3_scale(lens->forward, 0.8f * reach);
    orr_cascade cascade = {.x = orr_vec3_dot(center, lens->light_right),
                           .y = orr_vec3_dot(center, lens->light_up),
                           .reach = reach,
                           .texel = 2 * reach / (float)size};
    cascade.x += to_whole_texel(lens->eye, cascade.x, lens->light_right, cascade.texel);
    cascade.y += to_whole_texel(lens->eye, cascade.y, lens->light_up, cascade.texel);
    return cascade;
}

orr_lens orr_lens_make(const orr_camera *camera, const orr_sky *sky, const orr_preset *preset,
                       int width, int height) {
    orr_lens lens = {.eye = camera->position,
                     .forward = orr_camera_forward(camera),
                     .right = orr_camera_right(camera),
                     .width = (float)width,
                     .height = (float)height,
                     .up_slope = tanf(camera->field_of_view / 2),
                     .light_forward = orr_vec3_normalize(orr_vec3_scale(sky->to_sun, -1)),
                     .cascade_count = preset->cascades};
    lens.up = orr_vec3_cross(lens.right, lens.forward);
    lens.across_slope = lens.up_slope * lens.width / lens.height;
    lens.across_secant = hypotf(1, lens.across_slope);
    lens.up_secant = hypotf(1, lens.up_slope);
    lens.focal_length = lens.height / 2 / lens.up_slope;

    orr_vec3 aside = fabsf(lens.light_forward.y) < 0.99f ? (orr_vec3){.y = 1} : (orr_vec3){.z = 1};
    lens.light_right = orr_vec3_normalize(orr_vec3_cross(lens.light_forward, aside));
    lens.light_up = orr_vec3_cross(lens.light_right, lens.light_forward);
    for (int i = 0; i < preset->cascades; i++)
        lens.cascades[i] = place_cascade(&lens, preset->cascade_reach[i], preset->shadow_size);
    return lens;
}

static void store(float slot[4], orr_vec3 vector, float w) {
    memcpy(slot, (float[]){vector.x, vector.y, vector.z, w}, sizeof(float[4]));
}

static void rotation_into(mat4 matrix, orr_vec3 x, orr_vec3 y, orr_vec3 z) {
    glm_mat4_identity(matrix);
    store(matrix[0], x, 0);
    store(matrix[1], y, 0);
    store(matrix[2], z, 0);
    glm_mat4_transpose(matrix);
}

static void project_along(orr_lens_uniforms *uniforms, mat4 projection, orr_vec3 right, orr_vec3 up,
                          orr_vec3 forward) {
    mat4 rotation, product;
    rotation_into(rotation, right, up, orr_vec3_scale(forward, -1));
    glm_mat4_mul(projection, rotation, product);
    memcpy(uniforms->view_projection, product, sizeof product);
}

orr_lens_uniforms orr_lens_camera_uniforms(const orr_lens *lens, const orr_sky *sky) {
    orr_lens_uniforms uniforms = {0};
    mat4 projection, to_light;
    glm_perspective(2 * atanf(lens->up_slope), lens->width / lens->height, NEAR_PLANE, FAR_PLANE,
                    projection);
    project_along(&uniforms, projection, lens->right, lens->up, lens->forward);
    rotation_into(to_light, lens->light_right, lens->light_up, lens->light_forward);
    memcpy(uniforms.to_light, to_light, sizeof to_light);
    for (int i = 0; i < lens->cascade_count; i++) {
        orr_cascade cascade = lens->cascades[i];
        store(uniforms.cascades[i], (orr_vec3){cascade.x, cascade.y, 1 / cascade.reach},
              cascade.texel);
    }
    store(uniforms.lens_right, orr_vec3_scale(lens->right, lens->across_slope), 0);
    store(uniforms.lens_up, orr_vec3_scale(lens->up, lens->up_slope), 0);
    store(uniforms.lens_forward, lens->forward, NEAR_PLANE);
    store(uniforms.to_sun, orr_vec3_scale(lens->light_forward, -1), sky->seconds);
    store(uniforms.sunlight, sky->sunlight, sky->exposure);
    store(uniforms.zenith, sky->zenith, 1 / SHADOW_DEPTH);
    store(uniforms.horizon, sky->horizon, sky->fog);
    store(uniforms.earth, sky->earth, sky->image_brightness);
    return uniforms;
}

orr_lens_uniforms orr_lens_cascade_uniforms(const orr_lens *lens, int cascade) {
    orr_cascade box = lens->cascades[cascade];
    orr_lens_uniforms uniforms = {0};
    mat4 projection;
    glm_ortho(box.x - box.reach, box.x + box.reach, box.y - box.reach, box.y + box.reach,
              -SHADOW_DEPTH / 2, SHADOW_DEPTH / 2, projection);
    project_along(&uniforms, projection, lens->light_right, lens->light_up, lens->light_forward);
    return uniforms;
}

float orr_lens_project(const orr_lens *lens, orr_vec3 point, float pixel[2]) {
    orr_vec3 offset = orr_vec3_sub(point, lens->eye);
    float depth = orr_vec3_dot(offset, lens->forward);
    float scale = lens->focal_length / fmaxf(depth, NEAR_PLANE);
    pixel[0] = lens->width / 2 + orr_vec3_dot(offset, lens->right) * scale;
    pixel[1] = lens->height / 2 - orr_vec3_dot(offset, lens->up) * scale;
    return depth;
}
