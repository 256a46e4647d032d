// The bytes of an acknowledgement: 1 once anything has arrived, the newest datagram's number in 16
// bits, and 32 bits for the datagrams before it, nearest first. All little-endian.
#pragma once

#include "proto/snapshot/snapshot.h"

#define ORR_ACK_HISTORY 32

typedef struct orr_ack {
    bool any;
    uint16_t newest;
    uint32_t before;
} orr_ack;

static inline orr_snapshot_ack orr_ack_pack(orr_ack ack) {
    return (orr_snapshot_ack){{ack.any, (uint8_t)ack.newest, (uint8_t)(ack.newest >> 8),
                               (uint8_t)ack.before, (uint8_t)(ack.before >> 8),
                               (uint8_t)(ack.before >> 16), (uint8_t)(ack.before >> 24)}};
}

static inline orr_ack orr_ack_unpack(orr_snapshot_ack packed) {
    const uint8_t *b = packed.bytes;
    return (orr_ack){b[0] == 1, (uint16_t)(b[1] | b[2] << 8),
                     (uint32_t)(b[3] | b[4] << 8 | b[5] << 16) | (uint32_t)b[6] << 24};
}
