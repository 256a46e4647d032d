// Changing from one world to another. A thread of its own reads the next world's files, builds its
// bodies and loads its logic; the frame only exchanges the two, and that thread frees the old one.
#include "base/text.h"
#include "host/state.h"
#include "loading/world_file.h"

struct orr_next_world {
    orr_host *host;
    char path[ORR_PATH_MAX];
    uint64_t asker;
    orr_tick tick;
    bool is_started;

    // The loading thread's while that is busy.
    bool is_ready; // or else `error` says why not
    orr_error error;

    orr_world_file *file;
    orr_world_logic *logic;
    orr_sent_scripts scripts;
    orr_world *world;
    orr_nodes file_nodes;
    orr_resumption *resumption;
    orr_writer changes; // for the recording
};

static bool build(orr_next_world *next, orr_world_settings settings) {
    const orr_host *host = next->host;
    if (host->desc.snapshot_rate > 0)
        settings.network.snapshot_rate =
            ORR_MIN(host->desc.snapshot_rate, (float)settings.tick_rate);
    next->world = orr_world_create_next(host->world, next->tick, &next->error);
    if (!next->world)
        return false;
    if (host->desc.record)
        orr_world_observe(next->world, orr_recorder_hold_change, &next->changes);
    orr_array_resize(&next->file_nodes, orr_world_file_body_count(next->file));
    if (!orr_world_clear(next->world, &settings, &next->error) ||
        !orr_world_file_populate(next->file, next->world, next->file_nodes.items, &next->error))
        return false;
    orr_world_seal(next->world);
    if (!host->saver)
        return true;
    next->resumption = orr_saver_begin_resuming(host->saver, next->world, &next->error);
    return next->resumption;
}

static void prepare(void *context) {
    orr_next_world *next = context;
    orr_world_file_options options = {.log = next->host->desc.log,
                                      .scene_listing = next->host->desc.scene_listing};
    next->file = orr_world_file_load(next->path, &options, &next->error);
    if (!next->file)
        return;
    orr_world_source source = orr_world_file_source(next->file);
    next->logic =
        orr_world_logic_load(next->host->kernel, source.logic, source.logic_count, &next->error);
    next->is_ready = next->logic &&
                     orr_sent_scripts_load(&next->scripts, next->file, &next->error) &&
                     build(next, *source.settings);
}

static void dispose(void *context) {
    orr_next_world *next = context;
    orr_world_logic_destroy(next->logic);
    orr_sent_scripts_free(&next->scripts);
    orr_resumption_destroy(next->resumption);
    orr_world_destroy(next->world);
    orr_world_file_destroy(next->file);
    orr_array_free(&next->file_nodes);
    orr_writer_free(&next->changes);
    free(next);
}

static bool adopt(void *context, orr_kernel *kernel, bool *resumed, orr_error *error) {
    orr_next_world *next = context;
    orr_host *host = next->host;
    host->world_path[0] = 0;
    host->is_restoring = host->is_refreshing = false;
    orr_timeline_runner_leave_world(host->timeline);
    orr_navigator_leave_world(host->navigator);
    orr_world_adopt(host->world, next->world);
    if (host->recorder)
        orr_recorder_add_held(host->recorder, orr_writer_bytes(&next->changes));
    orr_pose_history_destroy(host->history);
    host->history = orr_pose_history_create(host->world);
    host->keeps_history = orr_world_file_logic_count(next->file) ||
                          orr_world_file_shared_logic(next->file) || host->desc.module_count;
    ORR_SWAP(host->file_nodes, next->file_nodes);
    ORR_SWAP(host->scripts, next->scripts);
    return (!host->saver ||
            orr_saver_finish_resuming(host->saver, kernel, next->resumption, resumed, error)) &&
           orr_sent_scripts_publish(&host->scripts, host->world, error);
}

// Only a world that loaded whole is saved, lest an empty one take a good checkpoint's place.
static bool has_world_to_save(const orr_host *host) {
    return host->saver && *host->world_path;
}

bool orr_host_save(orr_host *host) {
    return !has_world_to_save(host) || orr_saver_flush(host->saver, host->kernel);
}

static void watch_scenes(orr_host *host, const orr_world_file *file) {
    orr_file_watch_free(&host->scenes);
    for (size_t i = 0; i < orr_world_file_scene_count(file); i++) {
        orr_file_stamp stamp;
        const char *path = orr_world_file_scene(file, i, &stamp);
        orr_file_watch_add(&host->scenes, path, stamp);
    }
}

static bool enter(orr_host *host, orr_next_world *next, orr_error *error) {
    if (!next->is_ready)
        return orr_fail(error, "%s", next->error.text);
    if (has_world_to_save(host) && !orr_saver_flush_journal(host->saver, host->kernel))
        return orr_fail(error, "the present world could not be saved");
    if (!orr_kernel_change_world(host->kernel, next->logic, adopt, next, error))
        return false;
    host->placeholders = orr_world_file_placeholder_count(next->file);
    orr_text_copy(host->world_path, sizeof host->world_path, orr_world_file_path(next->file));
    watch_scenes(host, next->file);
    orr_timeline_runner_enter_world(host->timeline, next->file);
    next->file = NULL;
    orr_navigator_enter_world(host->navigator);
    return true;
}

static void ask_for(orr_host *host, uint64_t asker, const char *world) {
    host->next = ORR_NEW(orr_next_world);
    host->next->host = host;
    host->next->asker = asker;
    host->next->tick = orr_world_tick(host->world);
    orr_text_copy(host->next->path, sizeof host->next->path, world);
}

static void start_preparing(orr_host *host) {
    host->next->is_started = true;
    orr_task_join(host->loader);
    orr_task_start(host->loader, prepare, host->next);
}

void orr_host_cancel_load(orr_host *host) {
    orr_task_join(host->loader);
    if (host->next)
        orr_task_start(host->loader, dispose, host->next);
    host->next = NULL;
}

bool orr_host_finish_load(orr_host *host, orr_error *error) {
    char previous[ORR_PATH_MAX];
    orr_text_copy(previous, sizeof previous, host->world_path);
    orr_task_join(host->loader);
    bool entered = enter(host, host->next, error);
    orr_host_cancel_load(host);
    if (entered)
        return true;
    // A failure that came too late to keep the world, such as logic's damaged state: go back to it.
    orr_error second;
    if (*previous && !*host->world_path && !orr_host_load(host, previous, &second))
        orr_log_error(host->desc.log, "cannot return to the world before: %s", second.text);
    return false;
}

bool orr_host_load(orr_host *host, const char *world, orr_error *error) {
    orr_host_cancel_load(host);
    ask_for(host, 0, world);
    start_preparing(host);
    return orr_host_finish_load(host, error);
}

static bool is_loader_busy(const orr_host *host) {
    return host->desc.background && orr_task_busy(host->loader);
}

bool orr_host_prepare_load(orr_host *host, uint64_t asker, const char *world) {
    if (!host->next)
        ask_for(host, asker, world);
    if (!host->next->is_started && !is_loader_busy(host))
        start_preparing(host);
    return host->next->asker == asker && host->next->is_started && !is_loader_busy(host) &&
           !(host->desc.background && host->saver && orr_saver_is_busy(host->saver));
}

const char *orr_host_other_load(const orr_host *host, uint64_t asker) {
    return host->next && host->next->asker != asker ? host->next->path : NULL;
}

size_t orr_host_placeholder_count(const orr_host *host) {
    return host->placeholders;
}
