// One direction of an in-memory link: the simulator, and above it the resending that ENet does
// over UDP. Both ends hold the same lane, so a piece's bytes stay in one place and its datagram
// only tells the receiver that it may have them.
#pragma once

#include "base/array.h"
#include "net/carrier.h"
#include "net/simulator.h"

// The first byte of each datagram in a lane.
typedef enum orr_lane_kind {
    ORR_LANE_CALL,
    ORR_LANE_ANSWER,
    ORR_LANE_NOTICE, // then an orr_carrier_notice
    ORR_LANE_DATAGRAM,
    ORR_LANE_PIECE, // then its u64 number, and its bytes for their weight
    ORR_LANE_ACK,   // then a u64 number
} orr_lane_kind;

typedef struct orr_lane_piece {
    uint8_t *data;
    size_t size;
    orr_time resend_at;
    bool has_arrived, is_acknowledged;
} orr_lane_piece;

typedef struct orr_lane {
    orr_simulator wire;
    ORR_ARRAY(orr_lane_piece) pieces;
    uint64_t first_number; // of pieces.items[0]
    uint64_t delivered;
    orr_backlog backlog;
} orr_lane;

void orr_lane_free(orr_lane *lane);

void orr_lane_send(orr_lane *lane, orr_lane_kind kind, const void *body, size_t size, orr_time now);
void orr_lane_queue_piece(orr_lane *lane, const uint8_t *data, size_t size);
// Sends the pieces that are new or overdue, as far as the window allows.
void orr_lane_transmit(orr_lane *lane, orr_time now);

// Takes a datagram, piece or acknowledgement that came out of `lane`. `back` runs the other way.
void orr_lane_receive(orr_lane *lane, orr_lane *back, const orr_delayed *datagram,
                      const orr_carrier *receiver, uint32_t slot);
