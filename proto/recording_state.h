// The inside of an open recording: its list of blocks, and how far it has been played.
#pragma once

#include <uv.h>

#include "base/arena.h"
#include "base/array.h"
#include "proto/recording.h"
#include "proto/recording_format.h"

typedef struct orr_block {
    orr_block_kind kind;
    uint32_t packed_size, size;
    uint64_t offset; // of its zstd frame
    orr_asset asset;
    orr_tick first_tick, last_tick;
} orr_block;

struct orr_recording {
    uv_file file; // negative when reading `bytes`
    orr_bytes bytes;
    uint64_t size;
    ORR_ARRAY(orr_block) blocks;
    orr_recording_span span;
    orr_writer packed;

    orr_recorded_scene scene;
    ORR_ARRAY(orr_recorded_node) nodes;
    ORR_ARRAY(orr_recorded_pose) poses;
    ORR_ARRAY(const orr_form *) forms;
    orr_arena arena; // forms and names since the last key
    bool playing;    // whether what follows is where the scene was read up to
    uint32_t next_block;
    orr_writer unpacked;
    orr_reader entries;
};

// Appends a block's contents.
bool orr_recording_unpack(orr_recording *recording, const orr_block *block, orr_writer *into,
                          orr_error *error);
