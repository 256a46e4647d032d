#include "session/news.h"

#include <string.h>

#include "session/notices.h"
#include "session/scenery.h"

typedef struct item {
    orr_message_type type;
    orr_tick tick;
    orr_player player;
    orr_node node, other;
    size_t offset, size; // of its message in `encoded`
    bool waited;         // a frame, in which a paused world publishes without a tick
} item;

struct orr_news {
    orr_sessions *sessions;
    ORR_ARRAY(item) items;
    orr_writer encoded;
};

typedef struct newcomer {
    orr_sessions *sessions;
    orr_session *session;
} newcomer;

orr_news *orr_news_create(orr_sessions *sessions) {
    return orr_duplicate(&(orr_news){.sessions = sessions}, sizeof(orr_news));
}

void orr_news_destroy(orr_news *news) {
    orr_array_free(&news->items);
    orr_writer_free(&news->encoded);
    free(news);
}

static bool is_about_a_player(orr_message_type type) {
    return type == ORR_MESSAGE_PLAYER || type == ORR_MESSAGE_PLAYER_GONE;
}

// `player` is the subject of a message about a player, and otherwise the recipient, if any.
static bool is_for(const orr_session *session, orr_message_type type, orr_player player) {
    if (type == ORR_MESSAGE_SOUND && !session->wants_scene)
        return false;
    return player.id == session->player.id ||
           (is_about_a_player(type) ? session->wants_scene : !player.id);
}

static bool is_about_nodes(orr_message_type type, orr_node node) {
    return type == ORR_MESSAGE_JOINT || type == ORR_MESSAGE_JOINT_GONE ||
           (type == ORR_MESSAGE_PROPERTY && node.id);
}

static void collect(void *context, const orr_notice *notice) {
    orr_news *news = context;
    orr_message message;
    if (notice->type == ORR_NOTICE_WORLD) {
        news->items.count = 0;
    } else if (orr_message_of_notice(news->sessions->desc.world, notice, &message)) {
        size_t offset = news->encoded.size;
        orr_message_write(&news->encoded, &message);
        orr_array_push(&news->items,
                       (item){message.type, notice->tick, notice->player, notice->node,
                              notice->other, offset, news->encoded.size - offset, false});
    }
}

static void tell_players(orr_sessions *sessions, const item *news, orr_bytes message) {
    if (news->player.id && !is_about_a_player(news->type)) {
        orr_session *recipient = orr_roster_find(sessions, news->player);
        if (recipient && orr_session_is_welcomed(recipient) &&
            is_for(recipient, news->type, news->player))
            orr_session_tell_encoded(sessions, recipient, message);
        return;
    }
    ORR_EACH (each, &sessions->all)
        if (orr_session_is_welcomed(*each) && is_for(*each, news->type, news->player))
            orr_session_tell_encoded(sessions, *each, message);
}

void orr_news_deliver(orr_news *news) {
    orr_sessions *sessions = news->sessions;
    orr_world_drain_notices(sessions->desc.world, collect, news);
    orr_tick shown = orr_world_front(sessions->desc.world)->tick;
    uint32_t waiting = 0;
    size_t waiting_size = 0;
    ORR_EACH (each, &news->items) {
        orr_bytes message = {news->encoded.data + each->offset, each->size};
        if (!is_about_nodes(each->type, each->node)) {
            tell_players(sessions, each, message);
        } else if ((int64_t)(each->tick - shown) <= 0 || (sessions->speed == 0 && each->waited)) {
            orr_scenery_relay(sessions->scenery, each->type, each->node, each->other, message);
        } else {
            memmove(news->encoded.data + waiting_size, message.data, message.size);
            each->waited = true;
            each->offset = waiting_size;
            waiting_size += message.size;
            news->items.items[waiting++] = *each;
        }
    }
    news->items.count = waiting;
    news->encoded.size = waiting_size;
}

static void tell_newcomer(void *context, const orr_notice *notice) {
    const newcomer *to = context;
    orr_message message;
    if (orr_message_of_notice(to->sessions->desc.world, notice, &message) &&
        !is_about_nodes(message.type, notice->node) &&
        is_for(to->session, message.type, notice->player))
        orr_session_tell(to->sessions, to->session, &message);
}

void orr_news_recount(orr_news *news, orr_session *session) {
    orr_world_recount(news->sessions->desc.world, session->player, tell_newcomer,
                      &(newcomer){news->sessions, session});
}
