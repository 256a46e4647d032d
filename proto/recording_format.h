// The bytes of a recording, for its writer and its reader.
//
//     file  = "ORRERY-R" u32(version) block*
//     block = u8(kind) u32(packed size) u32(size) label[16] zstd-frame
//
// Blocks stand alone and are only ever appended, so a crash costs the last one. An asset's label
// is its hash; any other is u64(first tick) u64(last tick). Change blocks and scene blocks are two
// streams, so that neither playing nor verifying unpacks the other's. A change block holds
//
//     (varint(tick) blob(change))*
//
// and the scene stream is entries, each a u8(type) and then:
//
//     FRAME   varint(tick)
//     KEY     varint(epoch) record(settings)       every node follows; only at a key block's start
//     FORM    record(form)                         numbered from 0 since the last KEY
//     NODE    varint(handle) varint(form) varint(player) text(name)
//     REMOVE  varint(index)
//     NEWS    record(orr_recorded_news)            a KEY wipes all but passing HUD text
//     MOVE    varint(index) signed(difference)*7   from the node's last quantised pose, which is
//     JUMP    likewise                             zero after its NODE
//     PAINT   varint(handle) blob(steps)           as in paint/steps.h; a KEY wipes all paint
#pragma once

#include "base/bytes.h"

#include <orrery/world.h>

#define ORR_RECORDING_MAGIC "ORRERY-R"
#define ORR_RECORDING_VERSION 1
#define ORR_RECORDING_HEADER_SIZE 12
#define ORR_BLOCK_HEADER_SIZE 25
#define ORR_MAX_BLOCK_SIZE (ORR_MAX_ASSET_SIZE + (1u << 22))

#define ORR_RECORDED_STEPS_PER_METRE 1024.0f
#define ORR_RECORDED_STEPS_PER_UNIT 8192.0f // of a quaternion's components

typedef enum orr_block_kind {
    ORR_BLOCK_KEY = 1, // of the scene stream, and needs none before it
    ORR_BLOCK_SCENE,
    ORR_BLOCK_CHANGES,
    ORR_BLOCK_ASSET,
    ORR_BLOCK_END,
} orr_block_kind;

typedef enum orr_entry_type {
    ORR_ENTRY_FRAME = 1,
    ORR_ENTRY_KEY,
    ORR_ENTRY_FORM,
    ORR_ENTRY_NODE,
    ORR_ENTRY_REMOVE,
    ORR_ENTRY_MOVE,
    ORR_ENTRY_JUMP,
    ORR_ENTRY_NEWS,
    ORR_ENTRY_PAINT,
} orr_entry_type;

// Position, then rotation.
typedef struct orr_recorded_pose {
    int32_t steps[7];
} orr_recorded_pose;
