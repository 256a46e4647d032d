// The inside of a compositor, and what the files of this folder offer one another.
#pragma once

#include "base/math.h"
#include "effects/host.h"
#include "render/gpu/surface.h"

#include <uv.h>

#define ORR_OLDEST_EFFECT 1e9 // seconds
#define ORR_DEGREE (ORR_PI / 180)

// The public hooks, and some that only built-in kinds have. All are optional.
typedef struct orr_effect_type {
    orr_effect_desc desc;
    void *module; // its state
    bool deep;    // draws into the scene, and so needs the scene's depths

    // For a kind that needs the asset which this parameter names. The two hooks are as an
    // orr_load's. Without them, the asset is loaded as one of the world's models.
    const char *asset;
    void (*decode)(orr_effect *effect, orr_bytes bytes, orr_error *fault);
    bool (*upload)(orr_effect *effect, void *state);

    uint64_t (*weigh)(const orr_effect *effect); // the bytes that its parameters will make it take
    // For one that logic plays: the age at which it is over. Without this, that is when it stops.
    double (*ends_at)(const orr_effect *effect);
    void (*expect)(orr_compositor *compositor);
    void (*update)(orr_effect *effect, void *state); // each frame, seen or not
    void (*add_to)(orr_effect *effect, void *state, orr_picture *picture);
    void (*release)(orr_effect *effect, void *state); // in place of `end`
} orr_effect_type;

extern const orr_effect_type orr_bloom_effect, orr_debris_effect, orr_fade_effect, orr_hud_effect,
    orr_image_effect, orr_model_effect, orr_particles_effect, orr_scene_effect, orr_screen_effect,
    orr_text_effect, orr_beam_effect, orr_decal_effect, orr_flash_effect, orr_shake_effect,
    orr_trail_effect;

typedef enum orr_readiness {
    ORR_EFFECT_UNBOUND, // no loaded module has its kind, or there was no room for it
    ORR_EFFECT_LOADING,
    ORR_EFFECT_AWAITING_MODEL,
    ORR_EFFECT_READY,
} orr_readiness;

typedef struct orr_held_value {
    char name[ORR_MAX_EFFECT_NAME + 1], text[ORR_MAX_EFFECT_TEXT + 1];
    float numbers[4];
    orr_asset asset;
} orr_held_value;

struct orr_effect {
    orr_compositor *compositor;
    char kind[ORR_MAX_EFFECT_NAME + 1];
    const orr_effect_kind *catalogued; // NULL unless built in
    ORR_ARRAY(orr_held_value) values;

    orr_effect_type type;
    void *state;
    orr_readiness readiness;
    orr_load load;                   // if its fault has text, a placeholder is drawn
    ORR_ARRAY(orr_surface) textures; // by id, from 1
    bool complained;

    bool standing; // is the program's or a module's, and not the world's
    bool running;
    bool timed; // its age has been set since the last update
    uint32_t layer;
    double age;

    // The rest is for one that logic has played.
    uint32_t id;
    double stops_at; // an age, or infinity
    orr_node node;
    orr_pose anchor; // the node's; its `position` and `rotation` are relative to this
};

typedef struct orr_held_shader {
    uint64_t hash;
    orr_pipeline pipeline; // none in a free place
    orr_shader_use use;
    const void *module;
} orr_held_shader;

typedef struct orr_custom_kind {
    char name[ORR_MAX_EFFECT_NAME + 1];
    orr_effect_type type;
} orr_custom_kind;

typedef struct orr_quad_command orr_quad_command;

struct orr_compositor {
    orr_compositor_host host;
    orr_gpu *gpu;
    uv_thread_t thread;

    ORR_ARRAY(orr_effect *) effects;       // the program's, the modules' and the world's
    orr_effect *numbered[ORR_MAX_EFFECTS]; // the world's
    uint32_t played_count, debris_pieces;
    bool hidden[ORR_EFFECT_LAYERS];
    ORR_ARRAY(orr_custom_kind) custom_kinds;

