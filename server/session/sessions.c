#include "session/sessions.h"
#include "world/players/actions.h"

#include <string.h>

#include "base/prefetch.h"
#include "base/profiler.h"
#include "session/bulletins.h"
#include "session/level.h"
#include "session/news.h"
#include "session/view.h"

enum {
    // Spreads joining over ticks, so that neither a crowd nor a huge level hitches one.
    FACTS_SWEPT_A_TICK = 16384,
    JOINING_BYTES_A_FRAME = 128 << 10,
    MOST_TICKS_A_FRAME = 16,
    PREFETCH_DISTANCE = 6,
};

orr_sessions *orr_sessions_create(const orr_sessions_desc *desc) {
    orr_sessions *sessions = ORR_NEW(orr_sessions);
    sessions->desc = *desc;
    sessions->speed = 1;
    sessions->callers = ORR_NEW_ARRAY(orr_caller, orr_transport_capacity(desc->transport));
    return sessions;
}

static void leave_world(orr_sessions *sessions) {
    if (!sessions->replicator)
        return;
    sessions->stats = orr_sessions_get_stats(sessions);
    orr_replicator_add_staleness(sessions->replicator, &sessions->staleness);
    orr_replicator_destroy(sessions->replicator);
    orr_bulletin_end(sessions);
    orr_level_destroy(sessions->level);
    ORR_EACH (each, &sessions->all) {
        orr_view_reset(sessions, *each);
        orr_session_tell_events(sessions, *each);
        orr_session_flush(sessions, *each);
        (*each)->viewer = NULL;
        (*each)->resumed = false;
        if (orr_session_is_welcomed(*each))
            (*each)->state = ORR_SESSION_ADMITTED;
    }
    orr_news_end(sessions);
}

void orr_sessions_destroy(orr_sessions *sessions) {
    if (!sessions)
        return;
    leave_world(sessions);
    ORR_EACH (each, &sessions->all)
        orr_session_destroy(sessions, *each);
    ORR_EACH (connection, &sessions->arriving)
        orr_caller_clear(&sessions->callers[*connection]);
    orr_array_free(&sessions->arriving);
    orr_array_free(&sessions->all);
    orr_array_free(&sessions->by_player);
    orr_map_free(&sessions->script_errors);
    orr_arena_free(&sessions->arena);
    orr_writer_free(&sessions->encoded);
    free(sessions->callers);
    free(sessions);
}

void orr_sessions_begin_tick(orr_sessions *sessions, orr_tick tick) {
    orr_world *world = sessions->desc.world;
    uint32_t ticks_a_second = orr_world_get_settings(world)->tick_rate;
    ORR_EACH (each, &sessions->all) {
        if (sessions->all.items + sessions->all.count - each > PREFETCH_DISTANCE) {
            __builtin_prefetch(each[PREFETCH_DISTANCE]);
            orr_input_buffer_prefetch(&each[PREFETCH_DISTANCE]->inputs, tick);
        }
        orr_input_buffer *inputs = &(*each)->inputs;
        orr_world_set_input(world, (*each)->player,
                            orr_input_buffer_take(inputs, tick, ticks_a_second));
        orr_world_set_triggers(world, (*each)->player, inputs->current.triggers);
        if (inputs->report.applied && orr_session_is_welcomed(*each)) {
            sessions->stats.inputs_applied += inputs->report.applied == tick;
            sessions->stats.inputs_missed += inputs->report.applied != tick;
        }
    }
}

static orr_input_report begin_turn(void *context, void *user) {
    (void)context;
    orr_session *session = user;
    session->has_turn = true;
    orr_viewer_acknowledge(session->viewer, session->ack);
    session->ack = (orr_snapshot_ack){0};
    return session->inputs.report;
}

static size_t put_epoch(const orr_session *session, const uint8_t *snapshot, size_t size,
                        uint8_t payload[ORR_MAX_UNRELIABLE_SIZE]) {
    payload[0] = session->epoch;
    memcpy(payload + 1, snapshot, size);
    return 1 + size;
}

static void send_snapshot(void *context, void *user, const uint8_t *bytes, size_t size) {
    const orr_sessions *sessions = context;
    const orr_session *session = user;
    uint8_t payload[ORR_MAX_UNRELIABLE_SIZE];
    orr_transport_send(sessions->desc.transport, session->connection, ORR_UNRELIABLE, payload,
                       put_epoch(session, bytes, size, payload));
}

// A snapshot that can share its datagram with reliable news is left for the main thread.
static bool post_snapshot(void *context, void *user, uint32_t worker, const uint8_t *bytes,
                          size_t size) {
    const orr_sessions *sessions = context;
    const orr_session *session = user;
    uint8_t payload[ORR_MAX_UNRELIABLE_SIZE];
    return !orr_view_is_behind(session) && !session->outgoing.size &&
           orr_transport_post(sessions->desc.transport, worker, session->connection, payload,
                              put_epoch(session, bytes, size, payload));
}

static void flush_snapshots(void *context, uint32_t worker) {
    orr_transport_flush_posts(((const orr_sessions *)context)->desc.transport, worker);
}

static void enter_world(orr_sessions *sessions, const orr_front *front) {
    leave_world(sessions);
    const orr_network_settings *network = &front->settings->network;
    sessions->front = front;
    sessions->front_epoch = front->epoch;
    sessions->has_warned = false;
    sessions->level = orr_level_create(front);
    sessions->replicator = orr_replicator_create(&(orr_replicator_desc){
        .tick_rate = (float)front->settings->tick_rate,
        .snapshot_rate = network->snapshot_rate,
        .interest_radius = network->interest_radius,
        .near_radius = front->settings->priority.near_radius,
        .far_interval = front->settings->priority.far_interval,
        .budget_kbit = network->budget_kbit,
        .position_steps = network->position_steps,
        .rotation_bits = network->rotation_bits,
        .datagram_size = ORR_MAX_UNRELIABLE_SIZE - 1,
        .datagram_overhead = ORR_DATAGRAM_OVERHEAD + 1,
        .jobs = sessions->desc.jobs,
        .report = begin_turn,
        .send = send_snapshot,
        .cross = orr_news_cross,
        .post = post_snapshot,
        .flush_posts = flush_snapshots,
        .context = sessions,
    });
    orr_news_begin(sessions);
}

