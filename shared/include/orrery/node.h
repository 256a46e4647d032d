// Nodes: the things in a world. Each has a pose and a form, and may hang from a parent. One whose
// form has shapes is also a rigid body (see physics.h). orrery.h gives the common rules.
#pragma once

#include <orrery/body.h>
#include <orrery/shape.h>
#include <orrery/volume.h>
#include <orrery/world.h>

#define ORR_MAX_NODES (1u << 20)
#define ORR_MAX_SHAPES 256u // in one form
#define ORR_MAX_DEPTH 32u   // of the hierarchy

// What a node is made of and how it looks. Nodes with equal forms share one copy.
typedef struct orr_form {
    const orr_shape_desc *shapes;
    uint32_t shape_count;
    orr_body_desc body;
    orr_volume_desc volume; // wind, force or water, acting on the bodies inside the shapes
    uint32_t color;         // 0xRRGGBBAA; the client chooses if zero
    orr_asset model;        // drawn in place of the shapes
    float model_scale;      // 1 if zero
    bool invisible;         // collides, but is not drawn
    bool intangible;        // is drawn, but has no body
} orr_form;

typedef enum orr_relevance {
    ORR_RELEVANCE_NEARBY, // sent to players within the interest radius
    ORR_RELEVANCE_ALWAYS, // sent at any distance
    ORR_RELEVANCE_OWNER,  // sent to its owner alone, at any distance
    ORR_RELEVANCE_NEVER,  // stays on the daemon
} orr_relevance;

// Who is told of a node and its properties. Nobody else is sent anything about it.
typedef struct orr_audience {
    orr_relevance relevance;
    orr_player owner;
    uint32_t groups; // unless zero, only players in one of these groups (orr_player_set_groups)
} orr_audience;

typedef struct orr_node_desc {
    const char *name; // need not be unique; may be NULL
    orr_form form;
    orr_pose pose; // relative to the parent, if there is one
    orr_vec3 velocity, angular_velocity;
    orr_node parent;
    orr_audience audience;
    bool disabled;
} orr_node_desc;

ORR_API orr_node orr_node_create(orr_world *world, const orr_node_desc *desc);

// Deletes a node, its descendants and their joints after this frame's `swap`. They collide and
// replicate no more from now on, and can be read but not changed until then.
ORR_API bool orr_node_destroy(orr_world *world, orr_node node);

// Whether the handle names a node that has not been destroyed. Never an error.
ORR_API bool orr_node_exists(const orr_world *world, orr_node node);

// The oldest node of that name. Finding none gives zero, and is not an error.
ORR_API orr_node orr_node_find(const orr_world *world, const char *name);

// Walks all nodes: start from zero, and stop at zero. The current node may be destroyed meanwhile.
ORR_API orr_node orr_node_next(const orr_world *world, orr_node after);

// The node as it is now, in a form that orr_node_create accepts. A missing name reads as "".
ORR_API bool orr_node_describe(const orr_world *world, orr_node node, orr_node_desc *desc);

// The pose in world space. That of an attached node follows its ancestors when nodes update,
// which is between `update` and `post_update`, and after each tick.
ORR_API orr_pose orr_node_pose(const orr_world *world, orr_node node);

// Places a node, relative to its parent if it has one. Clients show a jump, not a slide.
ORR_API bool orr_node_set_pose(orr_world *world, orr_node node, orr_pose pose);

// Changes shapes, material, motion, colour or model: describe the node, edit its form, and set it.
ORR_API bool orr_node_set_form(orr_world *world, orr_node node, const orr_form *form);

// Shorthands for orr_node_set_form. Removing a shape moves the later ones down by one.
ORR_API bool orr_node_add_shape(orr_world *world, orr_node node, const orr_shape_desc *shape);
ORR_API bool orr_node_remove_shape(orr_world *world, orr_node node, uint32_t index);

// Hangs a node from `parent` at `pose`. Its body, if any, is carried along as a kinematic one.
ORR_API bool orr_node_attach(orr_world *world, orr_node node, orr_node parent, orr_pose pose);

// Lets go of an attached node where it is, and gives its body back its own kind of motion.
ORR_API bool orr_node_detach(orr_world *world, orr_node node);

// A disabled node and its descendants keep their state, but neither collide nor replicate.
ORR_API bool orr_node_set_enabled(orr_world *world, orr_node node, bool enabled);

ORR_API bool orr_node_set_audience(orr_world *world, orr_node node, orr_audience audience);

// Keeps one node from one player whatever its audience says, or stops doing so.
ORR_API bool orr_node_hide(orr_world *world, orr_node node, orr_player player, bool hidden);
