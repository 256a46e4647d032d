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

static inline orr_record trace_record(const trace *recorded, uint32_t frame, uint32_t cube) {
    const trace_cube *c = &trace_frame(recorded, frame)[cube];
    return (orr_record){
        .slot = (uint16_t)cube,
        .state = {{c->position[0], c->position[1], c->position[2]},
                  {(uint16_t)c->rotation[0], (uint16_t)c->rotation[1], (uint16_t)c->rotation[2]},
                  (uint8_t)c->largest,
                  !c->awake}};
}
