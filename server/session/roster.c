#include <string.h>
#include <time.h>

#include "session/view.h"

#define HELLO_TIME (15 * ORR_SECOND)

static orr_session *find_by_key(const orr_sessions *sessions, const orr_key *key) {
    ORR_EACH (each, &sessions->all)
        if ((*each)->state != ORR_SESSION_ENDED && orr_key_equal(&(*each)->key, key))
            return *each;
    return NULL;
}

static const char *name_of(const orr_sessions *sessions, const orr_session *session) {
    return orr_player_identity(sessions->desc.world, session->player)->name;
}

void orr_caller_clear(orr_caller *caller) {
    orr_lease_drop(caller->lease);
    orr_writer_free(&caller->unread);
    *caller = (orr_caller){0};
}

static void detach(orr_sessions *sessions, orr_session *session, orr_session_state state) {
    if (session->connection != ORR_NO_CONNECTION) {
        sessions->callers[session->connection].session = NULL;
        sessions->stats.clients--;
    }
    if (session->viewer)
        orr_replicator_remove(sessions->replicator, session->viewer);
    session->viewer = NULL;
    session->connection = ORR_NO_CONNECTION;
    session->outgoing.size = session->events.size = 0;
    session->state = state;
    orr_view_reset(sessions, session);
    session->lost_at = sessions->now;
    sessions->any_ended |= state == ORR_SESSION_ENDED;
}

static void attach(orr_sessions *sessions, orr_session *session, orr_connection connection,
                   const orr_hello *hello) {
    session->state = ORR_SESSION_ADMITTED;
    session->connection = connection;
    session->wants_scene = hello->wants_scene;
    session->wants_level = hello->wants_level;
    session->wants_components = hello->wants_components;
    session->knows_scripts = hello->knows_scripts;
    session->predicts = hello->predicts;
    session->brief = hello->brief;
    session->travels = hello->travels;
    session->takes_bulletins = hello->takes_bulletins;
    orr_caller_clear(&sessions->callers[connection]);
    sessions->callers[connection].session = session;
    sessions->stats.clients++;
    sessions->stats.clients_peak = ORR_MAX(sessions->stats.clients_peak, sessions->stats.clients);
}

void orr_roster_drop(orr_sessions *sessions, orr_connection connection, orr_close_reason reason,
                     const char *detail) {
    orr_caller *caller = &sessions->callers[connection];
    const char *sentence = orr_close_reason_sentence(reason);
    if (caller->session) {
        orr_log_info(sessions->desc.log, "dropped %s: %s %s", name_of(sessions, caller->session),
                     sentence, detail ? detail : "");
        orr_session_tell_events(sessions, caller->session);
        orr_session_flush(sessions, caller->session);
        detach(sessions, caller->session, ORR_SESSION_ENDED);
    } else {
        orr_log_info(sessions->desc.log, "refused %s: %s %s",
                     orr_transport_info(sessions->desc.transport, connection)->address, sentence,
                     detail ? detail : "");
    }
    orr_caller_clear(caller);
    orr_transport_close(sessions->desc.transport, connection, reason, detail);
}

void orr_sessions_expel(orr_sessions *sessions, orr_player player, orr_close_reason reason,
                        const char *detail) {
    orr_session *session = orr_roster_find(sessions, player);
    if (session && session->connection != ORR_NO_CONNECTION)
        orr_roster_drop(sessions, session->connection, reason, detail);
    else if (session)
        detach(sessions, session, ORR_SESSION_ENDED);
}

// The client has most likely gone. If the other end took the data and then failed, it has not, and
// this reason has it call here again.
bool orr_sessions_see_off(orr_sessions *sessions, orr_player player) {
    const orr_session *session = orr_roster_find(sessions, player);
    if (!session || !session->journey)
        return false;
    orr_sessions_expel(sessions, player, ORR_CLOSE_UNAVAILABLE, "It has gone to another server.");
    return true;
}

// A newcomer who is here comes before the player who has been lost the longest.
static bool make_room(orr_sessions *sessions) {
    orr_session *longest_lost = NULL;
    uint32_t places = 0;
    ORR_EACH (each, &sessions->all) {
        places += (*each)->state != ORR_SESSION_ENDED;
        if ((*each)->state == ORR_SESSION_LOST &&
            (!longest_lost || (*each)->lost_at < longest_lost->lost_at))
            longest_lost = *each;
    }
    if (places >= sessions->desc.max_clients && longest_lost) {
        detach(sessions, longest_lost, ORR_SESSION_ENDED);
        places--;
    }
    return places < sessions->desc.max_clients;
}

