#include "support/rig.h"

static bool echo(orr_call *call, void *context) {
    (void)context;
    for (uint32_t i = 0; i < call->argument_count; i++)
        orr_call_print(call, "<%s>", call->arguments[i]);
    return true;
}

static void assert_answer(rig *r, const char *line, bool succeeds, const char *part) {
    ck_assert_msg(rig_command(r, line) == succeeds, "%s: %s", line, r->answer);
    assert_contains(r->answer, part);
}

TEST(lines_are_split_checked_and_explained) {
    rig *r = rig_start();
    ck_assert(
        orr_command_add(r->world, &(orr_command_desc){"echo", "A [B [C]]", "Says it", echo, NULL}));
    assert_answer(r, "  ECHO don't \"two \\\"words\\\"\"  '' ", true,
                  "<don't>\n<two \"words\">\n<>\n");
    assert_answer(r, "echo", false, "Usage: echo A [B [C]]");
    assert_answer(r, "echo 1 2 3 4", false, "Usage");
    assert_answer(r, "echo \"open", false, "not closed");
    assert_answer(r, "ecko 1", false, "did you mean \"echo\"");
    assert_answer(r, "help echo", true, "Says it");
    assert_answer(r, "help", true, "time_scale");
    ck_assert(rig_command(r, "# a comment") && !*r->answer);
    assert_refused(r->world, orr_command_add(r->world, &(orr_command_desc){"Echo", .run = echo}),
                   "already");
    assert_refused(r->world, orr_command_add(r->world, &(orr_command_desc){"a b", .run = echo}),
                   "letters");
    rig_stop(r);
}

static void count_change(orr_world *world, void *count) {
    (void)world;
    ++*(int *)count;
}

TEST(variables_take_only_values_of_their_type) {
    rig *r = rig_start();
    bool flag = false;
    int lives = 3, changes = 0;
    char motto[6] = "";
    orr_variable_add(r->world,
                     &(orr_variable_desc){"flag", .type = ORR_VARIABLE_BOOL, .value = &flag});
    orr_variable_add(r->world, &(orr_variable_desc){"lives", .type = ORR_VARIABLE_INT,
                                                    .value = &lives, .min = 1, .max = 9,
                                                    .changed = count_change, .context = &changes});
    orr_variable_add(r->world, &(orr_variable_desc){"motto", .type = ORR_VARIABLE_TEXT,
                                                    .value = motto, .size = sizeof motto});
    assert_answer(r, "flag TRUE", true, "flag = on");
    assert_answer(r, "flag maybe", false, "off|on");
    assert_answer(r, "lives 10", false, "from 1 to 9");
    assert_answer(r, "lives 2.5", false, "whole number");
    assert_answer(r, "lives", true, "lives = 3");
    assert_answer(r, "lives 9", true, "lives = 9");
    assert_answer(r, "motto 'a b c'", true, "a b c");
    assert_answer(r, "motto abcdef", false, "5 bytes");
    assert_answer(r, "time_scale nan", false, "number");
    assert_answer(r, "physics_mode sideways", false, "before_render|async_render");
    ck_assert(flag && lives == 9 && changes == 1 && strcmp(motto, "a b c") == 0);
    rig_stop(r);
}

TEST(names_and_choices_complete) {
    rig *r = rig_start();
    const orr_console *console = orr_kernel_console(r->kernel);
    const char *words[2];
    ck_assert_uint_eq(orr_console_complete(console, "p", words, 2), 4);
    ck_assert(strcmp(words[0], "pause") == 0 && strcmp(words[1], "physics_budget") == 0);
    ck_assert_uint_eq(orr_console_complete(console, "physics_mode ", words, 2), 2);
    ck_assert_str_eq(words[0], "async_render");
    ck_assert_uint_eq(orr_console_complete(console, "help sp", words, 2), 1);
    ck_assert_uint_eq(orr_console_complete(console, "kick a", words, 2), 0);
    rig_stop(r);
}

TEST(the_queue_is_bounded_and_every_line_is_answered) {
    rig *r = rig_start();
    orr_console *console = orr_kernel_console(r->kernel);
    for (int i = 0; i < ORR_CONSOLE_MAX_QUEUED; i++)
        ck_assert(orr_console_submit(console, "spawn", rig_take_answer, r, NULL));
    ck_assert(!orr_console_submit(console, "spawn", NULL, NULL, NULL));
    ck_assert_uint_eq(orr_world_count(r->world).nodes, 0);
    orr_kernel_destroy(r->kernel);
    assert_contains(r->answer, "shutting down");
    free(r);
}

TEST(time_can_be_stopped_stepped_and_scaled) {
    rig *r = rig_start();
    assert_answer(r, "pause", true, "tick 0");
    assert_answer(r, "spawn sphere 1 2 3 0.5", true, "1 2 3");
    ck_assert_uint_eq(rig_frame(r, ORR_SECOND)->ticks, 0);
    assert_vec3_near(orr_world_front(r->world)->nodes[0].pose.position, 0, 1, 2, 3);
    assert_answer(r, "step 3", true, "tick 3");
    for (int i = 0; i < 9; i++)
        rig_frame(r, ORR_SECOND);
    ck_assert_uint_eq(orr_world_tick(r->world), 3);
    assert_answer(r, "resume", true, "tick 3");
    assert_answer(r, "time_scale 0.25", true, "0.25");
    ck_assert_uint_eq(rig_frame(r, ORR_SECOND / 5)->ticks, 3);
    orr_kernel_status status = orr_kernel_get_status(r->kernel);
    ck_assert(status.time_scale == 0.25f && status.ticks_dropped == 0);
    assert_answer(r, "spawn box 0 0 0 -1", false, "size");
    assert_answer(r, "spawn teapot", false, "SHAPE");
    rig_stop(r);
}

static void note_kick(void *text, orr_player player, const char *reason) {
    snprintf(text, 64, "%u %s", orr_player_index(player), reason);
}

TEST(players_are_listed_and_kicked_by_name_or_number) {
    rig *r = rig_start();
    char kicked[64] = "", line[64];
    orr_world_set_host(r->world, &(orr_world_host){kicked, .kick = note_kick});
    rig_join(r->world, "ann");
    rig_join(r->world, "twin");
    orr_player second_twin = rig_join(r->world, "twin");
    assert_answer(r, "players", true, "3 players");
    snprintf(line, sizeof line, "kick %.*s", (int)strcspn(r->answer, " "), r->answer);
    assert_answer(r, line, true, "Kicked ann");
    assert_answer(r, "kick twin", false, "any of 2");
    assert_answer(r, "kick nobody", false, "No player");
    snprintf(line, sizeof line, "kick #%u too loud", (uint32_t)(second_twin.id >> 32));
    assert_answer(r, line, true, "Kicked twin");
    ck_assert_str_eq(kicked, "2 too loud");
    rig_stop(r);
}
