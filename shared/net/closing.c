// How connections end. The end that closes first lets its reliable data drain, then repeats a
// sealed goodbye until the other end returns it. Nothing that could be forged ends a connection
// that is still being heard from.
#include "net/connection.h"

#include "base/text.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define KEEPALIVE_INTERVAL (250 * ORR_MILLISECOND)
#define SILENCE_BEFORE_BELIEVING ORR_SECOND
#define DRAIN_LIMIT ORR_SECOND
#define GOODBYE_LIMIT (2 * ORR_SECOND)
#define GOODBYE_INTERVAL (100 * ORR_MILLISECOND)

static bool is_live(const orr_peer *peer) {
    return peer->state > ORR_PEER_FREE && peer->state < ORR_PEER_CLOSING;
}

static void record_reason(orr_transport *transport, orr_peer *peer, orr_close_reason reason,
                          const char *detail) {
    if (peer->state == ORR_PEER_OPEN)
        transport->open_count--;
    if (peer->is_admitted)
        transport->admitted_count--;
    transport->closed[reason]++;
    peer->reason = reason;
    peer->closed_at = transport->now;
    orr_text_clean(peer->detail, sizeof peer->detail, detail);
    snprintf(peer->message, sizeof peer->message, "%s%s%s", orr_close_reason_sentence(reason),
             peer->detail[0] ? " " : "", peer->detail);
    if (peer->is_announced)
        orr_array_push(&transport->events,
                       (orr_queued_event){.type = ORR_TRANSPORT_CLOSED,
                                          .connection = orr_peer_index(transport, peer)});
}

void orr_peer_end(orr_transport *transport, orr_peer *peer, orr_close_reason reason,
                  const char *detail) {
    if (is_live(peer))
        record_reason(transport, peer, reason, detail);
    if (peer->state != ORR_PEER_FREE)
        peer->state = ORR_PEER_ENDED;
}

void orr_peer_say_goodbye(orr_transport *transport, orr_peer *peer) {
    if (peer->joining)
        return;
    uint8_t bytes[1 + ORR_CLOSE_DETAIL_SIZE];
    orr_writer body = orr_writer_over(bytes, sizeof bytes);
    orr_write_u8(&body, (uint8_t)peer->reason);
    orr_write_raw(&body, peer->detail, strlen(peer->detail));
    orr_peer_send_datagram(transport, peer, ORR_DATAGRAM_CLOSE, orr_writer_bytes(&body));
}

static bool is_drained(const orr_transport *transport, const orr_peer *peer) {
    const orr_carrier *carrier = transport->carrier;
    return carrier->call->backlog(carrier, orr_peer_index(transport, peer)).queued == 0;
}

void orr_peer_close(orr_transport *transport, orr_peer *peer, orr_close_reason reason,
                    const char *detail) {
    if (!is_live(peer))
        return;
    record_reason(transport, peer, reason, detail);
    peer->state = ORR_PEER_CLOSING;
    if (is_drained(transport, peer))
        orr_peer_say_goodbye(transport, peer);
}

void orr_transport_close(orr_transport *transport, orr_connection connection,
                         orr_close_reason reason, const char *detail) {
    assert(connection < transport->capacity);
    orr_peer *peer = &transport->peers[connection];
    peer->is_muted = true;
    if (peer->state == ORR_PEER_OPEN)
        orr_peer_close(transport, peer, reason, detail);
    else if (orr_peer_is_joining(peer))
        orr_peer_end(transport, peer, reason, detail);
}

void orr_peer_take_goodbye(orr_transport *transport, orr_peer *peer, orr_reader *body) {
    // A reason from a later release still shows its detail.
    uint8_t code = orr_read_u8(body);
    orr_close_reason reason = code < ORR_CLOSE_REASON_COUNT ? code : ORR_CLOSE_OTHER;
    char detail[ORR_CLOSE_DETAIL_SIZE] = {0};
    orr_read_raw(body, detail, ORR_MIN(orr_reader_left(body), sizeof detail - 1));

    bool needs_answer = peer->state == ORR_PEER_OPEN;
    orr_peer_end(transport, peer, reason, detail);
    if (needs_answer)
        orr_peer_say_goodbye(transport, peer);
}

static void give_up(orr_transport *transport, orr_peer *peer) {
    bool never_joined = orr_peer_is_joining(peer);
    orr_peer_end(transport, peer, never_joined ? ORR_CLOSE_NO_ANSWER : ORR_CLOSE_LOST, NULL);
}

void orr_peer_take_notice(orr_transport *transport, orr_peer *peer, orr_carrier_notice notice) {
    bool is_silent = transport->now - peer->last_heard >= SILENCE_BEFORE_BELIEVING;
    if (notice == ORR_NOTICE_FULL && peer->state == ORR_PEER_CALLING)
        orr_peer_end(transport, peer, ORR_CLOSE_FULL, NULL);
    else if (notice == ORR_NOTICE_BROKEN || (notice == ORR_NOTICE_UNKNOWN && is_silent))
        give_up(transport, peer);
}

static void linger(orr_transport *transport, orr_peer *peer) {
    orr_time waited = transport->now - peer->closed_at;
    if (waited >= GOODBYE_LIMIT)
        peer->state = ORR_PEER_ENDED;
    else if (transport->now - peer->last_sent >= GOODBYE_INTERVAL &&
             (waited >= DRAIN_LIMIT || is_drained(transport, peer)))
        orr_peer_say_goodbye(transport, peer);
}

static void release(orr_transport *transport, orr_peer *peer) {
    transport->carrier->call->release(transport->carrier, orr_peer_index(transport, peer));
    orr_peer_forget_handshake(peer);
    orr_writer_free(&peer->partial);
    sodium_memzero(&peer->records, sizeof peer->records);
    peer->state = ORR_PEER_FREE;
}

void orr_peer_run_timers(orr_transport *transport, orr_peer *peer) {
    if (is_live(peer) && transport->now - peer->last_heard >= transport->timeout)
        give_up(transport, peer);
    if (peer->state == ORR_PEER_OPEN && transport->now - peer->last_sent >= KEEPALIVE_INTERVAL)
        orr_peer_send_datagram(transport, peer, ORR_DATAGRAM_KEEPALIVE, (orr_bytes){0});
    if (peer->state == ORR_PEER_CLOSING)
        linger(transport, peer);
    if (peer->state == ORR_PEER_ENDED && !peer->is_announced)
        release(transport, peer);
}
