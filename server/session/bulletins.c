#include "session/bulletins.h"

#include <string.h>

#include "proto/bulletin.h"
#include "session/view.h"

#define LEAST_AUDIENCE 48
#define LONGEST_WAIT (ORR_SECOND / 4)
#define ENOUGH_CHANGES 200 // about 600 bytes, which can share a datagram with a snapshot
#define MOST_CHANGES 1024
#define MOST_FACT_BYTES 128 // of its own message

static orr_session *owner_of(const orr_sessions *sessions, orr_node node) {
    const orr_front *front = sessions->front;
    uint32_t index = orr_node_index(node);
    bool is_public = node.id && index < front->node_count &&
                     front->nodes[index].node.id == node.id && !front->nodes[index].restricted;
    return is_public ? orr_roster_find(sessions, front->details[index].player) : NULL;
}

// Only a new value of what everyone has, or has queued: a bulletin changes nobody's holding.
static bool is_for_bulletin(const orr_sessions *sessions, uint32_t place) {
    const orr_fact *fact = &sessions->facts.all.items[place];
    const orr_notice *about = &fact->notice;
    return about->key && about->type == ORR_MESSAGE_PROPERTY && !fact->removed &&
           about->readers == ORR_READERS_ALL && !about->recipient.id && !about->is_nearby &&
           fact->holders >= sessions->bulletin.audience && fact->message.size <= MOST_FACT_BYTES &&
           owner_of(sessions, about->nodes[0]);
}

bool orr_bulletin_take(orr_sessions *sessions, uint32_t fact) {
    orr_bulletin *bulletin = &sessions->bulletin;
    if (bulletin->audience < LEAST_AUDIENCE || bulletin->log.count == MOST_CHANGES ||
        !is_for_bulletin(sessions, fact))
        return false;
    if (!bulletin->log.count)
        bulletin->since = sessions->now;
    orr_array_push(&bulletin->log, fact);
    orr_view_announce(sessions, owner_of(sessions, sessions->facts.all.items[fact].notice.nodes[0]),
                      fact);
    return true;
}

void orr_bulletin_catch_up(orr_sessions *sessions, orr_session *session) {
    const orr_bulletin *bulletin = &sessions->bulletin;
    for (; session->logged_read < bulletin->log.count; session->logged_read++) {
        uint32_t place = bulletin->log.items[session->logged_read];
        if (sessions->facts.all.items[place].notice.key)
            orr_view_announce(sessions, session, place);
    }
}

// What has stopped being fit for a bulletin since it was logged goes the usual way.
static void list_entries(orr_sessions *sessions) {
    orr_bulletin *bulletin = &sessions->bulletin;
    orr_arena_reset(&sessions->arena);
    bulletin->entries.count = bulletin->listed.count = 0;
    ORR_EACH (place, &bulletin->log) {
        const orr_fact *fact = &sessions->facts.all.items[*place];
        if (!fact->notice.key || orr_bits_get(&bulletin->listed, *place))
            continue;
        if (!is_for_bulletin(sessions, *place)) {
            orr_views_announce(sessions, *place);
            continue;
        }
        orr_bits_set(&bulletin->listed, *place, true);
        orr_notice notice = {.message = orr_writer_bytes(&fact->message)};
        orr_array_push(&bulletin->entries, orr_notice_read(&notice, &sessions->arena).property);
    }
}

// Rows are shortest in the order of their nodes.
static int by_name_and_node(const void *a, const void *b) {
    const orr_property_entry *first = a, *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : orr_node_index(first->node) < orr_node_index(second->node) ? -1 : 1;
}

// One message for each name.
static void pack(orr_bulletin *bulletin, orr_tick tick) {
    orr_property_entry *entries = bulletin->entries.items;
    uint32_t count = bulletin->entries.count;
    if (count)
        qsort(entries, count, sizeof *entries, by_name_and_node);
    bulletin->messages.size = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(entries[end].name, entries[first].name) == 0)
            end++;
        bulletin->rows.size = 0;
        orr_bulletin_write(&bulletin->rows, entries + first, end - first);
        orr_bulletin_entry entry = {entries[first].name, bulletin->rows.data,
                                    (uint32_t)bulletin->rows.size};
        orr_message_write(&bulletin->messages,
                          &(orr_message){ORR_MESSAGE_BULLETIN, tick, .bulletin = entry});
    }
}

// A client that is behind needs a bulletin most: its changes would cost ten times as much one by
// one, and keep it behind for good. So the bytes are borrowed from its next turns.
static bool can_take(const orr_sessions *sessions, const orr_session *session) {
    return session->takes_bulletins && session->state == ORR_SESSION_PLAYING &&
           orr_session_has_room(sessions, session) &&
           orr_viewer_borrow(session->viewer, (float)sessions->bulletin.messages.size);
}

static void hand_to(orr_sessions *sessions, orr_session *session) {
    const orr_bulletin *bulletin = &sessions->bulletin;
    orr_view_state *view = &session->view;
    for (uint32_t i = view->sent; i < view->queue.count; i++) // it may be the first to bring these
        if (orr_bits_get(&bulletin->listed, view->queue.items[i]))
            orr_bits_set(&view->has, view->queue.items[i], true);
    bool can_wait = session->outgoing.size == session->patient_size;
    orr_session_tell_encoded(sessions, session, orr_writer_bytes(&bulletin->messages));
    if (can_wait)
        session->patient_size = session->outgoing.size;
}

void orr_bulletin_issue_if_due(orr_sessions *sessions) {
    orr_bulletin *bulletin = &sessions->bulletin;
    if (!bulletin->log.count ||
        (bulletin->log.count < ENOUGH_CHANGES && sessions->now - bulletin->since < LONGEST_WAIT))
        return;
    list_entries(sessions);
    pack(bulletin, sessions->front->tick);
    ORR_EACH (each, &sessions->all) {
        orr_session *session = *each;
        if (orr_session_has_scene(session) && session->logged_read < bulletin->log.count) {
            if (can_take(sessions, session))
                hand_to(sessions, session);
            else
                orr_bulletin_catch_up(sessions, session);
        }
        session->logged_read = 0;
    }
    bulletin->log.count = 0;
}

void orr_bulletin_end(orr_sessions *sessions) {
    orr_bulletin *bulletin = &sessions->bulletin;
    orr_array_free(&bulletin->log);
    orr_array_free(&bulletin->listed);
    orr_array_free(&bulletin->entries);
    orr_writer_free(&bulletin->rows);
    orr_writer_free(&bulletin->messages);
    bulletin->audience = 0;
    ORR_EACH (each, &sessions->all)
        (*each)->logged_read = 0;
}
