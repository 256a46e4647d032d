// Rigid-body physics: bodies, joints, the step, what happened in it, queries and rollback.
//
// One thread at a time may call the functions that take a mutable world. Those that take a const
// world may run on any number of threads together. The same calls in the same order give the same
// bits on every machine, whatever the thread count and the vector width.
//
// A function that returns bool and takes an error checks all of its arguments, and changes nothing
// when it fails. Any other function needs a handle that exists and finite numbers.
#pragma once

#include <orrery/body.h>
#include <orrery/joint.h>

#include "physics/collision/shape.h"

typedef struct orr_jobs orr_jobs;

#define ORR_PHYSICS_MAX_BODIES (1u << 22)
#define ORR_PHYSICS_MAX_JOINTS (1u << 22)
#define ORR_PHYSICS_MAX_SHAPES_PER_BODY 1024u
#define ORR_PHYSICS_MAX_COORDINATE 1.0e6f // metres from the origin
#define ORR_PHYSICS_MAX_SPEED 500.0f      // m/s; anything faster is slowed to this
#define ORR_PHYSICS_MAX_SUBSTEPS 64u
#define ORR_PHYSICS_DEFAULT_SUBSTEPS 4u
// A dynamic shape that shares its place with this many others is crowded. It seeks no more than
// this many pairs with moving shapes and as many with static ones, and passes through the rest.
#define ORR_PHYSICS_CROWD 8u
// A world has at most this many pairs of shapes that are near each other, plus some for each shape.
#define ORR_PHYSICS_BASE_PAIRS (1u << 20)
#define ORR_PHYSICS_PAIRS_PER_SHAPE 32u
// The cosine within which a normal is on a one-way body's solid side.
#define ORR_ONE_WAY_COSINE 0.7f

typedef struct orr_physics orr_physics;

// Handles. Zero means none, and one that has been removed never names anything again.
typedef struct orr_body {
    uint64_t id;
} orr_body;

typedef struct orr_constraint { // a joint
    uint64_t id;
} orr_constraint;

// The world

typedef enum orr_simd {
    ORR_SIMD_BEST,   // the widest that this processor runs
    ORR_SIMD_SCALAR, // one lane
    ORR_SIMD_SSE2,   // four lanes, which are NEON on ARM
    ORR_SIMD_AVX2,   // eight
    ORR_SIMD_AVX512, // sixteen
} orr_simd;

bool orr_simd_supported(orr_simd simd);
const char *orr_simd_name(orr_simd simd); // "best", "scalar", "sse2", "avx2" or "avx512"

// What may change between steps.
typedef struct orr_physics_settings {
    orr_vec3 gravity;
    uint32_t substeps; // solver iterations in a step; ORR_PHYSICS_DEFAULT_SUBSTEPS if zero
    bool never_sleep;
    orr_bounds bounds; // a body that leaves them raises an event; the widest allowed if all zeros
} orr_physics_settings;

typedef struct orr_physics_desc {
    orr_physics_settings settings;
    orr_simd simd;
    orr_jobs *jobs; // borrowed; NULL keeps the step on the calling thread
} orr_physics_desc;

// Returns NULL if a setting is out of range, or this processor lacks the instruction set.
orr_physics *orr_physics_create(const orr_physics_desc *desc, orr_error *error);
void orr_physics_destroy(orr_physics *physics);
bool orr_physics_configure(orr_physics *physics, const orr_physics_settings *settings,
                           orr_error *error);
orr_physics_settings orr_physics_get_settings(const orr_physics *physics);

// Advances by `dt` seconds, which must be positive and may differ from step to step.
void orr_physics_step(orr_physics *physics, float dt);

typedef struct orr_physics_stats {
    uint32_t bodies, awake_bodies, joints;
    uint32_t pairs;          // of shapes that are near each other
    uint32_t contacts;       // manifolds that the last step solved
    uint32_t crowded_shapes; // that the last step denied pairs, by either limit on them
    orr_simd simd;           // the one in use
    size_t bytes;            // of lasting state
} orr_physics_stats;

orr_physics_stats orr_physics_get_stats(const orr_physics *physics);

// Bodies

