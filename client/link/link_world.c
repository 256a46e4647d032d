// What the daemon says, and what each part of it changes.
#include "link/link_parts.h"

#include <string.h>

#include "base/text.h"
#include "proto/bulletin.h"
#include "proto/level.h"
#include "world/components/component.h"

#define MOST_WAITING 4096
#define MOST_EVENTS 4096
#define MOST_BOT_EVENTS 256

static void raise_event(orr_link *link, const orr_message *message) {
    if (link->events.count == (link->desc.draws ? MOST_EVENTS : MOST_BOT_EVENTS)) {
        orr_message_queue_drop(&link->events);
        link->stats.events_lost++;
    }
    orr_message_queue_push(&link->events, message);
}

void orr_link_raise_cue(void *link, orr_tick tick, const orr_cue *cue) {
    raise_event(link, &(orr_message){ORR_MESSAGE_CUE, tick, .cue = *cue});
}

void orr_link_raise_script_error(orr_link *link, const char *text) {
    char clean[ORR_MAX_SCRIPT_ERROR + 1];
    orr_text_clean(clean, sizeof clean, text);
    raise_event(link, &(orr_message){ORR_MESSAGE_SCRIPT_ERROR, .script_error = {clean}});
}

static bool apply(orr_link *link, const orr_message *message, orr_error *error) {
    if (link->scene && !orr_scene_apply_message(link->scene, message))
        return orr_fail(error, "a client cannot hold this world: %s",
                        orr_world_error(orr_scene_world(link->scene)));
    if (message->type == ORR_MESSAGE_WELCOME || message->type == ORR_MESSAGE_MESSAGE ||
        message->type == ORR_MESSAGE_PROPERTY || message->type == ORR_MESSAGE_CHAT ||
        message->type == ORR_MESSAGE_SOUND || message->type == ORR_MESSAGE_EFFECT ||
        message->type == ORR_MESSAGE_CUE)
        raise_event(link, message);
    return true;
}

static bool apply_oldest(orr_link *link, orr_error *error) {
    orr_message message;
    orr_message_queue_take(&link->waiting, &message);
    return apply(link, &message, error);
}

static bool is_due(const orr_link *link, orr_tick tick) {
    bool is_delayed = link->desc.smoothing == ORR_SMOOTHING_INTERPOLATE;
    return !link->desc.draws || !link->ready || !is_delayed || link->clocks.speed == 0 ||
           link->waiting.count >= MOST_WAITING ||
           orr_moment_after(orr_clocks_read(&link->clocks, ORR_HAND_DELAYED, link->serviced),
                            tick) >= 0;
}

bool orr_link_release_messages(orr_link *link, orr_error *error) {
    while (link->waiting.count && is_due(link, orr_message_queue_next_tick(&link->waiting)))
        if (!apply_oldest(link, error))
            return false;
    return true;
}

static bool apply_at_its_tick(orr_link *link, const orr_message *message, orr_error *error) {
    if (!link->waiting.count && is_due(link, message->tick))
        return apply(link, message, error);
    orr_message_queue_push(&link->waiting, message);
    return orr_link_release_messages(link, error);
}

static void forget_world(orr_link *link) {
    // What the old world said last, such as who won, is still worth hearing.
    while (link->waiting.count)
        apply_oldest(link, NULL);
    orr_predictor_free(&link->predictor, link->scene);
    orr_shared_logic_follow(&link->shared_logic, (orr_asset){0}, (orr_bytes){0});
    orr_census_free(&link->census);
    orr_downloads_begin_world(&link->assets);
    if (link->decoder)
        orr_decoder_destroy(link->decoder);
    link->inputs.started = link->ready = link->has_news = link->owes_ack = link->has_view = false;
}

static void enter_world(orr_link *link, const orr_message *message) {
    forget_world(link);
    link->stats.joins += !link->in_world;
    link->world_count++;
    link->in_world = true;
    link->attempts = 0;
    link->state = ORR_LINK_JOINING;
    link->epoch = (uint8_t)message->welcome.epoch;
    link->player = message->welcome.player;
    link->inputs.sends_triggers = message->welcome.takes_triggers;
    link->settings = message->welcome.settings;
    link->decoder = orr_decoder_create();
    orr_clocks_start(&link->clocks, message->tick, &link->settings, link->scene || link->desc.full);
}

