#include "host/host.h"

#include "base/clock.h"
#include "csharp/loader.h"
#include "host/shared_logic.h"
#include "host/state.h"

#define POLL_INTERVAL (250 * ORR_MILLISECOND)

static orr_time read_clock(void *context) {
    (void)context;
    return orr_clock_now();
}

static void receive(void *context, const orr_frame *frame) {
    orr_host *host = context;
    orr_store_begin_frame(host->store, frame->now);
    orr_host_receive(host, frame->now);
}

static void output(void *context, const orr_frame *frame) {
    orr_host *host = context;
    orr_time began = host->desc.measures ? orr_clock_now() : 0;
    orr_host_send(host);
    host->output_time = host->desc.measures ? orr_clock_now() - began : 0;
    if (host->recorder)
        orr_recorder_output(host->recorder, frame->now);
}

// Said again only after a while without any.
static void log_crowding(orr_host *host, orr_time now) {
    uint32_t crowded = orr_world_count(host->world).crowded_shapes;
    if (!crowded)
        return;
    if (now >= host->crowding_is_news_at)
        orr_log_warning(host->desc.log,
                        "%u shapes are at the limit on contacts, and pass through some of their "
                        "neighbours; were many bodies put in one place?",
                        crowded);
    host->crowding_is_news_at = now + 60 * ORR_SECOND;
}

static void watch_files(orr_host *host, orr_time now) {
    if (host->next || now < host->next_poll)
        return;
    host->next_poll = now + POLL_INTERVAL;
    orr_sent_scripts_poll(&host->scripts, host->world);
    const char *changed = orr_file_watch_poll(&host->scenes);
    if (changed)
        orr_log_info(host->desc.log, "%s has changed, so the world is loaded again", changed);
    host->is_refreshing |= changed != NULL;
}

static void idle(void *context, const orr_frame *frame) {
    orr_host *host = context;
    log_crowding(host, frame->now);
    orr_store_update(host->store, frame->now);
    host->is_restoring |= host->saver && orr_saver_idle(host->saver, host->kernel, frame->now);
    if (host->desc.watch)
        watch_files(host, frame->now);
    if ((!host->is_restoring && !host->is_refreshing) ||
        !orr_host_prepare_load(host, 0, host->world_path))
        return;
    const char *task = host->is_restoring ? "restore the backup" : "take the changed scene";
    host->is_restoring = host->is_refreshing = false;
    orr_error error;
    if (!orr_host_finish_load(host, &error))
        orr_log_error(host->desc.log, "cannot %s: %s", task, error.text);
}

static bool reload(void *context, const char *name, bool *found, orr_error *error) {
    orr_host *host = context;
    return orr_sent_scripts_reload(&host->scripts, name, found, host->world, error);
}

// Before all else that touches the folder, since this is what locks it.
static bool open_saver(orr_host *host, orr_error *error) {
    const orr_host_desc *desc = &host->desc;
    if (desc->data)
        host->saver =
            orr_saver_open(&(orr_saver_desc){desc->data, desc->log, desc->dry_run}, error);
    return host->saver || !desc->data;
}

static bool open_backend(orr_host *host, orr_error *error) {
    host->logic_loader.http =
        orr_http_create(host->desc.allowed_hosts, host->desc.allowed_host_count, error);
    return host->logic_loader.http;
}

static bool start_recording(orr_host *host, orr_error *error) {
    if (host->desc.record)
        host->recorder = orr_recorder_create(host->desc.record, host->world, error);
    return host->recorder || !host->desc.record;
}

static bool start_kernel(orr_host *host, orr_error *error) {
    const orr_host_desc *desc = &host->desc;
    host->logic_loader.saver = host->saver;
    host->logic_loader.sessions = &host->sessions;
    const orr_logic_loader loaders[] = {orr_script_loader(&host->logic_loader),
                                        orr_csharp_loader()};
    host->kernel = orr_kernel_create(
        &(orr_kernel_desc){
            .program = {.context = host,
                        .messages = receive,
                        .output = output,
                        .idle = idle,
                        .reload = reload},
            .jobs = desc->jobs,
            .profiler = desc->profiler,
            .log = desc->log,
            .simd = desc->simd,
            .physics_mode = desc->physics_mode,
            .stepping = desc->stepping,
            .first_tick = desc->first_tick,
            .clock = desc->measures ? read_clock : NULL,
            .loaders = loaders,
            .loader_count = ORR_COUNT(loaders),
            .watch = desc->watch,
            .background = desc->background,
        },
        error);
    if (!host->kernel)
        return false;
    host->world = orr_kernel_world(host->kernel);
    host->navigator = orr_navigator_add(host->kernel, desc->jobs, desc->log);
    host->timeline = orr_timeline_runner_add(host->kernel, desc->log);
    orr_host_add_shared_logic(host->kernel);
    host->history = orr_pose_history_create(host->world);
    return true;
}

