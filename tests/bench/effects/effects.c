// What effects cost the main thread, by that thread's processor time, with real OpenGL.
//
// Preparing: a 4096² image with noise in it, so that it packs badly, and a model of 100,000
// triangles that share no vertices, are prepared together at 60 frames a second. The figure is the
// worst frame's calls of the compositor and the loader, the driver's work in them included.
//
// A body's model: the same triangles with that image as their texture are asked for as the scenery
// asks, and drawn once they are ready. Making the empty texture is one call that cannot be sliced,
// so it is also shown apart: a software driver clears all of the memory on the calling thread.
//
// Particles: 100,000 that live two seconds. Updating is all that the compositor does for them, up
// to a recorded queue. Their flight is worked out in the vertex shader, so submitting is shown
// apart: a software driver runs that shader on the calling thread, and a real device does not.
#include "base/clock.h"
#include "base/distribution.h"
#include "base/random.h"
#include "effects/host.h"
#include "render/window.h"

#include <stdio.h>
#include <time.h>

enum {
    IMAGE_SIDE = 4096,
    TRIANGLES = 100000,
    WIDTH = 320,
    HEIGHT = 180
};

typedef struct bench {
    orr_window window;
    orr_queue *queue;
    orr_assets assets;
    orr_canvas *canvas;
    orr_picture *picture;
    orr_compositor *compositor;
    orr_bytes packed[3];
    orr_asset body; // the model of the scene's one node
    bool missed;
} bench;

static double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void figure(bench *run, const char *name, double value, double target) {
    printf("%-56s %10.3f", name, value);
    if (target > 0)
        printf("  target < %g%s", target, value < target ? "" : "  MISSED");
    printf("\n");
    run->missed |= target > 0 && !(value < target);
}

static orr_bytes make_asset(uint32_t triangles, uint32_t side) {
    orr_random random = {1};
    orr_model_vertex *vertices = ORR_NEW_ARRAY(orr_model_vertex, 3 * (size_t)triangles);
    uint32_t *indices = ORR_NEW_ARRAY(uint32_t, 3 * (size_t)triangles);
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        vertices[i] = (orr_model_vertex){{(float)i / 1e5f, orr_random_unit(&random) / 100, -5},
                                         .normal.z = 1};
        indices[i] = i;
    }
    uint32_t *pixels = ORR_NEW_ARRAY(uint32_t, (size_t)side * side + 1);
    for (uint32_t i = 0; i < side * side; i++)
        pixels[i] = 0xff000000 | (i ^ ((uint32_t)orr_random_next(&random) & 0x030303));
    orr_bytes packed;
    packed.data = orr_model_encode(
        &(orr_model){.triangle_count = triangles,
                     .vertices = vertices,
                     .vertex_count = 3 * triangles,
                     .vertex_indices = indices,
                     .parts = &(orr_model_part){.triangle_count = triangles,
                                                .material = {{1, 1, 1, 1},
                                                             .textures = {{.texture = side > 0}}}},
                     .part_count = 1,
                     .textures = &(orr_model_texture){side, side, (const uint8_t *)pixels},
                     .texture_count = side > 0},
        &packed.size, NULL);
    free(vertices);
    free(indices);
    free(pixels);
    return packed;
}

static orr_time read_clock(void *context) {
    (void)context;
    return orr_clock_now();
}

static orr_asset_progress read_asset(void *context, orr_asset asset, size_t size,
                                     orr_writer *into) {
    orr_bytes whole = ((bench *)context)->packed[asset.hash[0] - 1];
    return orr_asset_copy_slice(whole, size, into);
}

static void add_body(void *context, orr_picture *picture) {
    bench *run = context;
    const orr_drawn_asset *drawn = orr_assets_get(&run->assets, run->body);
    if (!drawn)
        return;
    ORR_EACH (part, &drawn->parts)
        orr_picture_add(
            picture, part->mesh,
            &(orr_instance){{.rotation = ORR_QUAT_IDENTITY}, {1, 1, 1}, .color = part->color});
}

// Two of the device's functions are replaced by ones that time them, and are given no context.
static struct {
    orr_gpu untimed;
    double submit_ms, making_ms;
} device;

static orr_texture create_texture_timed(orr_gpu *gpu, const orr_texture_desc *desc) {
    double began = thread_ms();
    orr_texture texture = device.untimed.create_texture(gpu, desc);
    device.making_ms += thread_ms() - began;
    return texture;
}

static void submit_timed(orr_gpu *gpu, const orr_command_buffer *buffer) {
    double began = thread_ms();
    device.untimed.submit(gpu, buffer);
    device.submit_ms = thread_ms() - began;
}

// Gives the time that it took, less that of submitting.
static double draw(bench *run) {
    double began = thread_ms();
    orr_canvas_begin(run->canvas, (orr_target){0}, WIDTH, HEIGHT, 1);
    orr_compositor_render(run->compositor, run->picture,
                          &(orr_picture_frame){{{0, 0, 20}, .field_of_view = 1},
                                               orr_sky_afternoon(),
                                               .width = WIDTH,
                                               .height = HEIGHT});
    orr_queue_execute(run->queue);
    double taken = thread_ms() - began - device.submit_ms;
    run->window.gpu->wait(run->window.gpu, 0);
    return taken;
}

