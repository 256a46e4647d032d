// Reads maps into structs, from tables of keys. The same tables serve world files and Lua, so both
// have the same keys, limits and errors; Lua also reads them backwards, to describe what exists.
#pragma once

#include "base/text.h"
#include "document/reading.h"

// Beside each is the member that it fills.
typedef enum orr_key_type {
    ORR_KEY_BOOL,
    ORR_KEY_FLOAT,
    ORR_KEY_OPTIONAL, // orr_optional
    ORR_KEY_WHOLE,    // uint32_t
    ORR_KEY_VECTOR,   // orr_vec3
    ORR_KEY_ROTATION, // orr_quat, from [x, y, z, w] or {yaw, pitch, roll}
    ORR_KEY_LIMIT,    // orr_joint_limit, from [lower, upper] or false
    ORR_KEY_WORD,     // an enum, by `words`
    ORR_KEY_COLOR,    // uint32_t
    ORR_KEY_BITS,     // uint32_t
    ORR_KEY_NAME,     // const char *, which stays the tree's
    ORR_KEY_NODE,     // orr_node
    ORR_KEY_PLAYER,   // orr_player
    ORR_KEY_TREE,     // const orr_tree *, for the caller to read
    ORR_KEY_MAP,      // a struct, by `keys`
    ORR_KEY_INCLUDE,  // a struct whose `keys` stand in this same map
} orr_key_type;

// A table is an array of these that ends with all zeros.
typedef struct orr_key_rule {
    const char *name;
    orr_key_type type;
    uint32_t offset;
    orr_range range;
    const char *const *words;
    const struct orr_key_rule *keys;
    bool required;
} orr_key_rule;

// The start of a row: {ORR_KEY("mass", FLOAT, orr_body_desc, mass), .range = …}.
#define ORR_KEY(word, kind, owner, member)                                                         \
    .name = (word), .type = ORR_KEY_##kind, .offset = offsetof(owner, member)
#define ORR_KEYS_OF(owner, member, table) ORR_KEY("", INCLUDE, owner, member), .keys = (table)

// Fills the members that `map` has keys for, and leaves the rest. `what` is as in "a body".
bool orr_keys_read(orr_reading *reading, const orr_tree *map, const char *what,
                   const orr_key_rule *keys, void *into);

// The row called `name`, or NULL. Adds the member's offset to `offset`.
const orr_key_rule *orr_keys_find(const orr_key_rule *keys, const char *name, size_t *offset);

// Offers every name in the table.
void orr_keys_offer(const orr_key_rule *keys, orr_suggestion *suggestion);

bool orr_tree_to_rotation(orr_reading *reading, const orr_tree *tree, const char *what,
                          orr_quat *rotation);
