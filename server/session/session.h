// The state that this folder's files share.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "paint/steps.h"
#include "session/facts.h"
#include "session/sessions.h"
#include "store/lease.h"
#include "world/front.h"

#define ORR_NO_CONNECTION UINT32_MAX

typedef enum orr_session_state {
    ORR_SESSION_ADMITTED, // waiting for its welcome
    ORR_SESSION_JOINING,  // being told about the world
    ORR_SESSION_PLAYING,
    ORR_SESSION_LOST,  // without a connection, until it resumes or its time is up
    ORR_SESSION_ENDED, // about to be removed
} orr_session_state;

typedef enum orr_level_progress {
    ORR_LEVEL_LISTING, // its nodes are going one by one
    ORR_LEVEL_OFFERED,
    ORR_LEVEL_REQUESTED,
    ORR_LEVEL_SENT,
} orr_level_progress;

typedef struct orr_download {
    orr_asset asset;
    uint32_t offset;
} orr_download;

// See view.h.
typedef struct orr_view_state {
    ORR_ARRAY(uint32_t) queue;
    uint32_t sent; // from the start of the queue
    uint32_t unswept, sweep_end;
    orr_bits has, queued; // by a fact's place
    bool has_queued_first_state;
    uint32_t first_state_left; // from the head of the queue
    orr_writer hud[ORR_HUD_SLOT_COUNT];
    orr_time behind_since; // zero once the queue has emptied
} orr_view_state;

// One player, across connections. What every frame reads comes first, up to `view.has`.
typedef struct orr_session {
    orr_session_state state;
    orr_connection connection;
    orr_player player;
    bool wants_scene, wants_level, wants_components, knows_scripts, predicts, brief, resumed;
    bool takes_bulletins;
    uint8_t epoch;
    orr_snapshot_ack ack; // the newest, which its next turn takes
    orr_viewer *viewer;
    bool has_turn; // in this frame
    uint32_t groups_revision;
    orr_level_progress level;
    uint32_t assets_listed;
    ORR_ARRAY(orr_download) downloads;
    size_t patient_size; // while `outgoing` has just this size, it waits for the next turn
    orr_writer outgoing; // reliable messages not yet handed to the transport
    orr_writer events;   // one-off messages, each after its size, waiting for the facts before them
    orr_view_state view;

    orr_time events_since;
    uint32_t logged_read;  // of the bulletin's log: the changes that it has queued for itself
    uint32_t level_offset; // in bytes, or the next node's index while listing
    orr_paint_feed paint;

    orr_key key;
    orr_time lost_at;
    orr_time chat_debt;      // the time at which its chat allowance is whole again
    uint64_t failed_scripts; // a hash of those whose errors `script_errors` counts
    uint32_t script_errors;

    bool travels;
    struct orr_journey *journey; // NULL unless one is under way
    uint32_t tickets;            // that it has been sent
    char *came_from, *brought;   // NULL unless it came with a ticket
    bool is_arriving;            // logic has yet to hear of that
    uint32_t arrival_epoch;      // of the world whose logic did

    orr_input_buffer inputs;
} orr_session;

// What is known of a connection.
typedef struct orr_caller {
    orr_session *session;
    orr_time hello_due; // zero unless a hello is awaited, or is waiting for its answer
    orr_lease *lease;   // on the data of the player that it will be
    orr_writer unread;  // a hello that is waiting, and the messages since
} orr_caller;

typedef struct orr_waiting_notices {
    ORR_ARRAY(orr_notice) notices;
    orr_arena bytes;
} orr_waiting_notices;

// See bulletins.h.
typedef struct orr_bulletin {
    ORR_ARRAY(uint32_t) log; // the places of the facts that have changed, in order
    orr_time since;
    uint32_t audience; // sessions that have the scene
    orr_bits listed;   // by place, while it is being issued
    ORR_ARRAY(orr_property_entry) entries;
    orr_writer rows, messages;
} orr_bulletin;

struct orr_sessions {
    orr_sessions_desc desc;
    orr_time now, next_expiry;
    bool refusing, any_ended;
    uint32_t journeys; // under way
    float speed;

    ORR_ARRAY(orr_session *) all;
    ORR_ARRAY(orr_session *) by_player; // by index
    orr_caller *callers;                // by connection
    ORR_ARRAY(orr_connection) arriving; // those that may have something `unread`

