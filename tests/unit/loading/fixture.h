// Loads world files from text into a world.
#pragma once

#include "loading/world_file.h"
#include "support/test.h"

typedef struct loaded {
    orr_world *world;
    const orr_world_settings *settings;
    orr_node *nodes;
    size_t count;
} loaded;

// Both fail the test if the file is refused. The result is good until the next load.
loaded load(const char *text);
loaded load_bytes(orr_bytes bytes);

// The error for a file called yard.yaml. Fails the test if the file is accepted.
const char *refusal(const char *text);
const char *refusal_of_bytes(orr_bytes bytes);

orr_node_desc node_at(loaded file, size_t index);
orr_joint_info joint_named(loaded file, const char *name);
