#include "plain.h"

#include "net/key_files.h"

#include <signal.h>
#include <string.h>
#include <time.h>

TEST(console_finds_a_daemon_by_its_port_or_its_data_folder) {
    test_daemon daemon = test_start_daemon(plain_world());
    test_process status = test_run("orreryctl", "console", "--listen", daemon.address, "status");
    assert_status(status, 0);
    assert_contains(test_output(&status), "tick");
    test_process wrong = test_run("orreryctl", "console", "--listen", daemon.address, "statsu");
    assert_status(wrong, 1);
    assert_contains(test_errors(&wrong), "statsu");
    test_stop(&daemon.process, SIGTERM);

    const char *data = test_path("data");
    daemon = test_start_daemon(plain_world(), "--data", data);
    status = test_run("orreryctl", "console", "--data", data, "status");
    assert_status(status, 0);
    test_stop(&daemon.process, SIGTERM);
    status = test_run("orreryctl", "console", "--data", data, "status");
    assert_status(status, 1);
    assert_contains(test_errors(&status), "cannot reach a daemon");
}

TEST(console_keeps_each_of_the_shells_arguments_as_one_word) {
    test_daemon daemon = test_start_daemon(plain_world());
    const char *world = test_file("Ada's \"own\" \\ world.yaml", "{name: spaced, bodies: []}");
    test_process load = test_run("orreryctl", "console", "--listen", daemon.address, "load", world);
    ck_assert_str_eq(test_output(&load), "loaded spaced\n");
    test_process line = test_run("orreryctl", "console", "--listen", daemon.address, "spawn box");
    assert_contains(test_output(&line), "Spawned");
    test_stop(&daemon.process, SIGTERM);
}

TEST(health_tells_a_live_daemon_from_a_frozen_one) {
    test_daemon daemon = test_start_daemon(plain_world());
    test_process health = test_run("orreryctl", "health", "--http", daemon.http);
    assert_status(health, 0);
    kill(daemon.process.pid, SIGSTOP);
    health = test_run("orreryctl", "health", "--http", daemon.http);
    kill(daemon.process.pid, SIGCONT);
    assert_status(health, 1);
    test_stop(&daemon.process, SIGTERM);
}

TEST(token_mints_what_was_asked_for) {
    const char *path = test_file("key", "a key of thirty-two bytes or more");
    test_process minted = test_run("orreryctl", "token", "ada", "--token-key", path, "--name",
                                   "Åda", "--token-audience", "eu", "--lifetime", "100000");
    assert_status(minted, 0);
    char token[ORR_TOKEN_SIZE];
    ck_assert_int_eq(sscanf(test_output(&minted), "%4095s", token), 1);

    orr_token_key key;
    orr_token_claims claims;
    int64_t now = time(NULL);
    ck_assert(orr_token_key_load(path, &key, NULL));
    ck_assert(orr_token_verify(token, &key, "eu", now + 90000, &claims, NULL));
    ck_assert_str_eq(claims.subject, "ada");
    ck_assert_str_eq(claims.name, "Åda");
    ck_assert(!orr_token_verify(token, &key, "eu", now + 100000, &claims, NULL));

    minted = test_run("orreryctl", "token", "ada", "--token-key", path, "--server-key", "12");
    assert_status(minted, 2);
}

TEST(every_metric_on_the_dashboard_is_served) {
    test_daemon daemon = test_start_daemon(plain_world(), "--data", test_path("data"));
    const char *metrics = test_get(&daemon, "/metrics", NULL);
    const char *dashboard = test_read(DASHBOARD);
    ck_assert_ptr_nonnull(test_json(dashboard));
    int found = 0;
    for (const char *at = dashboard; (at = strstr(at, "orrery_")); at++, found++) {
        char name[80] = "\n";
        ck_assert_int_eq(sscanf(at, "%70[a-z_]", name + 1), 1);
        assert_contains(metrics, name);
    }
    ck_assert_int_gt(found, 10);
    test_stop(&daemon.process, SIGTERM);
}
