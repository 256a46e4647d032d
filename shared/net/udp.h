// The UDP carrier. ENet owns the socket, the slots and the reliable pieces. Datagrams share the
// socket but not ENet's queues, which would throttle them, allocate for them and confine them to
// one thread. Ours are told apart by the bit that marks a compressed ENet datagram, which we never
// send. Fields are little-endian, but for the first two bytes, which overlay ENet's.
//
//     datagram   0100 + 12 bits of the receiver's slot | record
//     knock      c0 01 | "ORRY" | u32 nonce | 6 bytes of padding     client -> server
//     cookie     c0 02 | u32 nonce | u32 cookie                      then ENet connects with it
//     full       c0 03 | u32 nonce
//     unknown    c0 04                                               answers a stranger's datagram
//
// udp.c is what both ends share; udp_server.c and udp_client.c are the rest.
#pragma once

#include "base/bytes.h"
#include "net/carrier.h"
#include "net/window.h"

#include <enet/enet.h>

#define ORR_UDP_DATAGRAM_MARK 0x40
#define ORR_UDP_CONTROL_MARK 0xc0
#define ORR_UDP_KNOCK_SIZE 16
#define ORR_UDP_MTU 1199

typedef enum orr_udp_control {
    ORR_UDP_KNOCK = 1,
    ORR_UDP_COOKIE,
    ORR_UDP_FULL,
    ORR_UDP_UNKNOWN,
    ORR_UDP_RELAYED, // never leaves a client: see udp_client.c
} orr_udp_control;

// How every knock begins. The nonce follows.
#define ORR_UDP_KNOCK_PREFIX ORR_UDP_CONTROL_MARK, ORR_UDP_KNOCK, 'O', 'R', 'R', 'Y'
#define ORR_UDP_KNOCK_PREFIX_SIZE 6

typedef struct orr_udp_slot {
    size_t queued_bytes;
    orr_window_control window;
    bool is_admitted;
} orr_udp_slot;

typedef struct orr_udp orr_udp;

// Looks at what ENet has just read, which it may rewrite, and returns whether ENet should have it.
typedef bool orr_udp_screen_fn(orr_udp *udp, ENetHost *host);

// The first member of each end's carrier.
struct orr_udp {
    orr_carrier carrier;
    ENetHost *host;
    orr_udp_slot *slots;
    ENetAddress remote; // a client's server; zeros on a server
    orr_udp_screen_fn *screen;
    bool needs_flush;
    orr_time next_tending;
};

orr_carrier *orr_udp_server_create(const orr_carrier_desc *desc, ENetAddress address, orr_time now,
                                   orr_error *error);
orr_carrier *orr_udp_client_create(const orr_carrier_desc *desc, ENetAddress server, orr_time now,
                                   orr_error *error);

// Fills in all of `udp` but its functions and its screen.
bool orr_udp_open(orr_udp *udp, const orr_carrier_desc *desc, ENetAddress address, orr_time now,
                  orr_error *error);
void orr_udp_close(orr_udp *udp);
// Reads the socket, passing everything to the screen and then to ENet and the sink.
void orr_udp_service(orr_udp *udp);

void orr_udp_send(const orr_udp *udp, ENetAddress to, const uint8_t *data, size_t size);
// Writes a whole datagram for the other end of `peer`, and returns its size.
size_t orr_udp_frame(const ENetPeer *peer, const uint8_t *record, size_t size,
                     uint8_t datagram[ORR_UDP_MTU]);
// Hands the record in a whole datagram to the sink.
void orr_udp_deliver(orr_udp *udp, uint32_t slot, orr_bytes datagram);

// Whether a datagram for ENet holds only commands that our own ends send.
bool orr_udp_is_plain_enet(orr_bytes datagram);
// If the datagram is one ENet connect command and nothing else, copies that out.
bool orr_udp_read_connect(orr_bytes datagram, ENetProtocolConnect *connect);

static inline bool orr_udp_is_enet(orr_bytes datagram) {
    return !(datagram.data[0] & ORR_UDP_DATAGRAM_MARK);
}

static inline bool orr_udp_is_datagram(orr_bytes datagram) {
    return (datagram.data[0] & 0xf0) == ORR_UDP_DATAGRAM_MARK;
}

static inline bool orr_udp_is_control(orr_bytes datagram, orr_udp_control control) {
    return datagram.data[0] == ORR_UDP_CONTROL_MARK && datagram.data[1] == control;
}

static inline bool orr_udp_same_address(ENetAddress a, ENetAddress b) {
    return a.host == b.host && a.port == b.port;
}

// The carrier's functions that are the same at both ends.
void orr_udp_flush(orr_carrier *carrier);
void orr_udp_send_piece(orr_carrier *carrier, uint32_t slot, const uint8_t *data, size_t size);
orr_backlog orr_udp_backlog(const orr_carrier *carrier, uint32_t slot);
void orr_udp_admit(orr_carrier *carrier, uint32_t slot);
void orr_udp_release(orr_carrier *carrier, uint32_t slot);
