#include <stdio.h>

#include "base/log.h"
#include "support/process.h"
#include "support/test.h"

static const char *logged(orr_log log, const char *message) {
    ck_assert(freopen(test_path("log"), "w", stderr));
    orr_log_debug(&log, "too quiet to show");
    orr_log_warning(&log, "%s", message);
    fflush(stderr);
    return test_read(test_path("log"));
}

TEST(a_message_cannot_pass_for_another_entry) {
    assert_contains(logged((orr_log){0}, "one\r\ntwo\033[2J"), "warning one�\n    two�[2J\n");
}

TEST(json_entries_keep_their_text) {
    const json_t *entry = test_json(logged((orr_log){.json = true}, "\"quoted\"\n\xff"));
    ck_assert_str_eq(json_string_value(json_object_get(entry, "level")), "warning");
    ck_assert_str_eq(json_string_value(json_object_get(entry, "message")), "\"quoted\"\n�");
}