static orr_session *add_session(orr_sessions *sessions, const orr_identity *identity,
                                const orr_key *key, bool spectator) {
    orr_player player = orr_world_add_player(sessions->desc.world, identity, spectator);
    if (!player.id)
        return NULL;
    orr_session *session = ORR_NEW(orr_session);
    session->player = player;
    session->key = *key;
    orr_array_push(&sessions->all, session);
    uint32_t index = orr_player_index(player);
    orr_array_resize(&sessions->by_player, ORR_MAX(sessions->by_player.count, index + 1));
    sessions->by_player.items[index] = session;
    return session;
}

static void resume(orr_sessions *sessions, orr_session *session) {
    if (session->connection != ORR_NO_CONNECTION)
        orr_transport_close(sessions->desc.transport, session->connection, ORR_CLOSE_REPLACED,
                            NULL);
    detach(sessions, session, ORR_SESSION_LOST);
    session->resumed = true;
}

void orr_roster_connect(orr_sessions *sessions, orr_connection connection) {
    sessions->callers[connection] = (orr_caller){.hello_due = sessions->now + HELLO_TIME};
}

// The same key under another subject is another player, with other data.
static orr_session *find_returning(orr_sessions *sessions, const orr_key *key,
                                   const orr_identity *identity) {
    orr_session *session = find_by_key(sessions, key);
    if (!session || strcmp(orr_player_identity(sessions->desc.world, session->player)->subject,
                           identity->subject) == 0)
        return session;
    orr_sessions_expel(sessions, session->player, ORR_CLOSE_REPLACED, NULL);
    return NULL;
}

static void refuse_claim(orr_sessions *sessions, orr_connection connection, int64_t fence) {
    bool is_void = fence && !orr_store_get_stats(sessions->desc.store).is_down;
    if (is_void)
        orr_roster_drop(sessions, connection, ORR_CLOSE_BAD_TICKET,
                        "It has been used or withdrawn, or the servers do not share a store.");
    else
        orr_roster_drop(sessions, connection, ORR_CLOSE_UNAVAILABLE,
                        orr_lease_error(sessions->callers[connection].lease));
}

static uint32_t count_claims(const orr_sessions *sessions) {
    uint32_t claims = 0, connections = orr_transport_capacity(sessions->desc.transport);
    for (orr_connection i = 0; i < connections; i++)
        claims += sessions->callers[i].lease != NULL;
    return claims;
}

// A newcomer's data is claimed only if there is room, since a claim turns the player out of any
// other daemon. `fence` is a ticket's, or zero. Returns NULL while that is under way, and after a
// refusal.
static orr_session *add_newcomer(orr_sessions *sessions, orr_connection connection,
                                 const orr_identity *identity, int64_t fence, bool spectator) {
    orr_caller *caller = &sessions->callers[connection];
    uint32_t ahead = sessions->stats.clients + (caller->lease ? 0 : count_claims(sessions));
    if (sessions->refusing || ahead >= sessions->desc.max_clients) {
        orr_roster_drop(sessions, connection,
                        sessions->refusing ? ORR_CLOSE_SHUTTING_DOWN : ORR_CLOSE_FULL, NULL);
        return NULL;
    }
    if (!caller->lease)
        caller->lease = orr_lease_claim(sessions->desc.store, identity, fence);
    orr_lease_state state = orr_lease_get_state(caller->lease);
    if (state == ORR_LEASE_CLAIMING)
        return NULL;
    if (state != ORR_LEASE_HELD) {
        refuse_claim(sessions, connection, fence);
        return NULL;
    }
    // A traveller may be back before this daemon has heard that they left.
    const orr_key *key = &orr_transport_info(sessions->desc.transport, connection)->key;
    const orr_session *earlier = find_by_key(sessions, key);
    if (earlier)
        orr_sessions_expel(sessions, earlier->player, ORR_CLOSE_REPLACED, NULL);
    orr_session *session =
        make_room(sessions) ? add_session(sessions, identity, key, spectator) : NULL;
    if (!session) {
        orr_roster_drop(sessions, connection, ORR_CLOSE_FULL, NULL);
        return NULL;
    }
    orr_lease_seat(caller->lease, session->player);
    caller->lease = NULL;
    return session;
}

