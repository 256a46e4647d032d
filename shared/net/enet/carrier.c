#include "net/enet/carrier.h"

#include "net/enet/allocator.h"
#include "net/enet/congestion.h"
#include "net/enet/internals.h"
#include "net/enet/legacy_datagrams.h"
#include "net/enet/send_queue.h"
#include "net/enet/sockets.h"

#include <assert.h>
#include <errno.h>
#include <libdeflate.h>
#include <sodium.h>
#include <stdio.h>

// An update reads only so much, so a flood can cost a tick some milliseconds but never hold it.
#define READS_PER_UPDATE 16384
// What a call to ENet counts for beyond its reads, since it passes over every peer.
#define COST_OF_A_SERVICE 8

// As long as the client waits, which has no way to learn that its slot has been given up.
#define HALF_OPEN_LIMIT_MS 10000
#define CONNECT_RESEND_MS 250
// A backlog this small, such as a step of joining, costs little to send twice.
#define SMALL_BACKLOG 256
// Whatever ENet takes the round trip to be: a stall at either end passes for a very long one.
#define LONGEST_RESEND_MS 1200
// The transport decides when a connection is dead, from records that cannot be forged.
#define NEVER_MS (12 * 60 * 60 * 1000)
// At 25% loss each way, one packet in ten million needs more resends than this.
#define BLACK_HOLE_RESENDS 18
#define TUNING_INTERVAL (ORR_WINDOW_INTERVAL_MS * ORR_MILLISECOND)

// What ENet is given beyond its window, so that it never waits for the next segment.
#define BEYOND_WINDOW (2 * ORR_MAX_RECORD_SIZE)

// Reliable data that a client may have waiting behind a lost segment.
#define MAX_WAITING_DATA (256 << 10)

// ENet leaves its checksum out when it fills a datagram, and fragments any packet that would not
// fit behind a fragment's header.
#define MTU (ORR_WIRE_MAX_SIZE - ORR_WIRE_CHECKSUM_SIZE)
static_assert(sizeof(ENetProtocolHeader) + ORR_WIRE_CHECKSUM_SIZE +
                      sizeof(ENetProtocolSendFragment) + ORR_MAX_RECORD_SIZE ==
                  MTU,
              "a record must never be fragmented");
static_assert(ORR_UDP_HEADER_SIZE + offsetof(ENetProtocolHeader, sentTime) +
                      ORR_WIRE_CHECKSUM_SIZE + sizeof(ENetProtocolSendUnsequenced) +
                      ORR_DATAGRAM_FRAMING ==
                  ORR_DATAGRAM_OVERHEAD,
              "budgets are reckoned with ORR_DATAGRAM_OVERHEAD");

// Joins a peer of the transport's, whose handle it is, to one of ENet's, whose data it is.
typedef struct binding {
    orr_peer *peer;
    ENetPeer *enet;
    size_t queued_bytes; // not yet acknowledged, here or in ENet
    orr_send_queue held;
    orr_window_control window;
    uint32_t unsequenced_sent, acknowledged; // since the last tuning
    size_t largest_acknowledged;             // likewise
    orr_time time_stuck;
} binding;

void orr_enet_count_sent(orr_enet *enet, size_t datagrams, size_t bytes) {
    orr_traffic *traffic = &enet->carrier.transport->traffic;
    traffic->datagrams_sent += datagrams;
    traffic->bytes_sent += bytes + datagrams * ORR_UDP_HEADER_SIZE;
}

static void collect_totals(orr_enet *enet, ENetHost *host) {
    orr_enet_count_sent(enet, host->totalSentPackets, host->totalSentData);
    host->totalSentPackets = host->totalSentData = host->totalReceivedPackets = 0;
}

static void ENET_CALLBACK forget_segment(ENetPacket *packet);

