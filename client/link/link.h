// The client library: one player's connection to a daemon, from the handshake to the poses to draw.
// It has no thread and reads no clock. A bot's whole life is
//
//     orr_link_set_input(link, input);
//     orr_link_service(link, now);
//
// and a program that draws adds orr_link_view once a frame. One thread at a time may use a link:
// to service it from a thread of its own, put one lock around every call but one.
#pragma once

#include "link/scene.h"
#include "messages/triggers.h"
#include "net/transport.h"

typedef struct orr_link orr_link;

// Measurements that a link hands over one by one, for the caller to gather into distributions.
typedef enum orr_measure {
    ORR_MEASURE_CORRECTION_M,  // for each snapshot: how far it moved the predicted own body
    ORR_MEASURE_SPEED,         // about once a second: of the own body, in m/s
    ORR_MEASURE_STALE_NEAR_MS, // likewise, for each moving body within 20 m: its newest state's age
    ORR_MEASURE_STALE_FAR_MS,  // the same beyond 20 m; neither counts the trip from the daemon
    ORR_MEASURE_COUNT,
} orr_measure;

// Zero means the default. Everything is copied.
typedef struct orr_link_desc {
    // Its identity is what gets the body back after a break. If NULL, one is made for this link.
    // If no server key is given, that of the token is used, if it has one.
    orr_connect_desc transport;
    const char *name, *password, *token;
    bool spectator;

    // With neither, the link keeps no scene, fetches no asset and needs very little of anything.
    bool draws;
    bool predicts;
    // In place of both: asks the daemon for all that they would, and keeps none of it.
    bool full;
    bool fields_as_properties; // a component comes as a property, and an event, for each field

    bool reconnects; // after a break that may pass, for as long as it takes; not at first
    orr_smoothing smoothing;
    const char *cache_folder; // where assets are kept between runs; nowhere if NULL

    void (*measured)(void *context, orr_measure measure, double value); // from orr_link_service
    void *context;
} orr_link_desc;

typedef enum orr_link_state {
    ORR_LINK_CONNECTING,
    ORR_LINK_JOINING, // connected, and being told about the world; also when the world changes
    ORR_LINK_PLAYING,
    ORR_LINK_RECONNECTING, // the last scene can still be drawn
    ORR_LINK_CLOSED,       // for good
} orr_link_state;

typedef struct orr_link_status {
    orr_link_state state;
    orr_close_reason reason; // when reconnecting or closed
    char sentence[400];      // what is going on or went wrong, fit to show
    orr_player player;
    bool spectator;
    bool paused;
    uint64_t download_done, download_total; // bytes of assets; equal when nothing is missing
} orr_link_status;

typedef struct orr_link_stats {
    // Totals over all of the link's connections.
    uint32_t joins; // times that it was admitted, by any daemon
    uint32_t drops; // times that a connection ended after that, other than by orr_link_destroy
    orr_time time_joined;
    uint64_t snapshots; // turns, however many datagrams each took
    uint64_t decode_errors, state_mismatches;
    uint64_t events_lost; // the oldest, when more have waited to be taken than the link keeps
    orr_traffic traffic;
    // Starved frames had no newer snapshot to move toward. Each view counts as a frame, and a link
    // that does not draw counts 60 a second.
    uint64_t frames, starved_frames;
    uint64_t replays, replayed_ticks; // after snapshots that disagreed with the prediction

    // How things stand now.
    orr_time round_trip, jitter;
    float loss_in, loss_out;      // from 0 to 1
    float kbit_down, kbit_up;     // over the last second
    orr_time interpolation_delay; // beyond the one-way trip
    orr_time input_early;         // how long before its tick the last reported input arrived
    float correction;             // metres; the latest
    uint32_t bodies, predicted_bodies;

    // Snapshots that differed from the prediction of the own player, and the first field that did
    // in the latest, as in "state.fuel: predicted 0.5, but was 1".
    uint64_t mispredictions;
    char misprediction[ORR_MISPREDICTION_SIZE];
} orr_link_stats;

typedef enum orr_link_event_type {
    ORR_LINK_EVENT_WORLD,    // a world was announced: name
    ORR_LINK_EVENT_MESSAGE,  // from world logic: name, value
    ORR_LINK_EVENT_PROPERTY, // node, name, value
    ORR_LINK_EVENT_CHAT,     // player, name (the speaker's), value (text)
    ORR_LINK_EVENT_ASSET,    // asset, which orr_link_asset now has
    ORR_LINK_EVENT_SOUND,    // from world logic: sound
    ORR_LINK_EVENT_EFFECT,   // from world logic: effect
    ORR_LINK_EVENT_CUE,      // player, name, values
    ORR_LINK_EVENT_ERROR,    // value (text): shared logic has failed here, and the daemon is told
} orr_link_event_type;

