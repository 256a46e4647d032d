// Large transfers beside snapshots, paced as the daemon paces them.
#include "base/clock.h"
#include "net/enet/carrier.h"
#include "transports.h"

#define MS ORR_MILLISECOND
#define PART (32u << 10)
#define PARTS 116u // 3.8 MB

typedef struct outcome {
    double seconds;
    double snapshots_lost; // as a share
    orr_time longest_trip;
} outcome;

static outcome download(int setup, orr_link_conditions conditions) {
    static uint8_t zeros[PART];
    test_net *net = net_open(setup, (orr_listen_desc){0});
    test_side *client = net_join(net, (orr_connect_desc){.conditions = conditions});
    outcome result = {0};
    uint32_t sent = 0, snapshots = 0;
    orr_time began = net->now;
    for (; client->received[ORR_RELIABLE] < PARTS; snapshots++) {
        ck_assert_int_lt(net->now - began, 60 * ORR_SECOND);
        orr_connection_stats stats =
            orr_transport_connection_stats(net->server.transport, net->server.connection);
        for (size_t unsent = stats.backlog.unsent; sent < PARTS && unsent < 4 * PART;
             unsent += PART, sent++)
            side_send(&net->server, ORR_RELIABLE, zeros, PART);
        result.longest_trip = ORR_MAX(result.longest_trip, stats.round_trip);
        side_send(&net->server, ORR_UNRELIABLE, zeros, 100);
        net_run(net, 15 * MS);
    }
    result.seconds = orr_time_to_seconds(net->now - began);
    net_run(net, ORR_SECOND);
    result.snapshots_lost = 1 - (double)client->received[ORR_UNRELIABLE] / snapshots;
    net_close(net);
    return result;
}

TEST_EACH(a_long_round_trip_does_not_hold_a_download_back, SETUPS) {
    ck_assert_double_lt(download(_i, (orr_link_conditions){.latency = 150 * MS}).seconds, 2.5);
    orr_link_conditions lossy = {.latency = 150 * MS, .jitter = 20 * MS, .loss_percent = 5};
    ck_assert_double_lt(download(_i, lossy).seconds, 4.5);
}

// The bare bytes take 7.6 s.
TEST_EACH(a_download_fills_a_long_link_and_adds_little_delay, SETUPS) {
    outcome result =
        download(_i, (orr_link_conditions){.latency = 150 * MS, .bandwidth_kbit = 4000});
    ck_assert_double_lt(result.seconds, 9);
    ck_assert_double_eq(result.snapshots_lost, 0);
    ck_assert_int_lt(result.longest_trip, 300 * MS);
}

// Here they take 3 s, and a window that heeded only delay would take 9.
TEST(a_queue_too_short_to_show_delay_is_not_flooded) {
    outcome result = download(
        VIRTUAL,
        (orr_link_conditions){.latency = 50 * MS, .bandwidth_kbit = 10000, .queue = 20 * MS});
    ck_assert_double_lt(result.seconds, 5);
    ck_assert_double_lt(result.snapshots_lost, 0.02);
}

// The bare bytes take 5 s of the link, and the snapshots a quarter of it.
TEST_EACH(a_link_of_32_kbit_is_kept_busy, 4) {
    static uint8_t zeros[20000];
    test_net *net = net_open(VIRTUAL, (orr_listen_desc){0});
    orr_link_conditions link = {.latency = 50 * MS * _i, .bandwidth_kbit = 32};
    test_side *client = net_join(net, (orr_connect_desc){.conditions = link});
    side_send(&net->server, ORR_RELIABLE, zeros, sizeof zeros);
    uint32_t tenths = 0;
    for (; !client->received[ORR_RELIABLE] && tenths < 900; tenths++) {
        side_send(&net->server, ORR_UNRELIABLE, zeros, 40);
        net_run(net, 100 * MS);
    }
    ck_assert_uint_lt(tenths, 85);
    ck_assert_uint_gt(client->received[ORR_UNRELIABLE], tenths / 2);
    net_close(net);
}

// ENet's time grows with all that it holds, for each datagram that it sends.
TEST(enet_is_given_a_large_backlog_a_window_at_a_time) {
    static uint8_t part[PART];
    test_net *net = net_open(VIRTUAL, (orr_listen_desc){0});
    test_side *client = net_join(net, (orr_connect_desc){.conditions.latency = 50 * MS});
    const ENetChannel *channel =
        orr_enet_peer_of(&net->server.transport->peers[net->server.connection])->channels;
    uint32_t before = channel->outgoingReliableSequenceNumber;
    for (uint8_t i = 0; i < 20; i++) {
        part[0] = i;
        side_send(&net->server, ORR_RELIABLE, part, PART);
    }
    ck_assert_uint_le(channel->outgoingReliableSequenceNumber - before, 20); // segments, of 640
    net_await(net, &client->received[ORR_RELIABLE], 20);
    for (uint32_t i = 0; i < 20; i++)
        ck_assert_uint_eq(client->bytes[ORR_RELIABLE].data[i * PART], i);

    // What is still held when the connection ends is freed with it.
    for (uint32_t i = 0; i < 60; i++)
        side_send(&net->server, ORR_RELIABLE, part, PART);
    net_close(net);
}
