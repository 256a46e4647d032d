// The inside of a physics world. Records refer to each other by index, with 0 for none, so that
// saving the world is copying its arrays. Body 0 is the fixed world, to which joints may be made.
#pragma once

#include "base/handles.h"
#include "base/math.h"
#include "base/prefetch.h"
#include "physics/bvh.h"
#include "physics/contacts.h"
#include "physics/notes.h"

// Shapes this near count as touching.
#define ORR_TOUCH_DISTANCE 0.005f
// A body may sleep when none of it has been faster than this speed for this time.
#define ORR_REST_SPEED 0.05f
#define ORR_REST_TIME 0.5f

enum {
    ORR_MAX_JOINT_ROWS = 4 * ORR_FREEDOM_COUNT,
    // With fewer awake, neither sorting nor waking the workers repays its cost.
    ORR_BUSY_BODIES = 512,
    ORR_MOST_REFINED = 256,  // bodies in an island
    ORR_FIRST_WEIGHINGS = 3, // during which a new body's load is not known yet
};

// How a body moves. Laid out in fours, as the kernel loads it.
typedef struct orr_rigid {
    orr_vec3 center; // of mass; the origin unless the body is dynamic
    float inverse_mass;
    orr_quat rotation;
    orr_vec3 velocity;
    float gravity_scale;
    orr_vec3 spin;
    float rest_time;
    orr_vec3 position;
    float inner_radius; // of its thinnest shape
} orr_rigid;

// How a body moved in the last step.
typedef struct orr_stride {
    orr_vec3 shift;
    float swing; // the furthest that turning moved its surface
} orr_stride;

// What a body is. No step changes it; whatever does must call orr_revise. The kernel loads the
// first sixteen numbers in fours.
typedef struct orr_body_record {
    orr_vec3 local_center;
    float reach; // turning by one radian moves no part of the surface further outward than this
    orr_quat principal; // the axes of inertia, in the body's frame
    // The reciprocal radius of gyration about each of them: 0 if locked, and 1 unless dynamic.
    orr_vec3 looseness;
    float grip; // the square root of its friction
    float linear_damping, angular_damping, restitution, rolling_resistance;
    uint64_t tag;
    uint32_t first_fixture, first_joint;
    uint32_t group;
    orr_vec3 one_way; // a unit vector, or zero
    orr_vec3 surface_velocity;
    orr_axis_locks locks;
    bool disabled;
    bool has_materials; // some shape rubs, bounces or rolls in a way of its own
    orr_body_desc desc;
} orr_body_record;

// What the phases of the step remember of a body.
typedef struct orr_upkeep {
    uint64_t colors;      // one bit for each that its contacts have
    float room;           // how much further it can travel and be sure to stay in its boxes
    uint32_t next_asleep; // round its island
    // See loads.h.
    float ballast;   // inertia that it has borrowed, or if negative has lent, as a share of its own
    uint8_t refined; // for how many more weighings
    uint8_t slender; // likewise, as part of a column that would buckle even so
} orr_upkeep;

// A shape's place on a body and in the broad phase. The shape has the same index.
typedef struct orr_fixture {
    orr_bounds box; // with room to move, so that it seldom changes
    uint32_t moved; // its place among the moved fixtures, counted from one
    uint32_t body;
    uint32_t next; // on the body, or among the vacant
    uint32_t first_pair;
    // From its body and its part, so that finding pairs need read neither.
    orr_layers layers;
    uint16_t index; // in the body
    uint8_t motion; // an orr_motion
    bool sensor : 1, grouped : 1, one_way : 1;
} orr_fixture;

// A fixture whose box has changed since pairs were last brought up to date, or that lacks some.
typedef struct orr_moved {
    uint32_t fixture;
    orr_bounds before;
    bool unpaired; // it may lack some of its pairs
    bool crowded;
} orr_moved;

// Two fixtures whose boxes meet.
typedef struct orr_pair {
    uint32_t fixtures[2];
    uint32_t next[2], previous[2]; // in each one's list, as twice the pair plus its side
    uint32_t watch : 28;           // its place among the watched, counted from one
    bool sensor : 1;
    bool elaborate : 1; // has a shape other than a sphere, a capsule or a box
    bool special : 1;   // has a body that is one-way, or whose shapes have materials
    bool touching : 1;
    union {
        orr_contact_ref contact;
        uint32_t annex; // if it is elaborate
    };
} orr_pair;

