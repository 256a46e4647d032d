// Saves the files of docs/guides/recipes.md as a reader would, and plays each recipe with the test
// of its name in recipes/.
#include <stdio.h>
#include <string.h>

#include "page.h"
#include "support/process.h"
#include "support/test.h"

TEST(every_recipe_does_what_the_page_says) {
    const char *tests = SOURCE_DIR "/tests/system/manual/recipes";
    test_process copied = test_run("cp", "-r", tests, test_path("tests"));
    assert_status(copied, 0);

    char worlds[16][64], name[64];
    int count = 0;
    const char *page = test_read(SOURCE_DIR "/docs/guides/recipes.md");
    while ((page = strstr(page, "```"))) {
        ck_assert_int_eq(sscanf(page, "```%*s %*[#-] %63s", name), 1);
        page = page_copy_block(page, "```", name);
        ck_assert_int_lt(count, 16);
        if (strstr(name, ".yaml"))
            strcpy(worlds[count++], name);
    }
    ck_assert_int_ge(count, 8);

    for (int i = 0; i < count; i++) {
        test_process played = test_run("orreryctl", "test", test_path(worlds[i]));
        ck_assert_msg(played.status == 0, "%s:\n%.2000s%.1000s", worlds[i], test_output(&played),
                      test_errors(&played));
    }
}
