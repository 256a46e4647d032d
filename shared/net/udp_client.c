// The client's end of the UDP carrier, with the link simulator beneath ENet.
//
// ENet has no hook for sending and reads only from its socket. So while the link is simulated, ENet
// is told that the server is at the socket's own loopback address: what it sends comes straight
// back here, to be delayed and then sent on. Delayed datagrams for ENet take the same short trip,
// marked as relayed. The server sees one address throughout.
#include "net/udp.h"

#include "base/memory.h"
#include "net/simulator.h"

#include <string.h>

typedef struct client {
    orr_udp udp;
    ENetAddress loopback;
    uint8_t nonce[4];
    bool has_cookie;
    orr_time next_knock;
    bool is_simulated;
    orr_simulator up, down;
} client;

static ENetPeer *server_peer(const client *self) {
    return &self->udp.host->peers[0];
}

static void send_to_server(client *self, const uint8_t *data, size_t size) {
    if (self->is_simulated)
        orr_simulator_push(&self->up, data, size, self->udp.carrier.now);
    else
        orr_udp_send(&self->udp, self->udp.remote, data, size);
}

static void knock(client *self) {
    uint8_t datagram[ORR_UDP_KNOCK_SIZE] = {ORR_UDP_KNOCK_PREFIX};
    memcpy(datagram + ORR_UDP_KNOCK_PREFIX_SIZE, self->nonce, sizeof self->nonce);
    send_to_server(self, datagram, sizeof datagram);
    self->next_knock = self->udp.carrier.now + ORR_CALL_INTERVAL;
}

static ENetAddress address_for_enet(const client *self) {
    return self->is_simulated ? self->loopback : self->udp.remote;
}

static void take_answer(client *self, orr_bytes datagram) {
    const orr_carrier_sink *sink = &self->udp.carrier.sink;
    orr_reader reader = orr_reader_of(datagram.data + 2, datagram.size - 2);
    const uint8_t *nonce = orr_read_span(&reader, sizeof self->nonce);
    if (self->has_cookie || !nonce || memcmp(nonce, self->nonce, sizeof self->nonce) != 0)
        return;
    uint32_t cookie = orr_read_u32(&reader);
    if (orr_udp_is_control(datagram, ORR_UDP_FULL)) {
        sink->notice(sink->context, 0, ORR_NOTICE_FULL);
    } else if (!reader.failed) {
        ENetAddress address = address_for_enet(self);
        enet_host_connect(self->udp.host, &address, 1, cookie);
        self->has_cookie = self->udp.needs_flush = true;
    }
}

// Takes a datagram of the server's that is not ENet's.
static void take(client *self, orr_bytes datagram) {
    const orr_carrier_sink *sink = &self->udp.carrier.sink;
    if (orr_udp_is_datagram(datagram))
        orr_udp_deliver(&self->udp, 0, datagram);
    else if (orr_udp_is_control(datagram, ORR_UDP_UNKNOWN))
        sink->notice(sink->context, 0, ORR_NOTICE_UNKNOWN);
    else if (orr_udp_is_control(datagram, ORR_UDP_COOKIE) ||
             orr_udp_is_control(datagram, ORR_UDP_FULL))
        take_answer(self, datagram);
    else
        self->udp.carrier.rejected++;
}

static bool offer_to_enet(client *self, ENetHost *host) {
    host->receivedAddress = address_for_enet(self);
    bool is_plain =
        orr_udp_is_plain_enet((orr_bytes){host->receivedData, host->receivedDataLength});
    self->udp.carrier.rejected += !is_plain;
    return is_plain;
}

static bool screen(orr_udp *udp, ENetHost *host) {
    client *self = (client *)udp;
    orr_bytes datagram = {host->receivedData, host->receivedDataLength};
    if (orr_udp_same_address(host->receivedAddress, udp->remote)) {
        if (self->is_simulated)
            orr_simulator_push(&self->down, datagram.data, datagram.size, udp->carrier.now);
        else if (orr_udp_is_enet(datagram))
            return offer_to_enet(self, host);
        else
            take(self, datagram);
    } else if (!orr_udp_same_address(host->receivedAddress, self->loopback)) {
        udp->carrier.rejected++;
    } else if (orr_udp_is_control(datagram, ORR_UDP_RELAYED) && datagram.size >= 4) {
        memmove(host->receivedData, datagram.data + 2, host->receivedDataLength -= 2);
        return offer_to_enet(self, host);
    } else {
        send_to_server(self, datagram.data, datagram.size);
    }
    return false;
}

static void release_upward(client *self, orr_time now) {
    for (const orr_delayed *due; (due = orr_simulator_pop(&self->up, now));)
        orr_udp_send(&self->udp, self->udp.remote, due->bytes, due->size);
}

