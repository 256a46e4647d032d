// Each limit refuses at the value that passes it, before doing the work that it asks for.
#include "document/document.h"
#include "fixture.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void append(orr_writer *text, const char *part) {
    orr_write_raw(text, part, strlen(part));
}

static void assert_refused(orr_writer *text, const char *cause) {
    assert_contains(refusal_of_bytes(orr_writer_bytes(text)), cause);
    orr_writer_free(text);
}

TEST(a_quarter_of_a_million_bodies_are_read) {
    const char *text = "bodies: [{sphere: 1, repeat: {count: [500, 1, 500], step: [3, 0, 3]}}]";
    orr_world_file *file = orr_world_file_load(test_file("big.yaml", text), NULL, NULL);
    ck_assert_uint_eq(orr_world_file_body_count(file), 250000);
    ck_assert_str_eq(orr_world_file_settings(file)->name, "big");
    orr_world_file_destroy(file);
}

TEST(too_many_copies_are_refused) {
    assert_contains(
        refusal("bodies: [{sphere: 1, repeat: {count: [1e6, 1e6, 1e6], step: [1,1,1]}}]"),
        ":1:38: 1000000000000000000 copies would pass the limit of 1000000 bodies");
    assert_contains(refusal("bodies: [{repeat: &many {count: 1e6, step: [1, 1, 1]},"
                            "          bodies: [{repeat: *many, bodies: []}]}]"),
                    "the copies of groups come to over 16000000 values");
}

TEST(deep_nesting_is_refused) {
    orr_writer text = {0};
    for (int i = 0; i < 100000; i++)
        append(&text, "[");
    assert_refused(&text, ":1:33: lists and maps nest more than 32 deep");
}

static void append_aliases(orr_writer *text, int levels, int width) {
    char part[32];
    append(text, "templates:\n- &a0 [x]\n");
    for (int level = 1; level <= levels; level++) {
        snprintf(part, sizeof part, "- &a%d [", level);
        append(text, part);
        snprintf(part, sizeof part, "*a%d, ", level - 1);
        for (int i = 0; i < width; i++)
            append(text, part);
        append(text, "]\n");
    }
}

TEST(aliases_count_as_what_they_stand_for) {
    orr_writer text = {0};
    append_aliases(&text, 12, 10);
    assert_refused(&text, "with its aliases expanded, the file has over 16000000 values");
    append_aliases(&text, 40, 1);
    assert_refused(&text, "nest more than 32 deep");
}

TEST(a_file_over_the_size_limit_is_refused) {
    const char *path = test_file("huge.yaml", "bodies: []\n");
    ck_assert_int_eq(truncate(path, ORR_DOCUMENT_MAX_BYTES + 1), 0);
    orr_error error;
    ck_assert(!orr_world_file_load(path, NULL, &error));
    assert_contains(error.text, "huge.yaml");
    assert_contains(error.text, "limit");
}
