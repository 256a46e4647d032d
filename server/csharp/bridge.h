// What the daemon and Orrery.dll give each other to run one assembly as logic. A game builds its
// own Orrery.dll, from the release that it began with, so these members stay and new ones go at the
// end.
#pragma once

#include <orrery/orrery.h>

#define ORR_BRIDGE_VERSION 1

typedef struct orr_bridge orr_bridge;

// It is also the `state` of each hook.
struct orr_bridge {
    uint32_t version;
    const char *path; // of the game's assembly
    orr_world *world;

    // Any thread may call these three. `report` counts an error, and logs its text if it has one.
    void (*print)(orr_bridge *bridge, const char *text);
    void (*report)(orr_bridge *bridge, const char *text);
    uint64_t (*failure_count)(const orr_world *world);

    void (*answer)(orr_call *call, const char *text);
    void (*watch)(orr_bridge *bridge, const char *path); // a file that is about to be read
    void (*write)(void *writer, const uint8_t *bytes, size_t size);
    void (*fail)(void *error, const char *text);

    // Orrery.dll fills in the rest, and the hooks that the logic has.
    orr_module *hooks;
    void *managed;
    bool (*save)(orr_bridge *bridge, void *writer, void *error);
    bool (*restore)(orr_bridge *bridge, const uint8_t *bytes, size_t size, void *error);
    void (*unload)(orr_bridge *bridge);
};

// Orrery.Bridge.Load.
typedef bool orr_bridge_entry(orr_bridge *bridge, void *error);