static orr_session *greet_traveller(orr_sessions *sessions, orr_connection connection,
                                    const orr_hello *hello, const orr_key *key) {
    orr_ticket ticket;
    orr_refusal refusal;
    if (!orr_admit_traveller(&sessions->desc.admission, hello, key, time(NULL), &ticket,
                             &sessions->arena, &refusal)) {
        orr_roster_drop(sessions, connection, refusal.reason, refusal.detail.text);
        return NULL;
    }
    orr_transport_admit(sessions->desc.transport, connection);
    orr_session *session = add_newcomer(sessions, connection, &ticket.identity,
                                        (int64_t)ticket.fence, hello->spectator);
    if (session)
        orr_session_note_arrival(session, &ticket);
    return session;
}

static orr_session *greet_caller(orr_sessions *sessions, orr_connection connection,
                                 const orr_hello *hello, const orr_key *key) {
    orr_identity identity;
    orr_refusal refusal;
    bool is_admitted =
        orr_admit(&sessions->desc.admission, hello, key, time(NULL), &identity, &refusal);
    if (refusal.is_pending)
        return NULL;
    // One who came with a ticket may have no credentials for this daemon but the key.
    orr_session *session = find_by_key(sessions, key);
    if (session && session->came_from && !(is_admitted && *identity.subject)) {
        identity = *orr_player_identity(sessions->desc.world, session->player);
    } else if (!is_admitted) {
        orr_roster_drop(sessions, connection, refusal.reason, refusal.detail.text);
        return NULL;
    }
    orr_transport_admit(sessions->desc.transport, connection);
    session = find_returning(sessions, key, &identity);
    if (!session)
        return add_newcomer(sessions, connection, &identity, 0, hello->spectator);
    resume(sessions, session);
    return session;
}

bool orr_roster_greet(orr_sessions *sessions, orr_connection connection, const orr_hello *hello) {
    const orr_connection_info *info = orr_transport_info(sessions->desc.transport, connection);
    orr_session *session = hello->ticket_size
                               ? greet_traveller(sessions, connection, hello, &info->key)
                               : greet_caller(sessions, connection, hello, &info->key);
    if (!session)
        return !sessions->callers[connection].hello_due;
    attach(sessions, session, connection, hello);
    orr_log_info(sessions->desc.log, "%s %s from %s", name_of(sessions, session),
                 session->resumed ? "is back" : "joined", info->address);
    return true;
}

void orr_roster_disconnect(orr_sessions *sessions, const orr_transport_event *event) {
    orr_session *session = sessions->callers[event->connection].session;
    if (session) {
        if (event->reason == ORR_CLOSE_LEFT)
            orr_log_info(sessions->desc.log, "%s left", name_of(sessions, session));
        else
            orr_log_info(sessions->desc.log, "%s is gone: %s", name_of(sessions, session),
                         event->message);
        bool may_return = orr_close_reason_is_transient(event->reason);
        detach(sessions, session, may_return ? ORR_SESSION_LOST : ORR_SESSION_ENDED);
    }
    orr_caller_clear(&sessions->callers[event->connection]);
}

static void expire(orr_sessions *sessions) {
    ORR_EACH (each, &sessions->all)
        if ((*each)->state == ORR_SESSION_LOST &&
            sessions->now - (*each)->lost_at > ORR_RESUME_TIME)
            detach(sessions, *each, ORR_SESSION_ENDED);
    uint32_t connections = orr_transport_capacity(sessions->desc.transport);
    for (orr_connection i = 0; i < connections; i++)
        if (sessions->callers[i].hello_due && sessions->now > sessions->callers[i].hello_due)
            orr_roster_drop(sessions, i, ORR_CLOSE_PROTOCOL, "No hello came.");
}

void orr_roster_tidy(orr_sessions *sessions) {
    if (sessions->now >= sessions->next_expiry) {
        sessions->next_expiry = sessions->now + ORR_SECOND;
        expire(sessions);
    }
    for (uint32_t i = sessions->any_ended ? sessions->all.count : 0; i-- > 0;) {
        orr_session *session = sessions->all.items[i];
        if (session->state != ORR_SESSION_ENDED)
            continue;
        orr_world_remove_player(sessions->desc.world, session->player);
        sessions->by_player.items[orr_player_index(session->player)] = NULL;
        orr_array_remove_swap(&sessions->all, i);
        orr_session_destroy(sessions, session);
    }
    sessions->any_ended = false;
}

void orr_session_destroy(orr_sessions *sessions, orr_session *session) {
    orr_journey_end_with(sessions, session);
    free(session->came_from);
    free(session->brought);
    orr_writer_free(&session->outgoing);
    orr_writer_free(&session->events);
    orr_array_free(&session->downloads);
    orr_paint_feed_free(&session->paint);
    free(session);
}