// ENet is called back from itself here, but only to append to a peer's queue.
static void feed_enet(binding *bound) {
    while (bound->held.first && bound->enet->state == ENET_PEER_STATE_CONNECTED &&
           bound->queued_bytes - bound->held.bytes < bound->window.size + BEYOND_WINDOW) {
        ENetPacket *packet = orr_send_queue_pop(&bound->held);
        packet->userData = bound;
        packet->freeCallback = forget_segment;
        if (enet_peer_send(bound->enet, 0, packet) != 0)
            enet_packet_destroy(packet);
    }
}

static void ENET_CALLBACK forget_segment(ENetPacket *packet) {
    binding *bound = packet->userData;
    bound->queued_bytes -= packet->dataLength;
    bound->acknowledged++;
    bound->largest_acknowledged = ORR_MAX(bound->largest_acknowledged, packet->dataLength);
    feed_enet(bound);
}

static void unbind(binding *bound) {
    while (bound->held.first)
        enet_packet_destroy(orr_send_queue_pop(&bound->held));
    bound->enet->data = NULL;
    enet_peer_reset(bound->enet);
    free(bound);
}

static void bind_peer(orr_enet *enet, ENetPeer *peer) {
    binding *bound = peer->data = ORR_NEW(binding);
    *bound = (binding){.enet = peer, .window = orr_window_control_make(peer->roundTripTime)};
    enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    enet_peer_ping_interval(peer, NEVER_MS);
    orr_enet_prepare_peer(peer, MTU);
    orr_enet_set_window(peer, bound->window.size);

    char host[sizeof "255.255.255.255"] = "", address[ORR_ADDRESS_TEXT_SIZE];
    ENetAddress remote = enet->remote.port ? enet->remote : peer->address;
    enet_address_get_host_ip(&remote, host, sizeof host);
    snprintf(address, sizeof address, "%s:%u", host, remote.port);
    bound->peer = orr_peer_accept(&enet->carrier, bound, address);
    if (!bound->peer)
        unbind(bound);
}

static void dispatch(orr_enet *enet, ENetHost *host) {
    for (ENetEvent event; enet_host_check_events(host, &event) > 0;) {
        binding *bound = event.peer->data;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            bind_peer(enet, event.peer);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            bool is_reliable = event.packet->flags & ENET_PACKET_FLAG_RELIABLE;
            enet->carrier.transport->rejected -= !is_reliable; // see orr_enet_screen_peer
            orr_peer_receive(bound->peer, is_reliable ? ORR_RELIABLE : ORR_UNRELIABLE,
                             (orr_bytes){event.packet->data, event.packet->dataLength});
            enet_packet_destroy(event.packet);
        } else if (bound) {
            orr_peer_give_up(bound->peer);
            bound->peer->handle = NULL;
            unbind(bound);
        }
    }
}

static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    orr_enet *enet = orr_enet_context(host);
    orr_bytes datagram = {host->receivedData, host->receivedDataLength};
    // ENet ignores a peer's packets until its connect event has been taken.
    dispatch(enet, host);
    if (datagram.size >= ORR_WIRE_MIN_SIZE)
        return !enet->screen(enet, host, host->receivedAddress, datagram);
    enet->carrier.transport->rejected++;
    return 1;
}

bool orr_enet_screen_peer(orr_enet *enet, const ENetPeer *from, orr_bytes datagram) {
    orr_transport *transport = enet->carrier.transport;
    const binding *bound = from->data;
    uint32_t unsequenced = 0;
    orr_bytes record;
    bool is_for_enet = orr_wire_check_commands(datagram, &unsequenced);
    if (is_for_enet) {
        // ENet drops forged and replayed packets without a word, so each counts until it comes out.
        transport->rejected += unsequenced;
    } else if (bound && orr_legacy_datagram_read(datagram, &record)) {
        orr_peer_receive(bound->peer, ORR_UNRELIABLE, record);
    } else {
        transport->rejected++;
        return false;
    }
    transport->traffic.datagrams_received++;
    transport->traffic.bytes_received += datagram.size + ORR_UDP_HEADER_SIZE;
    return is_for_enet;
}

orr_peer *orr_enet_bound_peer(const ENetPeer *peer) {
    const binding *bound = peer->data;
    return bound ? bound->peer : NULL;
}

