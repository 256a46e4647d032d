// The bundled game, played by real bots with the script that the manual gives them.
#include "support/process.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

// The game as it is, and a referee who speaks once both teams have some of the yard.
static const char *refereed_game(void) {
    test_file("paint.lua", test_read(SERVER "/worlds/paint.lua"));
    test_file("teams.lua", test_read(SERVER "/worlds/teams.lua"));
    test_file("referee.lua", "function update()\n"
                             "    local shares = world.properties\n"
                             "    if shares.orange > 0.02 and shares.violet > 0.02 then\n"
                             "        print('both teams have painted')\n"
                             "    end\n"
                             "end\n");
    const char *world = test_read(SERVER "/worlds/paint.yaml"), *logic = strstr(world, "logic:");
    char text[4096];
    snprintf(text, sizeof text, "%.*slogic: [paint.lua, referee.lua]%s", (int)(logic - world),
             world, strchr(logic, '\n'));
    return test_file("paint.yaml", text);
}

TEST(bots_paint_the_yard_for_both_teams) {
    const char *script = SERVER "/examples/painters.yaml";
    test_daemon daemon = test_start_daemon(refereed_game());
    test_process bots =
        test_start("orrery-bots", daemon.address, "--count", "8", "--script", script);
    test_await_log(&daemon.process, "both teams have painted");
    test_stop(&bots, SIGINT);
    assert_status(bots, 0);
    test_stop(&daemon.process, SIGTERM);
    assert_status(daemon.process, 0);
}
