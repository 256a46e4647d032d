#include "host/host.h"

#include "base/clock.h"
#include "base/file.h"
#include "host/state.h"
#include "loading/world_file.h"
#include "net/key_files.h"
#include "script/script.h"

enum {
    DEFAULT_MAX_CLIENTS = 1024,
    // So that a player can take over its own connection, or be told why not, on a full server.
    SPARE_CONNECTIONS = ORR_MAX_CONNECTIONS - ORR_MAX_CLIENTS,
};

static orr_time read_clock(void *context) {
    (void)context;
    return orr_clock_now();
}

void orr_host_receive(orr_host *host, orr_time now) {
    if (!host->sessions)
        return;
    float speed = orr_kernel_get_status(host->kernel).time_scale;
    double rate = orr_world_get_settings(host->world)->tick_rate * (speed > 0 ? (double)speed : 1);
    orr_input_schedule schedule = {
        .next_tick = orr_world_tick(host->world) + 1,
        .until_next_tick = ORR_MAX(0, orr_kernel_deadline(host->kernel) - now),
        .tick_length = orr_time_from_seconds(1 / rate),
    };
    orr_sessions_receive(host->sessions, now, &schedule);
}

static void receive(void *context, const orr_frame *frame) {
    orr_host_receive(context, frame->now);
}

static void send(void *context, const orr_frame *frame) {
    (void)frame;
    orr_host *host = context;
    if (!host->sessions)
        return;
    orr_time began = host->desc.measures ? orr_clock_now() : 0;
    orr_sessions_send(host->sessions, orr_kernel_get_status(host->kernel).time_scale);
    if (host->has_logic && orr_sessions_get_stats(host->sessions).clients)
        orr_history_record(host->history);
    host->output_time = host->desc.measures ? orr_clock_now() - began : 0;
}

static void kick(void *context, orr_player player, const char *reason) {
    orr_sessions_expel(((orr_host *)context)->sessions, player, ORR_CLOSE_KICKED, reason);
}

static void begin_tick(void *context, orr_tick tick) {
    orr_host *host = context;
    host->input_tick = tick;
    orr_sessions_begin_tick(host->sessions, tick);
}

static bool cast_as_seen(void *context, const orr_cast *cast, orr_hit *hit) {
    const orr_host *host = context;
    float unpublished = (float)(int64_t)(host->input_tick - orr_world_front(host->world)->tick);
    float ticks_ago = orr_sessions_view_lag(host->sessions, cast->seen_by) - unpublished;
    return orr_history_cast(host->history, cast, ticks_ago, hit);
}

typedef struct loading {
    orr_host *host;
    const orr_world_file *file;
} loading;

static bool populate(void *context, orr_world *world, orr_error *error) {
    const loading *load = context;
    orr_host *host = load->host;
    orr_history_destroy(host->history);
    host->history = orr_history_create(world);
    host->has_logic = orr_world_file_logic_count(load->file) || host->desc.module_count;
    orr_array_resize(&host->file_nodes, orr_world_file_body_count(load->file));
    return orr_world_file_populate(load->file, world, host->file_nodes.items, error);
}

bool orr_host_load(orr_host *host, const char *world, orr_error *error) {
    orr_world_file *file =
        orr_world_file_load(world, &(orr_world_file_options){.log = host->desc.log}, error);
    if (!file)
        return false;
    orr_world_settings settings = *orr_world_file_settings(file);
    if (host->desc.snapshot_rate > 0)
        settings.network.snapshot_rate =
            ORR_MIN(host->desc.snapshot_rate, (float)settings.tick_rate);

    orr_world_source source = orr_world_file_source(file);
    source.settings = &settings;
    source.context = &(loading){host, file};
    source.populate = populate;
    bool loaded = orr_kernel_load(host->kernel, &source, error);
    orr_world_file_destroy(file);
    return loaded;
}

static bool start_kernel(orr_host *host, orr_error *error) {
    const orr_host_desc *desc = &host->desc;
    orr_logic_loader scripts = orr_script_loader(NULL);
    host->kernel = orr_kernel_create(
        &(orr_kernel_desc){
            .program = {.context = host, .messages = receive, .output = send},
            .jobs = desc->jobs,
            .profiler = desc->profiler,
            .log = desc->log,
            .simd = desc->simd,
            .physics_mode = desc->physics_mode,
            .stepping = desc->stepping,
            .first_tick = desc->first_tick,
            .clock = desc->measures ? read_clock : NULL,
            .loaders = &scripts,
            .loader_count = 1,
            .watch = desc->watch,
        },
        error);
    if (!host->kernel)
        return false;
    host->world = orr_kernel_world(host->kernel);
    host->history = orr_history_create(host->world);
    return true;
}

static bool open_transport(orr_host *host, orr_time now, orr_error *error) {
    orr_listen_desc listen = host->desc.listen;
    listen.max_connections = host->desc.max_clients + SPARE_CONNECTIONS;
    char path[ORR_PATH_MAX];
    orr_keypair keypair;
    if (host->desc.data) {
        if (!orr_path_join(path, host->desc.data, "server.key", error) ||
            !orr_keypair_load_or_create(path, &keypair, error))
            return false;
        listen.identity = &keypair;
    }
    host->transport = orr_transport_listen(&listen, now, error);
    return host->transport;
}

static bool start_network(orr_host *host, orr_time now, orr_error *error) {
    const orr_host_desc *desc = &host->desc;
    if (!desc->listen.address)
        return true;
    char path[ORR_PATH_MAX];
    if (desc->data && !orr_path_join(path, desc->data, "bans.json", error))
        return false;
    host->bans = orr_bans_open(desc->data ? path : NULL, error);
    if (!host->bans || !open_transport(host, now, error))
        return false;
    host->sessions = orr_sessions_create(&(orr_sessions_desc){
        .transport = host->transport,
        .world = host->world,
        .jobs = desc->jobs,
        .log = desc->log,
        .admission = {desc->password, desc->token_key, desc->token_audience, host->bans},
        .max_clients = desc->max_clients,
    });
    orr_world_set_host(host->world, &(orr_world_host){.context = host,
                                                      .kick = kick,
                                                      .cast_as_seen = cast_as_seen,
                                                      .begin_tick = begin_tick});
    return true;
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
    if (!desc->max_clients)
        host->desc.max_clients = DEFAULT_MAX_CLIENTS;
    if ((!desc->data || orr_folder_make(desc->data, error)) && start_kernel(host, error) &&
        start_network(host, now, error) && orr_host_add_commands(host, error) &&
        load_modules(host, error) &&
        orr_host_load(host, desc->world ? desc->world : "playground", error))
        return host;
    orr_host_destroy(host);
    return NULL;
}

void orr_host_destroy(orr_host *host) {
    if (!host)
        return;
    // The sessions hold some of the world's forms, and so go first; logic can then kick nobody.
    if (host->world)
        orr_world_set_host(host->world, &(orr_world_host){0});
    orr_sessions_destroy(host->sessions);
    orr_transport_destroy(host->transport);
    orr_kernel_destroy(host->kernel);
    orr_history_destroy(host->history);
    orr_bans_close(host->bans);
    orr_array_free(&host->file_nodes);
    free(host);
}

const orr_frame *orr_host_frame(orr_host *host, orr_time now) {
    return orr_kernel_frame(host->kernel, now);
}

orr_kernel *orr_host_kernel(orr_host *host) {
    return host->kernel;
}

orr_world *orr_host_world(orr_host *host) {
    return host->world;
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