ENetPeer *orr_enet_peer_of(const orr_peer *peer) {
    return ((const binding *)peer->handle)->enet;
}

bool orr_enet_resolve(const orr_address *address, ENetAddress *resolved, orr_error *error) {
    resolved->port = address->port;
    return (orr_enet_start() || orr_fail(error, "cannot start the system's networking")) &&
           orr_host_resolve(address->host, &resolved->host, error);
}

// The same sum as enet_crc32, which takes a byte at a time.
static enet_uint32 ENET_CALLBACK checksum(const ENetBuffer *buffers, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum = libdeflate_crc32(sum, buffers[i].data, buffers[i].dataLength);
    return ENET_HOST_TO_NET_32(sum);
}

ENetHost *orr_enet_add_host(orr_enet *enet, const ENetAddress *address) {
    const orr_transport *transport = enet->carrier.transport;
    ENetHost *host = enet_host_create(address, transport->capacity, 1, 0, 0);
    if (!host)
        return NULL;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, ORR_SOCKET_BUFFER_SIZE);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, ORR_SOCKET_BUFFER_SIZE);
    if (transport->is_server) {
        orr_socket_filter(host->socket);
        host->maximumWaitingData = MAX_WAITING_DATA;
        orr_enet_use_slots(host, 1);
    }
    // The checksum covers the connection's random id, which one who cannot see it must guess.
    host->checksum = checksum;
    host->intercept = intercept;
    orr_enet_prepare_host(host, enet, randombytes_random());
    orr_array_push(&enet->hosts, host);
    return host;
}

void orr_enet_remove_host(orr_enet *enet, uint32_t index) {
    enet_host_destroy(enet->hosts.items[index]);
    orr_array_remove_swap(&enet->hosts, index);
}

void orr_enet_free(orr_enet *enet) {
    while (enet->hosts.count)
        orr_enet_remove_host(enet, 0);
    orr_array_free(&enet->hosts);
}

// Whether a packet is resent in vain, and nothing of its size gets through, while the other end is
// still heard from for longer than it would stay if it heard nothing.
static bool is_black_hole(binding *bound, orr_enet_sample sample, uint32_t resend_ms) {
    const orr_transport *transport = bound->peer->transport;
    if (sample.largest_resent <= bound->largest_acknowledged)
        bound->time_stuck = 0;
    else if (transport->now - bound->peer->last_heard < ORR_SECOND)
        bound->time_stuck += TUNING_INTERVAL;
    return bound->time_stuck > transport->timeout + 2 * ORR_SECOND &&
           bound->time_stuck > resend_ms * ORR_MILLISECOND * BLACK_HOLE_RESENDS;
}

static void tune_connection(binding *bound) {
    uint32_t round_trip = bound->enet->roundTripTime;
    uint32_t resend_ms = ORR_MIN(2 * round_trip + 200, LONGEST_RESEND_MS);
    uint32_t soonest_ms = ORR_MIN(round_trip + ORR_QUEUE_TARGET_MS, resend_ms);
    orr_enet_bound_resends(bound->enet, soonest_ms,
                           bound->queued_bytes <= SMALL_BACKLOG ? soonest_ms : resend_ms);

    orr_enet_sample sample = orr_enet_take_sample(bound->enet);
    uint32_t segments = sample.sent - ORR_MIN(bound->unsequenced_sent, sample.sent);
    bool is_full = bound->queued_bytes >= bound->window.size;
    orr_window_control_update(&bound->window, (orr_window_sample){round_trip, segments, sample.lost,
                                                                  bound->acknowledged, is_full});
    orr_enet_set_window(bound->enet, bound->window.size);
    feed_enet(bound);
    if (is_black_hole(bound, sample, resend_ms))
        orr_peer_close(bound->peer, ORR_CLOSE_NARROW_PATH,
                       "Packets of up to 1,100 bytes must get through, and only smaller ones do. "
                       "Check the MTU of any VPN or tunnel.");
    bound->largest_acknowledged = bound->unsequenced_sent = bound->acknowledged = 0;
}

