// How old 1,000-byte snapshots are when they reach a real browser over the web port's channel, and
// a desktop client over ENet, at the same time and each through its own simulated link.
//
//     bench_web_age PAGE_FOLDER SECONDS REPORT
//
// It logs a URL, and starts once a browser has opened that. The page has no Noise, so this admits
// it by hand and stands in for the carrier at the channel's two ends.
#include "base/clock.h"
#include "base/distribution.h"
#include "base/report.h"
#include "net/simulator.h"
#include "web/state.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define SNAPSHOT_SIZE 1000
#define INTERVAL (ORR_SECOND / 60)
#define PATIENCE (120 * ORR_SECOND)

static const orr_link_conditions conditions = {.latency = 150 * ORR_MILLISECOND, .loss_percent = 5};

typedef struct bench {
    orr_time now;
    orr_transport *server, *desktop;
    orr_connection desktop_connection;
    orr_web_port *port;
    orr_web_client *browser;

    // The browser is invited to this socket, which passes datagrams on through the simulators.
    orr_udp *relay;
    orr_udp_path to_daemon, to_browser, to_relay;
    orr_simulator up, down;

    uint64_t sent;
    orr_distribution desktop_ms, browser_ms, return_ms;
} bench;

// The clock of JavaScript's Date.now().
static double wall_ms(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void transmit(void *context, orr_bytes datagram) {
    const bench *run = context;
    orr_udp_send(run->port->udp, &run->to_relay, datagram);
}

static void take_return(void *context, orr_bytes message) {
    bench *run = context;
    orr_reader reader = orr_reader_of(message.data, message.size);
    double sent = orr_read_f64(&reader), arrived = orr_read_f64(&reader) + 0.5; // it rounds down
    if (message.size == ORR_WEB_PROBE_SIZE) {
        orr_web_end_probe(&run->browser->end);
        return;
    }
    orr_distribution_add(&run->browser_ms, arrived - sent);
    orr_distribution_add(&run->return_ms, wall_ms() - arrived);
}

static void take_relayed(void *context, const orr_udp_path *path, orr_bytes datagram) {
    bench *run = context;
    bool is_down = path->remote.port == run->to_daemon.remote.port;
    if (!is_down)
        run->to_browser = *path;
    orr_simulator_push(is_down ? &run->down : &run->up, datagram.data, datagram.size, run->now);
}

static void release(const bench *run, orr_simulator *from, const orr_udp_path *to) {
    for (const orr_delayed *due; (due = orr_simulator_pop(from, run->now));)
        orr_udp_send(run->relay, to, (orr_bytes){due->bytes, due->size});
    orr_udp_flush(run->relay);
}

static void keep_browser(bench *run) {
    if (!run->browser && run->port->uninvited.count) {
        run->browser = run->port->uninvited.items[0];
        run->browser->end.channel =
            orr_data_channel_create(run->port->dtls, transmit, take_return, run);
        run->browser->end.peer->is_admitted = true;
    }
    if (!run->browser)
        return;
    run->browser->end.peer->last_heard = run->now;
    if (run->browser->end.peer->state == ORR_PEER_ENDED) {
        fputs("the browser has gone\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static void step(bench *run) {
    orr_clock_sleep_until(run->now + ORR_MILLISECOND / 2);
    run->now = orr_clock_now();
    orr_transport_update(run->server, run->now);
    orr_transport_event event;
    while (orr_transport_next(run->server, &event))
        run->desktop_connection = event.connection;
    keep_browser(run);
    orr_udp_receive(run->relay, take_relayed, run);
    release(run, &run->up, &run->to_daemon);
    release(run, &run->down, &run->to_browser);

    orr_transport_update(run->desktop, run->now);
    while (orr_transport_next(run->desktop, &event)) {
        orr_reader reader = orr_reader_of(event.data, event.size);
        if (event.type == ORR_TRANSPORT_RECEIVED)
            orr_distribution_add(&run->desktop_ms, wall_ms() - orr_read_f64(&reader));
    }
}

static void send_snapshots(bench *run) {
    uint8_t record[SNAPSHOT_SIZE + ORR_DATAGRAM_FRAMING] = {0};
    double sent = wall_ms();
    memcpy(record, &sent, sizeof sent);
    orr_transport_send(run->server, run->desktop_connection, ORR_UNRELIABLE, record, SNAPSHOT_SIZE);
    orr_data_channel_send(run->browser->end.channel, (orr_bytes){record, sizeof record});
    orr_web_client_touch(run->browser);
    orr_transport_flush(run->server);
    run->sent++;
}

static bool open_relay(bench *run, orr_error *error) {
    struct sockaddr_in local = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    run->relay = orr_udp_open(&local, error);
    uint8_t *port = run->port->invitation.port;
    run->to_relay.remote = (ENetAddress){local.sin_addr.s_addr, ntohs(local.sin_port)};
    run->to_daemon.remote =
        (ENetAddress){local.sin_addr.s_addr, (uint16_t)(port[0] | port[1] << 8)};
    orr_writer invited = orr_writer_over(port, 2);
    orr_write_u16(&invited, run->to_relay.remote.port);
    orr_simulator_init(&run->up, &conditions, 2);
    orr_simulator_init(&run->down, &conditions, 3);
    return run->relay;
}

static bool set_up(bench *run, const char *page, orr_error *error) {
    run->now = orr_clock_now();
    orr_listen_desc listen = {.address = "127.0.0.1:0", .timeout = PATIENCE};
    orr_web_port_desc web = {.address = "127.0.0.1:0", .files = page};
    run->server = orr_transport_listen(&listen, run->now, error);
    run->port = run->server ? orr_web_port_open(run->server, &web, run->now, error) : NULL;
    if (!run->port || !open_relay(run, error))
        return false;
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", orr_transport_port(run->server));
    run->desktop = orr_transport_connect(
        &(orr_connect_desc){.address = address, .conditions = conditions, .timeout = PATIENCE},
        run->now, error);
    fprintf(stderr, "open http://127.0.0.1:%u/\n", orr_web_port_number(run->port));
    return run->desktop;
}

static bool is_ready(const bench *run) {
    return run->server->open_count && run->browser &&
           orr_data_channel_is_open(run->browser->end.channel);
}

static void run_for(bench *run, orr_time duration) {
    for (orr_time end = run->now + duration; run->now < end;)
        step(run);
}

static bool measure(bench *run, double seconds, orr_error *error) {
    for (orr_time end = run->now + PATIENCE; !is_ready(run) && run->now < end;)
        step(run);
    run_for(run, 3 * ORR_SECOND); // for the browser's end to open too
    for (orr_time start = run->now; (double)run->sent < seconds * 60;) {
        if (!is_ready(run))
            return orr_fail(error, "no channel is open");
        if (run->now >= start + (orr_time)run->sent * INTERVAL)
            send_snapshots(run);
        step(run);
    }
    run_for(run, ORR_SECOND);
    return true;
}

static json_t *report_of(const bench *run) {
    const orr_report_field fields[] = {
        {"sent", orr_report_count(run->sent)},
        {"returned", orr_report_count(run->browser_ms.count)},
        {"rejected", orr_report_count(run->server->rejected)},
        {"desktop_ms", orr_distribution_to_json(&run->desktop_ms)},
        {"browser_ms", orr_distribution_to_json(&run->browser_ms)},
        {"return_ms", orr_distribution_to_json(&run->return_ms)},
    };
    return orr_report_of(fields, ORR_COUNT(fields));
}

int main(int argc, char **argv) {
    static bench run;
    orr_error error = {"usage: bench_web_age PAGE_FOLDER SECONDS REPORT"};
    if (argc == 4 && set_up(&run, argv[1], &error) &&
        measure(&run, strtod(argv[2], NULL), &error) &&
        orr_report_write(report_of(&run), argv[3], &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.text);
    return EXIT_FAILURE;
}
