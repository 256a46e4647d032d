// A client that has connected to a whole server, and then sends whatever it likes. The input's
// first byte chooses its hello, if any. The rest is a list of blobs, each led by a byte that makes
// it an input packet, a reliable payload, or the record of a message of some type.
#include "rig/rig.h"

#include <stdlib.h>

enum {
    AS_INPUTS = ORR_MESSAGE_UNKNOWN,
    AS_PAYLOAD = ORR_MESSAGE_TYPE_COUNT,
    MOST_BLOBS = 16
};

// The server may close the connection, but must never send what a client cannot read.
static void run_frame(rig *server, orr_transport *client) {
    orr_transport_flush(client);
    rig_run(server, 1.0 / 60);
    orr_transport_update(client, server->now);
    orr_arena arena = {0};
    for (orr_transport_event event; orr_transport_next(client, &event);) {
        if (event.type != ORR_TRANSPORT_RECEIVED || event.delivery != ORR_RELIABLE)
            continue;
        for (orr_reader reader = orr_reader_of(event.data, event.size); orr_reader_left(&reader);)
            if (!orr_message_read(&reader, &(orr_message){0}, &arena))
                abort();
    }
    orr_arena_free(&arena);
}

static void write_hello(orr_writer *payload, uint8_t bits) {
    orr_hello hello = {.spectator = bits & 2,
                       .wants_scene = bits & 4,
                       .predicts = bits & 8,
                       .brief = bits & 16,
                       .wants_level = bits & 32,
                       .wants_components = bits & 64,
                       .knows_scripts = true,
                       .travels = bits & 128,
                       .takes_bulletins = bits & 128};
    if (bits & 1)
        orr_message_write(payload, &(orr_message){ORR_MESSAGE_HELLO, .hello = hello});
}

static orr_delivery write_blob(orr_writer *payload, orr_reader *input) {
    uint8_t choice = orr_read_u8(input) % (AS_PAYLOAD + 1);
    bool is_record = choice != AS_INPUTS && choice != AS_PAYLOAD;
    orr_bytes blob = orr_read_blob(input);
    if (is_record)
        orr_write_raw(payload, (uint8_t[]){choice, 0}, 2); // the type and the tick
    if (blob.size)
        orr_write_raw(payload, blob.data, blob.size);
    if (is_record)
        orr_write_u8(payload, 0); // the end of the record
    return choice == AS_INPUTS ? ORR_UNRELIABLE : ORR_RELIABLE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rig *server = rig_create(&(orr_host_desc){.world = RIG_ABILITIES, .max_clients = 1}, 0);
    orr_connect_desc desc = {.address = server->host_desc.listen.address};
    orr_transport *client = orr_transport_connect(&desc, server->now, NULL);
    while (orr_transport_phase(client) != ORR_CONNECT_OPEN)
        run_frame(server, client);

    orr_reader input = orr_reader_of(data, size);
    orr_writer payload = {0};
    write_hello(&payload, orr_read_u8(&input));
    orr_delivery delivery = ORR_RELIABLE;
    for (int i = 0; i < MOST_BLOBS && !input.failed; i++) {
        if (payload.size)
            orr_transport_send(client, 0, delivery, payload.data, payload.size);
        run_frame(server, client);
        payload.size = 0;
        delivery = write_blob(&payload, &input);
    }
    run_frame(server, client);
    orr_writer_free(&payload);
    orr_transport_destroy(client);
    rig_destroy(server);
    return 0;
}
