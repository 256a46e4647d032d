// What an author wrote, before it is given a meaning: a YAML document or a Lua table, as lists,
// maps and scalars that remember where they stood.
#pragma once

#include <orrery/types.h>

#define ORR_TREE_MAX_DEPTH 32u
#define ORR_TREE_MAX_VALUES 16000000u // with every alias counted out

typedef enum orr_tree_kind {
    ORR_TREE_NOTHING,
    ORR_TREE_TEXT, // every YAML scalar: only its key says whether "1" is a number or a name
    ORR_TREE_LIST,
    ORR_TREE_MAP,

    // Only Lua makes these.
    ORR_TREE_BOOL,
    ORR_TREE_NUMBER,
    ORR_TREE_NODE,
    ORR_TREE_PLAYER,
} orr_tree_kind;

typedef struct orr_place {
    uint32_t line, column; // from 1; zeros for a value that is not from a file
} orr_place;

typedef struct orr_tree {
    uint8_t kind;
    bool quoted;
    bool merged;      // a key that came through `<<`, and so gives way to one before it
    bool after_comma; // digits right after digits and a comma, as the 5 is in 1,5
    uint32_t count;   // of a list's items or a map's pairs
    orr_place place;
    union {
        const char *text;
        const struct orr_tree *items; // in a map: key, value, key, value; every key is text
        bool boolean;
        double number;
        uint64_t handle;
    };
} orr_tree;

static inline const orr_tree *orr_tree_key(const orr_tree *map, uint32_t index) {
    return &map->items[2 * (size_t)index];
}

static inline const orr_tree *orr_tree_value(const orr_tree *map, uint32_t index) {
    return &map->items[2 * (size_t)index + 1];
}

// Whether two spellings are the same word. Letter case, spaces, '_' and '-' do not count.
bool orr_same_word(const char *a, const char *b);

// The value of a key, or NULL if there is no such key or `map` is not a map.
const orr_tree *orr_tree_find(const orr_tree *map, const char *key);

// Whether a value that was found in a map came into it through `<<`.
static inline bool orr_tree_is_merged(const orr_tree *value) {
    return value[-1].merged;
}

// Lua's false, which takes away what a key would give, since a table cannot hold nil.
static inline bool orr_tree_is_false(const orr_tree *tree) {
    return tree->kind == ORR_TREE_BOOL && !tree->boolean;
}

// How many values the tree holds, itself included.
uint64_t orr_tree_weight(const orr_tree *tree);

// A few words for a value that are safe to put in a message, such as: a list, or: "abc".
typedef struct orr_phrase {
    char text[96];
} orr_phrase;

orr_phrase orr_tree_phrase(const orr_tree *tree);
