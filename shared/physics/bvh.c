#include "physics/bvh.h"

#include <string.h>

#include "base/math.h"
#include "physics/collision/wide.h"

#define FAR 1e18f
#define NOWHERE ((orr_bounds){{FAR, FAR, FAR}, {-FAR, -FAR, -FAR}})

enum {
    FANOUT = ORR_BVH_FANOUT,
    FEWEST_AFTER_SPLIT = 3,
    // A tree grows only when its root splits, which takes twice the insertions at each height.
    MAX_HEIGHT = 64,
};

typedef struct entry {
    orr_bounds bounds;
    uint32_t child;
} entry;

static orr_bounds bounds_at(const orr_bvh_node *node, uint32_t i) {
    return (orr_bounds){{node->min[0][i], node->min[1][i], node->min[2][i]},
                        {node->max[0][i], node->max[1][i], node->max[2][i]}};
}

static void set_bounds(orr_bvh_node *node, uint32_t i, orr_bounds bounds) {
    node->min[0][i] = bounds.min.x;
    node->min[1][i] = bounds.min.y;
    node->min[2][i] = bounds.min.z;
    node->max[0][i] = bounds.max.x;
    node->max[1][i] = bounds.max.y;
    node->max[2][i] = bounds.max.z;
}

KERNEL wide3 load_corners(const float corners[3][FANOUT], int first) {
    return (wide3){load_lanes(corners[0] + first), load_lanes(corners[1] + first),
                   load_lanes(corners[2] + first)};
}

static orr_bounds enclose(const orr_bvh_node *node) {
    wide3 low = negate(lesser3(load_corners(node->min, 0), load_corners(node->min, LANES)));
    wide3 high = greater3(load_corners(node->max, 0), load_corners(node->max, LANES));
    return (orr_bounds){{-greatest_lane(low.x), -greatest_lane(low.y), -greatest_lane(low.z)},
                        {greatest_lane(high.x), greatest_lane(high.y), greatest_lane(high.z)}};
}

