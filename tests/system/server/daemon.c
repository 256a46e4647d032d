#include <math.h>
#include <signal.h>

#include "yard.h"

TEST(the_daemon_answers_its_routes_and_reports_at_exit) {
    test_daemon daemon = test_start_daemon(yard(), "--report", test_path("report.json"));
    test_await_status(&daemon, "tick", 10, INFINITY);
    const char *routes[] = {"/healthz", "/readyz", "/metrics"};
    for (size_t i = 0; i < 3; i++) {
        int code;
        test_get(&daemon, routes[i], &code);
        ck_assert_int_eq(code, 200);
    }
    const json_t *status = test_json(test_get(&daemon, "/status", NULL));
    ck_assert(test_number(status, "bodies") == YARD_BODIES && test_number(status, "clients") == 0);

    test_stop(&daemon.process, SIGTERM);
    assert_status(daemon.process, 0);
    assert_contains(test_errors(&daemon.process), "not saving");
    const json_t *report = test_json(test_read(test_path("report.json")));
    const char *positive[] = {"ticks", "frame_ms.p99", "cpu_seconds", "wall_seconds", "rss_mib"};
    for (size_t i = 0; i < 5; i++)
        ck_assert_msg(test_number(report, positive[i]) > 0, "%s", positive[i]);
}

TEST(sigterm_tells_the_clients) {
    test_daemon daemon = test_start_daemon(yard());
    test_process bots = test_start("orrery-bots", daemon.address, "--count", "2");
    test_await_status(&daemon, "clients", 2, 2);
    test_await_log(&bots, "2/2 bots");
    test_stop(&daemon.process, SIGTERM);
    assert_status(daemon.process, 0);
    ck_assert_int_eq(test_wait(&bots), 1);
    assert_contains(test_errors(&bots), "2 were dropped. The server is shutting down.");
}

TEST(a_draining_daemon_keeps_its_players_and_ends_with_the_last) {
    test_daemon daemon = test_start_daemon(yard(), "--drain", "200");
    test_process staying = test_start("orrery-bots", daemon.address, "--count", "1");
    test_await_status(&daemon, "clients", 1, 1);
    kill(daemon.process.pid, SIGTERM);
    test_await_log(&daemon.process, "draining");

    test_process late = test_run("orrery-bots", daemon.address, "--count", "1");
    assert_contains(test_errors(&late), "The server is shutting down.");
    test_stop(&staying, SIGINT);
    assert_status(staying, 0);
    ck_assert_int_eq(test_wait(&daemon.process), 0);
}

TEST(overload_slows_the_world_and_health_checks_still_answer) {
    test_file("slow.lua", "function update_physics() for _ = 1, 3e6 do end end");
    const char *world = test_file("slow.yaml", YARD "tick_rate: 1000\nlogic: [slow.lua]\n");
    test_daemon daemon = test_start_daemon(world, "--max-backlog", "10");
    test_await_status(&daemon, "ticks_dropped", 100, INFINITY);
    int code;
    test_get(&daemon, "/healthz", &code);
    ck_assert_int_eq(code, 200);
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);
}

TEST(a_port_in_use_is_named) {
    test_daemon first = test_start_daemon(yard());
    test_process second =
        test_run("orreryd", yard(), "--listen", first.address, "--http=127.0.0.1:0");
    assert_status(second, 1);
    assert_contains(test_errors(&second), first.address);
    ck_assert_int_eq(test_stop(&first.process, SIGINT), 0);
}

TEST(the_console_changes_worlds_under_the_players_and_quits) {
    const char *socket = test_path("console");
    test_daemon daemon = test_start_daemon(yard(), "--console", socket);
    test_process bots = test_start("orrery-bots", daemon.address, "--count", "3");
    test_await_status(&daemon, "clients", 3, 3);
    test_process wrong = test_run("orreryctl", "console", "--console", socket, "load", "nowhere");
    assert_status(wrong, 1);
    const char *flat = test_file("flat.yaml", "bodies: [{box: [99, 1, 99], motion: static}]");
    test_process load = test_run("orreryctl", "console", "--console", socket, "load", flat);
    assert_contains(test_output(&load), "loaded flat");
    test_await_status(&daemon, "bodies", 1 + 3, 1 + 3);
    test_stop(&bots, SIGINT);
    assert_status(bots, 0);
    test_run("orreryctl", "console", "--console", socket, "quit");
    ck_assert_int_eq(test_wait(&daemon.process), 0);
}
