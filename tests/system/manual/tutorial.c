// Follows docs/guides/tutorial.md with the very code that it shows.
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "support/process.h"
#include "support/test.h"

// Appends the next code block of that language to a file, and gives the text after the block.
static const char *copy_block(const char *page, const char *fence, const char *name) {
    const char *begin = strstr(page, fence);
    ck_assert_ptr_nonnull(begin);
    begin += strlen(fence);
    const char *end = strstr(begin, "```");
    FILE *file = fopen(test_path(name), "a");
    fwrite(begin, 1, (size_t)(end - begin), file);
    fclose(file);
    return end;
}

TEST(the_tutorial_works_as_written) {
    const char *page = test_read(SOURCE_DIR "/docs/guides/tutorial.md");
    const char *world = test_path("hill/world.yaml"), *socket = test_path("console");
    test_process made = test_run("orreryctl", "new", test_path("hill"));
    assert_status(made, 0);
    test_daemon daemon = test_start_daemon(world, "--watch", "--console", socket);
    test_await_status(&daemon, "tick", 1, INFINITY);
    double bodies = test_number(test_json(test_get(&daemon, "/status", NULL)), "bodies");

    page = copy_block(page, "```lua\n", "hill/game.lua");
    test_await_log(&daemon.process, "reloaded");
    page = copy_block(page, "```yaml\n", "hill/world.yaml");
    test_process loaded = test_run("orreryctl", "console", "--console", socket, "load", world);
    assert_status(loaded, 0);
    test_await_status(&daemon, "bodies", bodies + 1, bodies + 1);

    copy_block(page, "```yaml\n", "hill/players.yaml");
    test_process bots =
        test_start("orrery-bots", daemon.address, "--count=1", "--status", daemon.http, "--script",
                   test_path("hill/players.yaml"), "--require", "daemon.script_errors==0");
    test_await_log(&daemon.process, "bot-1 called the rain");
    test_await_status(&daemon, "bodies", bodies + 1 + 1 + 10 + 1, INFINITY); // and one is thrown
    test_stop(&bots, SIGINT);
    assert_status(bots, 0);
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);
}
