#include "ui/terminal.h"
#include "support/test.h"
#include "typing.h"

#include <string.h>

static orr_terminal terminal;
static int smoothing;
static bool smoke;

static void start(void) {
    static const char *const choices[] = {"interpolate", "extrapolate", NULL};
    terminal.console = orr_console_create(NULL);
    orr_variable_desc variables[] = {
        {"smoothing", "", ORR_VARIABLE_CHOICE, &smoothing, .choices = choices},
        {"smoke", "", ORR_VARIABLE_BOOL, .value = &smoke}};
    ck_assert(orr_console_add_variable(terminal.console, &variables[0], NULL));
    ck_assert(orr_console_add_variable(terminal.console, &variables[1], NULL));
}

static void enter(const char *text) {
    orr_line_insert(&terminal.line, text);
    orr_terminal_handle(&terminal, KEY(SDLK_RETURN));
    orr_console_run(terminal.console);
}

static const char *after(SDL_Keycode key) {
    orr_terminal_handle(&terminal, KEY(key));
    return terminal.line.text;
}

TEST(tab_completes_as_far_as_the_candidates_agree) {
    start();
    orr_terminal_handle(&terminal, TEXT("s"));
    ck_assert_str_eq(after(SDLK_TAB), "smo");
    assert_contains(orr_terminal_row_at(&terminal, 0)->text, "smoke  smoothing");
    orr_terminal_handle(&terminal, TEXT("o"));
    ck_assert_str_eq(after(SDLK_TAB), "smoothing ");
    orr_terminal_handle(&terminal, TEXT("e"));
    ck_assert_str_eq(after(SDLK_TAB), "smoothing extrapolate ");
    enter("");
    ck_assert_int_eq(smoothing, 1);
}

TEST(history_skips_repeats_and_gives_the_draft_back) {
    start();
    enter("smoke on");
    enter("help");
    enter("help");
    orr_terminal_handle(&terminal, TEXT("draft"));
    ck_assert_str_eq(after(SDLK_DOWN), "draft");
    ck_assert_str_eq(after(SDLK_UP), "help");
    ck_assert_str_eq(after(SDLK_UP), "smoke on");
    ck_assert_str_eq(after(SDLK_UP), "smoke on");
    ck_assert_str_eq(after(SDLK_DOWN), "help");
    ck_assert_str_eq(after(SDLK_DOWN), "draft");
}

TEST(a_failed_line_is_answered_in_red) {
    start();
    enter("smoke thick");
    ck_assert_mem_eq(&orr_terminal_row_at(&terminal, 0)->color, (orr_rgba[]){ORR_INK_BAD}, 4);
    ck_assert_str_eq(orr_terminal_row_at(&terminal, 1)->text, "> smoke thick");
}

TEST(a_long_answer_loses_nothing_and_old_rows_go) {
    char text[1001] = "";
    for (size_t i = 0; i < 500; i++)
        memcpy(text + 2 * i, "é", 3);
    orr_terminal_print(&terminal, ORR_INK, text);
    size_t total = 0;
    for (uint32_t age = 0; orr_terminal_row_at(&terminal, age); age++) {
        size_t size = strlen(orr_terminal_row_at(&terminal, age)->text);
        ck_assert_uint_eq(size % 2, 0);
        total += size;
    }
    ck_assert_uint_eq(total, 1000);

    for (int i = 0; i < ORR_TERMINAL_ROWS; i++)
        orr_terminal_print(&terminal, ORR_INK, "new\n");
    ck_assert_str_eq(orr_terminal_row_at(&terminal, ORR_TERMINAL_ROWS - 1)->text, "new");
    ck_assert_ptr_null(orr_terminal_row_at(&terminal, ORR_TERMINAL_ROWS));
}
