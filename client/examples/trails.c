// A client module with one effect: whatever moves leaves a fading trail. Run it with
//
//     orrery --module trails.so
//
// Each frame mixes the picture into what it remembers, in one of two textures that take turns.
#include <orrery/effect.h>

typedef struct trails {
    orr_shader remember, show;
    orr_effect_texture memory, spare;
    int width, height;
} trails;

static void init(orr_effect *effect, void *state) {
    trails *self = state;
    self->remember = orr_shader_create(
        effect, ORR_SHADER_TEXTURE,
        "void main() { color = mix(texture(texture0, uv), texture(texture1, uv), values[0].x); }");
    self->show = orr_shader_create(effect, ORR_SHADER_OVERLAY,
                                   "void main() { color = vec4(texture(texture0, uv).rgb, 0.6); }");
}

// Says whether the textures are new, and so hold nothing yet.
static bool fit_to_frame(orr_effect *effect, trails *self) {
    orr_effect_status status = orr_effect_get_status(effect);
    if (status.width == self->width && status.height == self->height)
        return false;
    self->width = status.width;
    self->height = status.height;
    orr_effect_texture_destroy(effect, self->memory);
    orr_effect_texture_destroy(effect, self->spare);
    self->memory = orr_effect_texture_create(effect, self->width, self->height, NULL);
    self->spare = orr_effect_texture_create(effect, self->width, self->height, NULL);
    return true;
}

static void render(orr_effect *effect, void *state) {
    trails *self = state;
    float kept = fit_to_frame(effect, self) ? 0 : 0.85f;
    orr_effect_texture before = self->memory;
    self->memory = self->spare;
    self->spare = before;
    orr_effect_draw(effect, &(orr_quad_desc){.shader = self->remember,
                                             .textures = {orr_effect_backdrop(effect), before},
                                             .values = {{kept}},
                                             .target = self->memory,
                                             .phase = ORR_PHASE_COMPOSITION});
    orr_effect_draw(effect, &(orr_quad_desc){.shader = self->show, .textures = {self->memory}});
}

static const orr_effect_desc effects[] = {
    {.name = "blur", .state_size = sizeof(trails), .init = init, .render = render, .layer = 150},
    {0},
};

ORR_MODULE(.name = "trails", .effects = effects);
