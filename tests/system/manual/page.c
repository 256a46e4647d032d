#include "page.h"

#include <stdio.h>
#include <string.h>

#include "support/test.h"

const char *page_copy_block(const char *page, const char *fence, const char *name) {
    const char *begin = strstr(page, fence);
    ck_assert_msg(begin, "the page has no further %s", fence);
    begin = strchr(begin, '\n') + 1;
    const char *end = strstr(begin, "```\n");
    FILE *file = fopen(test_path(name), "a");
    fwrite(begin, 1, (size_t)(end - begin), file);
    fclose(file);
    return end + strlen("```\n");
}
