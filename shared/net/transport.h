// Encrypted connections between a server and its clients.
//
// A connection is reported only once the address is proven, the protocol version agreed and both
// keys authenticated, so the layers above see plain payloads. The caller passes time in, and a
// turn looks like this:
//
//     orr_transport_update(transport, now);
//     for (orr_transport_event event; orr_transport_next(transport, &event);) { ... }
//     orr_transport_send(transport, connection, ORR_UNRELIABLE, bytes, size);
//     orr_transport_flush(transport);
//
// A transport belongs to one thread at a time, but for orr_transport_post.
#pragma once

#include "base/error.h"
#include "net/conditions.h"
#include "proto/secure/close_reason.h"
#include "proto/secure/handshake.h"

#define ORR_DEFAULT_PORT 7440
#define ORR_MAX_CONNECTIONS 4090
// The largest unreliable payload.
#define ORR_MAX_UNRELIABLE_SIZE 1008
// What one costs beyond its size, alone in a datagram: 19 bytes of ours, 14 of ENet's, and 28 of
// UDP and IPv4.
#define ORR_DATAGRAM_OVERHEAD 61
// The largest reliable payload. A server accepts less: see orr_client_limits.
#define ORR_MAX_RELIABLE_SIZE ((size_t)1 << 20)
// Room for "255.255.255.255:65535".
#define ORR_ADDRESS_TEXT_SIZE 22

typedef struct orr_transport orr_transport;
typedef struct orr_jobs orr_jobs;

// An index below orr_transport_capacity. A client's only connection is 0. An index is used again
// only after its ORR_TRANSPORT_CLOSED event has been read.
typedef uint32_t orr_connection;

typedef enum orr_delivery {
    ORR_UNRELIABLE, // at most once, in any order, never resent or held back
    ORR_RELIABLE,   // exactly once, in the order sent
} orr_delivery;

// A client that breaks one of these is closed with the matching reason. Zero means the default.
// The rates allow a burst of four seconds' worth.
typedef struct orr_client_limits {
    uint32_t payloads_per_second; // 600
    uint32_t bytes_per_second;    // 128 KiB
    uint32_t reliable_size;       // 16 KiB: the largest reliable payload that it may send
    uint32_t queued_bytes;        // 4 MiB: reliable data for it that it has not acknowledged
} orr_client_limits;

typedef struct orr_listen_desc {
    const char *address;         // "HOST[:PORT]"; port 0 picks a free one
    const orr_keypair *identity; // NULL makes a temporary key, which clients do not pin
    orr_versions versions;
    // Once this many are admitted, a client is refused as ORR_CLOSE_FULL without any event. Ask for
    // more than the players allowed, so that one can resume on a full server. 1,024 by default.
    uint32_t max_connections;
    orr_client_limits limits;
    orr_time timeout; // silence that ends a connection; 10 s by default
    orr_jobs *jobs;   // borrowed and optional: the workers that receive, and that may post
} orr_listen_desc;

typedef struct orr_connect_desc orr_connect_desc;

// Makes a client's carrier (carrier.h) to a daemon's web port.
typedef struct orr_carrier *orr_dial_fn(orr_transport *transport, const orr_connect_desc *desc,
                                        orr_error *error);

struct orr_connect_desc {
    const char *address;         // "HOST[:PORT]"; resolving a name blocks
    orr_dial_fn *dial;           // in place of ENet; `address` is then the URL of the page
    const orr_keypair *identity; // NULL makes one for this connection alone
    orr_versions versions;
    // Whom to trust. If server_key is given (from a flag or a token), only that key will do.
    // Otherwise, if pins_path is given, a lasting key is pinned in that file on first use and
    // required afterwards. With neither, any key is accepted.
    const orr_key *server_key;
    const char *pins_path;
    orr_link_conditions conditions;
    orr_time timeout; // silence that ends the attempt or the connection; 10 s by default
};

typedef enum orr_transport_event_type {
    ORR_TRANSPORT_CONNECTED,
    ORR_TRANSPORT_RECEIVED,
    // Follows every CONNECTED exactly once, whichever end closed. A client also gets it when the
    // attempt fails; to try again, destroy the transport and connect anew.
    ORR_TRANSPORT_CLOSED,
} orr_transport_event_type;

// Its pointers are valid until the next update or flush.
typedef struct orr_transport_event {
    orr_transport_event_type type;
    orr_connection connection;
    orr_delivery delivery;   // RECEIVED
    const uint8_t *data;     // RECEIVED
    size_t size;             // RECEIVED
    orr_time arrived;        // RECEIVED: at the update, or earlier if the system can tell
    orr_close_reason reason; // CLOSED
    // CLOSED: the reason's sentence, then any detail; printable UTF-8, ready to show or log.
    const char *message;
} orr_transport_event;

// Connections' datagrams, resends and acknowledgements included, with all headers down to IPv4's.
typedef struct orr_traffic {
    uint64_t bytes_sent, bytes_received;
    uint64_t datagrams_sent, datagrams_received;
} orr_traffic;

