// Payloads on an open connection. An unreliable one is a single sealed datagram. A reliable one is
// cut into sealed pieces, each led by a byte that says whether it is the last, so that ENet never
// has to fragment.
#include "net/connection.h"

#include <assert.h>
#include <string.h>

#define PIECE_BODY_SIZE (ORR_CARRIER_MAX_PIECE_SIZE - 1 - ORR_TAG_SIZE)
#define LIMIT_BURST (4 * ORR_SECOND)

enum {
    PIECE_CONTINUES,
    PIECE_IS_LAST
};

#define DATAGRAM_FRAMING (ORR_SEQUENCE_SIZE + 1 + ORR_TAG_SIZE)
static_assert(DATAGRAM_FRAMING + ORR_PATH_REPORT_SIZE + ORR_MAX_UNRELIABLE_SIZE <=
                  ORR_CARRIER_MAX_SIZE,
              "the largest payload must fit with a report");
static_assert(DATAGRAM_FRAMING + ORR_CARRIER_DATAGRAM_HEADER_SIZE == ORR_DATAGRAM_OVERHEAD,
              "budgets are reckoned with ORR_DATAGRAM_OVERHEAD");

void orr_peer_send_datagram(orr_transport *transport, orr_peer *peer, orr_datagram_kind kind,
                            orr_bytes body) {
    uint8_t record[ORR_CARRIER_MAX_SIZE];
    orr_writer plain = orr_writer_over(record + ORR_SEQUENCE_SIZE,
                                       sizeof record - ORR_SEQUENCE_SIZE - ORR_TAG_SIZE);
    bool has_report = transport->now >= peer->path.report_due;
    orr_write_u8(&plain, (uint8_t)(kind | (has_report ? ORR_DATAGRAM_HAS_REPORT : 0)));
    if (has_report)
        orr_path_meter_write(&peer->path, &plain, peer->records.datagrams_expected, transport->now);
    orr_write_raw(&plain, body.data, body.size);

    size_t size = orr_record_seal_datagram(&peer->records, record, plain.size);
    transport->carrier->call->send_datagram(transport->carrier, orr_peer_index(transport, peer),
                                            record, size);
    peer->traffic.bytes_sent += size + ORR_CARRIER_DATAGRAM_HEADER_SIZE;
    peer->traffic.datagrams_sent++;
    peer->last_sent = transport->now;
}

static void send_pieces(orr_transport *transport, orr_peer *peer, orr_reader payload) {
    do {
        uint8_t record[ORR_CARRIER_MAX_SIZE];
        size_t size = ORR_MIN(orr_reader_left(&payload), PIECE_BODY_SIZE);
        orr_read_raw(&payload, record + 1, size);
        record[0] = orr_reader_left(&payload) ? PIECE_CONTINUES : PIECE_IS_LAST;
        size = orr_record_seal_piece(&peer->records, record, 1 + size);
        transport->carrier->call->send_piece(transport->carrier, orr_peer_index(transport, peer),
                                             record, size);
        peer->traffic.bytes_sent += size + ORR_CARRIER_PIECE_HEADER_SIZE;
        peer->traffic.datagrams_sent++;
    } while (orr_reader_left(&payload));
}

bool orr_transport_send(orr_transport *transport, orr_connection connection, orr_delivery delivery,
                        const void *data, size_t size) {
    assert(connection < transport->capacity);
    orr_peer *peer = &transport->peers[connection];
    size_t limit = delivery == ORR_RELIABLE ? ORR_MAX_RELIABLE_SIZE : ORR_MAX_UNRELIABLE_SIZE;
    if (peer->state != ORR_PEER_OPEN || size > limit)
        return false;
    if (delivery == ORR_UNRELIABLE) {
        orr_peer_send_datagram(transport, peer, ORR_DATAGRAM_PAYLOAD, (orr_bytes){data, size});
        return true;
    }
    size_t queued = transport->carrier->call->backlog(transport->carrier, connection).queued;
    if (queued + size > transport->limits.queued_bytes) {
        orr_peer_close(transport, peer, ORR_CLOSE_TOO_SLOW, NULL);
        return false;
    }
    send_pieces(transport, peer, orr_reader_of(data, size));
    return true;
}