static void announce_asset(orr_link *link, orr_asset asset) {
    if (memcmp(&asset, &link->level, sizeof asset) != 0)
        raise_event(link, &(orr_message){.type = ORR_MESSAGE_ASSET, .asset.asset = asset});
}

void orr_link_check_downloads(orr_link *link) {
    orr_downloads_check(&link->assets);
}

bool orr_link_take_downloads(orr_link *link, orr_error *error) {
    for (orr_asset asset; link->assets.arrived.count; announce_asset(link, asset))
        if (!orr_downloads_take_arrived(&link->assets, &asset, error))
            return false;
    return true;
}

static bool take_offer(orr_link *link, const orr_message *message, orr_error *error) {
    if (!link->desc.draws && !link->desc.full &&
        !(link->desc.predicts && (message->asset.is_geometry || message->asset.is_script)))
        return true;
    orr_message request = {.type = ORR_MESSAGE_ASSET_REQUEST, .asset.asset = message->asset.asset};
    orr_download_progress progress =
        orr_downloads_offer(&link->assets, &message->asset, &request.asset.offset, error);
    if (progress == ORR_DOWNLOAD_PARTIAL)
        orr_link_send(link, &request);
    if (progress == ORR_DOWNLOAD_READY)
        announce_asset(link, message->asset.asset);
    return progress != ORR_DOWNLOAD_INVALID;
}

static bool take_level_offer(orr_link *link, const orr_asset_part *offer, orr_error *error) {
    orr_message request = {ORR_MESSAGE_LEVEL_REQUEST, .level_request = {link->epoch, offer->size}};
    link->level = offer->asset;
    if (orr_downloads_offer(&link->assets, offer, &request.level_request.offset, error) ==
        ORR_DOWNLOAD_INVALID)
        return false;
    orr_link_send(link, &request);
    return true;
}

static bool apply_static(void *link, const orr_static_node *node, orr_error *error) {
    return apply(link, &(orr_message){ORR_MESSAGE_STATIC, .node = *node}, error);
}

static bool take_level(orr_link *link, const orr_level_entry *level, orr_error *error) {
    if (!orr_link_take_downloads(link, error))
        return false;
    const orr_stored_asset *stored = orr_downloads_find(&link->assets, level->asset);
    if (!stored)
        return orr_fail(error, "the level has not been sent");
    return !link->scene ||
           orr_level_read(orr_writer_bytes(&stored->bytes), level, apply_static, link, error);
}

void orr_link_report_failed_journey(orr_link *link, const char *problem) {
    char clean[ORR_MAX_TRAVEL_PROBLEM + 1];
    orr_text_clean(clean, sizeof clean, problem);
    orr_message report = {ORR_MESSAGE_TRAVEL, .travel = {link->journey.number, .problem = clean}};
    orr_link_journey_stop(&link->journey);
    if (link->in_world)
        orr_link_send(link, &report);
}

static void set_out(orr_link *link, const orr_travel *order, orr_time now) {
    orr_error error;
    if (!orr_link_journey_start(&link->journey, order, &link->desc.transport, now, &error))
        orr_link_report_failed_journey(link, error.text);
}

// A link without a scene has no nodes to give properties to.
static bool take_bulletin(orr_link *link, const orr_message *bulletin, orr_error *error) {
    orr_message row = {ORR_MESSAGE_PROPERTY, bulletin->tick,
                       .property.name = bulletin->bulletin.name};
    orr_reader rows = orr_reader_of(bulletin->bulletin.rows, bulletin->bulletin.size);
    while (link->scene && orr_reader_left(&rows)) {
        if (!orr_bulletin_read(&rows, &row.property, &link->arena))
            return orr_fail(error, "a bulletin is malformed");
        if (!apply_at_its_tick(link, &row, error))
            return false;
    }
    return true;
}

static bool is_physical(uint32_t kind) {
    return kind == ORR_COMPONENT_MOVER || kind == ORR_COMPONENT_COLLISION;
}

