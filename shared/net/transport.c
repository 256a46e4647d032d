#include "net/transport.h"

#include "net/connection/peer.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>

#define DEFAULT_TIMEOUT (10 * ORR_SECOND)
#define DEFAULT_MAX_CONNECTIONS 1024
// Slots beyond the connections allowed, for handshakes and closing. ENet has 4,095 in all.
#define SPARE_SLOTS 320
#define MAX_SLOTS 4095
#define TIMER_INTERVAL (50 * ORR_MILLISECOND)
// A close record that cannot wait for its answer is sent this many times.
#define PARTING_REPEATS 3

static uint32_t or_default(uint32_t value, uint32_t fallback) {
    return value ? value : fallback;
}

static orr_client_limits with_defaults(orr_client_limits limits) {
    return (orr_client_limits){
        .payloads_per_second = or_default(limits.payloads_per_second, 600),
        .bytes_per_second = or_default(limits.bytes_per_second, 128 << 10),
        .reliable_size = or_default(limits.reliable_size, 16 << 10),
        .queued_bytes = or_default(limits.queued_bytes, 4 << 20),
    };
}

static orr_transport *create(const orr_keypair *identity, uint32_t capacity, orr_time timeout,
                             orr_time now) {
    orr_transport *transport = ORR_NEW(orr_transport);
    transport->identity = identity ? *identity : orr_keypair_generate();
    transport->key_is_temporary = !identity;
    transport->timeout = timeout > 0 ? timeout : DEFAULT_TIMEOUT;
    transport->now = transport->next_round = transport->reply_bucket.full_at = now;
    transport->peers = ORR_NEW_ARRAY(orr_peer, capacity);
    transport->capacity = capacity;
    // Room for a busy tick, so that a steady one never has to grow these.
    orr_array_reserve(&transport->events, 16 + 4 * capacity);
    orr_write_space(&transport->inbox, 4096 + 256 * (size_t)capacity);
    transport->inbox.size = 0;
    return transport;
}

// Destroys the transport if there is no carrier.
static orr_transport *with_carrier(orr_transport *transport, orr_carrier *carrier) {
    if (!carrier) {
        orr_transport_destroy(transport);
        return NULL;
    }
    orr_array_push(&transport->carriers, carrier);
    return transport;
}

static orr_peer *peer_of(const orr_transport *transport, orr_connection connection) {
    assert(connection < transport->capacity);
    return &transport->peers[connection];
}

orr_transport *orr_transport_listen(const orr_listen_desc *desc, orr_time now, orr_error *error) {
    uint32_t max_connections = or_default(desc->max_connections, DEFAULT_MAX_CONNECTIONS);
    if (max_connections > ORR_MAX_CONNECTIONS) {
        orr_fail(error, "a server takes %d connections at most", ORR_MAX_CONNECTIONS);
        return NULL;
    }
    orr_address address;
    if (!orr_address_parse(desc->address, ORR_DEFAULT_PORT, &address, error))
        return NULL;

    uint32_t capacity = ORR_MIN(max_connections + SPARE_SLOTS, MAX_SLOTS);
    orr_transport *transport = create(desc->identity, capacity, desc->timeout, now);
    transport->is_server = true;
    transport->jobs = desc->jobs;
    transport->versions = desc->versions;
    transport->limits = with_defaults(desc->limits);
    transport->max_connections = max_connections;
    return with_carrier(transport, orr_enet_listen(transport, &address, error));
}

orr_transport *orr_transport_connect(const orr_connect_desc *desc, orr_time now, orr_error *error) {
    orr_address address = {0};
    if (!desc->dial && !orr_address_parse(desc->address, ORR_DEFAULT_PORT, &address, error))
        return NULL;
    char name[sizeof address.host + sizeof ":65535"];
    snprintf(name, sizeof name, "%s:%u", address.host, address.port);

    orr_transport *transport = create(desc->identity, 1, desc->timeout, now);
    transport->versions = desc->versions;
    transport->limits = with_defaults((orr_client_limits){.reliable_size = ORR_MAX_RELIABLE_SIZE});
    transport->max_connections = transport->slots_used = transport->peer_count = 1;
    transport->peers[0] = (orr_peer){
        .transport = transport, .state = ORR_PEER_CALLING, .is_announced = true, .last_heard = now};
    if (!orr_trust_init(&transport->trust, desc, desc->dial ? desc->address : name, error))
        return with_carrier(transport, NULL);
    if (desc->dial)
        return with_carrier(transport, desc->dial(transport, desc, error));
    return with_carrier(transport, orr_enet_connect(transport, &address, &desc->conditions, error));
}