typedef struct orr_link_event {
    orr_link_event_type type;
    orr_tick tick;
    orr_node node;
    orr_player player;
    orr_asset asset;
    const char *name;
    orr_value value;
    const orr_value *values;
    uint32_t value_count;
    orr_played_sound sound;
    orr_played_effect effect;
} orr_link_event;

// Starts connecting. Returns NULL if the descriptor is wrong or the address cannot be resolved.
orr_link *orr_link_create(const orr_link_desc *desc, orr_time now, orr_error *error);

// Tells the daemon that the player has left. NULL is allowed.
void orr_link_destroy(orr_link *link);

// Reads what has arrived, corrects the prediction, and sends the inputs that are due. A link that
// draws, predicts or is full sends each tick; any other once for each snapshot. Call it every few
// milliseconds, and at least once a tick.
void orr_link_service(orr_link *link, orr_time now);

// Does ahead of time the slow work that the next service would do on assets that have just arrived.
// The thread that services the link may call this without the lock, so that no frame waits for it.
void orr_link_check_downloads(orr_link *link);

// Holds until set again. An action that is pressed and released between two ticks still counts,
// with the aim and the view that it was pressed with.
void orr_link_set_input(orr_link *link, orr_input input);
void orr_link_set_triggers(orr_link *link, orr_triggers triggers);

// Where a spectator's camera is, which decides what the daemon sends.
void orr_link_set_viewpoint(orr_link *link, orr_vec3 position);

// The picture at `now`, which already shows the latest input. Only for a link that draws. Never
// NULL, and good until the next call or orr_link_destroy, even while the link is serviced.
const orr_view *orr_link_view(orr_link *link, orr_time now);

// Events come when the picture reaches their tick, and the own player's cues as soon as they are
// predicted, which orr_link_view may do. Their text is good until the next call. Only the latest
// 4,096 are kept unread, or 256 by a link that does not draw.
bool orr_link_next_event(orr_link *link, orr_link_event *event);

// Both are reliable. They fail if the link is not in a world, or the text is too long or not UTF-8.
bool orr_link_send_message(orr_link *link, const char *name, orr_value value, orr_error *error);
bool orr_link_send_chat(orr_link *link, const char *text, orr_error *error);

// Tells the daemon's log that one of the world's scripts has failed here.
void orr_link_report_error(orr_link *link, const char *text);

void orr_link_set_smoothing(orr_link *link, orr_smoothing smoothing);
// For a link that was made to predict: whether it does so now.
void orr_link_set_predicting(orr_link *link, bool predicting);
void orr_link_set_conditions(orr_link *link, const orr_link_conditions *conditions);

orr_link_status orr_link_get_status(const orr_link *link);
orr_link_state orr_link_get_state(const orr_link *link);
// Whether it is playing, and has the geometry and shared logic that it asked for, without which
// none can predict.
bool orr_link_can_play(const orr_link *link);
// How many worlds it has been welcomed to.
uint32_t orr_link_world_count(const orr_link *link);
orr_link_stats orr_link_get_stats(const orr_link *link);

// The latest position and velocity that the daemon gave for the own body. False if there is none.
bool orr_link_own_motion(const orr_link *link, orr_vec3 *position, orr_vec3 *velocity);

// Where the daemon is at `now`. All clients agree on this, whatever their pictures' delays. False
// until the first snapshot.
bool orr_link_present(const orr_link *link, orr_time now, orr_moment *moment);

// The bit of a named action in orr_input.actions, or 0 if the world has no such action.
uint32_t orr_link_action(const orr_link *link, const char *name);

// What the rest return is good until the link is next serviced.

// The packed bytes of a model or a geometry, checked against their hash; NULL until they are here.
const uint8_t *orr_link_asset(const orr_link *link, orr_asset asset, size_t *size);
// For properties and players. NULL for a link that neither draws nor predicts.
const orr_scene *orr_link_scene(const orr_link *link);
// The present attempt's, for its descriptor and address; NULL between attempts.
orr_transport *orr_link_transport(orr_link *link);
