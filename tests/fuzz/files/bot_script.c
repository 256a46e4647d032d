// Any bytes as a bot's script. One that is accepted has its steps in order, and within its repeat.
#include "bots/script.h"
#include "memory_file.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    memory_file_set("bots.yaml", (orr_bytes){data, size});
    orr_bot_script *script = orr_bot_script_load("bots.yaml", &(orr_error){0});
    orr_time last = 0;
    for (uint32_t i = 0; script && i < script->step_count; last = script->steps[i++].at)
        if (script->steps[i].at < last || (script->repeat && script->steps[i].at > script->repeat))
            abort();
    orr_bot_script_destroy(script);
    return 0;
}