    orr_replicator *replicator;
    const orr_front *front;
    uint32_t front_epoch;
    uint64_t front_serial;
    orr_tick front_tick;
    struct orr_level *level;
    orr_facts facts;
    orr_bulletin bulletin;
    uint32_t shedding;
    orr_staleness staleness;             // in earlier worlds
    orr_waiting_notices waiting, waited; // for the front copy to show their tick
    bool has_warned;                     // that this world changes faster than the budget carries

    orr_map script_errors; // hashes of those that are in the log

    orr_arena arena;    // for the message being read
    orr_writer encoded; // for the message being broadcast
    orr_sessions_stats stats;
};

static inline bool orr_session_is_welcomed(const orr_session *session) {
    return session->state == ORR_SESSION_JOINING || session->state == ORR_SESSION_PLAYING;
}

static inline bool orr_session_has_scene(const orr_session *session) {
    return session->wants_scene && orr_session_is_welcomed(session);
}

static inline orr_session *orr_roster_find(const orr_sessions *sessions, orr_player player) {
    uint32_t index = orr_player_index(player);
    orr_session *session =
        index < sessions->by_player.count ? sessions->by_player.items[index] : NULL;
    return session && session->player.id == player.id ? session : NULL;
}

// scripts.c: the world's shared_logic and client_logic. The first drops a client that would have to
// run them and cannot, and returns false.
bool orr_session_check_scripts(orr_sessions *sessions, orr_session *session);
void orr_session_log_script_error(orr_sessions *sessions, orr_session *session, const char *text);

// roster.c: who is here.
void orr_roster_connect(orr_sessions *sessions, orr_connection connection);
// Returns false if it cannot answer yet, and must be called again with the same hello.
bool orr_roster_greet(orr_sessions *sessions, orr_connection connection, const orr_hello *hello);
void orr_roster_disconnect(orr_sessions *sessions, const orr_transport_event *event);
// Closes a connection, and ends its session if it has one.
void orr_roster_drop(orr_sessions *sessions, orr_connection connection, orr_close_reason reason,
                     const char *detail);
// Removes the sessions that have ended, and ends what has waited too long.
void orr_roster_tidy(orr_sessions *sessions);
void orr_session_destroy(orr_sessions *sessions, orr_session *session);
void orr_caller_clear(orr_caller *caller);

// journey.c: players who leave for another daemon, or have come from one.
void orr_journeys_advance(orr_sessions *sessions);
void orr_journey_hear_failure(orr_sessions *sessions, orr_session *session,
                              const orr_travel *report);
void orr_journey_end_with(orr_sessions *sessions, orr_session *session); // as that ends
void orr_session_note_arrival(orr_session *session, const orr_ticket *ticket);
// Once logic has heard of the player. The world may have changed since the ticket was taken.
void orr_session_settle_arrival(const orr_sessions *sessions, orr_session *session);

// outgoing.c: reliable messages. The first two give the size.
size_t orr_session_tell(orr_sessions *sessions, orr_session *session, const orr_message *message);
size_t orr_session_tell_encoded(orr_sessions *sessions, orr_session *session, orr_bytes message);
// To all who have been welcomed.
void orr_sessions_tell_all(orr_sessions *sessions, const orr_message *message);
// Moves the session's `events` to its `outgoing`.
void orr_session_tell_events(orr_sessions *sessions, orr_session *session);
void orr_session_flush(orr_sessions *sessions, orr_session *session);
// Whether what can wait, such as a download, should be sent now.
bool orr_session_has_room(const orr_sessions *sessions, const orr_session *session);

// delivery.c: what a session is sent reliably in one frame. Joining sessions share `*allowance`.
typedef struct orr_joining_allowance {
    uint32_t facts; // to be looked at
    float bytes;
} orr_joining_allowance;

void orr_session_deliver(orr_sessions *sessions, orr_session *session,
                         orr_joining_allowance *allowance);

// downloads.c: assets. A request for what the world no longer has is ignored; too many fail.
bool orr_session_request_asset(orr_sessions *sessions, orr_session *session,
                               const orr_asset_part *request);
void orr_session_send_assets(orr_sessions *sessions, orr_session *session);
// Sends the part of an asset that starts at `*offset`, and moves that on.
void orr_session_send_chunk(orr_sessions *sessions, orr_session *session, orr_asset asset,
                            orr_bytes bytes, uint32_t *offset);

// paint.c: as much as there is room for.
void orr_session_send_paint(orr_sessions *sessions, orr_session *session);
