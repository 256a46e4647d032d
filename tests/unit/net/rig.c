#include "rig.h"

#include "base/text.h"

#include <enet/enet.h>
#include <stdio.h>

// Takes the place of ENet's own clock, so that its resends run on virtual time too.
static orr_time enet_now;
__attribute__((visibility("default"))) enet_uint32 enet_time_get(void) {
    return (enet_uint32)(enet_now / ORR_MILLISECOND);
}

static void listen_at(test_rig *rig, orr_listen_desc desc) {
    orr_error error = {0};
    desc.network = rig->network;
    desc.address = rig->address;
    rig->server.admits = true;
    rig->server.transport = orr_transport_listen(&desc, rig->now, &error);
    ck_assert_msg(rig->server.transport, "%s", error.text);
    snprintf(rig->address, sizeof rig->address, "127.0.0.1:%u",
             orr_transport_port(rig->server.transport));
}

test_rig *rig_open(int carrier, orr_listen_desc desc) {
    test_rig *opened = ORR_NEW(test_rig);
    opened->network = carrier == TWIN ? orr_network_create() : NULL;
    // Two seconds before the 32-bit clocks of ENet (milliseconds) and of path reports
    // (microseconds) both wrap.
    enet_now = opened->now = (ORR_MILLISECOND << 32) - 2 * ORR_SECOND;
    orr_text_copy(opened->address, sizeof opened->address, "127.0.0.1:0");
    desc.max_connections = desc.max_connections ? desc.max_connections : 8;
    listen_at(opened, desc);
    return opened;
}

void side_stop(test_side *side) {
    orr_transport_destroy(side->transport);
    side->transport = NULL;
    orr_writer_free(&side->bytes[ORR_UNRELIABLE]);
    orr_writer_free(&side->bytes[ORR_RELIABLE]);
}

void rig_restart(test_rig *rig, orr_listen_desc desc) {
    side_stop(&rig->server);
    rig->server = (test_side){0};
    listen_at(rig, desc);
}

void rig_close(test_rig *rig) {
    side_stop(&rig->server);
    ORR_EACH (client, &rig->clients) {
        side_stop(*client);
        free(*client);
    }
    orr_array_free(&rig->clients);
    orr_network_destroy(rig->network);
    free(rig);
}

test_side *rig_connect(test_rig *rig, orr_connect_desc desc) {
    orr_error error = {0};
    desc.network = rig->network;
    desc.address = rig->address;
    test_side *client = ORR_NEW(test_side);
    client->transport = orr_transport_connect(&desc, rig->now, &error);
    ck_assert_msg(client->transport, "%s", error.text);
    orr_array_push(&rig->clients, client);
    return client;
}

test_side *rig_join(test_rig *rig, orr_connect_desc desc) {
    test_side *client = rig_connect(rig, desc);
    rig_await(rig, &rig->server.connected, rig->server.connected + 1);
    ck_assert_uint_eq(client->connected, 1);
    return client;
}

static void update(test_side *side, orr_time now) {
    if (!side->transport)
        return;
    orr_transport_update(side->transport, now);
    for (orr_transport_event event; orr_transport_next(side->transport, &event);) {
        if (event.type == ORR_TRANSPORT_CONNECTED) {
            side->connected++;
            side->connection = event.connection;
            if (side->admits)
                orr_transport_admit(side->transport, event.connection);
        } else if (event.type == ORR_TRANSPORT_RECEIVED) {
            side->received[event.delivery]++;
            orr_write_raw(&side->bytes[event.delivery], event.data, event.size);
        } else {
            side->closed++;
            side->reason = event.reason;
            orr_text_copy(side->message, sizeof side->message, event.message);
        }
    }
}

void rig_step(test_rig *rig) {
    enet_now = rig->now += RIG_STEP;
    update(&rig->server, rig->now);
    ORR_EACH (client, &rig->clients)
        update(*client, rig->now);
}

void rig_run(test_rig *rig, orr_time duration) {
    for (orr_time end = rig->now + duration; rig->now < end;)
        rig_step(rig);
}

orr_time rig_await(test_rig *rig, const uint32_t *counter, uint32_t count) {
    orr_time start = rig->now;
    while (*counter < count && rig->now - start < 60 * ORR_SECOND)
        rig_step(rig);
    ck_assert_uint_ge(*counter, count);
    return rig->now - start;
}

void side_send(test_side *from, orr_delivery delivery, const void *data, size_t size) {
    if (!orr_transport_send(from->transport, from->connection, delivery, data, size))
        ck_abort_msg("a payload of %zu bytes was refused", size);
}