// Only records that prove to be the client's own count against it, so nobody can get another
// dropped by sending in its name.
static bool is_within_rate(orr_transport *transport, orr_peer *peer, size_t size) {
    orr_rate payloads = {transport->limits.payloads_per_second, LIMIT_BURST};
    orr_rate bytes = {transport->limits.bytes_per_second, LIMIT_BURST};
    return !transport->is_server ||
           (orr_allowance_take(&peer->payload_allowance, payloads, 1, transport->now) &&
            orr_allowance_take(&peer->byte_allowance, bytes, size, transport->now));
}

// Returns whether the connection still takes payloads.
static bool note_arrival(orr_transport *transport, orr_peer *peer, size_t size, size_t headers) {
    peer->last_heard = transport->now;
    peer->traffic.bytes_received += size + headers;
    peer->traffic.datagrams_received++;
    if (peer->state == ORR_PEER_OPEN && !is_within_rate(transport, peer, size))
        orr_peer_close(transport, peer, ORR_CLOSE_TOO_FAST, NULL);
    return peer->state == ORR_PEER_OPEN;
}

static void deliver(orr_transport *transport, orr_peer *peer, orr_delivery delivery,
                    orr_bytes payload) {
    orr_array_push(&transport->events, (orr_queued_event){
                                           .type = ORR_TRANSPORT_RECEIVED,
                                           .delivery = delivery,
                                           .connection = orr_peer_index(transport, peer),
                                           .offset = transport->inbox.size,
                                           .size = payload.size,
                                       });
    orr_write_raw(&transport->inbox, payload.data, payload.size);
}

void orr_peer_take_datagram(orr_transport *transport, orr_peer *peer, orr_bytes record) {
    uint8_t plain[ORR_CARRIER_MAX_SIZE];
    size_t size = 0;
    if (!orr_record_open_datagram(&peer->records, record.data, record.size, plain, &size)) {
        transport->rejected++;
        return;
    }
    orr_reader reader = orr_reader_of(plain, size);
    uint8_t header = orr_read_u8(&reader);
    peer->path.arrived_since++;
    if (header & ORR_DATAGRAM_HAS_REPORT)
        orr_path_meter_read(&peer->path, &reader, transport->now);
    bool is_open = note_arrival(transport, peer, record.size, ORR_CARRIER_DATAGRAM_HEADER_SIZE);

    int kind = header & ~ORR_DATAGRAM_HAS_REPORT;
    if (reader.failed || kind > ORR_DATAGRAM_CLOSE)
        orr_peer_close(transport, peer, ORR_CLOSE_PROTOCOL, NULL);
    else if (kind == ORR_DATAGRAM_CLOSE)
        orr_peer_take_goodbye(transport, peer, &reader);
    else if (kind == ORR_DATAGRAM_PAYLOAD && is_open)
        deliver(transport, peer, ORR_UNRELIABLE,
                (orr_bytes){plain + reader.at, orr_reader_left(&reader)});
}

void orr_peer_take_piece(orr_transport *transport, orr_peer *peer, orr_bytes record) {
    uint8_t plain[ORR_CARRIER_MAX_SIZE];
    size_t size = 0;
    // The carrier has acknowledged this piece, so a forged one has displaced the true one for good.
    if (!orr_record_open_piece(&peer->records, record.data, record.size, plain, &size) ||
        size == 0 || plain[0] > PIECE_IS_LAST) {
        orr_peer_close(transport, peer, ORR_CLOSE_PROTOCOL, NULL);
        return;
    }
    if (!note_arrival(transport, peer, record.size, ORR_CARRIER_PIECE_HEADER_SIZE))
        return;

    orr_bytes body = {plain + 1, size - 1};
    bool is_last = plain[0] == PIECE_IS_LAST;
    if (peer->partial.size + body.size > transport->limits.reliable_size) {
        orr_peer_close(transport, peer, ORR_CLOSE_TOO_LARGE, NULL);
    } else if (is_last && peer->partial.size == 0) {
        deliver(transport, peer, ORR_RELIABLE, body);
    } else {
        orr_write_raw(&peer->partial, body.data, body.size);
        if (is_last) {
            deliver(transport, peer, ORR_RELIABLE, orr_writer_bytes(&peer->partial));
            peer->partial.size = 0;
        }
    }
}
