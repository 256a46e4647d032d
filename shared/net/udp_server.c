// The server's end of the UDP carrier: a gate that every datagram passes before ENet sees it. An
// address that has not returned a cookie holds no state here, and gets no reply larger than what
// it sent.
#include "net/udp.h"

#include "base/hash.h"
#include "base/memory.h"
#include "net/allowance.h"
#include "proto/secure/cookie.h"

#include <string.h>

// Reliable data that a client may have waiting behind a lost piece.
#define MAX_WAITING_DATA (256 << 10)

// One address may be a whole office, a mobile network or Docker's proxy, so its limits are wide:
// they leave room for others, and the transport's pacing protects the tick.
#define MAX_UNADMITTED_PER_ADDRESS 256
#define ADDRESS_BUCKETS 1024
static const orr_rate connect_rate = {.per_second = 250, .burst = ORR_SECOND};
// Replies cost a system call each, and their addresses may be forged.
static const orr_rate cookie_rate = {.per_second = 10000, .burst = ORR_SECOND / 10};
static const orr_rate unknown_rate = {.per_second = 2000, .burst = ORR_SECOND / 10};

typedef struct server {
    orr_udp udp;
    orr_key secret;
    uint64_t bucket_salt;
    orr_allowance cookies, unknowns;
    orr_allowance connects[ADDRESS_BUCKETS];
} server;

static bool answer_knock(server *self, ENetAddress from, orr_bytes knock) {
    static const uint8_t prefix[] = {ORR_UDP_KNOCK_PREFIX};
    orr_time now = self->udp.carrier.now;
    if (knock.size != ORR_UDP_KNOCK_SIZE || memcmp(knock.data, prefix, sizeof prefix) != 0 ||
        !orr_allowance_take(&self->cookies, cookie_rate, 1, now))
        return false;
    bool is_full = self->udp.host->connectedPeers == self->udp.host->peerCount;
    uint8_t bytes[ORR_UDP_KNOCK_SIZE];
    orr_writer answer = orr_writer_over(bytes, sizeof bytes);
    orr_write_u8(&answer, ORR_UDP_CONTROL_MARK);
    orr_write_u8(&answer, is_full ? ORR_UDP_FULL : ORR_UDP_COOKIE);
    orr_write_raw(&answer, knock.data + sizeof prefix, 4);
    if (!is_full)
        orr_write_u32(&answer, orr_cookie_make(&self->secret, from.host, from.port, now));
    orr_udp_send(&self->udp, from, answer.data, answer.size);
    return true;
}

// One address and port hold one slot, so a connect command that is replayed gains nothing.
static bool has_room_for(const server *self, ENetAddress from) {
    const ENetHost *host = self->udp.host;
    uint32_t unadmitted = 0;
    for (size_t i = 0; i < host->peerCount; i++) {
        const ENetPeer *peer = &host->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED || peer->address.host != from.host)
            continue;
        if (peer->address.port == from.port)
            return false;
        unadmitted += !self->udp.slots[i].is_admitted;
    }
    return unadmitted < MAX_UNADMITTED_PER_ADDRESS;
}

static bool may_connect(server *self, ENetAddress from, orr_bytes datagram) {
    orr_time now = self->udp.carrier.now;
    ENetProtocolConnect connect;
    if (!orr_udp_read_connect(datagram, &connect) ||
        !orr_cookie_check(&self->secret, from.host, from.port, now,
                          ENET_NET_TO_HOST_32(connect.data)))
        return false;
    uint64_t bucket = orr_hash_mix(self->bucket_salt ^ from.host) % ADDRESS_BUCKETS;
    return orr_allowance_take(&self->connects[bucket], connect_rate, 1, now) &&
           has_room_for(self, from);
}

// Lets a client learn within a second that the server has restarted, or its own address changed.
static void answer_stranger(server *self, ENetAddress from) {
    static const uint8_t unknown[] = {ORR_UDP_CONTROL_MARK, ORR_UDP_UNKNOWN};
    if (orr_allowance_take(&self->unknowns, unknown_rate, 1, self->udp.carrier.now))
        orr_udp_send(&self->udp, from, unknown, sizeof unknown);
}

static bool screen(orr_udp *udp, ENetHost *host) {
    server *self = (server *)udp;
    ENetAddress from = host->receivedAddress;
    orr_bytes datagram = {host->receivedData, host->receivedDataLength};
    uint32_t slot = (uint32_t)(datagram.data[0] & 0x0f) << 8 | datagram.data[1];
    bool is_known = slot < host->peerCount &&
                    host->peers[slot].state != ENET_PEER_STATE_DISCONNECTED &&
                    orr_udp_same_address(host->peers[slot].address, from);

    if (orr_udp_is_datagram(datagram)) {
        if (is_known) {
            orr_udp_deliver(udp, slot, datagram);
            return false;
        }
        answer_stranger(self, from);
    } else if (orr_udp_is_enet(datagram)) {
        if (is_known ? orr_udp_is_plain_enet(datagram)
                     : slot == ENET_PROTOCOL_MAXIMUM_PEER_ID && may_connect(self, from, datagram))
            return true;
    } else if (answer_knock(self, from, datagram)) {
        return false;
    }
    udp->carrier.rejected++;
    return false;
}

static void destroy(orr_carrier *carrier) {
    orr_udp_close((orr_udp *)carrier);
    free(carrier);
}

static void update(orr_carrier *carrier, orr_time now) {
    carrier->now = now;
    orr_udp_service((orr_udp *)carrier);
}

static void send_datagram(orr_carrier *carrier, uint32_t slot, const uint8_t *data, size_t size) {
    const orr_udp *udp = (const orr_udp *)carrier;
    const ENetPeer *peer = &udp->host->peers[slot];
    uint8_t datagram[ORR_UDP_MTU];
    orr_udp_send(udp, peer->address, datagram, orr_udp_frame(peer, data, size, datagram));
}

static const orr_carrier_functions functions = {
    .destroy = destroy,
    .update = update,
    .flush = orr_udp_flush,
    .send_datagram = send_datagram,
    .send_piece = orr_udp_send_piece,
    .backlog = orr_udp_backlog,
    .admit = orr_udp_admit,
    .release = orr_udp_release,
};

orr_carrier *orr_udp_server_create(const orr_carrier_desc *desc, ENetAddress address, orr_time now,
                                   orr_error *error) {
    server *self = ORR_NEW(server);
    if (!orr_udp_open(&self->udp, desc, address, now, error)) {
        free(self);
        return NULL;
    }
    self->secret = orr_key_random();
    orr_key salt = orr_key_random();
    memcpy(&self->bucket_salt, salt.bytes, sizeof self->bucket_salt);
    self->udp.screen = screen;
    self->udp.host->maximumWaitingData = MAX_WAITING_DATA;
    self->udp.carrier.call = &functions;
    return &self->udp.carrier;
}
