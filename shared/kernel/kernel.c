// Booting, changing worlds and shutting down.
#include "base/clock.h"
#include "kernel/state.h"

static void restart_clock(orr_kernel *kernel) {
    kernel->clock.tick_rate = orr_world_get_settings(kernel->world)->tick_rate;
    kernel->clock.owed = 0;
    kernel->clock_started = false; // the time that loading took is owed to nobody
    kernel->front_unseen = true;
}

orr_kernel *orr_kernel_create(const orr_kernel_desc *desc, orr_error *error) {
    orr_world_desc empty = {
        .jobs = desc->jobs, .log = desc->log, .simd = desc->simd, .first_tick = desc->first_tick};
    orr_world *world = orr_world_create(&empty, error);
    if (!world)
        return NULL;
    orr_kernel *kernel = ORR_NEW(orr_kernel);
    kernel->desc = *desc;
    kernel->desc.loaders =
        desc->loader_count
            ? orr_duplicate(desc->loaders, desc->loader_count * sizeof *desc->loaders)
            : NULL;
    kernel->world = world;
    kernel->console = orr_console_create(world);
    kernel->clock.policy = desc->stepping;
    kernel->time_scale = 1;
    kernel->budget_ms = (float)orr_time_to_milliseconds(desc->stepping.budget);
    kernel->backlog_ms = (float)orr_time_to_milliseconds(desc->stepping.max_backlog);
    restart_clock(kernel);
    orr_kernel_add_commands(kernel);
    return kernel;
}

static void unload(orr_plugins *plugins, bool systems_too) {
    while (plugins->count && (systems_too || !orr_array_last(plugins)->system))
        orr_plugin_destroy(orr_array_pop(plugins));
}

void orr_kernel_destroy(orr_kernel *kernel) {
    if (!kernel)
        return;
    unload(&kernel->plugins, true);
    orr_array_free(&kernel->plugins);
    orr_task_destroy(kernel->physics_task);
    orr_console_destroy(kernel->console);
    orr_world_destroy(kernel->world);
    orr_writer_free(&kernel->saved);
    free((void *)kernel->desc.loaders);
    free(kernel);
}

static bool load_all(orr_kernel *kernel, const orr_world_source *source, orr_plugins *loaded,
                     orr_error *error) {
    for (size_t i = 0; i < source->logic_count; i++) {
        orr_plugin *plugin = orr_plugin_load(kernel, source->logic[i], error);
        if (!plugin) {
            unload(loaded, true);
            orr_array_free(loaded);
            return false;
        }
        orr_array_push(loaded, plugin);
    }
    return true;
}

static bool fill_world(orr_kernel *kernel, const orr_world_source *source,
                       const orr_world_settings *settings, bool *resumed, orr_error *error) {
    if (!orr_world_clear(kernel->world, settings, error) ||
        (source->populate && !source->populate(source->context, kernel->world, error)))
        return false;
    orr_world_seal(kernel->world);
    return !source->resume || source->resume(source->context, kernel, resumed, error);
}

bool orr_kernel_load(orr_kernel *kernel, const orr_world_source *source, orr_error *error) {
    orr_world_settings settings =
        source->settings ? *source->settings : orr_world_default_settings();
    orr_plugins loaded = {0};
    if (!orr_world_check_settings(&settings, error) || !load_all(kernel, source, &loaded, error))
        return false;
    unload(&kernel->plugins, false);
    ORR_EACH (plugin, &loaded)
        orr_array_push(&kernel->plugins, *plugin);
    orr_array_free(&loaded);

    bool resumed = false, filled = fill_world(kernel, source, &settings, &resumed, error);
    if (!filled) {
        unload(&kernel->plugins, false);
        orr_world_clear(kernel->world, &settings, NULL);
    }
    orr_world_admit_players(kernel->world);
    ORR_EACH (plugin, &kernel->plugins)
        if (!(*plugin)->started)
            orr_plugin_start(*plugin,
                             resumed && (*plugin)->restored ? ORR_START_RESUME : ORR_START_FRESH);
    orr_world_publish(kernel->world);
    restart_clock(kernel);
    return filled;
}

orr_world *orr_kernel_world(orr_kernel *kernel) {
    return kernel->world;
}

orr_console *orr_kernel_console(orr_kernel *kernel) {
    return kernel->console;
}

orr_kernel_status orr_kernel_get_status(const orr_kernel *kernel) {
    orr_kernel_status status = kernel->status;
    status.ticks_dropped = kernel->clock.dropped;
    status.time_scale = kernel->paused ? 0 : kernel->time_scale;
    return status;
}