// What only an elaborate pair needs.
typedef struct orr_annex {
    union {
        orr_contact_ref contacts[ORR_MAX_MANIFOLDS];
        uint32_t next_vacant;
    };
    orr_collide_cache cache;
    // Of a pair with a surface, from its last collision: the slack, and the other shape's centre
    // and rotation in the surface's frame.
    float slack;
    orr_pose place;
} orr_annex;

// A pair with a body that is awake. What is known of it holds until they have travelled `slack`.
typedef struct orr_watched_pair {
    uint32_t pair : 30;
    bool unjoined : 1; // it is known that no joint keeps the two from colliding
    uint32_t bodies[2];
    float slack;
} orr_watched_pair;

// A joint's layout is its type and which of these it has. It fixes the rows that the joint is
// solved by.
enum {
    ORR_JOINT_LIMITED = 1,
    ORR_JOINT_MOTORED = 2,
    ORR_JOINT_SPRUNG = 4,
    ORR_JOINT_SWING_LIMITED = 8,
    ORR_JOINT_FEATURES = 15,
    ORR_JOINT_TYPE_SHIFT = 4,
    ORR_JOINT_LAYOUTS = (ORR_JOINT_GEAR + 1) << ORR_JOINT_TYPE_SHIFT,
};

static inline orr_joint_type orr_joint_layout_type(uint32_t layout) {
    return (orr_joint_type)(layout >> ORR_JOINT_TYPE_SHIFT);
}

typedef struct orr_constraint_record {
    uint64_t tag;
    uint32_t bodies[2];
    uint32_t next[2]; // in each body's list
    uint32_t awake;   // its place among the awake joints, counted from one
    uint32_t layout;
    bool breakable, broken;
    float force, torque;
    float arms[2]; // from each centre of mass to its frame
    float slip;    // how far a gear's B is ahead of where it should be, in radians
    float impulses[ORR_MAX_JOINT_ROWS];
    orr_joint_desc desc;
} orr_constraint_record;

typedef struct orr_push {
    orr_body body;
    orr_vec3 force, torque;
} orr_push;

// The lasting state that is in no array.
typedef struct orr_physics_core {
    orr_physics_settings settings;
    uint64_t steps;
    uint64_t revision; // a hash of every change to the records and the shapes
    float dt, substep; // of the last step
    uint32_t vacant_fixture, vacant_pair, vacant_annex;
    uint32_t pair_count, crowded_shapes;
    // How many bodies ask for work that is skipped when none does.
    uint32_t bouncing_bodies, rolling_bodies, kinematic_bodies;
    uint32_t sensor_fixtures, material_fixtures; // likewise, of those in the broad phase
    uint32_t locked_bodies, conveyors;           // likewise, of those that are enabled
    bool settling;
    bool refining; // some awake body may be refined
} orr_physics_core;

struct orr_physics {
    orr_physics_core core;
    orr_handles body_handles, joint_handles;
    ORR_ARRAY(orr_rigid) rigids;
    ORR_ARRAY(orr_stride) strides;
    ORR_ARRAY(uint32_t) slots; // among the awake bodies; 0, the fixed world's, if it is not one
    ORR_ARRAY(orr_body_record) records;
    ORR_ARRAY(orr_upkeep) upkeep;
    ORR_ARRAY(uint32_t) awake; // bodies, by slot
    ORR_ARRAY(orr_push) pushes;
    ORR_ARRAY(orr_fixture) fixtures;
    ORR_ARRAY(orr_shape) shapes;
    ORR_ARRAY(orr_part_desc) parts;   // by fixture too
    orr_bvh level_tree, dynamic_tree; // the first has the static and the kinematic
    ORR_ARRAY(orr_moved) moved;
    ORR_ARRAY(orr_pair) pairs;
    ORR_ARRAY(orr_annex) annexes;
    ORR_ARRAY(orr_watched_pair) watched;
    orr_bucket buckets[ORR_BUCKETS];
    ORR_ARRAY(orr_constraint_record) joints;
    ORR_ARRAY(uint32_t) awake_joints;
    ORR_ARRAY(orr_physics_event) coming_events;

