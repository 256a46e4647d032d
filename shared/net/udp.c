#include "net/udp.h"

#include "base/memory.h"
#include "net/address.h"
#include "net/pool.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

// One call to ENet reads this many datagrams at most. An update makes only so many calls, so a
// flood can cost a tick some milliseconds but never hold it.
#define READS_PER_SERVICE 256
#define READS_PER_UPDATE 16384
// An oversized datagram ends ENet's call early, and the next call scans every slot again.
#define COST_OF_A_FAILED_SERVICE 8

#define TENDING_INTERVAL (ORR_WINDOW_INTERVAL_MS * ORR_MILLISECOND)
// As long as the client waits, which has no way to learn that its slot has been given up.
#define HALF_OPEN_LIMIT_MS 10000
#define CONNECT_RESEND_MS 500
// Whatever ENet takes the round trip to be: a stall at either end passes for a very long one.
#define LONGEST_RESEND_MS 1200
// The transport decides when a connection is dead, from records that cannot be forged.
#define NEVER_MS (12 * 60 * 60 * 1000)

// Room for the bursts of a crowd or of a download, if the system allows that much.
#define SOCKET_BUFFER_SIZE (4 << 20)

#define CHECKSUM_SIZE sizeof(enet_uint32)

// ENet leaves its checksum out when it fills a datagram, and fragments any packet that would not
// fit behind a fragment's header.
#define ENET_MTU (ORR_UDP_MTU - CHECKSUM_SIZE)
static_assert(sizeof(ENetProtocolHeader) + CHECKSUM_SIZE + sizeof(ENetProtocolSendFragment) +
                      ORR_CARRIER_MAX_PIECE_SIZE <=
                  ENET_MTU,
              "a piece must never be fragmented");

orr_carrier *orr_udp_carrier_create(const orr_carrier_desc *desc, orr_time now, orr_error *error) {
    if (!orr_enet_start()) {
        orr_fail(error, "cannot start the system's networking");
        return NULL;
    }
    ENetAddress address = {.port = desc->port};
    if (!orr_host_resolve(desc->host, &address.host, error))
        return NULL;
    return desc->is_server ? orr_udp_server_create(desc, address, now, error)
                           : orr_udp_client_create(desc, address, now, error);
}

static void announce(orr_udp *udp, ENetPeer *peer) {
    peer->mtu = ENET_MTU;
    enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    enet_peer_ping_interval(peer, NEVER_MS);
    // ENet's throttle is held wide open, and size_window does its job instead.
    peer->packetThrottleDeceleration = 0;
    orr_udp_slot *slot = &udp->slots[peer->incomingPeerID];
    slot->window = orr_window_control_make(peer->roundTripTime);
    peer->windowSize = slot->window.size;
    // Or ENet would answer each arrival by telling every peer again that bandwidth is unlimited.
    udp->host->recalculateBandwidthLimits = 0;

    char host[sizeof "255.255.255.255"] = "";
    char address[ORR_ADDRESS_TEXT_SIZE];
    ENetAddress remote = udp->remote.port ? udp->remote : peer->address;
    enet_address_get_host_ip(&remote, host, sizeof host);
    snprintf(address, sizeof address, "%s:%u", host, remote.port);
    udp->carrier.sink.opened(udp->carrier.sink.context, peer->incomingPeerID, address);
}

static void dispatch(orr_udp *udp) {
    const orr_carrier_sink *sink = &udp->carrier.sink;
    for (ENetEvent event; enet_host_check_events(udp->host, &event) > 0;) {
        uint32_t slot = event.peer->incomingPeerID;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            announce(udp, event.peer);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            sink->piece(sink->context, slot, event.packet->data, event.packet->dataLength);
            enet_packet_destroy(event.packet);
        } else {
            sink->notice(sink->context, slot, ORR_NOTICE_BROKEN);
        }
    }
}

// ENet gives its callback no context. The host's compressor has a field for one, and without
// functions beside it ENet compresses nothing.
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    orr_udp *udp = host->compressor.context;
    // What came first goes first. ENet ignores a greeting until the connect before it has been
    // dispatched, and a goodbye must not overtake the last message.
    dispatch(udp);
    if (host->receivedDataLength < 2) {
        udp->carrier.rejected++;
        return 1;
    }
    return udp->screen(udp, host) ? 0 : 1;
}