bool orr_enet_tune(orr_enet *enet) {
    const orr_transport *transport = enet->carrier.transport;
    if (transport->now < enet->next_tuning)
        return false;
    enet->next_tuning = transport->now + TUNING_INTERVAL;
    uint32_t patience = transport->is_server ? HALF_OPEN_LIMIT_MS : NEVER_MS;
    ORR_EACH (host, &enet->hosts) {
        for (ENetPeer *peer = (*host)->peers; peer < (*host)->peers + (*host)->peerCount; peer++) {
            if (peer->data) {
                tune_connection(peer->data);
            } else if (peer->state != ENET_PEER_STATE_DISCONNECTED) {
                enet_peer_timeout(peer, 0, patience, patience);
                orr_enet_bound_resends(peer, CONNECT_RESEND_MS, CONNECT_RESEND_MS);
            }
        }
    }
    return true;
}

static bool is_readable(ENetSocket socket) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(socket, &condition, 0) == 0 && condition == ENET_SOCKET_WAIT_RECEIVE;
}

// ENet stops at an empty socket, but also after 256 datagrams, at one that is empty or oversized,
// and at a send that fails.
static void service_host(orr_enet *enet, ENetHost *host) {
    bool has_more = true;
    for (uint32_t spent = 0; has_more && spent < READS_PER_UPDATE;) {
        errno = 0;
        has_more =
            enet_host_service(host, NULL, 0) < 0 || (errno != EAGAIN && is_readable(host->socket));
        spent += host->totalReceivedPackets + COST_OF_A_SERVICE;
        collect_totals(enet, host);
        dispatch(enet, host);
    }
}

void orr_enet_service(orr_enet *enet) {
    enet->needs_flush = false;
    ORR_EACH (host, &enet->hosts)
        service_host(enet, *host);
}

void orr_enet_flush(orr_carrier *carrier) {
    orr_enet *enet = (orr_enet *)carrier;
    if (!enet->needs_flush)
        return;
    enet->needs_flush = false;
    ORR_EACH (host, &enet->hosts) {
        enet_host_flush(*host);
        collect_totals(enet, *host);
    }
}

// A datagram that the kernel will not take is as good as lost.
void orr_enet_send_raw(const ENetHost *host, ENetAddress to, orr_bytes datagram) {
    ENetBuffer buffer = {.data = (void *)datagram.data, .dataLength = datagram.size};
    enet_socket_send(host->socket, &to, &buffer, 1);
}

void orr_enet_send(const orr_peer *peer, orr_delivery delivery, orr_bytes record) {
    orr_enet *enet = (orr_enet *)peer->carrier;
    binding *bound = peer->handle;
    enet->needs_flush = true;
    if (delivery == ORR_UNRELIABLE && peer->info.version == 1) {
        uint8_t bytes[ORR_WIRE_MAX_SIZE];
        orr_bytes datagram = {bytes, orr_legacy_datagram_write(bound->enet, record, bytes)};
        orr_enet_send_raw(bound->enet->host, bound->enet->address, datagram);
        orr_enet_count_sent(enet, 1, datagram.size);
        return;
    }
    ENetPacket *packet = enet_packet_create(
        record.data, record.size,
        delivery == ORR_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (delivery == ORR_RELIABLE) {
        bound->queued_bytes += record.size;
        orr_send_queue_push(&bound->held, packet);
        feed_enet(bound);
        return;
    }
    bound->unsequenced_sent++;
    if (enet_peer_send(bound->enet, 0, packet) != 0)
        enet_packet_destroy(packet);
}

orr_backlog orr_enet_backlog(const orr_peer *peer) {
    const binding *bound = peer->handle;
    return (orr_backlog){bound->queued_bytes,
                         bound->queued_bytes - orr_enet_bytes_in_flight(bound->enet)};
}

void orr_enet_release(const orr_peer *peer) {
    unbind(peer->handle);
}