static void update(bench *run, float elapsed) {
    orr_loader_update(run->assets.loader);
    orr_compositor_update(run->compositor, elapsed);
}

static void prepare_asset(bench *run, uint8_t number, const char *kind) {
    orr_effect_setting setting = {kind, {ORR_PARAMETER_ASSET, .asset = {{(uint8_t)(number + 1)}}}};
    orr_compositor_prepare(run->compositor, number, kind, &setting, 1);
}

static void measure_preparing(bench *run) {
    double worst = 0, worst_wall = 0;
    int frames = 0;
    for (; frames == 0 || orr_compositor_is_loading(run->compositor); frames++) {
        orr_time wall = orr_clock_now();
        double began = thread_ms();
        if (frames == 0) {
            prepare_asset(run, 0, "image");
            prepare_asset(run, 1, "model");
        }
        update(run, 1.0f / 60);
        double taken = thread_ms() - began;
        double taken_wall = orr_time_to_milliseconds(orr_clock_now() - wall);
        worst = ORR_MAX(worst, taken);
        worst_wall = ORR_MAX(worst_wall, taken_wall);
        draw(run);
        orr_clock_sleep_until(wall + ORR_SECOND / 60);
    }
    figure(run, "preparing: most added to a frame (ms)", worst, 4);
    figure(run, "preparing: the same by the wall clock (ms)", worst_wall, 0);
    figure(run, "preparing: frames until both are ready", frames, 0);
}

static void measure_body(bench *run) {
    double worst = 0, worst_without_making = 0;
    int frames = 0;
    run->body = (orr_asset){{3}};
    for (; frames == 0 || orr_assets_are_loading(&run->assets); frames++) {
        orr_time wall = orr_clock_now();
        device.making_ms = 0;
        double began = thread_ms();
        update(run, 1.0f / 60);
        double taken = thread_ms() - began;
        taken += draw(run);
        worst = ORR_MAX(worst, taken);
        worst_without_making = ORR_MAX(worst_without_making, taken - device.making_ms);
        orr_clock_sleep_until(wall + ORR_SECOND / 60);
    }
    run->body = (orr_asset){0};
    figure(run, "a body's model: most in a frame (ms)", worst, 4);
    figure(run, "a body's model: less making the empty texture (ms)", worst_without_making, 4);
    figure(run, "a body's model: frames until it is ready", frames, 0);
}

static void measure_particles(bench *run) {
    orr_effect_setting settings[] = {{"count", {ORR_PARAMETER_NUMBER, .numbers = {100000}}}};
    orr_compositor_prepare(run->compositor, 2, "particles", settings, 1);
    while (orr_compositor_is_loading(run->compositor))
        update(run, 0);
    orr_distribution steady = {0}, seeking = {0}, submitting = {0};
    for (int frame = 0; frame < 50; frame++) {
        bool seeks = frame < 10;
        double began = thread_ms();
        orr_compositor_start(run->compositor, 2, ORR_DEFAULT_LAYER,
                             seeks ? 100 - 5 * frame : 55 + (frame - 9) / 60.0);
        update(run, 1.0f / 60);
        double updating = thread_ms() - began;
        orr_distribution_add(seeks ? &seeking : &steady, updating + draw(run));
        orr_distribution_add(&submitting, device.submit_ms);
    }
    figure(run, "100,000 particles: updating, median (ms)",
           orr_distribution_percentile(&steady, 50), 1);
    figure(run, "100,000 particles: all anew after a seek (ms)",
           orr_distribution_percentile(&seeking, 50), 1);
    figure(run, "100,000 particles: submitting to this driver (ms)",
           orr_distribution_percentile(&submitting, 50), 0);
}

static bool open_compositor(bench *run, orr_error *error) {
    if (!orr_window_open(&run->window, WIDTH, HEIGHT, false, error))
        return false;
    device.untimed = *run->window.gpu;
    run->window.gpu->submit = submit_timed;
    run->window.gpu->create_texture = create_texture_timed;
    run->queue = orr_queue_create(run->window.gpu);
    orr_assets_init(&run->assets, run->window.gpu,
                    orr_loader_create(&(orr_loader_host){run, read_clock, read_asset}));
    run->canvas = orr_canvas_create(run->window.gpu, NULL, error);
    run->picture = orr_picture_create(&run->assets.meshes, ORR_QUALITY_LOW, error);
    run->compositor = orr_compositor_create(&(orr_compositor_host){
        run->queue, &run->assets, run->canvas, .context = run, .add_scene = add_body});
    orr_compositor_show_layer(run->compositor, ORR_HUD_LAYER, false);
    orr_compositor_expect(run->compositor, "image");
    return run->canvas && run->picture;
}

int main(void) {
    static bench run;
    orr_error error;
    if (!open_compositor(&run, &error)) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    run.packed[0] = make_asset(1, IMAGE_SIDE);
    run.packed[1] = make_asset(TRIANGLES, 0);
    run.packed[2] = make_asset(TRIANGLES, IMAGE_SIDE);
    printf("%s; the assets pack to %zu, %zu and %zu kB\n", run.window.gpu->name,
           run.packed[0].size / 1000, run.packed[1].size / 1000, run.packed[2].size / 1000);
    draw(&run);
    measure_preparing(&run);
    measure_body(&run);
    measure_particles(&run);
    return run.missed;
}
