// Follows docs/guides/tutorial.md with the code and the commands that it shows. Only the addresses
// differ, which are free ports on loopback, and the size of the load. Docker is not run.
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "page.h"
#include "support/process.h"
#include "support/test.h"

static const char *tutorial(void) {
    return test_read(SOURCE_DIR "/docs/guides/tutorial.md");
}

// Starts the page's first command that begins so, in the game's folder, with more flags, which
// override the page's. The test's folder is the home folder.
static test_process start(const char *beginning, const char *flags) {
    char script[1024];
    snprintf(script, sizeof script, "\n%s", beginning);
    const char *line = strstr(tutorial(), script);
    ck_assert_msg(line, "the tutorial has no command \"%s\"", beginning);
    line++;
    snprintf(script, sizeof script,
             "export HOME=\"$0\" PATH=\"$1:$PATH\" ORRERY_CONSOLE=\"$0/console\"\n"
             "[ ! -d ~/hill ] || cd ~/hill\n"
             "exec %.*s %s",
             (int)strcspn(line, "\n"), line, flags);
    return test_start("sh", "-c", script, test_path(""), PROGRAM_DIR);
}

static const char *run(const char *beginning) {
    test_process process = start(beginning, "");
    test_wait(&process);
    ck_assert_msg(process.status == 0, "%s:\n%.2000s%.1000s", beginning, test_output(&process),
                  test_errors(&process));
    return test_output(&process);
}

static test_daemon start_daemon(const char *beginning, const char *web) {
    char flags[128];
    snprintf(flags, sizeof flags, "--listen 127.0.0.1:0 --http 127.0.0.1:0 %s", web);
    test_daemon daemon = {.process = start(beginning, flags)};
    sscanf(test_await_log(&daemon.process, "listening on "), "%31[0-9.:]", daemon.address);
    sscanf(test_await_log(&daemon.process, "serving HTTP on "), "%31[0-9.:]", daemon.http);
    test_await_status(&daemon, "tick", 1, INFINITY);
    return daemon;
}

TEST(the_game_is_changed_and_tested_while_it_runs) {
    run("orreryctl new");
    test_daemon daemon = start_daemon("orreryd world.yaml --watch\n", "");
    double bodies = test_number(test_json(test_get(&daemon, "/status", NULL)), "bodies");

    const char *page = page_copy_block(tutorial(), "```lua\n", "hill/game.lua");
    test_await_log(&daemon.process, "reloaded");

    page = page_copy_block(page, "```yaml\n", "hill/world.yaml");
    run("orreryctl check");
    run("orreryctl console load");
    test_await_status(&daemon, "bodies", bodies + 1, bodies + 1);

    page = page_copy_block(page, "```lua\n", "hill/tests/hill.lua");
    assert_contains(run("orreryctl test"), "the rain drops ten crates");

    page_copy_block(page, "```yaml\n", "hill/bots.yaml");
    char flags[128];
    snprintf(flags, sizeof flags, "%s --status %s --count 1", daemon.address, daemon.http);
    test_process bots = start("orrery-bots", flags);
    test_await_log(&daemon.process, "bot-1 called the rain");
    test_await_status(&daemon, "bodies", bodies + 1 + 1 + 10 + 1, INFINITY); // and one is thrown
    test_stop(&bots, SIGINT);
    assert_status(bots, 0);
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);
}

// A bot that is given a URL connects as a browser does.
TEST(a_friend_joins_with_the_password_in_the_link) {
    run("orreryctl new");
    test_daemon daemon = start_daemon("orreryd world.yaml --watch --web", "--web 127.0.0.1:0");
    char url[64], password[32];
    sscanf(test_await_log(&daemon.process, "the web port is at "), "%63s", url);
    const char *link = strstr(tutorial(), "\nhttp://ADDRESS");
    ck_assert_ptr_nonnull(link);
    ck_assert_int_eq(sscanf(link, " http://ADDRESS:7442/#password=%31s", password), 1);

    test_process stranger = test_run("orrery-bots", url, "--count=1", "--duration=60");
    assert_status(stranger, 1);
    test_process friend = test_start("orrery-bots", url, "--count=1", "--password", password);
    test_await_status(&daemon, "connections_webrtc", 1, 1);
    test_stop(&friend, SIGINT);
    assert_status(friend, 0);
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);
}