// ENet reads each of its datagrams before the next is released, which keeps them in order with
// ours.
static void release_downward(client *self, orr_time now) {
    for (const orr_delayed *due; (due = orr_simulator_pop(&self->down, now));) {
        orr_bytes datagram = {due->bytes, due->size};
        if (!orr_udp_is_enet(datagram)) {
            take(self, datagram);
            continue;
        }
        uint8_t relayed[2 + ORR_SIMULATOR_MAX_SIZE] = {ORR_UDP_CONTROL_MARK, ORR_UDP_RELAYED};
        memcpy(relayed + 2, due->bytes, due->size);
        orr_udp_send(&self->udp, self->loopback, relayed, 2 + due->size);
        orr_udp_service(&self->udp);
    }
}

static void update(orr_carrier *carrier, orr_time now) {
    client *self = (client *)carrier;
    carrier->now = now;
    orr_udp_service(&self->udp);
    release_downward(self, now);
    if (!self->has_cookie && now >= self->next_knock)
        knock(self);
    release_upward(self, now);
}

static void send_datagram(orr_carrier *carrier, uint32_t slot, const uint8_t *data, size_t size) {
    (void)slot;
    client *self = (client *)carrier;
    uint8_t datagram[ORR_UDP_MTU];
    send_to_server(self, datagram, orr_udp_frame(server_peer(self), data, size, datagram));
    release_upward(self, carrier->now);
}

static void release(orr_carrier *carrier, uint32_t slot) {
    ((client *)carrier)->next_knock = INT64_MAX;
    orr_udp_release(carrier, slot);
}

static void set_conditions(orr_carrier *carrier, const orr_link_conditions *conditions) {
    client *self = (client *)carrier;
    self->up.conditions = self->down.conditions = *conditions;
    self->is_simulated = !orr_link_conditions_are_perfect(conditions);
    server_peer(self)->address = address_for_enet(self);
}

static void note_own_port(client *self) {
    self->udp.carrier.port = self->loopback.port = self->udp.host->address.port;
    self->udp.carrier.descriptor = (intptr_t)self->udp.host->socket;
    server_peer(self)->address = address_for_enet(self);
}

// Without a socket to spare, the address stays as it is.
static void change_address(orr_carrier *carrier) {
    client *self = (client *)carrier;
    ENetHost *host = self->udp.host;
    ENetHost *donor = enet_host_create(&(ENetAddress){ENET_HOST_ANY, ENET_PORT_ANY}, 1, 1, 0, 0);
    if (!donor)
        return;
    ENetSocket old = host->socket;
    host->socket = donor->socket;
    host->address = donor->address;
    donor->socket = old;
    enet_host_destroy(donor);
    note_own_port(self);
}

// A real network would still deliver what was on its way, the goodbye included.
static void destroy(orr_carrier *carrier) {
    client *self = (client *)carrier;
    release_upward(self, INT64_MAX);
    orr_simulator_free(&self->up);
    orr_simulator_free(&self->down);
    orr_udp_close(&self->udp);
    free(self);
}

static const orr_carrier_functions functions = {
    .destroy = destroy,
    .update = update,
    .flush = orr_udp_flush,
    .send_datagram = send_datagram,
    .send_piece = orr_udp_send_piece,
    .backlog = orr_udp_backlog,
    .release = release,
    .set_conditions = set_conditions,
    .change_address = change_address,
};

orr_carrier *orr_udp_client_create(const orr_carrier_desc *desc, ENetAddress server, orr_time now,
                                   orr_error *error) {
    client *self = ORR_NEW(client);
    if (!orr_udp_open(&self->udp, desc, (ENetAddress){ENET_HOST_ANY, ENET_PORT_ANY}, now, error)) {
        free(self);
        return NULL;
    }
    self->loopback.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK);
    // A server that listens on 0.0.0.0 prints that as its address, and answers from loopback.
    if (server.host == ENET_HOST_ANY)
        server.host = self->loopback.host;
    self->udp.remote = server;
    self->udp.screen = screen;
    self->udp.carrier.call = &functions;
    self->next_knock = now;

    orr_key random = orr_key_random();
    memcpy(self->nonce, random.bytes, sizeof self->nonce);
    // ENet makes the connection's id from this seed, and by itself seeds it from the clock.
    memcpy(&self->udp.host->randomSeed, random.bytes + sizeof self->nonce, sizeof(enet_uint32));

    orr_simulator_init(&self->up, &desc->conditions, 0);
    orr_simulator_init(&self->down, &desc->conditions, 1);
    note_own_port(self);
    set_conditions(&self->udp.carrier, &desc->conditions);
    return &self->udp.carrier;
}