    // Nothing from here on is saved, or has any bearing on a later step.
    ORR_ARRAY(orr_physics_event) events;
    ORR_ARRAY(orr_physics_move) moves;
    ORR_ARRAY(uint32_t) scratch;
    ORR_ARRAY(uint32_t) endangered; // bodies to sweep in this step, however slow they are
    ORR_ARRAY(uint32_t) struck;     // bodies that another has bounced off in this step
    uint32_t most_awake;            // since memory was last given back
    orr_jobs *jobs;
    struct orr_solver *solver;
    orr_notes notes;
};

static inline uint32_t orr_body_index(orr_body body) {
    return orr_handle_index(body.id);
}

static inline orr_body orr_body_handle(const orr_physics *physics, uint32_t body) {
    return (orr_body){body ? orr_handles_at(&physics->body_handles, body) : 0};
}

static inline bool orr_is_awake(const orr_physics *physics, uint32_t body) {
    return physics->slots.items[body] != 0;
}

// The furthest that any of a body's surface moved in the last step.
static inline float orr_body_travel(const orr_physics *physics, uint32_t body) {
    const orr_stride *stride = &physics->strides.items[body];
    return orr_vec3_length(stride->shift) + stride->swing;
}

static inline bool orr_is_dynamic(const orr_physics *physics, uint32_t body) {
    return physics->rigids.items[body].inverse_mass > 0;
}

// In the world's axes.
static inline orr_vec3 orr_surface_velocity(const orr_physics *physics, uint32_t body) {
    return orr_quat_rotate(physics->rigids.items[body].rotation,
                           physics->records.items[body].surface_velocity);
}

// The velocity of B's surface over A's that their conveying makes.
static inline orr_vec3 orr_contact_conveying(const orr_physics *physics,
                                             const orr_contact *contact) {
    return orr_vec3_sub(orr_surface_velocity(physics, contact->body_b),
                        orr_surface_velocity(physics, contact->body_a));
}

static inline orr_pose orr_rigid_pose(const orr_rigid *rigid) {
    return (orr_pose){rigid->position, rigid->rotation};
}

static inline orr_vec3 orr_rigid_velocity_at(const orr_rigid *rigid, orr_vec3 point) {
    return orr_vec3_add(rigid->velocity,
                        orr_vec3_cross(rigid->spin, orr_vec3_sub(point, rigid->center)));
}

static inline orr_body_state orr_rigid_state(const orr_rigid *rigid) {
    return (orr_body_state){orr_rigid_pose(rigid), rigid->velocity, rigid->spin};
}

static inline orr_pose orr_shape_pose(const orr_shape *shape, const orr_rigid *on) {
    orr_pose offset = shape->offset;
    bool centered = orr_vec3_length_squared(offset.position) +
                        orr_vec3_length_squared(orr_quat_imaginary(offset.rotation)) ==
                    0;
    return centered ? orr_rigid_pose(on) : orr_pose_mul(orr_rigid_pose(on), offset);
}

static inline const orr_shape *orr_fixture_shape(const orr_physics *physics,
                                                 const orr_fixture *fixture) {
    return &physics->shapes.items[fixture - physics->fixtures.items];
}

static inline orr_pose orr_fixture_pose(const orr_physics *physics, const orr_fixture *fixture) {
    return orr_shape_pose(orr_fixture_shape(physics, fixture),
                          &physics->rigids.items[fixture->body]);
}

// Runs the next statement with `index` naming each fixture of a body.
#define ORR_EACH_FIXTURE(index, physics, body)                                                     \
    for (uint32_t index = (physics)->records.items[body].first_fixture; index;                     \
         index = (physics)->fixtures.items[index].next)

// Runs `job` over `count` items, on the workers if the world is busy enough to gain by them.
void orr_physics_for(const orr_physics *physics, uint32_t count, uint32_t grain, orr_job *job,
                     void *context);
// Hands the notes of the last such loop to `read`, whose context is the world.
void orr_physics_read_notes(orr_physics *physics, size_t size, orr_note_reader *read);

// Counts a change to a body's record or shapes into the revision.
void orr_revise(orr_physics *physics, uint32_t body);

// Queues an event for the caller to fill in further.
orr_physics_event *orr_physics_raise(orr_physics *physics, orr_physics_event_type type, uint32_t a,
                                     uint32_t b);
