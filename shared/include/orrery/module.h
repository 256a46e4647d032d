// The hooks through which logic runs, and the declaration that makes a shared object a module.
#pragma once

#include <orrery/event.h>

// Rises only when old modules can no longer run. Hooks are added at the end without raising it.
#define ORR_ABI_VERSION 1

typedef enum orr_start {
    ORR_START_FRESH,  // the world is as its file has it, or this logic is new to it
    ORR_START_RESUME, // the world came back from a checkpoint
    ORR_START_RELOAD, // the logic was replaced under a running world
} orr_start;

typedef void orr_hook(orr_world *world, void *state);

// Every hook is optional. They are listed in the order in which they run, and run on the main
// thread unless it says otherwise.
typedef struct orr_module {
    uint32_t abi_version, size; // filled in by ORR_MODULE
    const char *name;

    // Each hook is given `state_size` bytes, zeroed at first. The first `saved_size` of them
    // survive a reload and a resume, so they may hold handles but not pointers.
    size_t state_size, saved_size;

    void (*init)(orr_world *world, void *state, orr_start start);

    // On a thread of its own, beside the whole frame. It has no access to the world.
    void (*update_async)(void *state);

    // On all workers at once, each with its own `worker` below `worker_count`. It may read.
    void (*update_sync)(const orr_world *world, void *state, uint32_t worker,
                        uint32_t worker_count);

    orr_hook *update;
    void (*event)(orr_world *world, void *state, const orr_event *event);
    orr_hook *post_update;    // attached nodes have followed their parents
    orr_hook *update_physics; // before each physics step: never, once or several times a frame
    orr_hook *swap;           // all other threads are idle: take the results of update_async
    orr_hook *shutdown;       // before the world or the module is unloaded, reloads included

    const struct orr_effect_desc *effects; // for the client: see effect.h
} orr_module;

// Declares a shared object's module, once, from designated initialisers of orr_module. C++ needs
// C++20, and the fields in their order; the pragmas stop g++ warning of those left out.
// clang-format off
#define ORR_MODULE(...)                                                                            \
    ORR_API const orr_module *orr_module_entry(void);                                              \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")                             \
    const orr_module *orr_module_entry(void) {                                                     \
        static const orr_module declared = {                                                       \
            .abi_version = ORR_ABI_VERSION, .size = sizeof(orr_module), __VA_ARGS__};              \
        return &declared;                                                                          \
    }                                                                                              \
    _Pragma("GCC diagnostic pop")                                                                  \
    ORR_API const orr_module *orr_module_entry(void)
// clang-format on
