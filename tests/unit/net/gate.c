// What the server does with datagrams that no honest client sent. A tap is a plain loopback socket
// that talks to the rig's server, and may stand between it and a client.
#include "rig.h"

#include "base/random.h"
#include "net/udp.h"

#include <stdio.h>
#include <string.h>

typedef struct datagram {
    uint8_t bytes[5000];
    size_t size;
} datagram;

typedef struct test_tap {
    ENetSocket socket;
    ENetAddress server, client;
    ORR_ARRAY(datagram) upward; // all that the client has sent
} test_tap;

static test_tap open_tap(const test_rig *rig) {
    ENetAddress loopback = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), ENET_PORT_ANY};
    test_tap tap = {.socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM), .server = loopback};
    tap.server.port = orr_transport_port(rig->server.transport);
    ck_assert_int_eq(enet_socket_bind(tap.socket, &loopback), 0);
    enet_socket_set_option(tap.socket, ENET_SOCKOPT_NONBLOCK, 1);
    return tap;
}

static void close_tap(test_tap *tap) {
    enet_socket_destroy(tap->socket);
    orr_array_free(&tap->upward);
}

static void send_to(const test_tap *tap, ENetAddress to, datagram *sent) {
    enet_socket_send(tap->socket, &to, &(ENetBuffer){.data = sent->bytes, .dataLength = sent->size},
                     1);
}

static bool receive(const test_tap *tap, ENetAddress *from, datagram *into) {
    ENetBuffer buffer = {.data = into->bytes, .dataLength = sizeof into->bytes};
    int size = enet_socket_receive(tap->socket, from, &buffer, 1);
    into->size = size > 0 ? (size_t)size : 0;
    return size > 0;
}

static void relay(test_rig *rig, test_tap *tap, orr_time duration) {
    for (orr_time end = rig->now + duration; rig->now < end;) {
        rig_step(rig);
        datagram passing;
        for (ENetAddress from; receive(tap, &from, &passing);) {
            bool is_upward = from.port != tap->server.port;
            if (is_upward) {
                tap->client = from;
                orr_array_push(&tap->upward, passing);
            }
            send_to(tap, is_upward ? tap->server : tap->client, &passing);
        }
    }
}

// Joins through the tap, and says "secret" once in each way.
static test_side *talk_through(test_rig *rig, test_tap *tap) {
    ENetAddress own;
    enet_socket_get_address(tap->socket, &own);
    snprintf(rig->address, sizeof rig->address, "127.0.0.1:%u", own.port);
    test_side *client = rig_connect(rig, (orr_connect_desc){0});
    relay(rig, tap, ORR_SECOND / 4);
    side_send(client, ORR_RELIABLE, "secret", 6);
    side_send(client, ORR_UNRELIABLE, "secret", 6);
    relay(rig, tap, ORR_SECOND / 4);
    return client;
}

static void assert_undisturbed(const test_rig *rig, const test_side *client) {
    ck_assert_uint_eq(rig->server.connected, 1);
    ck_assert_uint_eq(rig->server.received[ORR_RELIABLE], 1);
    ck_assert_uint_eq(rig->server.received[ORR_UNRELIABLE], 1);
    ck_assert_uint_eq(rig->server.closed + client->closed, 0);
    ck_assert_uint_eq(orr_transport_get_stats(rig->server.transport).handshakes, 0);
}

static datagram damage(datagram original, orr_random *random) {
    uint32_t at = orr_random_below(random, (uint32_t)original.size);
    if (orr_random_below(random, 4) == 0)
        original.size = at + 1;
    original.bytes[at] ^= (uint8_t)(1 + orr_random_below(random, 255));
    return original;
}

TEST(the_path_can_neither_read_a_payload_nor_replay_or_alter_one) {
    test_rig *rig = rig_open(UDP, (orr_listen_desc){0});
    test_tap tap = open_tap(rig);
    test_side *client = talk_through(rig, &tap);
    uint32_t recorded = tap.upward.count;
    orr_random random = {1};
    for (uint32_t i = 0; i < 100 * recorded; i++) {
        datagram copy = tap.upward.items[i % recorded];
        ck_assert(!memmem(copy.bytes, copy.size, "secret", 6));
        send_to(&tap, tap.server, &copy);
        copy = damage(copy, &random);
        send_to(&tap, tap.server, &copy);
        relay(rig, &tap, RIG_STEP);
    }
    assert_undisturbed(rig, client);
    close_tap(&tap);
    rig_close(rig);
}

