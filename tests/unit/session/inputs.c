#include "session/inputs.h"
#include "support/test.h"

#define TICK (10 * ORR_MILLISECOND)

enum {
    PATIENCE = 3
};

static void receive(orr_input_buffer *buffer, orr_tick next, orr_tick tick, orr_input input) {
    orr_input_packet packet = {.first_tick = tick, .count = 1, .inputs = {{input, 0}}};
    orr_input_buffer_receive(buffer, &packet, &(orr_input_schedule){next, TICK / 2, TICK});
}

TEST_EACH(each_input_is_applied_at_its_tick_whatever_the_order, 2) {
    orr_tick start = _i ? UINT32_MAX - 1 : 100;
    orr_input_buffer buffer = {0};
    for (uint32_t ahead = 4; ahead-- > 0;)
        receive(&buffer, start, start + ahead, (orr_input){.actions = ahead});
    ck_assert_uint_eq(buffer.report.received, start + 3);
    ck_assert_int_eq(buffer.report.early, 3 * TICK + TICK / 2);
    for (uint32_t ahead = 0; ahead < 4; ahead++)
        ck_assert_uint_eq(orr_input_buffer_take(&buffer, start + ahead, PATIENCE).actions, ahead);
    ck_assert_uint_eq(buffer.report.applied, start + 3);
}

TEST(an_input_cannot_be_changed_once_sent) {
    orr_input_buffer buffer = {0};
    receive(&buffer, 5, 5, (orr_input){.forward = 1});
    receive(&buffer, 5, 5, (orr_input){.forward = -1});
    ck_assert(orr_input_buffer_take(&buffer, 5, PATIENCE).forward == 1);
}

TEST(a_missing_input_repeats_the_last_and_then_stands_still) {
    orr_input_buffer buffer = {0};
    receive(&buffer, 1, 1, (orr_input){.forward = 1, .yaw = 2});
    for (orr_tick tick = 1; tick <= 1 + PATIENCE; tick++)
        ck_assert(orr_input_buffer_take(&buffer, tick, PATIENCE).forward == 1);
    orr_input still = orr_input_buffer_take(&buffer, 2 + PATIENCE, PATIENCE);
    ck_assert(still.forward == 0 && still.yaw == 2);
}

TEST(a_late_tap_counts_once) {
    orr_input_buffer buffer = {0};
    for (orr_tick next = 10; next < 13; next++) {
        receive(&buffer, next, 7, (orr_input){.actions = 4});
        receive(&buffer, next, 8, (orr_input){0});
        ck_assert_uint_eq(orr_input_buffer_take(&buffer, next, PATIENCE).actions,
                          next == 10 ? 4 : 0);
    }
    ck_assert_int_eq(buffer.report.early, TICK / 2 - 2 * TICK);
}

TEST(an_input_beyond_the_horizon_is_reported_but_not_kept) {
    orr_input_buffer buffer = {0};
    orr_tick far = 1 + ORR_INPUT_HORIZON;
    receive(&buffer, 1, far, (orr_input){.forward = 1});
    ck_assert_uint_eq(buffer.report.received, far);
    ck_assert(orr_input_buffer_take(&buffer, far, PATIENCE).forward == 0);
}

TEST(a_late_shot_keeps_its_aim_and_its_view) {
    orr_input_buffer buffer = {0};
    receive(&buffer, 10, 8, (orr_input){.yaw = 1, .actions = 2});
    receive(&buffer, 10, 10, (orr_input){.yaw = 3});
    orr_input shot = orr_input_buffer_take(&buffer, 10, PATIENCE);
    ck_assert(shot.actions == 2 && shot.yaw == 1 && buffer.view_lag == 2);
    ck_assert(orr_input_buffer_take(&buffer, 11, PATIENCE).yaw == 3 && buffer.view_lag == 0);
}
