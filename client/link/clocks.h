// The client's clocks, all in the daemon's ticks. From left to right they run later:
//
//     delayed        arrival           present           deadline       input
//        |---delay----->|---one way------>|---one way------>|---margin--->|
//
// `arrival` is the tick whose snapshot arrives now, and `deadline` the tick whose input must leave
// now; both are measured. The other three are what the player sees and steers by. They slew toward
// their places, and never run backward.
#pragma once

#include "link/moment.h"
#include "link/tick_line.h"

#include <orrery/world.h>

#define ORR_MAX_COVERED_LOSSES 4

typedef enum orr_hand {
    ORR_HAND_DELAYED, // for interpolating
    ORR_HAND_PRESENT, // for extrapolating
    ORR_HAND_INPUT,   // for inputs and predicting
    ORR_HAND_COUNT,
} orr_hand;

typedef struct orr_clocks {
    orr_tick origin;
    double tick_rate;
    bool sends_each_tick;
    uint32_t snapshot_interval, send_interval; // ticks
    double speed;                              // as announced
    double load;                               // the share of that speed that the daemon manages

    bool running; // since the first snapshot
    orr_tick newest;
    orr_tick_line arrival, deadline;
    orr_time changed; // when the speed last did; inputs sent before say nothing of the deadline

    // The share of snapshots that were at least the first, second, … in a row to be lost.
    double lost_in_a_row[ORR_MAX_COVERED_LOSSES];
    double round_trip; // seconds
    double loss_out;

    orr_time window_start; // over which the load is measured
    orr_tick window_tick;
    double window_load;

    orr_time time;
    double hands[ORR_HAND_COUNT];
} orr_clocks;

// Starts afresh for a world that is at `tick`.
void orr_clocks_start(orr_clocks *clocks, orr_tick tick, const orr_world_settings *settings,
                      bool sends_each_tick);
void orr_clocks_set_rates(orr_clocks *clocks, const orr_world_settings *settings);
void orr_clocks_set_speed(orr_clocks *clocks, float speed, orr_time now);
void orr_clocks_set_path(orr_clocks *clocks, orr_time round_trip, float loss_out);

// Call for each snapshot that leads. A daemon that has not heard from the client for a while sends
// fewer, so gaps count as losses only if `is_heard`.
void orr_clocks_count_snapshot(orr_clocks *clocks, orr_tick tick, bool is_heard);
// Call if the newest of them has only just arrived.
void orr_clocks_sight_snapshot(orr_clocks *clocks, orr_time now);
// The input for `tick` left at `sent`, and arrived with `early` to spare.
void orr_clocks_sight_input(orr_clocks *clocks, orr_tick tick, orr_time sent, orr_time early);

void orr_clocks_advance(orr_clocks *clocks, orr_time now);

// For a time near that of the last advance, on either side.
orr_moment orr_clocks_read(const orr_clocks *clocks, orr_hand hand, orr_time time);
// Seconds by which the delayed hand trails the arrivals.
double orr_clocks_delay(const orr_clocks *clocks);
// Seconds from when the snapshot of `tick` arrived, or should have, until `time`.
double orr_clocks_age(const orr_clocks *clocks, orr_tick tick, orr_time time);