    orr_loader *loader;
    ORR_ARRAY(orr_surface) discarded; // to be freed a few in a frame
    orr_load sweeping;                // which frees them

    ORR_ARRAY(orr_held_shader) shaders; // by id, from 1
    ORR_ARRAY(orr_quad_command *) quads;
    uint32_t quads_used;
    orr_pipeline particles;
    orr_surface offscreen, backdrop;

    // This frame's. Its target is the one that layers draw to.
    orr_picture *picture;
    orr_picture_frame frame;
    orr_target destination;
    const orr_lens *lens;
    orr_lens_uniforms view;
    orr_effect *rendering;
};

static inline bool orr_effect_is_shown(const orr_effect *effect) {
    return effect->running && effect->readiness == ORR_EFFECT_READY &&
           !effect->compositor->hidden[effect->layer];
}

// compositor.c
// Makes one with these settings, and begins to load it. `id` is zero unless logic plays it.
orr_effect *orr_compositor_make(orr_compositor *compositor, const char *kind, uint32_t id,
                                const orr_effect_setting *settings, uint32_t setting_count);
void orr_compositor_run(orr_compositor *compositor, const char *kind, const orr_effect_type *type,
                        uint32_t layer);
void orr_compositor_remove(orr_compositor *compositor, orr_effect *effect);
// Logs an effect's first complaint, and returns false.
bool orr_effect_complain(orr_effect *effect, const char *format, ...) ORR_PRINTF(2, 3);

// lifetime.c
void orr_compositor_follow_nodes(orr_compositor *compositor);
void orr_effect_stop(orr_effect *effect);
// For kinds that fade away over their `life`, or stay if that is zero: the share that is left of
// it, and an `ends_at`.
float orr_effect_life_left(const orr_effect *effect);
double orr_effect_end_of_life(const orr_effect *effect);

// loading.c
void orr_effect_bind(orr_effect *effect, const orr_effect_type *type);
void orr_effect_unbind(orr_effect *effect); // the worker must not have it
void orr_effect_destroy(orr_effect *effect);
void orr_compositor_load(orr_compositor *compositor);
void orr_compositor_unload(orr_compositor *compositor); // destroys every effect

// parameters.c. A pose is from `position` and `rotation`, and a tint from `color` and `opacity`.
void orr_effect_take_defaults(orr_effect *effect);
void orr_effect_store(orr_effect *effect, const char *name, const orr_effect_value *value);
orr_asset orr_effect_asset(const orr_effect *effect, const char *name);
float orr_effect_number(const orr_effect *effect, const char *name);
orr_vec3 orr_effect_vector(const orr_effect *effect, const char *name);
orr_vec3 orr_effect_position(const orr_effect *effect);
orr_pose orr_effect_pose(const orr_effect *effect);
void orr_effect_tint(const orr_effect *effect, const char *color, float tint[4]);
orr_rgba orr_effect_rgba(const orr_effect *effect, float opacity);

// resources.c. The last two give NULL for a handle that names nothing.
orr_shader orr_compositor_shader(orr_compositor *compositor, const void *module, orr_shader_use use,
                                 const char *source, orr_error *error);
void orr_compositor_drop_shaders(orr_compositor *compositor, const void *module);
bool orr_effect_may_call(orr_effect *effect);
const orr_held_shader *orr_compositor_find_shader(const orr_compositor *compositor,
                                                  orr_shader shader);
orr_surface *orr_effect_surface(orr_effect *effect, orr_effect_texture texture);

// quads.c
void orr_compositor_free_quads(orr_compositor *compositor);

// layers.c
void orr_compositor_add_scene(orr_compositor *compositor, orr_picture *picture);
orr_pass orr_compositor_pass(const orr_compositor *compositor);
// Gives a surface the frame's size, if it has another.
void orr_compositor_fit(orr_compositor *compositor, orr_surface *surface, bool with_depth);
