#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "support/process.h"
#include "support/test.h"

#define GROUND "  - {name: ground, box: [40, 1, 40], position: [0, -0.5, 0], motion: static}\n"

static const char *write_yard(const char *more_bodies) {
    char text[512];
    snprintf(text, sizeof text, "logic: [rules.lua]\nbodies:\n" GROUND "%s", more_bodies);
    test_file("rules.lua", "function init(start)\n"
                           "  saved.starts = (saved.starts or 0) + 1\n"
                           "  print('start ' .. saved.starts .. ' is ' .. start)\n"
                           "end\n");
    return test_file("yard.yaml", text);
}

static void await_file(const char *name) {
    while (!orr_file_exists(test_path(name)))
        orr_clock_sleep_until(orr_clock_now() + 5 * ORR_MILLISECOND);
}

TEST(a_world_outlives_a_kill_a_stop_and_an_edit) {
    const char *yard = write_yard(""), *data = test_path("data");
    test_daemon daemon = test_start_daemon(yard, "--data", data);
    await_file("data/checkpoint");
    test_process rival = test_run("orreryd", yard, "--data", data, "--listen", "127.0.0.1:0",
                                  "--http", "127.0.0.1:0");
    assert_status(rival, 1);
    assert_contains(test_errors(&rival), "in use by another daemon");
    test_stop(&daemon.process, SIGKILL);

    daemon = test_start_daemon(yard, "--data", data);
    test_await_log(&daemon.process, "start 2 is resume");
    test_await_status(&daemon, "tick", 30, 1e9);
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);

    write_yard("  - {name: moon, sphere: 1, position: [5, 5, 5]}\n");
    test_process check = test_run("orreryctl", "check", yard, "--data", data);
    assert_status(check, 0);
    assert_contains(test_errors(&check), "adds the body \"moon\"");

    daemon = test_start_daemon(yard, "--data", data);
    test_await_log(&daemon.process, "start 3 is resume");
    ck_assert_int_ge(strtol(test_await_log(&daemon.process, "resumed at tick "), NULL, 10), 30);
    test_await_status(&daemon, "bodies", 2, 2);
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);

    test_process stranger = test_run("orreryctl", "check", "arena", "--data", data);
    assert_status(stranger, 1);
    assert_contains(test_errors(&stranger), "another world");
}

TEST(a_live_daemon_is_backed_up_and_restored) {
    const char *yard = write_yard(""), *data = test_path("data"), *backup = test_path("backup");
    test_daemon daemon = test_start_daemon(yard, "--data", data);
    await_file("data/checkpoint");
    test_process run = test_run("orreryctl", "backup", backup, "--data", data);
    assert_status(run, 0);
    run = test_run("orreryctl", "console", "spawn", "--data", data);
    assert_status(run, 0);
    test_await_status(&daemon, "bodies", 2, 2);
    run = test_run("orreryctl", "restore", backup, "--data", data);
    assert_status(run, 0);
    test_await_status(&daemon, "bodies", 1, 1);
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);
}

TEST_EACH(a_recording_of_bots_in_the_playground_verifies, 2) {
    const char *recording = test_path("play.rec");
    test_daemon daemon = test_start_daemon("playground", "--record", recording, "--physics-mode",
                                           _i ? "async_render" : "before_render");
    test_process run = test_start("orrery-bots", daemon.address, "--count", "4");
    test_await_status(&daemon, "clients", 4, 4);
    test_await_status(&daemon, "snapshots_sent", 4 * 45, 1e9);
    test_stop(&run, SIGINT);
    assert_status(run, 0);
    test_stop(&daemon.process, _i ? SIGKILL : SIGTERM);
    run = test_run("orreryctl", "verify", recording);
    assert_status(run, 0);
    ck_assert_int_gt(strtol(strstr(test_output(&run), ": all ") + 6, NULL, 10), 0);
    ck_assert((strstr(test_output(&run), "cut short") != NULL) == _i);
}
