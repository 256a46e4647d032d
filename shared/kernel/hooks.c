// Calls the hooks of all logic, each under its own span, and accounts for what goes wrong in them.
#include <string.h>

#include "base/hash.h"
#include "kernel/state.h"

void orr_plugin_enter(orr_plugin *plugin) {
    orr_console_set_owner(plugin->kernel->console, plugin);
    plugin->failures_before = orr_world_error_count(plugin->kernel->world);
}

// The same mistake is usually made in every frame, and would drown the log.
static void log_once(orr_plugin *plugin, const char *message) {
    uint64_t hash = orr_hash_text(message);
    for (uint32_t i = 0; i < plugin->logged_count; i++)
        if (plugin->logged[i] == hash)
            return;
    if (plugin->logged_count == ORR_REMEMBERED_ERRORS)
        return;
    plugin->logged[plugin->logged_count++] = hash;
    bool last = plugin->logged_count == ORR_REMEMBERED_ERRORS;
    orr_log_error(plugin->kernel->desc.log, "%s: %s%s", plugin->name, message,
                  last ? " (further errors are only counted)" : "");
}

uint32_t orr_plugin_leave(orr_plugin *plugin) {
    orr_kernel *kernel = plugin->kernel;
    orr_console_set_owner(kernel->console, NULL);
    uint32_t errors;
    if (plugin->logic.take_errors) {
        errors = plugin->logic.take_errors(plugin->logic.state);
    } else {
        errors = (uint32_t)(orr_world_error_count(kernel->world) - plugin->failures_before);
        if (errors)
            log_once(plugin, orr_world_error(kernel->world));
    }
    kernel->status.logic_errors += errors;
    return errors;
}

void orr_hooks_run(orr_kernel *kernel, const char *name, size_t offset) {
    bool any = false;
    ORR_EACH (each, &kernel->plugins) {
        orr_plugin *plugin = *each;
        orr_hook *hook;
        memcpy(&hook, (const char *)&plugin->logic.hooks + offset, sizeof hook);
        if (!hook)
            continue;
        if (!any)
            orr_span_begin(name);
        any = true;
        orr_span_begin(plugin->span);
        orr_plugin_enter(plugin);
        hook(kernel->world, plugin->logic.state);
        orr_plugin_leave(plugin);
        orr_span_end();
    }
    if (any)
        orr_span_end();
}

static void run_async(void *context) {
    const orr_plugin *plugin = context;
    orr_span_begin("update_async");
    orr_span_begin(plugin->span);
    plugin->logic.hooks.update_async(plugin->logic.state);
    orr_span_end();
    orr_span_end();
}

void orr_hooks_start_async(orr_kernel *kernel) {
    ORR_EACH (each, &kernel->plugins) {
        orr_plugin *plugin = *each;
        if (!plugin->logic.hooks.update_async)
            continue;
        if (!plugin->task)
            plugin->task = orr_task_create(plugin->span);
        orr_task_start(plugin->task, run_async, plugin);
    }
}

void orr_hooks_join_async(orr_kernel *kernel) {
    ORR_EACH (plugin, &kernel->plugins) {
        if (!(*plugin)->task)
            continue;
        orr_span_begin("join update_async");
        orr_task_join((*plugin)->task);
        orr_span_end();
    }
}

static void run_sync(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)begin, (void)end;
    const orr_plugin *plugin = context;
    const orr_kernel *kernel = plugin->kernel;
    orr_span_begin("update_sync");
    orr_span_begin(plugin->span);
    plugin->logic.hooks.update_sync(kernel->world, plugin->logic.state, worker,
                                    orr_jobs_threads(kernel->desc.jobs));
    orr_span_end();
    orr_span_end();
}

void orr_hooks_update_sync(orr_kernel *kernel) {
    ORR_EACH (plugin, &kernel->plugins) {
        if (!(*plugin)->logic.hooks.update_sync)
            continue;
        orr_plugin_enter(*plugin);
        orr_world_set_shared(kernel->world, true);
        orr_jobs_on_all(kernel->desc.jobs, run_sync, *plugin);
        orr_world_set_shared(kernel->world, false);
        orr_plugin_leave(*plugin);
    }
}

// Events come by the thousand, so they share the span of their delivery.
static void hear(void *context, const orr_event *event) {
    orr_kernel *kernel = context;
    ORR_EACH (each, &kernel->plugins) {
        orr_plugin *plugin = *each;
        if (!plugin->logic.hooks.event)
            continue;
        orr_plugin_enter(plugin);
        plugin->logic.hooks.event(kernel->world, plugin->logic.state, event);
        orr_plugin_leave(plugin);
    }
}

orr_listener *orr_hooks_listener(const orr_kernel *kernel) {
    ORR_EACH (plugin, &kernel->plugins)
        if ((*plugin)->logic.hooks.event)
            return hear;
    return NULL;
}
