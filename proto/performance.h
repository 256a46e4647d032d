// What a node with a skeleton is playing. It is kept in the node's `animation.*` properties, which
// is all of an animation that crosses the wire: each end works out the pose for any tick from them.
#pragma once

#include "proto/property_source.h"
#include "proto/skeleton.h"

#include <orrery/animation.h>

#define ORR_ANIMATION_PREFIX "animation."
#define ORR_ANIMATION_TICK ORR_ANIMATION_PREFIX "tick"
#define ORR_BONE_PROPERTY "attachment.bone" // of a node that hangs from its parent's bone

typedef struct orr_playing_clip {
    uint32_t clip; // ORR_SKELETON_NONE for the rest pose
    double time, speed;
    bool once;
} orr_playing_clip;

// The times and the weight are those at `tick`.
typedef struct orr_performance {
    orr_playing_clip previous, current;
    double weight; // of the current clip
    double fade;   // seconds for that to rise from 0 to 1
    bool has_tick; // the daemon notes it when it first poses the node
    uint64_t tick; // as orr_performance_tick gives it
} orr_performance;

// As much of a tick as a property holds exactly.
uint64_t orr_performance_tick(orr_tick tick);

typedef bool orr_property_setter(void *target, orr_node node, const char *name, orr_value value);

// Properties that make no sense give the rest pose.
orr_performance orr_performance_read(const orr_skeleton *skeleton, orr_property_getter *get,
                                     const void *source, orr_node node);

// Leaves out the tick, and whatever has its default.
bool orr_performance_write(const orr_skeleton *skeleton, const orr_performance *performance,
                           orr_property_setter *set, void *target, orr_node node);

// The same performance as it stands `fraction` of a tick after `tick`, without a tick of its own.
orr_performance orr_performance_at(const orr_skeleton *skeleton, orr_performance performance,
                                   orr_tick tick, float fraction, uint32_t tick_rate);

orr_clip_mix orr_performance_blend(const orr_performance *performance);
