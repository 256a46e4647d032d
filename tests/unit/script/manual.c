// The manual's first examples run as they are written, and it names all of the Lua API.
#include "base/file.h"
#include "base/memory.h"
#include "fixture.h"

#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

// Writes the page's first block of that language to a file of the test's.
static const char *example(const char *page, const char *fence, const char *name) {
    orr_writer text = {0};
    ck_assert(orr_file_read(page, 1 << 20, &text, NULL));
    char *block = strstr((char *)text.data, fence);
    ck_assert_ptr_nonnull(block);
    block += strlen(fence);
    *strstr(block, "```") = 0;
    const char *path = test_file(name, block);
    orr_writer_free(&text);
    return path;
}

TEST(the_first_world_loads) {
    test_file("rules.lua", "");
    game *running =
        start_world(example(DOCS "/reference/world-files.md", "```yaml\n", "yard.yaml"));
    ck_assert_uint_eq(orr_world_count(running->world).bodies, 47);
    ck_assert_uint_eq(orr_world_count(running->world).joints, 1);
}

TEST(the_first_game_can_be_won) {
    example(DOCS "/reference/lua.md", "```lua\n", "rules.lua");
    game *running = start_world(example(DOCS "/reference/lua.md", "```yaml\n", "yard.yaml"));
    orr_player ann = join(running, "Ann");
    run_ticks(running, 60);
    orr_world_set_input(running->world, ann, (orr_input){.pitch = 0.5f, .actions = 2});
    run_ticks(running, 90);
    assert_no_errors(running);
    reload(running, "function init() print('score', saved.score) end");
    assert_contains(logged(running), "score 1");
}

static bool has_word(const orr_writer *file, const char *word) {
    const char *text = (const char *)file->data;
    for (const char *at = text + 1; (at = strstr(at, word)); at++) {
        char after = at[strlen(word)];
        if (!isalnum((uint8_t)at[-1]) && at[-1] != '_' && !isalnum((uint8_t)after) && after != '_')
            return true;
    }
    return false;
}

// Every function, method, field and event is a row that starts {"name", in the source.
static int check_names(const char *path, const orr_writer references[2]) {
    orr_writer source = {0};
    ck_assert(orr_file_read(path, 1 << 20, &source, NULL));
    int count = 0;
    for (const char *at = (const char *)source.data; (at = strstr(at, "{\"")); at++) {
        char name[64];
        char next = 0;
        if (sscanf(at, "{\"%63[a-z_]\", %c", name, &next) != 2 || name[0] == '_' || next == '"')
            continue;
        ck_assert_msg(has_word(&references[0], name), "the manual lacks \"%s\"", name);
        ck_assert_msg(has_word(&references[1], name), "the annotations lack \"%s\"", name);
        count++;
    }
    orr_writer_free(&source);
    return count;
}

static void read_all(const char *pattern, orr_writer *text) {
    glob_t files;
    ck_assert_int_eq(glob(pattern, GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        ck_assert(orr_file_read(files.gl_pathv[i], 1 << 20, text, NULL));
    globfree(&files);
}

TEST(all_of_the_api_is_in_the_manual_and_the_annotations) {
    orr_writer references[2] = {0};
    read_all(DOCS "/*/*.md", &references[0]);
    read_all(DOCS "/../server/script/*.lua", &references[1]);
    glob_t sources;
    ck_assert_int_eq(glob(DOCS "/../{server/script,shared/script/api,client/logic}/*.c", GLOB_BRACE,
                          NULL, &sources),
                     0);
    int count = 0;
    for (size_t i = 0; i < sources.gl_pathc; i++)
        count += check_names(sources.gl_pathv[i], references);
    ck_assert_int_gt(count, 80);
    globfree(&sources);
    for (size_t i = 0; i < ORR_COUNT(references); i++)
        orr_writer_free(&references[i]);
}
