// What both ends have learnt of a body's motion from the states that the client has acknowledged.
//
// Lengths are in position steps, turns in half angles, and times in sixtieths of a second. The
// decimal constants in track.c and motion.c were fitted to recorded motion; they are part of the
// format, and changing one changes the protocol.
#pragma once

#include "proto/snapshot/lanes.h"
#include "proto/snapshot/quantize.h"

// A body's state on its way to a client.
typedef struct orr_record {
    uint16_t slot;
    uint8_t teleports; // counts them, and wraps
    bool enters;       // it is coded whole, and starts the slot's track afresh
    orr_quantized state;
    orr_outline outline; // when it enters
} orr_record;

// The estimates of orr_tracks, as a track stores them: each is a vector and one more number.
enum {
    ORR_ROW_OFFSET, // and the underside

    ORR_ROW_ACCELERATION, // and the ground
    ORR_ROW_SPIN,         // and the drift
    ORR_ROW_SPIN_CHANGE,  // and the spin's drift
    ORR_ROW_ROTATION,
    ORR_ROW_VELOCITY, // and the bobbing; in the cache line of the state
    ORR_ROWS,
};

#define ORR_TRACK_TICKS ((UINT32_C(1) << 24) - 1)

// Two cache lines.
typedef struct orr_track {
    orr_floats rows[ORR_ROWS];
    orr_quantized state;
    orr_outline outline;
    uint32_t tick : 24; // the state's
    uint32_t teleports : 8;
} orr_track;

// The scales that tie the constants to a stream's precision.
typedef struct orr_units {
    float tick;     // its length
    float gravity;  // the Earth's, as a measure of how hard things accelerate
    float metre;    // position steps in one
    float rotation; // rotation steps in a half angle of one radian
    float middle;   // the rotation step that means zero
    float lever;    // position steps that a rotation step moves a point 35 cm from the axis
} orr_units;

// Four tracks side by side.
typedef struct orr_tracks {
    orr_ints position[3];
    orr_ints resting;
    orr_floats elapsed; // since the state
    orr_vectors half_size;
    orr_floats radius;

    orr_vectors offset; // from the state's position to the best estimate
    orr_vectors velocity, acceleration;
    orr_quats rotation;
    orr_vectors spin, spin_change;
    orr_floats drift, spin_drift; // recent errors of prediction, in steps for each unit of time

    orr_floats underside; // the height of the body's lowest point
    orr_floats bobbing;   // how fast that has been changing
    orr_floats ground;    // the height at which it last held steady
} orr_tracks;

// Four states side by side.
typedef struct orr_states {
    orr_ints position[3], rotation[3];
    orr_ints largest;
} orr_states;

orr_units orr_units_of(const orr_precision *precision);

// The next three work on `count` records, from 1 to ORR_LANES; spare lanes repeat the last one.
void orr_tracks_load(orr_tracks *lanes, const orr_track *tracks, const orr_record *records,
                     uint32_t count, const orr_units *units, orr_tick tick);
void orr_states_load(orr_states *lanes, const orr_record *records, uint32_t count);

// Moves the records' tracks on to the records' states, which are of `tick`.
void orr_tracks_update(orr_track *tracks, const orr_record *records, uint32_t count,
                       const orr_units *units, orr_tick tick);

static inline void orr_track_keep(orr_track *track, const orr_record *record, orr_tick tick) {
    track->state = record->state;
    track->tick = tick & ORR_TRACK_TICKS;
    track->teleports = record->teleports;
}

static inline void orr_track_prefetch(const orr_track *track) {
    __builtin_prefetch(track);
    __builtin_prefetch(&track->state);
}

static inline orr_quats orr_states_rotation(const orr_states *states, const orr_units *units) {
    float step = 1 / units->rotation;
    orr_vectors kept = {(lanes_float(states->rotation[0]) - units->middle) * step,
                        (lanes_float(states->rotation[1]) - units->middle) * step,
                        (lanes_float(states->rotation[2]) - units->middle) * step};
    return quats_restore(kept, states->largest);
}

// How far the bodies reach below their centres when they are turned so.
static inline orr_floats orr_tracks_depth(const orr_tracks *tracks, orr_quats rotation) {
    orr_vectors up = quats_uprightness(rotation);
    up = (orr_vectors){lanes_abs(up.x), lanes_abs(up.y), lanes_abs(up.z)};
    return vectors_dot(up, tracks->half_size) + tracks->radius;
}
