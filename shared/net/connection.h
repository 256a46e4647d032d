// The inside of a transport, shared by the files that take a connection through its life:
// joining.c (the handshake), exchange.c (payloads) and closing.c.
#pragma once

#include "base/array.h"
#include "net/allowance.h"
#include "net/carrier.h"
#include "net/path_meter.h"

#define ORR_CLOSE_DETAIL_SIZE 201

typedef enum orr_peer_state {
    ORR_PEER_FREE,
    ORR_PEER_CALLING,      // a client, until its carrier connects
    ORR_PEER_UNGREETED,    // on the server, until the greeting comes
    ORR_PEER_WAITING_TURN, // on the server, until there is time to reply to it
    ORR_PEER_KEYING,       // until the reply, or the proof, comes
    ORR_PEER_OPEN,
    ORR_PEER_CLOSING, // saying goodbye
    ORR_PEER_ENDED,   // until its last event has been read
} orr_peer_state;

// What a connection needs only until it is open.
typedef struct orr_joining {
    orr_handshake handshake;
    orr_handshake_message greeting;
} orr_joining;

// One end's state of a connection.
typedef struct orr_peer {
    orr_peer_state state;
    bool is_announced; // its CLOSED event has yet to be read
    bool is_admitted;
    bool is_muted; // closed from this end, so unread payloads are dropped
    orr_time last_heard, last_sent;
    orr_records records;
    orr_path_meter path;
    orr_traffic traffic;
    orr_allowance payload_allowance, byte_allowance;
    orr_writer partial; // the reliable payload being put together
    orr_joining *joining;
    orr_connection_info info;

    orr_close_reason reason;
    orr_time closed_at;
    char detail[ORR_CLOSE_DETAIL_SIZE];
    char message[ORR_CLOSE_DETAIL_SIZE + 128];
} orr_peer;

typedef struct orr_queued_event {
    orr_transport_event_type type;
    orr_delivery delivery;
    orr_connection connection;
    size_t offset, size; // in the inbox
} orr_queued_event;

// Whom a client trusts.
typedef struct orr_trust {
    bool has_key, key_is_pinned;
    orr_key key;
    char *pins_path, *address;
} orr_trust;

struct orr_transport {
    orr_carrier *carrier;
    bool is_server, key_is_temporary;
    orr_keypair identity;
    orr_versions versions;
    orr_client_limits limits;
    orr_trust trust;
    orr_time timeout;
    orr_time now, next_round;

    orr_peer *peers;
    uint32_t capacity;
    uint32_t slots_used; // one past the highest that has ever held a connection
    uint32_t open_count, admitted_count, max_connections;
    ORR_ARRAY(orr_connection) waiting; // for a reply, oldest first
    orr_allowance reply_allowance;

    ORR_ARRAY(orr_queued_event) events;
    uint32_t events_read;
    orr_writer inbox;

    orr_traffic past_traffic; // of connections whose slots have been used again
    uint64_t rejected;
    uint64_t closed[ORR_CLOSE_REASON_COUNT];
};

// What a sealed datagram holds: this kind and flag in one byte, a path report if flagged, a body.
typedef enum orr_datagram_kind {
    ORR_DATAGRAM_KEEPALIVE,
    ORR_DATAGRAM_PAYLOAD,
    ORR_DATAGRAM_CLOSE, // u8 reason, then the detail
    ORR_DATAGRAM_HAS_REPORT = 0x80,
} orr_datagram_kind;

static inline orr_connection orr_peer_index(const orr_transport *transport, const orr_peer *peer) {
    return (orr_connection)(peer - transport->peers);
}

static inline bool orr_peer_is_joining(const orr_peer *peer) {
    return peer->state > ORR_PEER_FREE && peer->state < ORR_PEER_OPEN;
}

static inline void orr_traffic_add(orr_traffic *total, orr_traffic more) {
    total->bytes_sent += more.bytes_sent;
    total->bytes_received += more.bytes_received;
    total->datagrams_sent += more.datagrams_sent;
    total->datagrams_received += more.datagrams_received;
}

// joining.c
bool orr_trust_init(orr_trust *trust, const orr_connect_desc *desc, const char *address,
                    orr_error *error);
void orr_peer_begin(orr_transport *transport, orr_peer *peer, const char *address);
void orr_peer_take_handshake(orr_transport *transport, orr_peer *peer, orr_bytes piece);
void orr_transport_reply_to_waiting(orr_transport *transport);
void orr_peer_forget_handshake(orr_peer *peer);

// exchange.c
void orr_peer_send_datagram(orr_transport *transport, orr_peer *peer, orr_datagram_kind kind,
                            orr_bytes body);
void orr_peer_take_datagram(orr_transport *transport, orr_peer *peer, orr_bytes record);
void orr_peer_take_piece(orr_transport *transport, orr_peer *peer, orr_bytes record);

// closing.c. To close is to end with a goodbye.
void orr_peer_close(orr_transport *transport, orr_peer *peer, orr_close_reason reason,
                    const char *detail);
void orr_peer_end(orr_transport *transport, orr_peer *peer, orr_close_reason reason,
                  const char *detail);
void orr_peer_say_goodbye(orr_transport *transport, orr_peer *peer);
void orr_peer_take_goodbye(orr_transport *transport, orr_peer *peer, orr_reader *body);
void orr_peer_take_notice(orr_transport *transport, orr_peer *peer, orr_carrier_notice notice);
void orr_peer_run_timers(orr_transport *transport, orr_peer *peer);
