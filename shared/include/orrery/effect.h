// Effects of a client module's own, and how they draw. The daemon has none of these functions.
//
//     static void init(orr_effect *effect, void *state) {
//         *(orr_shader *)state = orr_shader_create(effect, ORR_SHADER_OVERLAY,
//             "void main() { color = vec4(0, 0, 0, length(uv - 0.5)); }");
//     }
//
//     static void render(orr_effect *effect, void *state) {
//         orr_effect_draw(effect, &(orr_quad_desc){*(orr_shader *)state});
//     }
//
//     static const orr_effect_desc effects[] = {
//         {"vignette", sizeof(orr_shader), .init = init, .render = render}, {0}};
//     ORR_MODULE(.name = "film", .effects = effects);
//
// A world knows that one as "film.vignette". The functions are for an effect's own hooks on the
// main thread. One that fails returns false or zero, and the effect's first failure is logged.
#pragma once

#include <orrery/module.h>

typedef struct orr_effect orr_effect;

// Every hook is optional, and is given `state_size` bytes that start as zeros.
typedef struct orr_effect_desc {
    const char *name; // NULL ends a module's list
    size_t state_size;
    void (*init)(orr_effect *effect, void *state);   // reads parameters, makes shaders
    void (*prepare)(void *state);                    // on a worker: whatever is slow
    void (*render)(orr_effect *effect, void *state); // each frame while it runs on a visible layer
    void (*end)(void *state);                        // its textures are freed for it
    uint32_t layer; // unless zero, one runs there while the module is loaded, in any world
} orr_effect_desc;

typedef struct orr_effect_status {
    double age;        // seconds since it started
    int width, height; // of the frame, in pixels, while rendering
    void *module_state;
} orr_effect_status;

ORR_API orr_effect_status orr_effect_get_status(const orr_effect *effect);

// A parameter's four numbers, or its text. One that was never set reads as zeros, or as "".
ORR_API const float *orr_effect_numbers(const orr_effect *effect, const char *name);
ORR_API const char *orr_effect_text(const orr_effect *effect, const char *name);

// A texture belongs to the effect that made it. Zero is none.
typedef struct orr_effect_texture {
    uint32_t id;
} orr_effect_texture;

// `pixels` is RGBA, a byte each, the bottom row first; or NULL for one that will be drawn to.
ORR_API orr_effect_texture orr_effect_texture_create(orr_effect *effect, int width, int height,
                                                     const uint8_t *pixels);
ORR_API void orr_effect_texture_destroy(orr_effect *effect, orr_effect_texture texture);

// For `render`: a copy of all that has been drawn so far, for its next quads in Composition.
ORR_API orr_effect_texture orr_effect_backdrop(orr_effect *effect);

typedef struct orr_shader {
    uint32_t id;
} orr_shader;

typedef enum orr_shader_use {
    ORR_SHADER_OVERLAY, // blends over what is there, by its alpha
    ORR_SHADER_TEXTURE, // replaces what a texture holds, alpha included
    ORR_SHADER_WORLD,   // blends into the scene, behind what is nearer
} orr_shader_use;

// `source` is a GLSL 3.30 fragment shader that begins after these declarations:
//
//     in vec2 uv; out vec4 color; uniform sampler2D texture0, … texture3; uniform vec4 values[8];
//
// Equal shaders are compiled once, and last as long as the module.
ORR_API orr_shader orr_shader_create(orr_effect *effect, orr_shader_use use, const char *source);

// A frame's commands run phase by phase; within a phase by layer, and then as they were enqueued.
typedef enum orr_phase {
    ORR_PHASE_SETUP,       // uploads
    ORR_PHASE_PROCESS,     // simulation on the device
    ORR_PHASE_DRAW,        // off-screen pictures, such as shadow maps
    ORR_PHASE_COMMIT,      // folding those into lasting textures
    ORR_PHASE_COMPOSITION, // what is seen, layer by layer
    ORR_PHASE_COUNT,
} orr_phase;

typedef struct orr_quad_desc {
    orr_shader shader;
    orr_effect_texture textures[4];
    float values[8][4];

    // Shares of the target, and all of it if all are zero. For ORR_SHADER_WORLD they are metres in
    // the xy plane of `pose`. `uv` runs from (0, 0) at the bottom left to (1, 1).
    float left, bottom, right, top;
    orr_pose pose;

    orr_effect_texture target; // zero for the frame
    orr_phase phase;           // in which a texture is drawn to; the frame is in Composition
} orr_quad_desc;

// For `render`: copies the quad into a pooled command, and enqueues that on the effect's layer.
ORR_API bool orr_effect_draw(orr_effect *effect, const orr_quad_desc *quad);
