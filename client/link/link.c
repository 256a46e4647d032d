// A link's life, and its turn: listen, keep time, give inputs, predict.
#include "link/link_parts.h"

#include <string.h>

#include "base/clock.h"
#include "base/math.h"
#include "base/text.h"
#include "messages/table.h"
#include "model/asset.h"
#include "proto/secure/credential.h"
#include "proto/secure/token.h"
#include "world/components/component.h"

// For all the ticks of a replay, during which nothing can be drawn.
#define SCRIPT_BUDGET (200 * ORR_MILLISECOND)

static bool check_text(const char *text, const char *what, size_t limit, orr_error *error) {
    size_t size = text ? strlen(text) : 0;
    if (size > limit)
        return orr_fail(error, "%s is %zu bytes long; the limit is %zu", what, size, limit);
    return size == 0 || orr_text_is_valid(text, size) || orr_fail(error, "%s is not UTF-8", what);
}

static void keep_text(orr_link *link, const char **text) {
    if (*text)
        *text = orr_arena_copy(&link->texts, *text, strlen(*text));
}

static void keep_credential(orr_link *link, const char **text) {
    if (!*text)
        return;
    size_t size = strlen(*text);
    char *kept = orr_arena_copy(&link->texts, *text, size);
    orr_credential_copy(kept, size + 1, *text);
    *text = kept;
}

static void keep_keys(orr_link *link) {
    orr_connect_desc *transport = &link->desc.transport;
    link->identity = transport->identity ? *transport->identity : orr_keypair_generate();
    transport->identity = &link->identity;

    orr_token_claims claims;
    if (!transport->server_key && link->desc.token &&
        orr_token_peek(link->desc.token, &claims, NULL) && claims.has_server_key)
        transport->server_key = &claims.server_key;
    if (transport->server_key) {
        link->server_key = *transport->server_key;
        transport->server_key = &link->server_key;
    }
}

static void update_player(void *context, orr_player player, float seconds) {
    orr_link *link = context;
    if (!link->shared_logic.script)
        return;
    orr_time began = orr_clock_thread();
    orr_shared_logic_update(&link->shared_logic, link->predictor.prediction.world, player, seconds);
    link->script_time += orr_clock_thread() - began;
    if (link->script_time > SCRIPT_BUDGET)
        orr_shared_logic_turn_off(&link->shared_logic, link->script_time);
}

static void report_script_error(void *context, const char *message) {
    orr_link *link = context;
    orr_link_report_error(link, message);
    orr_link_raise_script_error(link, message);
}

orr_link *orr_link_create(const orr_link_desc *desc, orr_time now, orr_error *error) {
    orr_link *link = ORR_NEW(orr_link);
    link->desc = *desc;
    const char **texts[] = {&link->desc.transport.address, &link->desc.transport.pins_path,
                            &link->desc.name, &link->desc.cache_folder};
    for (size_t i = 0; i < ORR_COUNT(texts); i++)
        keep_text(link, texts[i]);
    keep_credential(link, &link->desc.password);
    keep_credential(link, &link->desc.token);
    keep_keys(link);

    link->scene = desc->draws || desc->predicts ? orr_scene_create() : NULL;
    link->assets = (orr_downloads){.folder = link->desc.cache_folder,
                                   .builds_geometry = desc->predicts,
                                   .discards = desc->full};
    link->predicting = desc->predicts;
    link->predictor.hooks = (orr_predictor_hooks){link, .cue = orr_link_raise_cue};
    link->shared_logic = (orr_shared_logic){.failed = report_script_error, .context = link};
    link->spectator = desc->spectator;
    link->serviced = link->awake_since = link->viewed = now;
    orr_link_start_meters(link, now);
    if (check_text(desc->name, "the name", ORR_MAX_NAME, error) &&
        check_text(link->desc.password, "the password", ORR_MAX_PASSWORD, error) &&
        check_text(link->desc.token, "the token", ORR_MAX_TOKEN, error) &&
        orr_link_dial(link, now, error))
        return link;
    orr_link_destroy(link);
    return NULL;
}

