// The in-memory carrier. Each client has a cable to a port. The network keeps a cable until the
// client has gone, the server has let go of it, and the client's last datagram has arrived.
#include "net/network.h"

#include "net/lane.h"

#include <assert.h>
#include <stdio.h>

#define NO_SLOT UINT32_MAX
#define FIRST_FREE_PORT 49152

typedef struct cable {
    orr_lane up, down;
    uint16_t server_port, client_port;
    uint32_t slot; // at the server
    bool is_abandoned;
} cable;

typedef struct end {
    orr_carrier carrier;
    orr_network *network;
    bool is_server;
    cable **slots;
    uint32_t slot_count;
    // A client's.
    bool is_answered, is_released;
    orr_time next_call;
} end;

struct orr_network {
    ORR_ARRAY(end *) servers;
    ORR_ARRAY(cable *) cables;
    uint16_t ports_given;
};

orr_network *orr_network_create(void) {
    return ORR_NEW(orr_network);
}

static void free_cable(cable *unused) {
    orr_lane_free(&unused->up);
    orr_lane_free(&unused->down);
    free(unused);
}

void orr_network_destroy(orr_network *network) {
    if (!network)
        return;
    assert(network->servers.count == 0);
    ORR_EACH (each, &network->cables)
        free_cable(*each);
    orr_array_free(&network->cables);
    orr_array_free(&network->servers);
    free(network);
}

static bool is_listening(const orr_network *network, uint16_t port) {
    ORR_EACH (server, &network->servers)
        if ((*server)->carrier.port == port)
            return true;
    return false;
}

static uint16_t free_port(orr_network *network) {
    uint16_t port = 0;
    do
        port = (uint16_t)(FIRST_FREE_PORT + network->ports_given++ % (65536 - FIRST_FREE_PORT));
    while (is_listening(network, port));
    return port;
}

static void sweep_cables(orr_network *network) {
    uint32_t kept = 0;
    ORR_EACH (each, &network->cables) {
        cable *it = *each;
        if (it->is_abandoned && it->slot == NO_SLOT &&
            (it->up.wire.count == 0 || !is_listening(network, it->server_port)))
            free_cable(it);
        else
            network->cables.items[kept++] = it;
    }
    network->cables.count = kept;
}

static void plug_in(end *client, uint16_t server_port, const orr_link_conditions *conditions) {
    cable *fresh = ORR_NEW(cable);
    fresh->server_port = server_port;
    fresh->client_port = client->carrier.port = free_port(client->network);
    fresh->slot = NO_SLOT;
    orr_simulator_init(&fresh->up.wire, conditions, 0);
    orr_simulator_init(&fresh->down.wire, conditions, 1);
    orr_array_push(&client->network->cables, fresh);
    client->slots[0] = fresh;
}

static orr_lane *outgoing(const end *self, uint32_t slot) {
    return self->is_server ? &self->slots[slot]->down : &self->slots[slot]->up;
}

static void announce(const end *self, uint32_t slot, uint16_t remote_port) {
    char address[ORR_ADDRESS_TEXT_SIZE];
    snprintf(address, sizeof address, "127.0.0.1:%u", remote_port);
    self->carrier.sink.opened(self->carrier.sink.context, slot, address);
}

static void send_notice(const end *server, cable *to, uint8_t notice) {
    orr_lane_send(&to->down, ORR_LANE_NOTICE, &notice, 1, server->carrier.now);
}

static void answer_call(end *server, cable *caller) {
    for (uint32_t slot = 0; slot < server->slot_count && caller->slot == NO_SLOT; slot++) {
        if (!server->slots[slot]) {
            server->slots[slot] = caller;
            caller->slot = slot;
            announce(server, slot, caller->client_port);
        }
    }
    if (caller->slot == NO_SLOT)
        send_notice(server, caller, ORR_NOTICE_FULL);
    else
        orr_lane_send(&caller->down, ORR_LANE_ANSWER, NULL, 0, server->carrier.now);
}

static void update_server(end *server, orr_time now) {
    ORR_EACH (each, &server->network->cables) {
        cable *it = *each;
        if (it->server_port != server->carrier.port)
            continue;
        for (const orr_delayed *due; (due = orr_simulator_pop(&it->up.wire, now));) {
            if (due->bytes[0] == ORR_LANE_CALL)
                answer_call(server, it);
            else if (it->slot != NO_SLOT)
                orr_lane_receive(&it->up, &it->down, due, &server->carrier, it->slot);
            else if (due->bytes[0] == ORR_LANE_DATAGRAM)
                send_notice(server, it, ORR_NOTICE_UNKNOWN);
        }
    }
    sweep_cables(server->network);
}