static bool open_store(orr_host *host, orr_error *error) {
    const orr_host_desc *desc = &host->desc;
    const char *data = desc->dry_run ? NULL : desc->data;
    char embedded[ORR_PATH_MAX];
    if (data && !orr_path_join(embedded, data, ORR_STORE_FILE, error))
        return false;
    orr_store_desc store = {.location = data ? embedded : NULL,
                            .home = data,
                            .world = host->world,
                            .log = desc->log,
                            .background = desc->background,
                            .evict = orr_host_evict,
                            .context = host};
    if (desc->store)
        store.location = desc->store;
    host->store = orr_store_open(&store, error);
    return host->store;
}

static bool load_modules(orr_host *host, orr_error *error) {
    for (size_t i = 0; i < host->desc.module_count; i++)
        if (!orr_kernel_load_system(host->kernel, host->desc.modules[i], error))
            return false;
    return true;
}

orr_host *orr_host_create(const orr_host_desc *desc, orr_time now, orr_error *error) {
    orr_host *host = ORR_NEW(orr_host);
    host->desc = *desc;
    host->loader = orr_task_create("loading");
    if (!desc->max_clients)
        host->desc.max_clients = ORR_DEFAULT_MAX_CLIENTS;
    if (open_saver(host, error) && open_backend(host, error) && start_kernel(host, error) &&
        open_store(host, error) && orr_host_open_network(host, now, error) &&
        start_recording(host, error) && orr_host_add_commands(host, error) &&
        load_modules(host, error) &&
        orr_host_load(host, desc->world ? desc->world : "playground", error)) {
        if (desc->background)
            orr_navigator_build_in_background(host->navigator);
        return host;
    }
    orr_host_destroy(host);
    return NULL;
}

bool orr_host_destroy(orr_host *host) {
    if (!host)
        return true;
    bool kept = orr_host_save(host);
    kept &= orr_recorder_destroy(host->recorder);

    // The sessions hold some of the world's forms, and so go first; logic can then kick nobody.
    if (host->world)
        orr_world_set_host(host->world, &(orr_world_host){0});
    orr_sessions_destroy(host->sessions);
    host->sessions = NULL;
    orr_transport_destroy(host->transport);
    orr_host_cancel_load(host);
    orr_task_destroy(host->loader);
    orr_kernel_destroy(host->kernel);
    kept &= orr_store_close(host->store);
    orr_pose_history_destroy(host->history);
    orr_http_destroy(host->logic_loader.http);
    orr_jwks_close(host->jwks);
    orr_bans_close(host->bans);
    orr_saver_close(host->saver);
    orr_map_free(&host->saves);
    orr_array_free(&host->file_nodes);
    orr_file_watch_free(&host->scenes);
    orr_sent_scripts_free(&host->scripts);
    free(host);
    return kept;
}

const orr_frame *orr_host_frame(orr_host *host, orr_time now) {
    const orr_frame *frame = orr_kernel_frame(host->kernel, now);
    host->next_frame = orr_kernel_deadline(host->kernel);
    return frame;
}

orr_kernel *orr_host_kernel(orr_host *host) {
    return host->kernel;
}

orr_world *orr_host_world(orr_host *host) {
    return host->world;
}

orr_store *orr_host_store(orr_host *host) {
    return host->store;
}

orr_transport *orr_host_transport(orr_host *host) {
    return host->transport;
}

orr_sessions *orr_host_sessions(orr_host *host) {
    return host->sessions;
}

const orr_node *orr_host_file_nodes(const orr_host *host, size_t *count) {
    *count = host->file_nodes.count;
    return host->file_nodes.items;
}

orr_time orr_host_output_time(const orr_host *host) {
    return host->output_time;
}

orr_saver_stats orr_host_saving(const orr_host *host) {
    return host->saver ? orr_saver_get_stats(host->saver) : (orr_saver_stats){0};
}
