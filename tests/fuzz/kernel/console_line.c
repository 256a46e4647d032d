// Any line can be completed and run, and the world then steps.
#include <string.h>

#include "base/memory.h"
#include "kernel/kernel.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void count_reply(void *count, bool succeeded, const char *text) {
    if (!succeeded && !*text)
        abort();
    ++*(int *)count;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *line = memcpy(orr_allocate(size + 1, 1), bytes, size);
    orr_kernel *kernel = orr_kernel_create(&(orr_kernel_desc){0}, NULL);
    orr_world_add_player(orr_kernel_world(kernel), &(orr_identity){.name = "ann"}, false);
    const char *words[3];
    orr_console_complete(orr_kernel_console(kernel), line, words, ORR_COUNT(words));
    int replies = 0;
    bool queued = orr_console_submit(orr_kernel_console(kernel), line, count_reply, &replies, NULL);
    orr_kernel_frame(kernel, 0);
    orr_kernel_frame(kernel, orr_kernel_deadline(kernel));
    if (replies != queued)
        abort();
    orr_kernel_destroy(kernel);
    free(line);
    return 0;
}