static bool take_message(orr_link *link, const orr_message *message, orr_time now,
                         orr_error *error) {
    switch (message->type) {
    case ORR_MESSAGE_WELCOME:
        enter_world(link, message);
        break;
    case ORR_MESSAGE_READY:
        link->ready = true;
        link->state = ORR_LINK_PLAYING;
        orr_downloads_drop_unused(&link->assets);
        break;
    case ORR_MESSAGE_SETTINGS:
        link->settings = message->settings;
        orr_clocks_set_rates(&link->clocks, &link->settings);
        break;
    case ORR_MESSAGE_PACE:
        orr_clocks_set_speed(&link->clocks, message->pace.speed, now);
        break;
    case ORR_MESSAGE_PLAYER:
        if (message->player.player.id == link->player.id)
            link->spectator = message->player.spectator;
        break;
    case ORR_MESSAGE_ASSET:
        return message->asset.is_level ? take_level_offer(link, &message->asset, error)
                                       : take_offer(link, message, error);
    case ORR_MESSAGE_TRAVEL:
        set_out(link, &message->travel, now);
        return true;
    case ORR_MESSAGE_LEVEL:
        return take_level(link, &message->level, error);
    case ORR_MESSAGE_BULLETIN:
        return take_bulletin(link, message, error);
    case ORR_MESSAGE_ASSET_DATA:
        return orr_downloads_receive(&link->assets, &message->asset, error) != ORR_DOWNLOAD_INVALID;
    case ORR_MESSAGE_COMPONENT:
        if (message->component.kind == ORR_COMPONENT_SCRIPTS)
            break;
        // One that prediction needs is also kept in its place, after any NODE_GONE that waits.
        return (!is_physical(message->component.kind) || apply(link, message, error)) &&
               apply_at_its_tick(link, message, error);
    case ORR_MESSAGE_CUE:
        if (message->cue.player.id != link->player.id || !link->desc.predicts)
            return apply_at_its_tick(link, message, error);
        return !orr_predictor_confirm_cue(&link->predictor, link->scene, message->tick,
                                          message->cue.name) ||
               (link->predicting ? apply : apply_at_its_tick)(link, message, error);
    case ORR_MESSAGE_PROPERTY:
    case ORR_MESSAGE_NODE_GONE:
    case ORR_MESSAGE_MESSAGE:
    case ORR_MESSAGE_CHAT:
    case ORR_MESSAGE_PAINT:
    case ORR_MESSAGE_HUD:
    case ORR_MESSAGE_SOUND:
    case ORR_MESSAGE_EFFECT:
        return apply_at_its_tick(link, message, error);
    default:
        break;
    }
    // What prediction depends on cannot wait: it is already late for a body that runs ahead.
    return apply(link, message, error);
}

bool orr_link_take_messages(orr_link *link, orr_bytes payload, orr_time now, orr_error *error) {
    for (orr_reader reader = orr_reader_of(payload.data, payload.size); orr_reader_left(&reader);) {
        orr_message message;
        orr_arena_reset(&link->arena);
        if (!orr_message_read(&reader, &message, &link->arena))
            return orr_fail(error, "a message is malformed");
        if (!link->in_world && message.type != ORR_MESSAGE_WELCOME)
            continue;
        if (!take_message(link, &message, now, error))
            return false;
    }
    return true;
}

static void take_lead(orr_link *link, const orr_snapshot *snapshot) {
    link->stats.snapshots++;
    if (orr_ticks_after(snapshot->tick, link->clocks.newest) < 0)
        return;
    link->has_news = true;
    const orr_input_report *report = &snapshot->input;
    int64_t unheard = report->any ? orr_ticks_after(snapshot->tick, report->received) : 0;
    orr_clocks_count_snapshot(&link->clocks, snapshot->tick,
                              unheard < link->settings.tick_rate / 4);

    const orr_given_input *input =
        report->any ? orr_inputs_confirm(&link->inputs, report->received) : NULL;
    if (input) {
        orr_clocks_sight_input(&link->clocks, report->received, input->sent, report->early);
        link->stats.input_early = report->early;
    }
}

void orr_link_take_snapshot(orr_link *link, orr_bytes payload) {
    if (!link->in_world || payload.size == 0 || payload.data[0] != link->epoch)
        return;
    orr_snapshot snapshot;
    orr_decode_result result =
        orr_decoder_read(link->decoder, payload.data + 1, payload.size - 1, &snapshot);
    link->stats.decode_errors += result == ORR_DECODE_MALFORMED;
    link->stats.state_mismatches += result == ORR_DECODE_MISMATCH;
    link->owes_ack = true;
    if (result != ORR_DECODE_OK)
        return;

    orr_census_apply(&link->census, &snapshot, (float)link->settings.tick_rate);
    if (link->scene && !orr_scene_apply_snapshot(link->scene, &snapshot))
        link->stats.decode_errors++;
    if (snapshot.leads)
        take_lead(link, &snapshot);
}