typedef struct orr_connection_info {
    orr_key key; // the other end's; for a client, its lasting player id
    bool key_is_temporary;
    uint16_t version; // of the protocol, as the handshake agreed it
    char address[ORR_ADDRESS_TEXT_SIZE];
} orr_connection_info;

// Bytes of reliable payloads.
typedef struct orr_backlog {
    size_t queued; // not yet acknowledged
    size_t unsent; // those of them that wait for the window: pace downloads by it
} orr_backlog;

// The way that a connection's unreliable payloads go at present.
typedef enum orr_medium {
    ORR_MEDIUM_ENET,
    ORR_MEDIUM_WEBSOCKET,
    ORR_MEDIUM_WEBRTC,
    ORR_MEDIUM_COUNT,
} orr_medium;

typedef struct orr_connection_stats {
    orr_time round_trip;     // smoothed; sampled four times a second
    orr_time last_heard;     // when the other end last proved itself alive
    float loss_in, loss_out; // recent share of datagrams lost, from 0 to 1
    orr_backlog backlog;
    orr_medium medium;
} orr_connection_stats;

typedef struct orr_transport_stats {
    uint32_t connections, handshakes;         // open now, and under way
    uint32_t media[ORR_MEDIUM_COUNT];         // the open ones, by medium
    orr_traffic traffic;                      // since creation, over all connections
    uint64_t datagrams_rejected;              // junk, forged, replayed or over the handshake rate
    uint64_t closed[ORR_CLOSE_REASON_COUNT];  // connections and handshakes ended, by reason
    orr_time round_trip_mean, round_trip_max; // over the open connections
    float loss_in_mean, loss_out_mean;
} orr_transport_stats;

// How far a client has come, for telling the user.
typedef enum orr_connect_phase {
    ORR_CONNECT_CALLING,  // nothing has answered yet
    ORR_CONNECT_SECURING, // the server answered; keys are being exchanged
    ORR_CONNECT_OPEN,
    ORR_CONNECT_CLOSED,
} orr_connect_phase;

// Both return NULL and fill `error` on failure, and keep no pointer into the descriptor.
orr_transport *orr_transport_listen(const orr_listen_desc *desc, orr_time now, orr_error *error);
orr_transport *orr_transport_connect(const orr_connect_desc *desc, orr_time now, orr_error *error);

// Tells whoever is still connected, without waiting: ORR_CLOSE_SHUTTING_DOWN from a server,
// ORR_CLOSE_LEFT from a client. Accepts NULL.
void orr_transport_destroy(orr_transport *transport);

// Reads what has arrived (a bounded amount), and runs handshakes, resends and timeouts. Events
// that were not read stay queued.
void orr_transport_update(orr_transport *transport, orr_time now);
bool orr_transport_next(orr_transport *transport, orr_transport_event *event);

// For servers: says that the client has shown its right to be here. Until then it counts against a
// limit for its address and not against max_connections, so strangers cannot fill a closed server.
void orr_transport_admit(orr_transport *transport, orr_connection connection);

// Copies the payload. Returns false if the connection is not open or the payload is too large.
bool orr_transport_send(orr_transport *transport, orr_connection connection, orr_delivery delivery,
                        const void *data, size_t size);
// Payloads leave now, or else at the next update, and those for one connection share datagrams.
// Free when there are none.
void orr_transport_flush(orr_transport *transport);

// For servers: seals an unreliable payload on a worker, to leave in a datagram of its own by that
// worker's next flush. Workers may call these at once, for different connections, while nothing
// else uses the transport. If it returns false nothing was done: use orr_transport_send.
bool orr_transport_post(orr_transport *transport, uint32_t worker, orr_connection connection,
                        const void *data, size_t size);
void orr_transport_flush_posts(orr_transport *transport, uint32_t worker);

// Ends a connection. The other end gets what was sent reliably (for up to a second), then the
// reason and `detail`, which may be NULL and is cut at 200 bytes. No more is received from it.
void orr_transport_close(orr_transport *transport, orr_connection connection,
                         orr_close_reason reason, const char *detail);

// Valid from a connection's CONNECTED event until its CLOSED event has been read.
const orr_connection_info *orr_transport_info(const orr_transport *transport,
                                              orr_connection connection);
orr_connection_stats orr_transport_connection_stats(const orr_transport *transport,
                                                    orr_connection connection);
// Visits every connection: call it a few times a second, not for each client.
orr_transport_stats orr_transport_get_stats(const orr_transport *transport);

uint32_t orr_transport_capacity(const orr_transport *transport);
uint16_t orr_transport_port(const orr_transport *transport);
const orr_key *orr_transport_key(const orr_transport *transport);

// Readable when an update has work that should not wait for the next tick. A server's unreliable
// payloads can wait, and need not make it readable.
intptr_t orr_transport_descriptor(const orr_transport *transport);

// For clients only.
orr_connect_phase orr_transport_phase(const orr_transport *transport);
// Takes effect at once, on a live connection too. Delayed datagrams move on only during an update,
// so update every few milliseconds for the simulated delays to be exact.
void orr_transport_set_conditions(orr_transport *transport, const orr_link_conditions *conditions);