// Makes a body with no shapes, which is awake unless it is static. `tag` is the caller's, and
// comes back in events and query results.
bool orr_physics_add_body(orr_physics *physics, const orr_body_desc *desc,
                          const orr_body_state *state, uint64_t tag, orr_body *body,
                          orr_error *error);
// Also removes the body's joints, ends its contacts and wakes what it touched.
void orr_physics_remove_body(orr_physics *physics, orr_body body);
bool orr_physics_has_body(const orr_physics *physics, orr_body body);

// Changes any part of the description, the motion included.
bool orr_physics_change_body(orr_physics *physics, orr_body body, const orr_body_desc *desc,
                             orr_error *error);
orr_body_desc orr_physics_body_desc(const orr_physics *physics, orr_body body);

// A disabled body keeps its shapes, joints and state, but neither moves nor meets anything.
void orr_physics_set_enabled(orr_physics *physics, orr_body body, bool enabled);
bool orr_physics_is_enabled(const orr_physics *physics, orr_body body);

// Replaces all of a body's shapes with copies of these, and works out its mass again. The hulls,
// meshes and height fields that they refer to must outlive the shape and any state saved with it.
// A dynamic body cannot have a mesh or a height field.
bool orr_physics_set_shapes(orr_physics *physics, orr_body body, const orr_shape *shapes,
                            uint32_t count, orr_error *error);
// Replaces all that `desc` covers. New shapes have no parts until this is
// called again.
bool orr_physics_set_collision(orr_physics *physics, orr_body body, const orr_collision_desc *desc,
                               orr_error *error);
uint32_t orr_physics_shape_count(const orr_physics *physics, orr_body body);
// The pointer is good until the world next changes.
const orr_shape *orr_physics_shape(const orr_physics *physics, orr_body body, uint32_t index);

orr_body_state orr_physics_state(const orr_physics *physics, orr_body body);
orr_pose orr_physics_pose(const orr_physics *physics, orr_body body);
orr_bounds orr_physics_body_bounds(const orr_physics *physics, orr_body body);
orr_vec3 orr_physics_center_of_mass(const orr_physics *physics, orr_body body); // in the world
orr_vec3 orr_physics_point_velocity(const orr_physics *physics, orr_body body, orr_vec3 point);
// How fast its surface slides over it, in the world's axes, where it has this unit normal.
orr_vec3 orr_physics_surface_velocity(const orr_physics *physics, orr_body body, orr_vec3 normal);
float orr_physics_mass(const orr_physics *physics, orr_body body); // zero unless dynamic
// The change of angular velocity that an angular impulse would cause.
orr_vec3 orr_physics_spin_from(const orr_physics *physics, orr_body body, orr_vec3 angular_impulse);

// These wake the body. Placing it is a jump: nothing is hit on the way. Contacts that still hold
// afterwards keep their impulses, so that a small correction does not unsettle a stack.
bool orr_physics_set_state(orr_physics *physics, orr_body body, const orr_body_state *state,
                           orr_error *error);
bool orr_physics_set_pose(orr_physics *physics, orr_body body, orr_pose pose, orr_error *error);
// A sleeping body that is given no velocity stays asleep.
bool orr_physics_set_velocity(orr_physics *physics, orr_body body, orr_vec3 velocity,
                              orr_vec3 angular_velocity, orr_error *error);

// Forces last for the next step, and impulses act at once. All are in world axes, act on dynamic
// bodies only, and wake the body unless they are zero.
void orr_physics_add_force(orr_physics *physics, orr_body body, orr_vec3 force);
void orr_physics_add_force_at(orr_physics *physics, orr_body body, orr_vec3 force, orr_vec3 point);
void orr_physics_add_torque(orr_physics *physics, orr_body body, orr_vec3 torque);
void orr_physics_add_impulse(orr_physics *physics, orr_body body, orr_vec3 impulse);
void orr_physics_add_impulse_at(orr_physics *physics, orr_body body, orr_vec3 impulse,
                                orr_vec3 point);
void orr_physics_add_angular_impulse(orr_physics *physics, orr_body body, orr_vec3 impulse);
// What an explosion with a positive radius would do to a body. It changes nothing.
void orr_physics_blast(const orr_physics *physics, orr_body body, const orr_explosion *explosion,
                       orr_vec3 *impulse, orr_vec3 *angular_impulse);
