// A second camera's picture of the scene, on a rectangle in the world.
#include "base/heading.h"
#include "effects/state.h"
#include "effects_shaders.h"

#define WIDEST 4096.0f // pixels

typedef struct screen {
    orr_picture *picture;
    orr_effect_texture texture;
    orr_shader shader;
} screen;

static orr_texture_desc depths_of(const orr_effect *effect) {
    float rows = orr_effect_number(effect, "resolution");
    float columns = rows * orr_effect_number(effect, "width") / orr_effect_number(effect, "height");
    return (orr_texture_desc){ORR_TEXTURE_DEPTH, (int)orr_clamp(columns, 1, WIDEST),
                              .height = (int)rows};
}

// Colours, depths and the shadow map have four bytes a pixel each.
static uint64_t weigh(const orr_effect *effect) {
    orr_texture_desc depth = depths_of(effect);
    const orr_preset *preset = orr_preset_of(ORR_QUALITY_LOW);
    return 4 * (uint64_t)(2 * depth.width * depth.height +
                          preset->shadow_size * preset->shadow_size * preset->cascades);
}

static void init(orr_effect *effect, void *state) {
    screen *self = state;
    orr_compositor *compositor = effect->compositor;
    orr_texture_desc depth = depths_of(effect);
    self->shader = orr_shader_create(effect, ORR_SHADER_WORLD, screen_frag);
    self->texture = orr_effect_texture_create(effect, depth.width, depth.height, NULL);
    orr_surface *surface = orr_effect_surface(effect, self->texture);
    if (!surface)
        return;
    surface->depth = compositor->gpu->create_texture(compositor->gpu, &depth);
    surface->target = compositor->gpu->create_target(
        compositor->gpu, &(orr_target_desc){surface->color, surface->depth});
    orr_error error;
    self->picture = orr_picture_create(&compositor->host.assets->meshes, ORR_QUALITY_LOW, &error);
    if (!self->picture)
        orr_effect_complain(effect, "%s", error.text);
}

static orr_camera camera_of(const orr_effect *effect) {
    orr_vec3 eye = orr_effect_vector(effect, "camera");
    orr_vec3 ahead = orr_vec3_sub(orr_effect_vector(effect, "look_at"), eye);
    return (orr_camera){.position = eye,
                        .yaw = orr_yaw_toward(ahead),
                        .pitch = orr_pitch_toward(ahead),
                        .field_of_view = orr_effect_number(effect, "field_of_view") * ORR_DEGREE};
}

static void render(orr_effect *effect, void *state) {
    const screen *self = state;
    if (!self->picture)
        return;
    const orr_surface *surface = orr_effect_surface(effect, self->texture);
    orr_picture_begin(self->picture, &(orr_picture_frame){.camera = camera_of(effect),
                                                          .sky = effect->compositor->frame.sky,
                                                          .target = surface->target,
                                                          .width = surface->area.width,
                                                          .height = surface->area.height});
    orr_compositor_add_scene(effect->compositor, self->picture);

    float x = orr_effect_number(effect, "width") / 2, y = orr_effect_number(effect, "height") / 2;
    orr_effect_draw(effect, &(orr_quad_desc){.shader = self->shader,
                                             .textures = {self->texture},
                                             .values = {{orr_effect_number(effect, "opacity")}},
                                             .left = -x,
                                             .bottom = -y,
                                             .right = x,
                                             .top = y,
                                             .pose = orr_effect_pose(effect)});
}

static void end(void *state) {
    orr_picture_destroy(((screen *)state)->picture);
}

const orr_effect_type orr_screen_effect = {
    .desc = {"screen", sizeof(screen), init, .render = render, .end = end},
    .deep = true,
    .weigh = weigh};
