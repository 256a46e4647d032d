// Measures a connection's round trip and loss from small reports that ride on its datagrams, in
// the manner of RTCP, so that no datagram is sent just to ask:
//
//     u32 stamp    the sender's clock in microseconds, never 0
//     u32 echo     the newest stamp that it has received plus the time since, or 0
//     u8  loss     the share of datagrams that it has lately missed, in 255ths
#pragma once

#include "base/bytes.h"

#include <orrery/types.h>

#define ORR_PATH_REPORT_SIZE 9

typedef struct orr_path_meter {
    orr_time round_trip;
    float loss_in, loss_out;

    orr_time report_due;
    uint32_t remote_stamp;
    orr_time remote_stamp_arrived;
    bool has_sample;
    uint64_t expected_before; // the sequence reached at the previous report
    uint32_t arrived_since;
    float expected_lately, arrived_lately;
} orr_path_meter;

// Starts from the handshake's round trip, which the first true sample replaces.
void orr_path_meter_init(orr_path_meter *meter, orr_time round_trip, orr_time now);

// `expected` is how many datagrams the other end is known to have sent.
void orr_path_meter_write(orr_path_meter *meter, orr_writer *writer, uint64_t expected,
                          orr_time now);
void orr_path_meter_read(orr_path_meter *meter, orr_reader *reader, orr_time now);
