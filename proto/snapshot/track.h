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
    orr_row rows[ORR_ROWS];
    uint32_t stamp; // the state's count of teleports, above the low 24 bits of its tick
    orr_quantized state;
    orr_outline outline;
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

orr_units orr_units_of(const orr_precision *precision);

// Moves the records' tracks on to the records' states, which are of `tick`.
void orr_tracks_update(orr_track *tracks, const orr_record *records, uint32_t count,
                       const orr_units *units, orr_tick tick);

static inline uint8_t orr_track_teleports(const orr_track *track) {
    return (uint8_t)(track->stamp >> 24);
}

static inline void orr_track_keep(orr_track *track, const orr_record *record, orr_tick tick) {
    track->state = record->state;
    track->stamp = (uint32_t)record->teleports << 24 | (tick & ORR_TRACK_TICKS);
}

static inline void orr_track_prefetch(const orr_track *track) {
    __builtin_prefetch(track);
    __builtin_prefetch(&track->state);
}
