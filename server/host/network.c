// The host's clients: how they reach it, and what the world asks about them.
#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "host/state.h"
#include "net/key_files.h"
#include "session/journey.h"

enum {
    // So that a player can take over its own connection, or be told why not, on a full server.
    SPARE_CONNECTIONS = ORR_MAX_CONNECTIONS - ORR_MAX_CLIENTS,
    SHORTEST_TRAVEL_KEY = 32, // every traveller holds a signature to guess at
};

void orr_host_receive(orr_host *host, orr_time now) {
    if (!host->sessions)
        return;
    float speed = orr_kernel_get_status(host->kernel).time_scale;
    double rate = orr_world_get_settings(host->world)->tick_rate * (speed > 0 ? (double)speed : 1);
    orr_input_schedule schedule = {
        .next_tick = orr_world_tick(host->world) + 1,
        .until_next_tick = ORR_MAX(0, host->next_frame - now),
        .tick_length = orr_time_from_seconds(1 / rate),
    };
    if (host->jwks)
        orr_jwks_update(host->jwks, now);
    orr_sessions_receive(host->sessions, now, &schedule);
}

void orr_host_send(orr_host *host) {
    if (!host->sessions)
        return;
    // First, while what has moved is still in the cache.
    if (host->keeps_history && orr_sessions_get_stats(host->sessions).clients)
        orr_pose_history_record(host->history);
    orr_sessions_send(host->sessions, orr_kernel_get_status(host->kernel).time_scale);
}

static void kick(void *context, orr_player player, const char *reason) {
    orr_sessions_expel(((orr_host *)context)->sessions, player, ORR_CLOSE_KICKED, reason);
}

// A client comes back by itself after ORR_CLOSE_UNAVAILABLE, and is given the data as it then is.
void orr_host_evict(void *host, orr_player player, orr_eviction why) {
    orr_sessions *sessions = ((orr_host *)host)->sessions;
    if (!sessions || (why == ORR_EVICTION_TAKEN && orr_sessions_see_off(sessions, player)))
        return;
    if (why == ORR_EVICTION_LOST)
        orr_sessions_expel(sessions, player, ORR_CLOSE_UNAVAILABLE, "It was changed elsewhere.");
    else
        orr_sessions_expel(sessions, player, ORR_CLOSE_REPLACED, NULL);
}

static void begin_tick(void *context, orr_tick tick) {
    orr_host *host = context;
    host->input_tick = tick;
    orr_sessions_begin_tick(host->sessions, tick);
}

static bool cast_as_seen(void *context, const orr_cast *cast, orr_hit *hit) {
    orr_host *host = context;
    host->keeps_history = true;
    float unpublished = (float)(int64_t)(host->input_tick - orr_world_front(host->world)->tick);
    float ticks_ago = orr_sessions_view_lag(host->sessions, cast->seen_by) - unpublished;
    return orr_pose_history_cast(host->history, cast, ticks_ago, hit);
}

static bool open_transport(orr_host *host, orr_time now, orr_error *error) {
    orr_listen_desc listen = host->desc.listen;
    listen.max_connections = host->desc.max_clients + SPARE_CONNECTIONS;
    listen.jobs = host->desc.jobs;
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

// The key is the file's exact bytes, but a backend that reads the file as text may drop these.
static void warn_of_token_key(const orr_log *log, const orr_token_key *key) {
    uint8_t last = key->bytes[key->size - 1];
    if (last == '\n' || last == '\r')
        orr_log_warning(log, "the token key ends in a line end, which is part of the key: "
                             "sign tokens with the file's exact bytes");
    if (orr_text_mark_size(key->bytes, key->size))
        orr_log_warning(log, "the token key starts with a byte order mark, which is part of the "
                             "key: sign tokens with the file's exact bytes");
}

static bool set_public_address(orr_host *host, orr_error *error) {
    const char *text = host->desc.public_address;
    orr_address address = {.port = orr_transport_port(host->transport)};
    if (text && !orr_address_parse(text, address.port, &address, error))
        return orr_fail_within(error, "the public address");
    if (text && *text == ':')
        address.host[0] = 0;
    orr_sessions_set_public_address(host->sessions, &address);
    return true;
}

bool orr_host_open_network(orr_host *host, orr_time now, orr_error *error) {
    const orr_host_desc *desc = &host->desc;
    if (!desc->listen.address)
        return true;
    if (desc->travel_key && desc->travel_key->size < SHORTEST_TRAVEL_KEY)
        return orr_fail(
            error, "the travel key must be at least %d bytes; make one with: openssl rand -hex 32",
            SHORTEST_TRAVEL_KEY);
    if (desc->token_key)
        warn_of_token_key(desc->log, desc->token_key);
    char path[ORR_PATH_MAX];
    if (desc->data && !orr_path_join(path, desc->data, "bans.json", error))
        return false;
    if (desc->token_jwks && !(host->jwks = orr_jwks_open(desc->token_jwks, desc->log, error)))
        return false;
    host->bans = orr_bans_open(desc->data ? path : NULL, error);
    if (!host->bans || !open_transport(host, now, error))
        return false;
    host->sessions = orr_sessions_create(&(orr_sessions_desc){
        .transport = host->transport,
        .world = host->world,
        .store = host->store,
        .jobs = desc->jobs,
        .log = desc->log,
        .admission = {desc->password, desc->token_key, desc->token_audience, host->bans, host->jwks,
                      desc->token_issuer, .travel_key = desc->travel_key},
        .max_clients = desc->max_clients,
    });
    orr_world_set_host(host->world, &(orr_world_host){.context = host,
                                                      .kick = kick,
                                                      .cast_as_seen = cast_as_seen,
                                                      .begin_tick = begin_tick});
    return set_public_address(host, error);
}
