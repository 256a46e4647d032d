// Characters that find their own way. orrery.h gives the common rules.
#pragma once

#include <orrery/world.h>

typedef enum orr_walk_state {
    ORR_WALK_IDLE,
    ORR_WALK_WALKING,
    ORR_WALK_ARRIVED,
    ORR_WALK_BLOCKED, // as near as it can get; it goes on if a way opens
} orr_walk_state;

// Sends a node to a point on the ground, at `speed` m/s or at 3 if that is zero. The node must be
// one capsule that no player steers, and becomes a character of that size. Only the daemon finds
// routes.
ORR_API bool orr_node_walk_to(orr_world *world, orr_node node, orr_vec3 goal, float speed);
ORR_API bool orr_node_stop(orr_world *world, orr_node node);
ORR_API orr_walk_state orr_node_walk_state(const orr_world *world, orr_node node);