static bool explain_bind_failure(const orr_carrier_desc *desc, orr_error *error) {
    const char *advice = errno == EMFILE ? "; raise the limit with `ulimit -n`" : "";
    if (!desc->is_server)
        return orr_fail(error, "cannot open a socket: %s%s", strerror(errno), advice);
    return orr_fail(error, "cannot listen on UDP %s:%u: %s", desc->host, desc->port,
                    strerror(errno));
}

bool orr_udp_open(orr_udp *udp, const orr_carrier_desc *desc, ENetAddress address, orr_time now,
                  orr_error *error) {
    ENetHost *host = enet_host_create(&address, desc->slots, 1, 0, 0);
    if (!host)
        return explain_bind_failure(desc, error);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_SIZE);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_SIZE);
    host->maximumPacketSize = ORR_CARRIER_MAX_PIECE_SIZE;
    // The checksum covers the connection's random id, which one who cannot see it must guess.
    host->checksum = enet_crc32;
    host->intercept = intercept;
    host->compressor.context = udp;

    udp->host = host;
    udp->slots = ORR_NEW_ARRAY(orr_udp_slot, desc->slots);
    udp->next_tending = now;
    udp->carrier = (orr_carrier){
        .sink = desc->sink,
        .now = now,
        .port = host->address.port,
        .descriptor = (intptr_t)host->socket,
    };
    return true;
}

void orr_udp_close(orr_udp *udp) {
    enet_host_destroy(udp->host);
    free(udp->slots);
}

// ENet doubles its wait at each resend without end, so on a lossy link one unlucky piece would
// hold up the rest for half a minute. And on a steady link its first wait shrinks to the bare round
// trip, so that the least queue would have everything sent twice.
static void bound_resend_delays(ENetPeer *peer) {
    enet_uint32 cap = peer->state == ENET_PEER_STATE_CONNECTED ? 2 * peer->roundTripTime + 200
                                                               : CONNECT_RESEND_MS;
    cap = ORR_MIN(cap, LONGEST_RESEND_MS);
    enet_uint32 least = ORR_MIN(peer->roundTripTime + ORR_QUEUE_TARGET_MS, cap);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent);
         node = node->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        command->roundTripTimeout = ORR_MAX(command->roundTripTimeout, least);
        if (command->roundTripTimeout > cap) {
            command->roundTripTimeout = cap;
            peer->nextTimeout = peer->host->serviceTime;
        }
    }
}

// Left alone, ENet keeps 64 KiB in flight on any link. Its counts of packets feed only a figure
// that nothing reads, so they can be taken.
static void size_window(orr_udp_slot *slot, ENetPeer *peer) {
    orr_window_control_update(
        &slot->window,
        (orr_window_sample){peer->roundTripTime, peer->packetsSent, peer->packetsLost,
                            .is_full = slot->queued_bytes >= slot->window.size});
    peer->packetsSent = peer->packetsLost = 0;
    peer->windowSize = slot->window.size;
}

static void tend_peers(orr_udp *udp) {
    udp->next_tending = udp->carrier.now + TENDING_INTERVAL;
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        ENetPeer *peer = &udp->host->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED)
            continue;
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
            enet_peer_timeout(peer, 0, HALF_OPEN_LIMIT_MS, HALF_OPEN_LIMIT_MS);
        else if (peer->state == ENET_PEER_STATE_CONNECTING)
            enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
        else if (peer->state == ENET_PEER_STATE_CONNECTED)
            size_window(&udp->slots[i], peer);
        bound_resend_delays(peer);
    }
}

void orr_udp_service(orr_udp *udp) {
    if (udp->carrier.now >= udp->next_tending)
        tend_peers(udp);
    udp->needs_flush = false;
    for (uint32_t spent = 0; spent < READS_PER_UPDATE;) {
        udp->host->totalReceivedPackets = 0;
        bool failed = enet_host_service(udp->host, NULL, 0) < 0;
        dispatch(udp);
        uint32_t reads = udp->host->totalReceivedPackets;
        if (!failed && reads < READS_PER_SERVICE)
            return;
        spent += reads + (failed ? COST_OF_A_FAILED_SERVICE : 0);
    }
}

void orr_udp_send(const orr_udp *udp, ENetAddress to, const uint8_t *data, size_t size) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(to.port)};
    address.sin_addr.s_addr = to.host;
    // A datagram that the kernel will not take is as good as lost.
    sendto(udp->host->socket, (const char *)data, size, 0, (struct sockaddr *)&address,
           sizeof address);
}

