// Loading, starting, replacing and saving logic.
#include <string.h>
#include <uv.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "kernel/state.h"

#define POLL_INTERVAL (ORR_SECOND / 5)

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// All zeros if the file is not there.
static orr_file_stamp stamp_of(const char *path) {
    uv_fs_t request;
    orr_file_stamp stamp = {0};
    const uv_stat_t *status = &request.statbuf;
    if (uv_fs_stat(NULL, &request, path, NULL) == 0)
        stamp = (orr_file_stamp){status->st_mtim.tv_sec, status->st_mtim.tv_nsec, status->st_size,
                                 status->st_ino};
    uv_fs_req_cleanup(&request);
    return stamp;
}

static bool same_stamp(orr_file_stamp a, orr_file_stamp b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static uint64_t digest_of(const char *path) {
    orr_writer file = {0};
    uint64_t digest = orr_file_read(path, ORR_MAX_LOGIC_SIZE, &file, NULL)
                          ? orr_hash_bytes(0, file.data, file.size)
                          : 0;
    orr_writer_free(&file);
    return digest;
}

static bool load_logic(orr_plugin *plugin, orr_logic *logic, orr_error *error) {
    const orr_kernel *kernel = plugin->kernel;
    const char *extension = strrchr(file_name(plugin->path), '.');
    *logic = (orr_logic){0};
    plugin->loaded = plugin->polled = stamp_of(plugin->path);
    for (size_t i = 0; extension && i < kernel->desc.loader_count; i++) {
        const orr_logic_loader *loader = &kernel->desc.loaders[i];
        if (orr_text_equal_folded(extension, loader->extension))
            return loader->load(loader->context, kernel->world, plugin->path, logic, error);
    }
    return orr_module_load(plugin->path, plugin->started, logic, error);
}

static void destroy_logic(const orr_logic *logic) {
    if (logic->destroy)
        logic->destroy(logic->state);
}

static orr_plugin *make_plugin(orr_kernel *kernel, const char *name) {
    orr_plugin *plugin = ORR_NEW(orr_plugin);
    orr_profiler *profiler = kernel->desc.profiler ? kernel->desc.profiler : orr_profiler_current();
    plugin->kernel = kernel;
    orr_text_clean(plugin->name, sizeof plugin->name, name);
    plugin->span = profiler ? orr_profiler_keep_name(profiler, plugin->name) : "logic";
    return plugin;
}

orr_plugin *orr_plugin_load(orr_kernel *kernel, const char *path, orr_error *error) {
    orr_plugin *plugin = make_plugin(kernel, file_name(path));
    plugin->path = orr_text_duplicate(path);
    plugin->digest = digest_of(path);
    if (load_logic(plugin, &plugin->logic, error))
        return plugin;
    plugin->logic = (orr_logic){0};
    orr_plugin_destroy(plugin);
    return NULL;
}

uint32_t orr_plugin_start(orr_plugin *plugin, orr_start start) {
    plugin->started = true;
    plugin->logged_count = 0;
    orr_span_begin("init");
    orr_plugin_enter(plugin);
    if (plugin->logic.hooks.init)
        plugin->logic.hooks.init(plugin->kernel->world, plugin->logic.state, start);
    uint32_t errors = orr_plugin_leave(plugin);
    orr_span_end();
    const orr_program *program = &plugin->kernel->desc.program;
    if (program->logic_started)
        program->logic_started(program->context, &plugin->logic);
    return errors;
}

static void stop(orr_plugin *plugin) {
    const orr_program *program = &plugin->kernel->desc.program;
    if (program->logic_stopping)
        program->logic_stopping(program->context, &plugin->logic);
    orr_span_begin("shutdown");
    orr_plugin_enter(plugin);
    if (plugin->logic.hooks.shutdown)
        plugin->logic.hooks.shutdown(plugin->kernel->world, plugin->logic.state);
    orr_plugin_leave(plugin);
    orr_span_end();
    orr_console_remove_owned(plugin->kernel->console, plugin);
}

void orr_plugin_destroy(orr_plugin *plugin) {
    orr_task_destroy(plugin->task);
    if (plugin->started)
        stop(plugin);
    destroy_logic(&plugin->logic);
    free(plugin->path);
    free(plugin);
}

static void add_system(orr_kernel *kernel, orr_plugin *plugin) {
    orr_plugins *plugins = &kernel->plugins;
    uint32_t at = plugins->count;
    orr_array_push(plugins, plugin);
    for (; at > 0 && !plugins->items[at - 1]->system; at--)
        plugins->items[at] = plugins->items[at - 1];
    plugins->items[at] = plugin;
    plugin->system = true;
    orr_plugin_start(plugin, ORR_START_FRESH);
}

void orr_kernel_add_system(orr_kernel *kernel, const orr_logic *logic) {
    orr_plugin *plugin = make_plugin(kernel, logic->hooks.name ? logic->hooks.name : "system");
    plugin->logic = *logic;
    add_system(kernel, plugin);
}

bool orr_kernel_load_system(orr_kernel *kernel, const char *path, orr_error *error) {
    orr_plugin *plugin = orr_plugin_load(kernel, path, error);
    if (plugin)
        add_system(kernel, plugin);
    return plugin;
}

static bool hand_over(const orr_logic *from, const orr_logic *to, orr_error *error) {
    if (!from->save || !to->restore)
        return true;
    orr_writer saved = {0};
    bool done = from->save(from->state, &saved, error) &&
                to->restore(to->state, saved.data, saved.size, error);
    orr_writer_free(&saved);
    return done;
}

static bool reload(orr_plugin *plugin, orr_error *error) {
    orr_logic before = plugin->logic, after;
    if (!load_logic(plugin, &after, error))
        return false;
    if (!hand_over(&before, &after, error)) {
        destroy_logic(&after);
        return orr_fail_within(error, "%s", plugin->name);
    }
    stop(plugin);
    plugin->logic = after;
    // A script's error cuts its `init` short. A module's `init` has run to its end regardless.
    if (orr_plugin_start(plugin, ORR_START_RELOAD) && after.take_errors) {
        orr_console_remove_owned(plugin->kernel->console, plugin);
        destroy_logic(&after);
        plugin->logic = before;
        orr_plugin_start(plugin, ORR_START_RELOAD);
        return orr_fail(error, "%s: its init failed, as the log tells", plugin->name);
    }
    destroy_logic(&before);
    plugin->digest = digest_of(plugin->path);
    orr_log_info(plugin->kernel->desc.log, "reloaded %s", plugin->name);
    return true;
}

bool orr_kernel_reload(orr_kernel *kernel, const char *name, orr_error *error) {
    bool found = false, succeeded = true;
    orr_suggestion suggestion = {.typed = name};
    ORR_EACH (plugin, &kernel->plugins) {
        if (!(*plugin)->path)
            continue;
        if (name && strcmp(name, (*plugin)->name) != 0) {
            orr_suggestion_offer(&suggestion, (*plugin)->name);
            continue;
        }
        found = true;
        succeeded &= reload(*plugin, error);
    }
    if (found || !name)
        return succeeded;
    if (suggestion.best)
        return orr_fail(error, "no logic is called \"%s\"; did you mean \"%s\"?", name,
                        suggestion.best);
    return orr_fail(error, "no logic is called \"%s\"", name);
}

// A file is reloaded once it has looked the same twice, so as not to catch it half written.
void orr_plugins_watch(orr_kernel *kernel) {
    if (!kernel->desc.watch || kernel->frame.now < kernel->next_poll)
        return;
    kernel->next_poll = kernel->frame.now + POLL_INTERVAL;
    ORR_EACH (each, &kernel->plugins) {
        orr_plugin *plugin = *each;
        orr_file_stamp stamp = plugin->path ? stamp_of(plugin->path) : plugin->loaded;
        bool settled = stamp.size && same_stamp(stamp, plugin->polled);
        plugin->polled = stamp;
        orr_error error;
        if (settled && !same_stamp(stamp, plugin->loaded) && !reload(plugin, &error))
            orr_log_error(kernel->desc.log, "%s; the old logic keeps running", error.text);
    }
}

bool orr_kernel_save_logic(orr_kernel *kernel, orr_logic_keeper *keep, void *context,
                           orr_error *error) {
    ORR_EACH (each, &kernel->plugins) {
        const orr_plugin *plugin = *each;
        if (plugin->system)
            continue;
        kernel->saved.size = 0;
        if (plugin->logic.save && !plugin->logic.save(plugin->logic.state, &kernel->saved, error))
            return orr_fail_within(error, "%s", plugin->name);
        keep(context, plugin->name, plugin->digest, orr_writer_bytes(&kernel->saved));
    }
    return true;
}

// Files of the same name in different folders are told apart by their order.
bool orr_kernel_restore_logic(orr_kernel *kernel, const char *name, const uint8_t *bytes,
                              size_t size, orr_error *error) {
    ORR_EACH (each, &kernel->plugins) {
        orr_plugin *plugin = *each;
        if (plugin->system || plugin->restored || strcmp(plugin->name, name) != 0)
            continue;
        plugin->restored = true;
        return !plugin->logic.restore ||
               plugin->logic.restore(plugin->logic.state, bytes, size, error) ||
               orr_fail_within(error, "%s", name);
    }
    return true;
}