void orr_link_destroy(orr_link *link) {
    if (!link)
        return;
    orr_link_journey_stop(&link->journey);
    orr_transport_destroy(link->transport);
    orr_predictor_free(&link->predictor, link->scene);
    orr_script_destroy(link->shared_logic.script);
    orr_scene_destroy(link->scene);
    orr_downloads_free(&link->assets);
    if (link->decoder)
        orr_decoder_destroy(link->decoder);
    orr_census_free(&link->census);
    orr_message_queue_free(&link->waiting);
    orr_message_queue_free(&link->events);
    orr_arena_free(&link->arena);
    orr_arena_free(&link->texts);
    orr_writer_free(&link->outgoing);
    free(link);
}

static orr_moment moment_to_show(const orr_link *link, orr_time now) {
    if (link->desc.smoothing == ORR_SMOOTHING_OFF)
        return (orr_moment){link->clocks.newest, 0};
    bool is_delayed = link->desc.smoothing == ORR_SMOOTHING_INTERPOLATE;
    return orr_clocks_read(&link->clocks, is_delayed ? ORR_HAND_DELAYED : ORR_HAND_PRESENT, now);
}

// A link that draws nothing goes by the latest snapshot.
static orr_moment moment_seen(const orr_link *link) {
    if (link->has_view)
        return link->seen;
    return (orr_moment){link->clocks.newest, 0};
}

static bool is_packet_due(const orr_link *link, orr_time now) {
    const orr_clocks *clocks = &link->clocks;
    orr_time interval = orr_time_from_seconds(clocks->snapshot_interval / clocks->tick_rate);
    return (link->inputs.started &&
            link->inputs.newest - link->inputs.sent >= clocks->send_interval) ||
           (link->owes_ack && now - link->packet_sent > interval + interval / 2);
}

static void send_packet(orr_link *link, orr_time now) {
    orr_input_packet packet = {.epoch = link->epoch,
                               .ack = orr_decoder_ack(link->decoder),
                               .has_viewpoint = link->spectator && link->has_viewpoint,
                               .viewpoint = link->viewpoint};
    orr_inputs_pack(&link->inputs, &packet, now);
    uint8_t bytes[ORR_MAX_INPUT_PACKET_SIZE];
    orr_transport_send(link->transport, 0, ORR_UNRELIABLE, bytes,
                       orr_input_packet_write(&packet, bytes));
    orr_transport_flush(link->transport);
    link->owes_ack = false;
    link->packet_sent = now;
}

static void keep_time(orr_link *link, orr_time now) {
    if (!link->clocks.running)
        return;
    orr_clocks_advance(&link->clocks, now);
    orr_tick tick = orr_clocks_read(&link->clocks, ORR_HAND_INPUT, now).tick;
    if (!link->inputs.started)
        orr_inputs_start(&link->inputs, tick - 1);
    orr_inputs_give(&link->inputs, tick, moment_seen(link));
    if (link->in_world && is_packet_due(link, now))
        send_packet(link, now);
}

// While a reloaded script is on its way, the old one goes on.
static void follow_shared_logic(orr_link *link) {
    orr_asset asset = orr_world_scripts(link->scene->replica).shared;
    orr_bytes bundle;
    bundle.data = orr_link_asset(link, asset, &bundle.size);
    if (bundle.data || orr_asset_is_none(&asset))
        orr_shared_logic_follow(&link->shared_logic, asset, bundle);
    link->predictor.hooks.update = link->shared_logic.script ? update_player : NULL;
}

static void reconcile(orr_link *link) {
    if (!link->predicting || !orr_link_can_play(link))
        return;
    follow_shared_logic(link);
    orr_reconciliation result =
        orr_predictor_reconcile(&link->predictor, link->scene, &link->assets, &link->inputs);
    link->stats.replays += result.replayed_ticks > 0;
    link->stats.replayed_ticks += result.replayed_ticks;
    if (*result.misprediction) {
        link->stats.mispredictions++;
        memcpy(link->stats.misprediction, result.misprediction, sizeof result.misprediction);
    }
    if (result.compared) {
        link->stats.correction = result.correction;
        orr_link_measure(link, ORR_MEASURE_CORRECTION_M, result.correction);
    }
}

static void take_news(orr_link *link, orr_time now) {
    orr_connection_stats path = orr_transport_connection_stats(link->transport, 0);
    orr_clocks_set_path(&link->clocks, path.round_trip, path.loss_out);
    if (link->awake_since != now || !link->clocks.running)
        orr_clocks_sight_snapshot(&link->clocks, now);
}

