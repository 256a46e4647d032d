// Every flag and command that a program's help lists is in the manual.
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "support/process.h"
#include "support/test.h"

static const char *manual(void) {
    test_process pages =
        test_run("sh", "-c", "cat \"$0\"/docs/*.md \"$0\"/docs/*/*.md", SOURCE_DIR);
    assert_status(pages, 0);
    return test_output(&pages);
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++)
        if (strchr(" `=]\n", at[strlen(word)]))
            return true;
    return false;
}

static void check_flags(const char *pages, test_process help) {
    assert_status(help, 0);
    char missing[2048] = "", flag[64];
    for (const char *line = test_output(&help); (line = strstr(line, "\n  --")); line++)
        if (sscanf(line, " %63s", flag) == 1 && !has_word(pages, flag))
            snprintf(missing + strlen(missing), sizeof missing - strlen(missing), " %s", flag);
    ck_assert_msg(!*missing, "%.30s: the manual lacks%s", test_output(&help), missing);
}

TEST_EACH(every_flag_of_a_program_is_documented, 3) {
    const char *program = (const char *[]){PROGRAM_DIR "/orreryd", PROGRAM_DIR "/orrery-bots",
                                           PROGRAM_DIR "/orrery"}[_i];
    if (orr_file_exists(program))
        check_flags(manual(), test_run(program, "--help"));
}

TEST(every_command_of_orreryctl_is_documented_with_its_flags) {
    const char *pages = manual(), *programs = test_read(SOURCE_DIR "/docs/reference/programs.md");
    test_process help = test_run("orreryctl", "--help");
    char command[32] = "`";
    int commands = 0;
    for (const char *line = test_output(&help); (line = strstr(line, "\n  ")); line++, commands++) {
        ck_assert_int_eq(sscanf(line, " %30s", command + 1), 1);
        ck_assert_msg(has_word(programs, command), "the manual lacks %s`", command);
        check_flags(pages, test_run("orreryctl", command + 1, "--help"));
    }
    ck_assert_int_gt(commands, 0);
}