static float half_area(orr_bounds bounds) {
    orr_vec3 size = orr_vec3_sub(bounds.max, bounds.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static uint32_t place_of(const orr_bvh_node *node, uint32_t child) {
    uint32_t i = 0;
    while (node->children[i] != child)
        i++;
    return i;
}

static void clear(orr_bvh_node *node) {
    node->count = 0;
    for (uint32_t i = 0; i < FANOUT; i++)
        set_bounds(node, i, NOWHERE);
}

static uint32_t acquire_node(orr_bvh *tree, uint32_t height) {
    uint32_t index = tree->vacant;
    if (index) {
        tree->vacant = tree->nodes.items[index].parent;
    } else {
        index = ORR_MAX(tree->nodes.count, 1);
        orr_array_resize(&tree->nodes, index + 1);
    }
    tree->nodes.items[index] = (orr_bvh_node){.height = height};
    clear(&tree->nodes.items[index]);
    return index;
}

static void release_node(orr_bvh *tree, uint32_t index) {
    tree->nodes.items[index].parent = tree->vacant;
    tree->vacant = index;
}

static void append(orr_bvh *tree, uint32_t index, entry added) {
    orr_bvh_node *node = &tree->nodes.items[index];
    set_bounds(node, node->count, added.bounds);
    node->children[node->count++] = added.child;
    if (node->height)
        tree->nodes.items[added.child].parent = index;
    else
        tree->leaves.items[added.child] = index;
}

// Makes the boxes above a node that has changed fit again.
static void refit(orr_bvh *tree, uint32_t index) {
    for (uint32_t above; (above = tree->nodes.items[index].parent); index = above) {
        orr_bvh_node *parent = &tree->nodes.items[above];
        uint32_t place = place_of(parent, index);
        orr_bounds now = enclose(&tree->nodes.items[index]), before = bounds_at(parent, place);
        if (orr_bounds_contain(before, now) && orr_bounds_contain(now, before))
            return;
        set_bounds(parent, place, now);
    }
}

static float middle_along(const entry *of, uint32_t axis) {
    orr_vec3 twice = orr_vec3_add(of->bounds.min, of->bounds.max);
    return axis == 0 ? twice.x : axis == 1 ? twice.y : twice.z;
}

static void sort_along(entry entries[FANOUT + 1], uint32_t axis) {
    for (uint32_t i = 1; i <= FANOUT; i++) {
        entry moving = entries[i];
        uint32_t to = i;
        for (; to && middle_along(&entries[to - 1], axis) > middle_along(&moving, axis); to--)
            entries[to] = entries[to - 1];
        entries[to] = moving;
    }
}

// Orders the entries, and returns where to cut them for the least surface.
static uint32_t choose_cut(entry entries[FANOUT + 1]) {
    entry sorted[FANOUT + 1];
    memcpy(sorted, entries, sizeof sorted);
    float least = INFINITY;
    uint32_t best = FEWEST_AFTER_SPLIT;
    for (uint32_t axis = 0; axis < 3; axis++) {
        sort_along(sorted, axis);
        float after[FANOUT + 1];
        orr_bounds side = NOWHERE;
        for (uint32_t i = FANOUT; i > 0; i--)
            after[i] = half_area(side = orr_bounds_union(side, sorted[i].bounds));
        side = NOWHERE;
        for (uint32_t cut = 1; cut <= FANOUT + 1 - FEWEST_AFTER_SPLIT; cut++) {
            side = orr_bounds_union(side, sorted[cut - 1].bounds);
            float cost = half_area(side) + after[cut];
            if (cut >= FEWEST_AFTER_SPLIT && cost < least) {
                least = cost;
                best = cut;
                memcpy(entries, sorted, sizeof sorted);
            }
        }
    }
    return best;
}

// Shares a full node's entries and one more with a new sibling, which it returns.
static entry split(orr_bvh *tree, uint32_t index, entry added) {
    uint32_t sibling = acquire_node(tree, tree->nodes.items[index].height);
    orr_bvh_node *node = &tree->nodes.items[index];
    entry entries[FANOUT + 1] = {[FANOUT] = added};
    for (uint32_t i = 0; i < FANOUT; i++)
        entries[i] = (entry){bounds_at(node, i), node->children[i]};
    uint32_t cut = choose_cut(entries);
    clear(node);
    for (uint32_t i = 0; i <= FANOUT; i++)
        append(tree, i < cut ? index : sibling, entries[i]);
    return (entry){enclose(&tree->nodes.items[sibling]), sibling};
}

static void add_entry(orr_bvh *tree, uint32_t index, entry added) {
    while (tree->nodes.items[index].count == FANOUT) {
        added = split(tree, index, added);
        entry kept = {enclose(&tree->nodes.items[index]), index};
        if (index == tree->root) {
            tree->root = acquire_node(tree, tree->nodes.items[index].height + 1);
            append(tree, tree->root, kept);
        }
        index = tree->nodes.items[index].parent;
        orr_bvh_node *parent = &tree->nodes.items[index];
        set_bounds(parent, place_of(parent, kept.child), kept.bounds);
    }
    append(tree, index, added);
    refit(tree, index);
}

// The child that grows least, and of several that need not grow, the smallest.
static uint32_t best_child(const orr_bvh_node *node, orr_bounds bounds) {
    float costs[FANOUT];
    for (uint32_t i = 0; i < FANOUT; i++) {
        orr_bounds child = bounds_at(node, i);
        costs[i] = half_area(orr_bounds_union(child, bounds)) - 0.95f * half_area(child);
    }
    uint32_t best = 0;
    for (uint32_t i = 1; i < node->count; i++)
        best = costs[i] < costs[best] ? i : best;
    return node->children[best];
}

void orr_bvh_insert(orr_bvh *tree, uint32_t item, orr_bounds bounds) {
    if (item >= tree->leaves.count)
        orr_array_resize(&tree->leaves, item + 1);
    if (!tree->root)
        tree->root = acquire_node(tree, 0);
    uint32_t index = tree->root;
    while (tree->nodes.items[index].height)
        index = best_child(&tree->nodes.items[index], bounds);
    add_entry(tree, index, (entry){bounds, item});
}

static void remove_entry(orr_bvh *tree, uint32_t index, uint32_t child) {
    orr_bvh_node *node = &tree->nodes.items[index];
    if (node->count == 1 && node->parent) {
        remove_entry(tree, node->parent, index);
        release_node(tree, index);
        return;
    }
    uint32_t place = place_of(node, child), last = --node->count;
    node->children[place] = node->children[last];
    set_bounds(node, place, bounds_at(node, last));
    set_bounds(node, last, NOWHERE);
    refit(tree, index);
}

static void shorten(orr_bvh *tree) {
    for (orr_bvh_node *root; root = &tree->nodes.items[tree->root], root->height;) {
        if (root->count > 1)
            return;
        release_node(tree, tree->root);
        tree->root = root->children[0];
        tree->nodes.items[tree->root].parent = 0;
    }
}

void orr_bvh_remove(orr_bvh *tree, uint32_t item) {
    uint32_t index = tree->leaves.items[item];
    const orr_bvh_node *leaf = &tree->nodes.items[index];
    bool leaves_one = leaf->count == 2 && leaf->parent;
    remove_entry(tree, index, item);
    // An item left alone looks for company, so that leaves stay well filled.
    entry alone = {bounds_at(leaf, 0), leaf->children[0]};
    if (leaves_one)
        remove_entry(tree, index, alone.child);
    shorten(tree);
    if (leaves_one)
        orr_bvh_insert(tree, alone.child, alone.bounds);
}

void orr_bvh_move(orr_bvh *tree, uint32_t item, orr_bounds bounds) {
    uint32_t index = tree->leaves.items[item];
    orr_bvh_node *leaf = &tree->nodes.items[index];
    const orr_bvh_node *parent = &tree->nodes.items[leaf->parent];
    if (!leaf->parent || orr_bounds_contain(bounds_at(parent, place_of(parent, index)), bounds)) {
        set_bounds(leaf, place_of(leaf, item), bounds);
    } else {
        orr_bvh_remove(tree, item);
        orr_bvh_insert(tree, item, bounds);
    }
}

// One bit for each child that meets the box from `low` to `high`.
KERNEL uint32_t children_meeting(const orr_bvh_node *node, wide3 low, wide3 high) {
    uint32_t bits = 0;
    for (int i = 0; i < FANOUT; i += LANES)
        bits |= bits_of(at_most(load_corners(node->min, i), high) &
                        at_most(low, load_corners(node->max, i)))
                << i;
    return bits & ((1u << node->count) - 1);
}

bool orr_bvh_query(const orr_bvh *tree, orr_bounds bounds, orr_bvh_visitor *visit, void *context) {
    wide3 low = splat3(bounds.min), high = splat3(bounds.max);
    uint32_t stack[FANOUT * MAX_HEIGHT], count = tree->root != 0;
    stack[0] = tree->root;
    while (count) {
        const orr_bvh_node *node = &tree->nodes.items[stack[--count]];
        uint32_t bits = children_meeting(node, low, high);
        if (node->height) {
            for (uint32_t i = 0; i < FANOUT; i++) {
                stack[count] = node->children[i];
                count += bits >> i & 1;
            }
            continue;
        }
        for (; bits; bits &= bits - 1)
            if (!visit(context, node->children[__builtin_ctz(bits)]))
                return false;
    }
    return true;
}

typedef struct sweep {
    orr_bounds path; // all that it covers
    float min[3], max[3];
    float slowness[3]; // the reciprocal of the translation, kept finite
    const float *limit;
    orr_bvh_visitor *visit;
    void *context;
} sweep;

// The fraction at which the sweep enters a child, or FAR if it misses.
static float entry_into(const orr_bvh_node *node, uint32_t i, const sweep *along) {
    float enter = 0, leave = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float first = (node->min[axis][i] - along->max[axis]) * along->slowness[axis];
        float second = (node->max[axis][i] - along->min[axis]) * along->slowness[axis];
        enter = orr_max(enter, orr_min(first, second));
        leave = orr_min(leave, orr_max(first, second));
    }
    return enter <= leave ? enter : FAR;
}

static void sweep_below(const orr_bvh *tree, uint32_t index, const sweep *along) {
    const orr_bvh_node *node = &tree->nodes.items[index];
    float entries[FANOUT];
    uint32_t children[FANOUT], count = 0;
    for (uint32_t bits = children_meeting(node, splat3(along->path.min), splat3(along->path.max));
         bits; bits &= bits - 1) {
        uint32_t i = (uint32_t)__builtin_ctz(bits), to = count++;
        float enters = entry_into(node, i, along);
        for (; to && entries[to - 1] > enters; to--) {
            entries[to] = entries[to - 1];
            children[to] = children[to - 1];
        }
        entries[to] = enters;
        children[to] = node->children[i];
    }
    for (uint32_t i = 0; i < count && entries[i] <= *along->limit; i++) {
        if (node->height)
            sweep_below(tree, children[i], along);
        else
            along->visit(along->context, children[i]);
    }
}

static float slowness(float distance) {
    return fabsf(distance) > 1 / FAR ? 1 / distance : FAR;
}

void orr_bvh_sweep(const orr_bvh *tree, orr_bounds bounds, orr_vec3 translation, const float *limit,
                   orr_bvh_visitor *visit, void *context) {
    sweep along = {
        .path = orr_bounds_union(bounds, (orr_bounds){orr_vec3_add(bounds.min, translation),
                                                      orr_vec3_add(bounds.max, translation)}),
        .min = {bounds.min.x, bounds.min.y, bounds.min.z},
        .max = {bounds.max.x, bounds.max.y, bounds.max.z},
        .slowness = {slowness(translation.x), slowness(translation.y), slowness(translation.z)},
        .limit = limit,
        .visit = visit,
        .context = context,
    };
    if (tree->root)
        sweep_below(tree, tree->root, &along);
}
