#include "yard.h"

#include <stdlib.h>

TEST_EACH(a_modules_debris_rests_on_the_servers_ground_and_is_drawn, 3) {
    const char *const stepping[] = {"--physics-mode=async_render", "--physics-mode=before_render",
                                    "--variable-step=60"};
    test_start_display();
    test_daemon daemon = test_start_daemon(yard_world(""));
    test_process client = start_client(daemon.address, "--module", DEBRIS_MODULE, stepping[_i]);
    ck_assert_double_eq_tol(strtod(test_await_log(&daemon.process, "got rested"), NULL), 0.75,
                            0.02);
    test_await_log(&client, "the daemon says thanks");
    finish_client(&client, SIGTERM);
    ck_assert_double_gt(share_of_picture(1), 0.003);
}
