// What the link simulator does to a client's datagrams, in both directions and beneath the
// reliable layer, so that resends suffer too. All zeros is a perfect link, and costs nothing.
#pragma once

#include <orrery/types.h>

typedef struct orr_link_conditions {
    orr_time latency; // added to the round trip: half each way
    // Each datagram's trip varies evenly over a range this wide, centred on half the latency. As
    // on a real path, jitter alone never lets one datagram overtake another.
    orr_time jitter;
    float loss_percent;      // each way; 100 is a dead link
    float loss_burst;        // mean length of a run of losses; up to 1, losses are independent
    float duplicate_percent; // each way
    float reorder_percent;   // each way: held 10 to 50 ms longer, while later ones pass
    uint32_t bandwidth_kbit; // each way, behind a queue that drops when full
    orr_time queue;          // its length; 250 ms if zero
    uint64_t seed;           // read when the transport is made
} orr_link_conditions;
