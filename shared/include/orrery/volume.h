// Regions that push on the dynamic bodies inside them. The region is a convex shape.
#pragma once

#include <orrery/types.h>

typedef enum orr_volume_kind {
    ORR_VOLUME_NONE,
    ORR_VOLUME_WIND,  // drags bodies toward its velocity, by their area: light things fly first
    ORR_VOLUME_FORCE, // pushes every body alike
    ORR_VOLUME_WATER, // buoys and drags; its surface is level with the region's highest point
} orr_volume_kind;

// Vectors are in the world's axes. Zero means the default.
typedef struct orr_volume_desc {
    orr_volume_kind kind;
    orr_vec3 velocity;     // wind, water: the flow, in m/s
    orr_vec3 force;        // force: newtons on each body
    orr_vec3 acceleration; // force: m/s^2 on each body, whatever its mass
    float density;         // wind, water: kg/m^3; 1.2 and 1000
    orr_optional drag;     // wind, water: the drag coefficient, 1
} orr_volume_desc;