static void update_client(end *client, orr_time now) {
    const orr_carrier_sink *sink = &client->carrier.sink;
    cable *own = client->slots[0];
    for (const orr_delayed *due; (due = orr_simulator_pop(&own->down.wire, now));) {
        if (due->bytes[0] == ORR_LANE_NOTICE) {
            sink->notice(sink->context, 0, due->bytes[2]);
        } else if (due->bytes[0] == ORR_LANE_ANSWER && !client->is_answered) {
            client->is_answered = true;
            announce(client, 0, own->server_port);
        } else {
            orr_lane_receive(&own->down, &own->up, due, &client->carrier, 0);
        }
    }
    if (!client->is_answered && !client->is_released && now >= client->next_call) {
        orr_lane_send(&own->up, ORR_LANE_CALL, NULL, 0, now);
        client->next_call = now + ORR_CALL_INTERVAL;
    }
    if (!is_listening(client->network, own->server_port))
        while (orr_simulator_pop(&own->up.wire, now))
            continue;
}

static void update(orr_carrier *carrier, orr_time now) {
    end *self = (end *)carrier;
    carrier->now = now;
    if (self->is_server)
        update_server(self, now);
    else
        update_client(self, now);
}

static void flush(orr_carrier *carrier) {
    end *self = (end *)carrier;
    if (!self->is_server) {
        if (!self->is_released)
            orr_lane_transmit(outgoing(self, 0), carrier->now);
        return;
    }
    ORR_EACH (each, &self->network->cables)
        if ((*each)->server_port == carrier->port && (*each)->slot != NO_SLOT)
            orr_lane_transmit(&(*each)->down, carrier->now);
}

static void send_datagram(orr_carrier *carrier, uint32_t slot, const uint8_t *data, size_t size) {
    orr_lane_send(outgoing((end *)carrier, slot), ORR_LANE_DATAGRAM, data, size, carrier->now);
}

static void send_piece(orr_carrier *carrier, uint32_t slot, const uint8_t *data, size_t size) {
    orr_lane_queue_piece(outgoing((end *)carrier, slot), data, size);
}

static orr_backlog backlog(const orr_carrier *carrier, uint32_t slot) {
    const end *self = (const end *)carrier;
    return self->slots[slot] ? outgoing(self, slot)->backlog : (orr_backlog){0};
}

// Addresses in memory cannot be forged or shared, so nothing is counted against them.
static void admit(orr_carrier *carrier, uint32_t slot) {
    (void)carrier;
    (void)slot;
}

static void release(orr_carrier *carrier, uint32_t slot) {
    end *self = (end *)carrier;
    if (!self->is_server) {
        self->is_released = true;
    } else if (self->slots[slot]) {
        self->slots[slot]->slot = NO_SLOT;
        self->slots[slot] = NULL;
    }
}

static void set_conditions(orr_carrier *carrier, const orr_link_conditions *conditions) {
    cable *own = ((end *)carrier)->slots[0];
    own->up.wire.conditions = own->down.wire.conditions = *conditions;
}

static void change_address(orr_carrier *carrier) {
    end *client = (end *)carrier;
    cable *old = client->slots[0];
    old->is_abandoned = true;
    plug_in(client, old->server_port, &old->up.wire.conditions);
}

static void destroy(orr_carrier *carrier) {
    end *self = (end *)carrier;
    orr_network *network = self->network;
    for (uint32_t slot = 0; slot < self->slot_count; slot++)
        release(carrier, slot);
    if (!self->is_server)
        self->slots[0]->is_abandoned = true;
    for (uint32_t i = 0; i < network->servers.count; i++)
        if (network->servers.items[i] == self)
            orr_array_remove_swap(&network->servers, i);
    sweep_cables(network);
    free(self->slots);
    free(self);
}

static const orr_carrier_functions functions = {
    .destroy = destroy,
    .update = update,
    .flush = flush,
    .send_datagram = send_datagram,
    .send_piece = send_piece,
    .backlog = backlog,
    .admit = admit,
    .release = release,
    .set_conditions = set_conditions,
    .change_address = change_address,
};

orr_carrier *orr_memory_carrier_create(orr_network *network, const orr_carrier_desc *desc,
                                       orr_time now, orr_error *error) {
    if (desc->is_server && is_listening(network, desc->port)) {
        orr_fail(error, "cannot listen on port %u: it is in use", desc->port);
        return NULL;
    }
    end *self = ORR_NEW(end);
    *self = (end){
        .carrier = {.call = &functions, .sink = desc->sink, .now = now, .descriptor = -1},
        .network = network,
        .is_server = desc->is_server,
        .slots = ORR_NEW_ARRAY(cable *, desc->slots),
        .slot_count = desc->slots,
        .next_call = now,
    };
    if (desc->is_server) {
        self->carrier.port = desc->port ? desc->port : free_port(network);
        orr_array_push(&network->servers, self);
    } else {
        plug_in(self, desc->port, &desc->conditions);
    }
    return &self->carrier;
}
