// The values that the whole API is written in. Units are metres, kilograms, seconds and radians;
// y is up and the axes are right-handed.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Marks a function that modules and embedders may call. Everything else is hidden.
#ifdef __cplusplus
#define ORR_LINKAGE extern "C"
#else
#define ORR_LINKAGE extern
#endif
#ifdef _WIN32
#define ORR_API ORR_LINKAGE
#else
#define ORR_API ORR_LINKAGE __attribute__((visibility("default")))
#endif

typedef struct orr_vec3 {
    float x, y, z;
} orr_vec3;

// A unit quaternion. In a descriptor, all zeros means no rotation.
typedef struct orr_quat {
    float x, y, z, w;
} orr_quat;

typedef struct orr_pose {
    orr_vec3 position;
    orr_quat rotation;
} orr_pose;

typedef struct orr_bounds {
    orr_vec3 min, max;
} orr_bounds;

// A descriptor field for which zero is a real value, and so cannot also mean "the default".
// Write `.friction = ORR_SET(0)`.
typedef struct orr_optional {
    float value;
    bool set;
} orr_optional;
// clang-format off
#define ORR_SET(value) {(value), true}
// clang-format on

// Nanoseconds, as a duration or since an arbitrary origin.
typedef int64_t orr_time;
#define ORR_MICROSECOND INT64_C(1000)
#define ORR_MILLISECOND INT64_C(1000000)
#define ORR_SECOND INT64_C(1000000000)

// Counts fixed physics steps.
typedef uint64_t orr_tick;

// Handles. Zero means none; a handle to something that has been deleted is refused, not followed.
typedef struct orr_node {
    uint64_t id;
} orr_node;

typedef struct orr_joint {
    uint64_t id;
} orr_joint;

typedef struct orr_player {
    uint64_t id;
} orr_player;

// Names a baked model by the BLAKE2b hash of its bytes. All zeros means none.
typedef struct orr_asset {
    uint8_t hash[16];
} orr_asset;

typedef enum orr_value_type {
    ORR_VALUE_NONE,
    ORR_VALUE_BOOL,
    ORR_VALUE_NUMBER,
    ORR_VALUE_TEXT,
    ORR_VALUE_VECTOR,
    ORR_VALUE_NODE,
    ORR_VALUE_TABLE, // only in a message
} orr_value_type;

// A Lua table, encoded as docs/internals/protocol.md says.
typedef struct orr_value_table {
    const uint8_t *bytes;
    uint32_t size;
} orr_value_table;

typedef struct orr_value {
    orr_value_type type;
    union {
        bool boolean;
        double number;
        const char *text;
        orr_vec3 vector;
        orr_node node;
        orr_value_table table;
    };
} orr_value;

// Bit 0 of an input's actions is always "jump"; a world's own actions follow in the order declared.
#define ORR_MAX_ACTIONS 32
#define ORR_ACTION_JUMP UINT32_C(1)

// What a player asks for during one tick. At yaw 0 the player faces -z with +x on the right;
// positive yaw turns left (about +y) and positive pitch looks up.
typedef struct orr_input {
    float right, forward; // relative to the yaw; together at most of length 1
    float yaw, pitch;
    uint32_t actions; // one bit for each action that is held
} orr_input;
