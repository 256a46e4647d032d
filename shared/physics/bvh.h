// A changing set of boxes: an R-tree (Guttman, 1984) whose nodes hold eight boxes side by side, so
// that one visit tests them together. All leaves are equally deep, whatever the order of insertion.
// All zeros is an empty tree.
#pragma once

#include <orrery/types.h>

#include "base/array.h"

enum {
    ORR_BVH_FANOUT = 8
};

typedef struct orr_bvh_node {
    float min[3][ORR_BVH_FANOUT], max[3][ORR_BVH_FANOUT]; // inside out where there is no child
    uint32_t children[ORR_BVH_FANOUT];                    // items at height 0, and nodes above
    uint32_t parent;                                      // or the next vacant node
    uint32_t count, height;
} orr_bvh_node;

typedef struct orr_bvh {
    ORR_ARRAY(orr_bvh_node) nodes; // node 0 stands for none
    ORR_ARRAY(uint32_t) leaves;    // by item: the node that holds it
    uint32_t root, vacant;
} orr_bvh;

// Items are small numbers of the caller's choosing.
void orr_bvh_insert(orr_bvh *tree, uint32_t item, orr_bounds bounds);
void orr_bvh_move(orr_bvh *tree, uint32_t item, orr_bounds bounds);
void orr_bvh_remove(orr_bvh *tree, uint32_t item);

// Visits the items whose boxes meet `bounds`, until a visit returns false; and then returns false.
typedef bool orr_bvh_visitor(void *context, uint32_t item);
bool orr_bvh_query(const orr_bvh *tree, orr_bounds bounds, orr_bvh_visitor *visit, void *context);

// Visits, roughly nearest first, the items whose boxes `bounds` meets on its way along
// `translation` times `*limit`. A visit may lower the limit.
void orr_bvh_sweep(const orr_bvh *tree, orr_bounds bounds, orr_vec3 translation, const float *limit,
                   orr_bvh_visitor *visit, void *context);
