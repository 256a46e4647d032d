// The keys of shapes, bodies, joints and controllers. Each reader edits the descriptor that it is
// given, so the same keys describe a new thing and change one that exists.
#pragma once

#include "document/keys.h"

#define ORR_RANGE_SIZE ORR_RANGE(ORR_MIN_SHAPE_SIZE, ORR_MAX_SHAPE_SIZE)
#define ORR_RANGE_SPEED ORR_RANGE_AROUND(1e4)
#define ORR_RANGE_FORCE ORR_RANGE_AROUND(1e12)

extern const orr_key_rule orr_pose_keys[];       // orr_pose
extern const orr_key_rule orr_round_keys[];      // orr_shape_desc: of a capsule or a cylinder
extern const orr_key_rule orr_form_keys[];       // orr_form: what `defaults` may hold
extern const orr_key_rule orr_flow_keys[];       // orr_volume_desc: of wind or water
extern const orr_key_rule orr_force_keys[];      // orr_volume_desc: of a force
extern const orr_key_rule orr_node_keys[];       // orr_node_desc: all that needs no further reading
extern const orr_key_rule orr_joint_keys[];      // orr_joint_desc: all that can be changed later
extern const orr_key_rule orr_controller_keys[]; // orr_controller_desc
extern const char *const orr_joint_words[];      // by orr_joint_type
extern const char *const orr_volume_words[];     // by orr_volume_kind, from ORR_VOLUME_WIND

extern const orr_key_rule *const orr_volume_keys[]; // as orr_volume_words

// The key that introduces a kind of shape: "box".
const char *orr_shape_word(orr_shape_kind kind);

// One shape with its own position and rotation.
bool orr_tree_to_shape(orr_reading *reading, const orr_tree *tree, orr_shape_desc *shape);

// The keys that say which shape something is, as they were written.
typedef struct orr_shape_draft {
    const orr_tree *kinds[ORR_SHAPE_HEIGHT_FIELD + 1];
    float scale; // zero if not given
} orr_shape_draft;

extern const orr_key_rule orr_shape_draft_keys[];

// Leaves `shape` alone if `map`, which the draft was read from, names none. `model` is as for
// orr_tree_to_geometry.
bool orr_shape_draft_finish(orr_reading *reading, const orr_tree *map, const orr_shape_draft *draft,
                            orr_shape_desc *shape, orr_asset *model);

// A node's descriptor, and the keys whose meaning depends on where it is going.
typedef struct orr_node_draft {
    orr_node_desc desc;
    const orr_tree *parent, *properties, *paint, *stamp, *repeat, *mover, *animation, *bone;
} orr_node_draft;

// `is_new` asks for a shape, and makes surfaces, sensors and volumes static unless it says not.
bool orr_tree_to_node(orr_reading *reading, const orr_tree *tree, bool is_new,
                      orr_node_draft *node);

// A joint as authors give it: at a point and along an axis, rather than as a frame in each body.
typedef struct orr_joint_draft {
    const char *name;
    const orr_tree *a, *b;
    orr_joint_desc desc;
    const orr_tree *anchor, *anchor_a, *anchor_b;
    orr_vec3 axis, up;
} orr_joint_draft;

bool orr_tree_to_joint(orr_reading *reading, const orr_tree *tree, orr_joint_draft *joint);
bool orr_tree_to_joint_change(orr_reading *reading, const orr_tree *tree, orr_joint_desc *desc);

// Works out the frames from the poses of the two bodies, of which one may be NULL for the world.
// The anchors and axes are taken to be in `space`.
bool orr_joint_draft_place(orr_reading *reading, const orr_joint_draft *joint, orr_pose space,
                           const orr_pose *a, const orr_pose *b, orr_joint_desc *desc);

// A controller's keys, `dashes` among them, whose actions are looked up in `settings`.
typedef struct orr_controller_draft {
    orr_controller_desc desc;
    const orr_tree *dashes;
} orr_controller_draft;

extern const orr_key_rule orr_controller_draft_keys[];
extern const orr_key_rule orr_dash_keys[]; // orr_dash: all but the action

bool orr_controller_draft_finish(orr_reading *reading, const orr_world_settings *settings,
                                 orr_controller_draft *controller);
