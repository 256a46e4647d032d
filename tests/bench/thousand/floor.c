// The least that serving clients over ENet can cost: a bare server on loopback that sends each a
// fixed payload on its turn and reads what they send, with no world and no encryption. Its clients
// run on a second thread. Prints the server thread's processor time for each payload sent.
#include <enet/enet.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

#include "base/clock.h"
#include "base/flags.h"
#include "base/memory.h"
#include "base/report.h"

#define TICK (ORR_SECOND / 60)
#define TURN_TICKS 3
#define INPUT_SIZE 40
#define JOINS_PER_TICK 32
#define JOIN_TICKS 1200

typedef struct trial {
    uint32_t clients, size, seconds;
    double inputs; // for each payload
    ENetAddress address;
    atomic_bool over;
} trial;

static void send_unsequenced(ENetPeer *peer, size_t size) {
    static const uint8_t zeros[1200];
    if (peer->state == ENET_PEER_STATE_CONNECTED)
        enet_peer_send(peer, 0, enet_packet_create(zeros, size, ENET_PACKET_FLAG_UNSEQUENCED));
}

// Gives how many payloads came. One service reads at most 256 datagrams.
static uint32_t drain(ENetHost *host) {
    uint32_t received = 0;
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
        do {
            if (event.type == ENET_EVENT_TYPE_CONNECT)
                enet_peer_throttle_configure(event.peer, 5000, 2, 0);
            received += event.type == ENET_EVENT_TYPE_RECEIVE;
            enet_packet_destroy(event.packet);
        } while (enet_host_check_events(host, &event) > 0);
    }
    return received;
}

static void *run_clients(void *context) {
    trial *t = context;
    ENetHost **hosts = ORR_NEW_ARRAY(ENetHost *, t->clients);
    uint32_t count = 0;
    double owed = 0;
    orr_time start = orr_clock_now();
    for (uint32_t tick = 0; !t->over; orr_clock_sleep_until(start + ++tick * TICK)) {
        for (int i = 0; i < JOINS_PER_TICK && count < t->clients; i++)
            if ((hosts[count] = enet_host_create(NULL, 1, 1, 0, 0)))
                enet_host_connect(hosts[count++], &t->address, 1, 0);
        for (uint32_t i = tick % TURN_TICKS; i < count; i += TURN_TICKS) {
            drain(hosts[i]);
            for (owed += t->inputs; owed >= 1; owed--) {
                send_unsequenced(hosts[i]->peers, INPUT_SIZE);
                enet_host_flush(hosts[i]);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++)
        enet_host_destroy(hosts[i]);
    free(hosts);
    return NULL;
}

static double thread_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// NULL if the clients did not all connect.
static json_t *serve(const trial *t, ENetHost *server) {
    orr_time now = orr_clock_now();
    for (int tick = 0; server->connectedPeers < t->clients; orr_clock_sleep_until(now += TICK)) {
        drain(server);
        if (++tick > JOIN_TICKS)
            return NULL;
    }
    double began = thread_seconds(), sent = 0, received = 0;
    for (uint32_t tick = 0; tick < 60 * t->seconds; tick++, orr_clock_sleep_until(now += TICK)) {
        received += drain(server);
        for (uint32_t i = tick % TURN_TICKS; i < t->clients; i += TURN_TICKS, sent++)
            send_unsequenced(&server->peers[i], t->size);
        enet_host_flush(server);
    }
    return json_pack("{sfsf}", "microseconds", (thread_seconds() - began) / sent * 1e6, "inputs",
                     received / sent);
}

static json_t *measure(trial *t) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    enet_address_set_host_ip(&t->address, "127.0.0.1");
    ENetHost *server = enet_host_create(&t->address, t->clients, 1, 0, 0);
    if (!server)
        return NULL;
    enet_socket_set_option(server->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    t->address = server->address;

    pthread_t clients;
    json_t *report = NULL;
    if (pthread_create(&clients, NULL, run_clients, t) == 0) {
        report = serve(t, server);
        t->over = true;
        pthread_join(clients, NULL);
    }
    enet_host_destroy(server);
    return report;
}

int main(int argc, char **argv) {
    trial t = {.clients = 1000, .size = 500, .seconds = 5, .inputs = 1};
    const orr_flag flags[] = {
        {"clients", "N", "how many (1,000)", .count = &t.clients, .min = 3, .max = 4095},
        {"size", "BYTES", "of each payload (500)", .count = &t.size, .min = 1, .max = 1200},
        {"inputs", "N", "read for each payload sent (1)", .number = &t.inputs, .max = 10},
        {"seconds", "N", "to measure for (5)", .count = &t.seconds, .min = 1, .max = 600},
    };
    const orr_command command = {.name = "bench_floor",
                                 .synopsis = "",
                                 .summary = "Measures a bare ENet server at 20 payloads a second.",
                                 .flags = flags,
                                 .flag_count = ORR_COUNT(flags)};
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;
    json_t *report = enet_initialize() == 0 ? measure(&t) : NULL;
    if (!report)
        fprintf(stderr, "bench_floor: could not connect %u clients over loopback\n", t.clients);
    return report && orr_report_write(report, "-", NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
}