static void part_from_everyone(orr_transport *transport) {
    orr_close_reason reason = transport->is_server ? ORR_CLOSE_SHUTTING_DOWN : ORR_CLOSE_LEFT;
    orr_transport_flush(transport);
    for (int repeat = 0; repeat < PARTING_REPEATS; repeat++) {
        for (uint32_t i = 0; i < transport->slots_used; i++) {
            orr_peer *peer = &transport->peers[i];
            if (peer->state == ORR_PEER_OPEN) {
                peer->state = ORR_PEER_CLOSING;
                peer->reason = reason;
            }
            if (orr_peer_is_keyed(peer))
                orr_peer_send_close(peer);
        }
        orr_transport_flush(transport);
    }
}

void orr_transport_destroy(orr_transport *transport) {
    if (!transport)
        return;
    part_from_everyone(transport);
    for (uint32_t i = 0; i < transport->slots_used; i++)
        if (transport->peers[i].state != ORR_PEER_FREE)
            orr_peer_release(&transport->peers[i]);
    ORR_EACH (carrier, &transport->carriers)
        (*carrier)->call->destroy(*carrier);
    sodium_memzero(&transport->identity, sizeof transport->identity);
    free(transport->peers);
    free(transport->trust.pins_path);
    free(transport->trust.address);
    orr_array_free(&transport->carriers);
    orr_array_free(&transport->waiting);
    orr_array_free(&transport->events);
    orr_writer_free(&transport->inbox);
    free(transport);
}

void orr_transport_update(orr_transport *transport, orr_time now) {
    if (transport->events_read == transport->events.count) {
        transport->events.count = transport->events_read = 0;
        transport->inbox.size = 0;
    }
    transport->before = transport->now;
    transport->now = now;
    ORR_EACH (carrier, &transport->carriers)
        (*carrier)->call->update(*carrier);
    if (now >= transport->next_round) {
        transport->next_round = now + TIMER_INTERVAL;
        orr_transport_flush(transport); // before a peer is released, its last record leaves
        for (uint32_t i = 0; i < transport->slots_used; i++)
            orr_peer_run_timers(&transport->peers[i]);
    }
    orr_transport_reply_to_waiting(transport);
    orr_transport_flush(transport);
}

bool orr_transport_next(orr_transport *transport, orr_transport_event *event) {
    while (transport->events_read < transport->events.count) {
        const orr_queued_event *queued = &transport->events.items[transport->events_read++];
        orr_peer *peer = queued->peer;
        *event = (orr_transport_event){.type = queued->type,
                                       .connection = (orr_connection)(peer - transport->peers)};
        if (queued->type == ORR_TRANSPORT_RECEIVED) {
            if (peer->is_muted)
                continue;
            event->delivery = queued->delivery;
            event->data = transport->inbox.data + queued->offset;
            event->size = queued->size;
            event->arrived = queued->arrived;
        } else if (queued->type == ORR_TRANSPORT_CLOSED) {
            event->reason = peer->reason;
            event->message = peer->message;
            peer->is_announced = false;
        }
        return true;
    }
    return false;
}

void orr_transport_admit(orr_transport *transport, orr_connection connection) {
    assert(transport->is_server);
    orr_peer *peer = peer_of(transport, connection);
    if (peer->state != ORR_PEER_OPEN || peer->is_admitted)
        return;
    peer->is_admitted = true;
    transport->admitted_count++;
}

bool orr_transport_send(orr_transport *transport, orr_connection connection, orr_delivery delivery,
                        const void *data, size_t size) {
    orr_peer *peer = peer_of(transport, connection);
    size_t limit = delivery == ORR_RELIABLE ? ORR_MAX_RELIABLE_SIZE : ORR_MAX_UNRELIABLE_SIZE;
    if (peer->state != ORR_PEER_OPEN || size > limit)
        return false;
    if (delivery == ORR_UNRELIABLE)
        orr_peer_send_datagram(peer, ORR_DATAGRAM_PAYLOAD, (orr_bytes){data, size});
    else if (orr_peer_backlog(peer).queued + size <= transport->limits.queued_bytes)
        orr_peer_send_segments(peer, (orr_bytes){data, size});
    else
        orr_peer_close(peer, ORR_CLOSE_TOO_SLOW, NULL);
    return peer->state == ORR_PEER_OPEN;
}

