// The examples that open the manual's pages run as they are written.
#include "base/file.h"
#include "fixture.h"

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
    game *running = start_world(example(DOCS "/world-files.md", "```yaml\n", "yard.yaml"));
    ck_assert_uint_eq(orr_world_count(running->world).bodies, 47);
    ck_assert_uint_eq(orr_world_count(running->world).joints, 1);
}

TEST(the_first_game_can_be_won) {
    example(DOCS "/lua.md", "```lua\n", "rules.lua");
    game *running = start_world(example(DOCS "/lua.md", "```yaml\n", "yard.yaml"));
    orr_player ann = join(running, "Ann");
    run_ticks(running, 60);
    orr_world_set_input(running->world, ann, (orr_input){.pitch = 0.5f, .actions = 2});
    run_ticks(running, 90);
    assert_no_errors(running);
    reload(running, "function init() print('score', saved.score) end");
    assert_contains(logged(running), "score 1");
}
