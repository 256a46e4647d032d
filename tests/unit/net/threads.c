#include "rig.h"

#include <uv.h>

#define SENDERS 4
#define PAYLOADS 50

typedef struct sender {
    uv_thread_t thread;
    orr_transport *transport;
    orr_connection connection;
} sender;

static void send_many(void *context) {
    const sender *self = context;
    for (int i = 0; i < PAYLOADS; i++)
        orr_transport_send(self->transport, self->connection, ORR_UNRELIABLE, "snapshot", 8);
}

TEST_EACH(threads_send_to_different_connections_at_once, CARRIERS) {
    test_rig *rig = rig_open(_i, (orr_listen_desc){0});
    sender senders[SENDERS];
    for (int i = 0; i < SENDERS; i++) {
        rig_join(rig, (orr_connect_desc){0});
        senders[i] =
            (sender){.transport = rig->server.transport, .connection = rig->server.connection};
    }
    for (int i = 0; i < SENDERS; i++)
        ck_assert_int_eq(uv_thread_create(&senders[i].thread, send_many, &senders[i]), 0);
    for (int i = 0; i < SENDERS; i++)
        uv_thread_join(&senders[i].thread);
    ORR_EACH (client, &rig->clients)
        rig_await(rig, &(*client)->received[ORR_UNRELIABLE], PAYLOADS);
    rig_close(rig);
}