size_t orr_udp_frame(const ENetPeer *peer, const uint8_t *record, size_t size,
                     uint8_t datagram[ORR_UDP_MTU]) {
    datagram[0] = (uint8_t)(ORR_UDP_DATAGRAM_MARK | (peer->outgoingPeerID >> 8 & 0x0f));
    datagram[1] = (uint8_t)peer->outgoingPeerID;
    memcpy(datagram + 2, record, size);
    return 2 + size;
}

void orr_udp_deliver(orr_udp *udp, uint32_t slot, orr_bytes datagram) {
    if (datagram.size - 2 > ORR_CARRIER_MAX_SIZE) {
        udp->carrier.rejected++;
        return;
    }
    udp->carrier.sink.datagram(udp->carrier.sink.context, slot, datagram.data + 2,
                               datagram.size - 2);
}

static orr_reader enet_commands(orr_bytes datagram) {
    orr_reader reader = orr_reader_of(datagram.data, datagram.size);
    bool has_time = datagram.data[0] & (ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8);
    orr_read_span(&reader, (has_time ? 4 : 2) + CHECKSUM_SIZE);
    return reader;
}

static bool read_command(orr_reader *reader, ENetProtocol *command) {
    if (orr_reader_left(reader) == 0)
        return false;
    enet_uint8 number = reader->data[reader->at] & ENET_PROTOCOL_COMMAND_MASK;
    if (number == ENET_PROTOCOL_COMMAND_NONE || number >= ENET_PROTOCOL_COMMAND_COUNT)
        return false;
    orr_read_raw(reader, command, enet_protocol_command_size(number));
    command->header.command = number;
    return !reader->failed;
}

// Fragments, whose checks ENet 1.3.17 lacks, stay out. So do disconnects, which anyone on the path
// could forge, and pieces too short to be sealed, which ENet would queue without counting.
bool orr_udp_is_plain_enet(orr_bytes datagram) {
    orr_reader reader = enet_commands(datagram);
    do {
        ENetProtocol command;
        if (!read_command(&reader, &command))
            return false;
        enet_uint8 number = command.header.command;
        if (number == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
            size_t size = ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
            if (size <= ORR_TAG_SIZE || !orr_read_span(&reader, size))
                return false;
        } else if (number != ENET_PROTOCOL_COMMAND_ACKNOWLEDGE &&
                   number != ENET_PROTOCOL_COMMAND_VERIFY_CONNECT &&
                   number != ENET_PROTOCOL_COMMAND_PING &&
                   number != ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT) {
            return false;
        }
    } while (orr_reader_left(&reader));
    return datagram.size <= ORR_UDP_MTU;
}

bool orr_udp_read_connect(orr_bytes datagram, ENetProtocolConnect *connect) {
    orr_reader reader = enet_commands(datagram);
    ENetProtocol command;
    if (!read_command(&reader, &command) || orr_reader_left(&reader) ||
        command.header.command != ENET_PROTOCOL_COMMAND_CONNECT)
        return false;
    *connect = command.connect;
    return true;
}

void orr_udp_flush(orr_carrier *carrier) {
    orr_udp *udp = (orr_udp *)carrier;
    if (udp->needs_flush)
        enet_host_flush(udp->host);
    udp->needs_flush = false;
}

static void ENET_CALLBACK forget_piece(ENetPacket *packet) {
    orr_udp_slot *slot = packet->userData;
    slot->queued_bytes -= packet->dataLength;
}

void orr_udp_send_piece(orr_carrier *carrier, uint32_t slot, const uint8_t *data, size_t size) {
    orr_udp *udp = (orr_udp *)carrier;
    ENetPacket *packet = enet_packet_create(data, size, ENET_PACKET_FLAG_RELIABLE);
    packet->userData = &udp->slots[slot];
    packet->freeCallback = forget_piece;
    udp->slots[slot].queued_bytes += size;
    udp->needs_flush = true;
    if (enet_peer_send(&udp->host->peers[slot], 0, packet) != 0)
        enet_packet_destroy(packet);
}

orr_backlog orr_udp_backlog(const orr_carrier *carrier, uint32_t slot) {
    const orr_udp *udp = (const orr_udp *)carrier;
    size_t queued = udp->slots[slot].queued_bytes;
    return (orr_backlog){queued, queued - udp->host->peers[slot].reliableDataInTransit};
}

void orr_udp_admit(orr_carrier *carrier, uint32_t slot) {
    ((orr_udp *)carrier)->slots[slot].is_admitted = true;
}

void orr_udp_release(orr_carrier *carrier, uint32_t slot) {
    orr_udp *udp = (orr_udp *)carrier;
    enet_peer_reset(&udp->host->peers[slot]);
    udp->slots[slot].is_admitted = false;
}