void orr_transport_flush(orr_transport *transport) {
    ORR_EACH (carrier, &transport->carriers)
        (*carrier)->call->flush(*carrier);
}

bool orr_transport_post(orr_transport *transport, uint32_t worker, orr_connection connection,
                        const void *data, size_t size) {
    orr_peer *peer = peer_of(transport, connection);
    if (peer->state != ORR_PEER_OPEN || size > ORR_MAX_UNRELIABLE_SIZE ||
        !peer->carrier->call->post)
        return false;
    orr_peer_post_datagram(peer, worker, (orr_bytes){data, size});
    return true;
}

void orr_transport_flush_posts(orr_transport *transport, uint32_t worker) {
    ORR_EACH (carrier, &transport->carriers)
        if ((*carrier)->call->flush_posts)
            (*carrier)->call->flush_posts(*carrier, worker);
}

void orr_transport_close(orr_transport *transport, orr_connection connection,
                         orr_close_reason reason, const char *detail) {
    orr_peer *peer = peer_of(transport, connection);
    peer->is_muted = true;
    if (peer->state == ORR_PEER_OPEN)
        orr_peer_close(peer, reason, detail);
    else if (orr_peer_is_joining(peer))
        orr_peer_end(peer, reason, detail);
}

const orr_connection_info *orr_transport_info(const orr_transport *transport,
                                              orr_connection connection) {
    return &peer_of(transport, connection)->info;
}

orr_connection_stats orr_transport_connection_stats(const orr_transport *transport,
                                                    orr_connection connection) {
    const orr_peer *peer = peer_of(transport, connection);
    return (orr_connection_stats){
        .round_trip = peer->path.round_trip,
        .last_heard = peer->last_heard,
        .loss_in = peer->path.loss_in,
        .loss_out = peer->path.loss_out,
        .backlog = orr_peer_backlog(peer),
        .medium = peer->medium,
    };
}

orr_transport_stats orr_transport_get_stats(const orr_transport *transport) {
    orr_transport_stats stats = {
        .connections = transport->open_count,
        .traffic = transport->traffic,
        .datagrams_rejected = transport->rejected,
    };
    for (int reason = 0; reason < ORR_CLOSE_REASON_COUNT; reason++)
        stats.closed[reason] = transport->closed[reason];
    for (uint32_t i = 0; i < transport->slots_used; i++) {
        const orr_peer *peer = &transport->peers[i];
        stats.handshakes += orr_peer_is_joining(peer);
        if (peer->state != ORR_PEER_OPEN)
            continue;
        stats.media[peer->medium]++;
        stats.round_trip_mean += peer->path.round_trip / stats.connections;
        stats.round_trip_max = ORR_MAX(stats.round_trip_max, peer->path.round_trip);
        stats.loss_in_mean += peer->path.loss_in / (float)stats.connections;
        stats.loss_out_mean += peer->path.loss_out / (float)stats.connections;
    }
    return stats;
}

uint32_t orr_transport_capacity(const orr_transport *transport) {
    return transport->capacity;
}

uint16_t orr_transport_port(const orr_transport *transport) {
    return transport->carriers.items[0]->port;
}

const orr_key *orr_transport_key(const orr_transport *transport) {
    return &transport->identity.public_key;
}

intptr_t orr_transport_descriptor(const orr_transport *transport) {
    return transport->carriers.items[0]->descriptor;
}

orr_connect_phase orr_transport_phase(const orr_transport *transport) {
    switch (transport->peers[0].state) {
    case ORR_PEER_CALLING:
        return ORR_CONNECT_CALLING;
    case ORR_PEER_KEYING:
        return ORR_CONNECT_SECURING;
    case ORR_PEER_OPEN:
        return ORR_CONNECT_OPEN;
    default:
        return ORR_CONNECT_CLOSED;
    }
}

void orr_transport_set_conditions(orr_transport *transport, const orr_link_conditions *conditions) {
    assert(!transport->is_server);
    orr_carrier *carrier = transport->carriers.items[0];
    carrier->call->set_conditions(carrier, conditions);
}
