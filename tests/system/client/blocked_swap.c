#include "yard.h"

TEST(forty_seconds_of_blocked_swap_drop_nobody) {
    test_start_display();
    test_daemon daemon = test_start_daemon(yard_world(""));
    test_process client = start_client(daemon.address, "--module", STALL_MODULE);
    const json_t *report = finish_client(&client, 0);
    ck_assert_double_eq(test_number(report, "joins"), 1);
    ck_assert_double_eq(test_number(report, "drops"), 0);
    ck_assert_double_gt(test_number(report, "snapshots"), 200);
}
