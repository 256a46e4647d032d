// A motion trace: frames of 901 cubes at 60 Hz, each cube as eight little-endian 32-bit integers,
// with z up. The axes are relabelled on the way in, which loses nothing, so that y is up.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "proto/snapshot/track.h"

#define TRACE_CUBES 901

static const orr_precision TRACE_PRECISION = {512, 511, 60};

typedef struct trace_cube {
    int32_t largest, rotation[3], position[3], awake;
} trace_cube;

typedef struct trace {
    orr_writer file;
    uint32_t frame_count;
    orr_outline outlines[TRACE_CUBES];
} trace;

bool trace_load(trace *recorded, const char *path, uint32_t min_frames, orr_error *error);
void trace_free(trace *recorded);

static inline const trace_cube *trace_frame(const trace *recorded, uint32_t frame) {
    return (const trace_cube *)recorded->file.data + (size_t)frame * TRACE_CUBES;
}

static inline void trace_read(const trace_cube *cube, uint32_t slot, orr_record *record) {
    *record = (orr_record){0};
    record->slot = (uint16_t)slot;
    for (int i = 0; i < 3; i++) {
        record->state.position[i] = cube->position[i];
        record->state.rotation[i] = (uint16_t)cube->rotation[i];
    }
    record->state.largest = (uint8_t)cube->largest;
    record->state.resting = !cube->awake;
}

static inline orr_record trace_record(const trace *recorded, uint32_t frame, uint32_t cube) {
    orr_record record;
    trace_read(&trace_frame(recorded, frame)[cube], cube, &record);
    return record;
}
