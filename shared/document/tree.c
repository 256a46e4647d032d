#include "document/tree.h"

#include "base/text.h"

#include <stdio.h>

static int next_letter(const char **text) {
    while (**text == '_' || **text == '-' || **text == ' ')
        ++*text;
    char letter = *(*text)++;
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool orr_same_word(const char *a, const char *b) {
    for (;;) {
        int letter = next_letter(&a);
        if (letter != next_letter(&b))
            return false;
        if (letter == 0)
            return true;
    }
}

const orr_tree *orr_tree_find(const orr_tree *map, const char *key) {
    for (uint32_t i = 0; map->kind == ORR_TREE_MAP && i < map->count; i++)
        if (orr_same_word(orr_tree_key(map, i)->text, key))
            return orr_tree_value(map, i);
    return NULL;
}

uint64_t orr_tree_weight(const orr_tree *tree) {
    uint64_t weight = 1;
    size_t count = tree->kind == ORR_TREE_MAP ? 2 * (size_t)tree->count : tree->count;
    for (size_t i = 0; i < count; i++)
        weight += orr_tree_weight(&tree->items[i]);
    return weight;
}

orr_phrase orr_tree_phrase(const orr_tree *tree) {
    static const char *const plain[] = {
        [ORR_TREE_NOTHING] = "nothing",
        [ORR_TREE_MAP] = "a map",
        [ORR_TREE_NODE] = "a node",
        [ORR_TREE_PLAYER] = "a player",
    };
    orr_phrase phrase;
    if (tree->kind == ORR_TREE_TEXT) {
        char start[sizeof phrase.text - sizeof "\"...\""];
        bool whole = orr_text_clean(start, sizeof start, tree->text);
        snprintf(phrase.text, sizeof phrase.text, "\"%s%s\"", start, whole ? "" : "...");
    } else if (tree->kind == ORR_TREE_LIST) {
        snprintf(phrase.text, sizeof phrase.text, "a list of %u", tree->count);
    } else if (tree->kind == ORR_TREE_NUMBER) {
        snprintf(phrase.text, sizeof phrase.text, "%.10g", tree->number);
    } else if (tree->kind == ORR_TREE_BOOL) {
        orr_text_copy(phrase.text, sizeof phrase.text, tree->boolean ? "true" : "false");
    } else {
        orr_text_copy(phrase.text, sizeof phrase.text, plain[tree->kind]);
    }
    return phrase;
}