// For lasting effects such as water: acts only on an awake body, and does not keep it awake.
void orr_physics_nudge(orr_physics *physics, orr_body body, orr_vec3 force, orr_vec3 torque);

// Bodies that touch or are joined sleep and wake together. A static body is never awake.
bool orr_physics_is_awake(const orr_physics *physics, orr_body body);
void orr_physics_wake(orr_physics *physics, orr_body body);
// Stops the body and counts it as having rested long enough, as when a saved world is resumed. It
// sleeps in the next step, without moving, if all that it touches can.
void orr_physics_settle(orr_physics *physics, orr_body body);

// Joints

// Returns `desc` with both frames set to meet at the world point `anchor`, given the poses of the
// two bodies. Their x axes point along `axis`, and their y axes are as near to up as can be.
orr_joint_desc orr_joint_desc_place(orr_joint_desc desc, orr_pose a, orr_pose b, orr_vec3 anchor,
                                    orr_vec3 axis);
bool orr_joint_desc_check(const orr_joint_desc *desc, orr_error *error);

// Either body may be none, which stands for the fixed world.
bool orr_physics_add_joint(orr_physics *physics, orr_body a, orr_body b, const orr_joint_desc *desc,
                           uint64_t tag, orr_constraint *joint, orr_error *error);
bool orr_physics_change_joint(orr_physics *physics, orr_constraint joint,
                              const orr_joint_desc *desc, orr_error *error);
void orr_physics_remove_joint(orr_physics *physics, orr_constraint joint);
bool orr_physics_has_joint(const orr_physics *physics, orr_constraint joint);
// With a distance joint's length filled in.
orr_joint_desc orr_physics_joint_desc(const orr_physics *physics, orr_constraint joint);
orr_joint_state orr_physics_joint_state(const orr_physics *physics, orr_constraint joint);

// What happened. Each list belongs to the world, and is good until the next step or restore; so
// bodies may be changed and removed while it is read, and it may name some that no longer exist.

typedef enum orr_physics_event_type {
    ORR_PHYSICS_CONTACT_BEGAN, // once for each pair of shapes
    ORR_PHYSICS_CONTACT_ENDED,
    ORR_PHYSICS_SENSOR_ENTERED, // `a` is the sensor; once for each pair of bodies
    ORR_PHYSICS_SENSOR_LEFT,
    ORR_PHYSICS_SLEPT,
    ORR_PHYSICS_WOKE,
    ORR_PHYSICS_JOINT_BROKE, // the joint has been removed
    ORR_PHYSICS_LEFT_BOUNDS, // repeats in each step that the body ends awake and outside
} orr_physics_event_type;

typedef struct orr_physics_event {
    orr_physics_event_type type;
    float impulse; // N·s along the normal, in the step in which the contact began
    orr_body a, b; // `b` is none if the event is about one body
    uint64_t tag_a, tag_b;
    uint64_t joint_tag;
    uint32_t shape_a, shape_b; // of a contact or a sensor: their indices in the bodies
    orr_vec3 point;            // where a contact began or was last seen, or where a joint broke
    orr_vec3 normal;           // from `a` to `b`
} orr_physics_event;

// The events of the last step, after those that calls caused between it and the step before.
const orr_physics_event *orr_physics_events(const orr_physics *physics, uint32_t *count);

typedef struct orr_physics_move {
    orr_body body;
    uint64_t tag;
    orr_body_state state;
    bool fell_asleep; // so this is its resting pose, and its velocities are zero
} orr_physics_move;

// One entry for each body that was awake in the last step.
const orr_physics_move *orr_physics_moves(const orr_physics *physics, uint32_t *count);

// A point at which a body touched another, or nearly did, in the last step that it was awake.
typedef struct orr_physics_touch {
    orr_body other;
    uint64_t other_tag;
    uint32_t other_shape; // its index in that body
    orr_vec3 point;
    orr_vec3 normal;  // out of the other body, so up when this one stands on it
    float separation; // negative when they overlap
    float impulse;    // N·s along the normal over the step
} orr_physics_touch;

// Writes at most `capacity` points, and returns how many it wrote.
uint32_t orr_physics_touches(const orr_physics *physics, orr_body body, orr_physics_touch *touches,
                             uint32_t capacity);

