#include "admin/agones.h"

#include "admin/local_http.h"
#include "base/memory.h"
#include "net/address.h"

#define HEALTH_INTERVAL_MS 2000
#define PLAYERS_INTERVAL_MS 1000
#define RETRY_MS 500
#define TIMEOUT_MS 1500
// One small request is under way at a time, a few milliseconds in every second, so a timer drives
// it instead of watching its socket.
#define POLL_MS 5

typedef enum duty_kind {
    DUTY_READY,
    DUTY_SHUTDOWN,
    DUTY_HEALTH,
    DUTY_PLAYERS,
    DUTY_COUNT
} duty_kind;

static const struct {
    const char *method, *path;
    uint64_t rest_ms; // after a success
} calls[DUTY_COUNT] = {
    [DUTY_READY] = {"POST", "/ready", 0},
    [DUTY_SHUTDOWN] = {"POST", "/shutdown", 0},
    [DUTY_HEALTH] = {"POST", "/health", HEALTH_INTERVAL_MS},
    [DUTY_PLAYERS] = {"PATCH", "/v1beta1/counters/players", PLAYERS_INTERVAL_MS},
};

typedef struct duty {
    bool is_wanted, is_failing;
    uint64_t not_before;
} duty;

struct orr_agones {
    uv_timer_t timer;
    const orr_log *log;
    uint16_t port;
    CURLM *multi;
    CURL *request;
    struct curl_slist *headers;
    duty duties[DUTY_COUNT];
    duty_kind under_way; // or DUTY_COUNT
    uint32_t players, capacity;
};

// The duty that has waited longest goes first, so one that keeps failing starves no other.
static duty_kind next_duty(const orr_agones *agones) {
    duty_kind next = DUTY_HEALTH;
    for (duty_kind kind = 0; kind < DUTY_COUNT; kind++)
        if (agones->duties[kind].is_wanted &&
            agones->duties[kind].not_before < agones->duties[next].not_before)
            next = kind;
    return next;
}

static void begin(orr_agones *agones, duty_kind kind) {
    char url[64];
    char body[64] = "{}";
    snprintf(url, sizeof url, "http://localhost:%u%s", agones->port, calls[kind].path);
    if (kind == DUTY_PLAYERS)
        snprintf(body, sizeof body, "{\"count\":\"%u\",\"capacity\":\"%u\"}",
                 ORR_MIN(agones->players, agones->capacity), agones->capacity);
    curl_easy_setopt(agones->request, CURLOPT_URL, url);
    curl_easy_setopt(agones->request, CURLOPT_CUSTOMREQUEST, calls[kind].method);
    curl_easy_setopt(agones->request, CURLOPT_COPYPOSTFIELDS, body);
    curl_multi_add_handle(agones->multi, agones->request);
    agones->duties[kind].is_wanted = false;
    agones->under_way = kind;
}

static void finish(orr_agones *agones, CURLcode result) {
    duty_kind kind = agones->under_way;
    duty *done = &agones->duties[kind];
    bool failed = result != CURLE_OK;
    if (failed && !done->is_failing)
        orr_log_warning(agones->log, "Agones has not accepted %s (%s); trying until it does",
                        calls[kind].path, curl_easy_strerror(result));
    else if (!failed && (done->is_failing || kind == DUTY_READY))
        orr_log_info(agones->log, "Agones accepted %s", calls[kind].path);
    done->is_failing = failed;
    done->is_wanted |= failed;
    done->not_before = uv_now(agones->timer.loop) + (failed ? RETRY_MS : calls[kind].rest_ms);
    curl_multi_remove_handle(agones->multi, agones->request);
    agones->under_way = DUTY_COUNT;
}

static void work(uv_timer_t *timer) {
    orr_agones *agones = timer->data;
    uint64_t now = uv_now(timer->loop);
    if (agones->under_way == DUTY_COUNT) {
        duty_kind next = next_duty(agones);
        if (agones->duties[next].not_before > now) {
            uv_timer_start(timer, work, agones->duties[next].not_before - now, 0);
            return;
        }
        begin(agones, next);
    }
    int count = 0;
    curl_multi_perform(agones->multi, &count);
    const CURLMsg *message = curl_multi_info_read(agones->multi, &count);
    if (message)
        finish(agones, message->data.result);
    uv_timer_start(timer, work, POLL_MS, 0);
}

static void want(orr_agones *agones, duty_kind kind) {
    agones->duties[kind].is_wanted = true;
    uv_timer_start(&agones->timer, work, 0, 0);
}

orr_agones *orr_agones_start(uv_loop_t *loop, const char *port, const orr_log *log) {
    if (!port || !port[0])
        return NULL;
    orr_agones *agones = ORR_NEW(orr_agones);
    *agones = (orr_agones){
        .log = log,
        .request = orr_local_http_create(TIMEOUT_MS),
        .multi = curl_multi_init(),
        .headers = curl_slist_append(NULL, "Content-Type: application/json"),
        .under_way = DUTY_COUNT,
    };
    uv_timer_init(loop, &agones->timer);
    agones->timer.data = agones;
    if (!orr_port_parse(port, &agones->port) || !agones->request || !agones->multi) {
        orr_log_error(log, "cannot report to Agones on port \"%s\"", port);
        orr_agones_stop(agones);
        return NULL;
    }
    curl_easy_setopt(agones->request, CURLOPT_HTTPHEADER, agones->headers);
    want(agones, DUTY_HEALTH);
    return agones;
}

static void release(uv_handle_t *timer) {
    free(timer->data);
}

void orr_agones_stop(orr_agones *agones) {
    if (!agones)
        return;
    if (agones->under_way != DUTY_COUNT)
        curl_multi_remove_handle(agones->multi, agones->request);
    curl_easy_cleanup(agones->request);
    curl_multi_cleanup(agones->multi);
    curl_slist_free_all(agones->headers);
    uv_close((uv_handle_t *)&agones->timer, release);
}

void orr_agones_ready(orr_agones *agones) {
    if (agones)
        want(agones, DUTY_READY);
}

void orr_agones_set_players(orr_agones *agones, uint32_t players, uint32_t capacity) {
    if (!agones || (players == agones->players && capacity == agones->capacity))
        return;
    agones->players = players;
    agones->capacity = capacity;
    want(agones, DUTY_PLAYERS);
}

void orr_agones_shutdown(orr_agones *agones) {
    if (agones)
        want(agones, DUTY_SHUTDOWN);
}