void orr_link_service(orr_link *link, orr_time now) {
    now = ORR_MAX(now, link->serviced);
    if (now - link->serviced > ORR_LINK_STALL)
        link->awake_since = now;
    orr_link_run_meters(link, now);
    link->serviced = now;
    link->script_time = 0;

    orr_link_listen(link, now);
    bool has_news = link->has_news && link->in_world;
    link->has_news = false;
    if (has_news)
        take_news(link, now);
    keep_time(link, now);
    if (has_news)
        reconcile(link);
    orr_predictor_advance(&link->predictor, &link->inputs);
    if (link->transport)
        orr_transport_flush(link->transport);
}

const orr_view *orr_link_view(orr_link *link, orr_time now) {
    link->script_time = 0;
    keep_time(link, now);
    orr_link_count_frame(link, now);
    link->seen = moment_to_show(link, now);
    link->has_view = link->clocks.running;

    orr_predictor_advance(&link->predictor, &link->inputs);
    if (orr_predictor_show(&link->predictor, link->scene,
                           orr_clocks_read(&link->clocks, ORR_HAND_INPUT, now),
                           orr_inputs_pending(&link->inputs, link->seen)))
        orr_inputs_commit(&link->inputs, link->seen);
    float elapsed = (float)orr_time_to_seconds(now - link->viewed);
    link->viewed = now;
    return orr_scene_view(link->scene, link->seen, link->desc.smoothing, elapsed);
}

void orr_link_set_input(orr_link *link, orr_input input) {
    orr_inputs_hold(&link->inputs, input, moment_seen(link));
}

void orr_link_set_triggers(orr_link *link, orr_triggers triggers) {
    link->inputs.triggers = triggers;
}

void orr_link_set_viewpoint(orr_link *link, orr_vec3 position) {
    if (!orr_vec3_is_finite(position))
        return;
    link->has_viewpoint = true;
    link->viewpoint = position;
}

void orr_link_set_smoothing(orr_link *link, orr_smoothing smoothing) {
    link->desc.smoothing = smoothing;
}

void orr_link_set_predicting(orr_link *link, bool predicting) {
    link->predicting = predicting && link->desc.predicts;
    if (!link->predicting)
        orr_predictor_stop(&link->predictor, link->scene);
}

void orr_link_set_conditions(orr_link *link, const orr_link_conditions *conditions) {
    link->desc.transport.conditions = *conditions;
    if (link->transport)
        orr_transport_set_conditions(link->transport, conditions);
}

static bool send_in_world(orr_link *link, const orr_message *message, orr_error *error) {
    return (link->in_world && orr_link_send(link, message)) ||
           orr_fail(error, "not connected to a world");
}

static bool check_value(orr_value value, orr_error *error) {
    if (value.type == ORR_VALUE_TEXT)
        return check_text(value.text, "the message's text", ORR_MAX_TEXT, error);
    if (value.type == ORR_VALUE_TABLE)
        return orr_table_is_valid(value.table) ||
               orr_fail(error, "the message's table is malformed");
    bool is_finite = (value.type != ORR_VALUE_NUMBER || isfinite(value.number)) &&
                     (value.type != ORR_VALUE_VECTOR || orr_vec3_is_finite(value.vector));
    return is_finite || orr_fail(error, "the message's value is not finite");
}

bool orr_link_send_message(orr_link *link, const char *name, orr_value value, orr_error *error) {
    if (!name || !*name)
        return orr_fail(error, "a message needs a name");
    orr_message message = {.type = ORR_MESSAGE_MESSAGE, .property = {.name = name, .value = value}};
    return check_text(name, "the message's name", ORR_MAX_NAME, error) &&
           check_value(value, error) && send_in_world(link, &message, error);
}

void orr_link_report_error(orr_link *link, const char *text) {
    char clean[ORR_MAX_SCRIPT_ERROR + 1];
    orr_text_clean(clean, sizeof clean, text);
    send_in_world(link, &(orr_message){ORR_MESSAGE_SCRIPT_ERROR, .script_error = {clean}}, NULL);
}

bool orr_link_send_chat(orr_link *link, const char *text, orr_error *error) {
    return check_text(text, "the line", ORR_MAX_CHAT, error) &&
           send_in_world(link, &(orr_message){.type = ORR_MESSAGE_CHAT, .chat.text = text}, error);
}