// Only saves time, for one who is about to look at many bodies and at what is next to them. Takes
// at most ORR_PREFETCH_BATCH.
void orr_physics_prefetch_bodies(const orr_physics *physics, const orr_body *bodies,
                                 uint32_t count);

// Queries. They see every change at once. One with a non-finite argument finds nothing.

// The shapes that a filter takes next to one body. It holds until any body is changed.
typedef struct orr_physics_vicinity {
    orr_bounds bounds;
    uint32_t count, shapes[16];
} orr_physics_vicinity;

// All zeros, or NULL, takes every shape but sensors.
typedef struct orr_physics_filter {
    uint32_t ignores; // a shape in any of these layers is passed over
    orr_body except;  // passed over too, as the one who asks usually is
    bool as_except;   // and so is whatever that body's first shape would pass through
    bool skip_static, skip_kinematic, skip_dynamic;
    bool sensors;                                               // whether to find sensors as well
    bool (*accept)(void *context, orr_body body, uint64_t tag); // an optional last word
    void *context;
    const orr_physics_vicinity *vicinity; // optional: found with this filter; casts in it are quick
} orr_physics_filter;

// Finds the pairs of shapes that are next to each other now, which the next step would otherwise
// do.
void orr_physics_find_pairs(orr_physics *physics);
// Reads the vicinity of the filter's `except`, which needs `as_except`, off its pairs. False if
// there are too many, or if anything has moved since they were found.
bool orr_physics_find_vicinity(const orr_physics *physics, const orr_physics_filter *filter,
                               orr_physics_vicinity *vicinity);

typedef struct orr_physics_hit {
    orr_body body;
    uint64_t tag;
    uint32_t shape; // its index in the body
    float fraction; // of the translation
    orr_vec3 point;
    orr_vec3 normal; // out of the body that was hit
} orr_physics_hit;

// Each finds the first hit on the way from the start to the start plus `translation`. What counts
// as a hit when the start is inside a shape is as in physics/collision. The shape must be convex.
// A one-way body is hit only from its solid side, and from outside.
bool orr_physics_cast_ray(const orr_physics *physics, orr_vec3 origin, orr_vec3 translation,
                          const orr_physics_filter *filter, orr_physics_hit *hit);
bool orr_physics_cast_shape(const orr_physics *physics, const orr_shape *shape, orr_pose pose,
                            orr_vec3 translation, const orr_physics_filter *filter,
                            orr_physics_hit *hit);

// Either of those, with NULL for a ray, at one enabled body as if it stood at `body_pose`.
bool orr_physics_cast_at_body(const orr_physics *physics, orr_body body, orr_pose body_pose,
                              const orr_shape *shape, orr_pose pose, orr_vec3 translation,
                              const orr_physics_filter *filter, orr_physics_hit *hit);

// Called once for each body found, in a repeatable order; returns whether to go on. It may push
// and wake bodies, but must not add, place or remove any.
typedef bool orr_physics_visitor(void *context, orr_body body, uint64_t tag);

void orr_physics_overlap_shape(const orr_physics *physics, const orr_shape *shape, orr_pose pose,
                               const orr_physics_filter *filter, orr_physics_visitor *visit,
                               void *context);
// Finds the bodies with a shape whose bounding box meets `bounds`.
void orr_physics_overlap_bounds(const orr_physics *physics, orr_bounds bounds,
                                const orr_physics_filter *filter, orr_physics_visitor *visit,
                                void *context);

// Rollback

// A copy of all lasting state, handles included. It suits this process only, and is no file
// format. Start from all zeros; saving into it again reuses its memory.
typedef struct orr_physics_saved {
    uint8_t *bytes;
    size_t size, capacity;
} orr_physics_saved;

void orr_physics_save(const orr_physics *physics, orr_physics_saved *saved);
// Works on any world, not only the one that was saved. Empties the lists of events and moves.
void orr_physics_restore(orr_physics *physics, const orr_physics_saved *saved);
void orr_physics_saved_free(orr_physics_saved *saved);

// Covers every body's pose and velocities, and takes time in proportion to their number.
uint64_t orr_physics_hash(const orr_physics *physics);
