// Models with skeletons: their clips, and nodes that hang from their bones. orrery.h gives the
// common rules. Bones move once a frame, between `update` and `post_update`.
#pragma once

#include <orrery/world.h>

#define ORR_MAX_CLIP_SPEED 100.0f
#define ORR_MAX_CLIP_FADE 60.0f

typedef struct orr_animation_desc {
    const char *clip;   // NULL for the rest pose
    orr_optional speed; // 1 unless given; a negative one starts from the end
    float fade;         // seconds over which it takes over from the clip before
    bool once;          // holds its last pose, rather than looping
} orr_animation_desc;

// Plays a clip of the node's model. Asking for the looping clip that is already playing changes
// only its speed, so logic may say at every frame what it wants.
ORR_API bool orr_node_animate(orr_world *world, orr_node node, const orr_animation_desc *desc);

// A bone's pose in world space: last frame's in `update`, and this frame's in `post_update`.
ORR_API bool orr_node_bone_pose(const orr_world *world, orr_node node, const char *bone,
                                orr_pose *pose);

// Makes an attached node's pose relative to a bone of its parent's model, or to the parent itself
// again for NULL. Attaching the node anew or detaching it ends that too.
ORR_API bool orr_node_set_bone(orr_world *world, orr_node node, const char *bone);