TEST(an_unproven_address_gets_no_slot_and_never_more_bytes_than_it_sent) {
    test_rig *rig = rig_open(UDP, (orr_listen_desc){0});
    test_tap path = open_tap(rig), stranger = open_tap(rig);
    test_side *client = talk_through(rig, &path);
    uint32_t recorded = path.upward.count, answers = 0;
    orr_random random = {2};
    for (uint32_t i = 0; i < 3000; i++) {
        datagram probe = path.upward.items[i % recorded];
        if (i >= 2000) {
            probe.size = 1 + orr_random_below(&random, i % 10 ? 40 : sizeof probe.bytes);
            for (size_t at = 0; at < probe.size; at++)
                probe.bytes[at] = (uint8_t)orr_random_next(&random);
        } else if (i >= recorded) {
            probe = damage(probe, &random);
        }
        send_to(&stranger, stranger.server, &probe);
        relay(rig, &path, RIG_STEP);
        size_t answered = 0;
        datagram answer;
        for (ENetAddress from; receive(&stranger, &from, &answer); answers++)
            answered += answer.size;
        if (answered > probe.size)
            ck_abort_msg("%zu bytes drew an answer of %zu", probe.size, answered);
    }
    ck_assert_uint_gt(answers, 0);
    ck_assert_uint_gt(orr_transport_get_stats(rig->server.transport).datagrams_rejected, 2500);
    assert_undisturbed(rig, client);
    close_tap(&path);
    close_tap(&stranger);
    rig_close(rig);
}

TEST(a_forged_notice_does_not_end_a_connection_that_is_being_heard) {
    test_rig *rig = rig_open(UDP, (orr_listen_desc){0});
    test_tap tap = open_tap(rig);
    test_side *client = talk_through(rig, &tap);
    for (int i = 0; i < 600; i++) {
        send_to(&tap, tap.client, &(datagram){{ORR_UDP_CONTROL_MARK, ORR_UDP_UNKNOWN}, 2});
        relay(rig, &tap, RIG_STEP);
    }
    assert_undisturbed(rig, client);
    close_tap(&tap);
    rig_close(rig);
}

TEST(an_arrival_costs_the_other_clients_nothing) {
    test_rig *rig = rig_open(UDP, (orr_listen_desc){0});
    test_tap tap = open_tap(rig);
    talk_through(rig, &tap);
    tap.upward.count = 0;
    snprintf(rig->address, sizeof rig->address, "127.0.0.1:%u", tap.server.port);
    rig_connect(rig, (orr_connect_desc){0});
    relay(rig, &tap, 3 * ORR_SECOND);
    ck_assert_uint_eq(rig->server.connected, 2);
    ck_assert_uint_gt(tap.upward.count, 0);
    ORR_EACH (sent, &tap.upward)
        ck_assert(orr_udp_is_datagram((orr_bytes){sent->bytes, sent->size}));
    close_tap(&tap);
    rig_close(rig);
}

TEST(only_the_commands_that_our_ends_send_reach_enet) {
    for (uint8_t command = 0; command < 16; command++) {
        uint8_t bytes[64] = {[6] = command};
        size_t size =
            command < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(command) : 4;
        bool expected = command == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE ||
                        command == ENET_PROTOCOL_COMMAND_VERIFY_CONNECT ||
                        command == ENET_PROTOCOL_COMMAND_PING ||
                        command == ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT;
        ck_assert_int_eq(orr_udp_is_plain_enet((orr_bytes){bytes, 6 + size}), expected);
    }
}

TEST(an_abandoned_handshake_gives_its_slot_back) {
    test_rig *rig = rig_open(UDP, (orr_listen_desc){0});
    for (int steps = 1; steps <= 4; steps++) {
        test_side *quitter = rig_connect(rig, (orr_connect_desc){0});
        rig_run(rig, steps * RIG_STEP);
        orr_transport_set_conditions(quitter->transport,
                                     &(orr_link_conditions){.loss_percent = 100});
    }
    rig_run(rig, 11 * ORR_SECOND);
    ck_assert_uint_eq(orr_transport_get_stats(rig->server.transport).handshakes, 0);
    rig_join(rig, (orr_connect_desc){0});
    ck_assert_uint_eq(rig->server.connection, 0);
    rig_close(rig);
}