static orr_message pace_of(const orr_sessions *sessions, const orr_front *front) {
    return (orr_message){ORR_MESSAGE_PACE, front->tick, .pace = {sessions->speed}};
}

static void welcome(orr_sessions *sessions, orr_session *session, const orr_front *front) {
    session->state = ORR_SESSION_JOINING;
    session->epoch++;
    orr_session_settle_arrival(sessions, session);
    session->downloads.count = session->assets_listed = 0;
    session->paint.followers.count = 0;
    session->inputs = (orr_input_buffer){0};
    session->ack = (orr_snapshot_ack){0};
    uint32_t protocol = orr_transport_info(sessions->desc.transport, session->connection)->version;
    orr_viewer_desc viewer = {session->player, session->predicts, session->brief, session,
                              .is_legacy = protocol == 1};
    session->viewer = orr_replicator_add(sessions->replicator, &viewer);

    orr_welcome greeting = {session->epoch,
                            session->player,
                            session->resumed,
                            orr_world_public_settings(sessions->desc.world),
                            orr_world_time(sessions->desc.world),
                            .takes_triggers = true};
    orr_session_tell(sessions, session,
                     &(orr_message){ORR_MESSAGE_WELCOME, front->tick, .welcome = greeting});
    if (sessions->speed != 1) {
        orr_message pace = pace_of(sessions, front);
        orr_session_tell(sessions, session, &pace);
    }
    orr_session_offer_level(sessions, session);
    if (session->wants_scene)
        orr_session_send_assets(sessions, session);
    orr_session_flush(sessions, session);
    orr_world_enumerate_hud(sessions->desc.world, session->player, orr_view_set_hud, session);
    orr_view_begin_sweep(sessions, session);
}

// Lists new assets before anything names them, and notices a change in what the player may see.
static void prepare(orr_sessions *sessions, orr_session *session, const orr_front *front) {
    if (session->state == ORR_SESSION_ADMITTED && orr_session_check_scripts(sessions, session))
        welcome(sessions, session, front);
    if (!orr_session_has_scene(session))
        return;
    sessions->bulletin.audience++;
    orr_session_send_assets(sessions, session);
    uint32_t index = orr_player_index(session->player);
    if (index < front->player_count && front->players[index].revision != session->groups_revision) {
        session->groups_revision = front->players[index].revision;
        orr_view_begin_sweep(sessions, session);
    }
}

static void prefetch_after(const orr_sessions *sessions, orr_session *const *each) {
    if (sessions->all.items + sessions->all.count - each > PREFETCH_DISTANCE)
        orr_prefetch(each[PREFETCH_DISTANCE], offsetof(orr_session, view.has));
}

void orr_sessions_send(orr_sessions *sessions, float speed) {
    const orr_front *front = orr_world_front(sessions->desc.world);
    if (!sessions->replicator || front->epoch != sessions->front_epoch)
        enter_world(sessions, front);
    orr_span_begin("news");
    if (speed != sessions->speed) {
        sessions->speed = speed;
        orr_message pace = pace_of(sessions, front);
        orr_sessions_tell_all(sessions, &pace);
    }
    orr_news_take_changes(sessions);
    sessions->bulletin.audience = 0;
    ORR_EACH (each, &sessions->all) {
        prefetch_after(sessions, each);
        prepare(sessions, *each, front);
    }
    orr_news_take_outbox(sessions);
    orr_bulletin_issue_if_due(sessions);
    orr_span_end();
    orr_span_begin("snapshots");
    orr_replicator_shed(sessions->replicator, sessions->shedding);
    orr_replicator_run(sessions->replicator, front);
    orr_span_end();
    orr_span_begin("reliable");
    uint64_t ticks = ORR_MIN(ORR_MAX(front->tick - sessions->front_tick, 1), MOST_TICKS_A_FRAME);
    sessions->front_tick = front->tick;
    orr_joining_allowance allowance = {FACTS_SWEPT_A_TICK * (uint32_t)ticks, JOINING_BYTES_A_FRAME};
    ORR_EACH (each, &sessions->all) {
        prefetch_after(sessions, each);
        orr_session_deliver(sessions, *each, &allowance);
    }
    orr_transport_flush(sessions->desc.transport);
    orr_span_end();
}

void orr_sessions_shed(orr_sessions *sessions, uint32_t step) {
    sessions->shedding = step;
}

void orr_sessions_get_staleness(const orr_sessions *sessions, orr_staleness *staleness) {
    *staleness = sessions->staleness;
    if (sessions->replicator)
        orr_replicator_add_staleness(sessions->replicator, staleness);
}

void orr_sessions_stop_admitting(orr_sessions *sessions) {
    sessions->refusing = true;
}

float orr_sessions_view_lag(const orr_sessions *sessions, orr_player player) {
    const orr_session *session = orr_roster_find(sessions, player);
    return session ? session->inputs.view_lag : 0;
}

orr_sessions_stats orr_sessions_get_stats(const orr_sessions *sessions) {
    orr_sessions_stats stats = sessions->stats;
    if (sessions->replicator)
        stats.snapshots_sent += orr_replicator_read_stats(sessions->replicator).snapshots;
    return stats;
}
