#include "link/clocks.h"

#include "base/clock.h"

#define SLEW_TIME 0.5     // seconds in which a hand makes up most of its error
#define SLOWEST_SLEW 0.1  // of the normal speed
#define LONGEST_SLEW 0.5  // seconds behind, past which a hand jumps forward
#define FIRST_SLACK 0.06  // seconds of margin beyond the round trip, until inputs are reported on
#define LOSS_MEMORY 600.0 // snapshots
#define SLOWEST_SENDING 8 // ticks between input packets
#define OUTAGE 8          // snapshots lost in a row, which no delay would have covered

// The delay covers one lost snapshot if that saves this share of the frames. Each further one
// must save much more, since by then the delay is being felt.
#define WORTH_COVERING_ONE 0.001
#define WORTH_COVERING_MORE 0.012

static double rate(const orr_clocks *clocks) {
    return clocks->tick_rate * clocks->speed * clocks->load;
}

static double since_origin(const orr_clocks *clocks, orr_tick tick) {
    return (double)orr_ticks_after(tick, clocks->origin);
}

void orr_clocks_start(orr_clocks *clocks, orr_tick tick, const orr_world_settings *settings,
                      bool sends_each_tick) {
    *clocks = (orr_clocks){
        .origin = tick,
        .newest = tick,
        .sends_each_tick = sends_each_tick,
        .speed = 1,
        .load = 1,
        .window_load = 1,
        .changed = INT64_MIN,
        .lost_in_a_row = {1.2 * WORTH_COVERING_ONE}, // a link is not trusted for its first seconds
    };
    orr_clocks_set_rates(clocks, settings);
}

void orr_clocks_set_rates(orr_clocks *clocks, const orr_world_settings *settings) {
    double ticks = (double)settings->tick_rate / settings->network.snapshot_rate;
    clocks->tick_rate = settings->tick_rate;
    clocks->snapshot_interval = (uint32_t)fmax(1, fmin(ceil(ticks - 0.01), UINT16_MAX));
    clocks->send_interval =
        clocks->sends_each_tick ? 1 : (uint32_t)fmin(clocks->snapshot_interval, SLOWEST_SENDING);
}

void orr_clocks_set_speed(orr_clocks *clocks, float speed, orr_time now) {
    clocks->speed = speed;
    clocks->load = clocks->window_load = 1;
    clocks->changed = now;
    clocks->arrival.sightings = clocks->deadline.sightings = 0;
}

void orr_clocks_set_path(orr_clocks *clocks, orr_time round_trip, float loss_out) {
    clocks->round_trip = orr_time_to_seconds(round_trip);
    clocks->loss_out = loss_out;
}

void orr_clocks_count_snapshot(orr_clocks *clocks, orr_tick tick, bool is_heard) {
    int64_t step = orr_ticks_after(tick, clocks->newest);
    if (step <= 0)
        return;
    clocks->newest = tick;
    double lost = round((double)step / clocks->snapshot_interval) - 1;
    if (!clocks->running || !is_heard || lost >= OUTAGE)
        return;
    for (int i = 0; i < ORR_MAX_COVERED_LOSSES; i++) {
        double *share = &clocks->lost_in_a_row[i];
        *share += (fmax(0, lost - i) - *share * (1 + fmax(0, lost))) / LOSS_MEMORY;
    }
}

// An overloaded daemon slows its world without saying so. A step in latency looks the same for one
// window, so it takes two that agree.
static void measure_load(orr_clocks *clocks, orr_time now) {
    double seconds = orr_time_to_seconds(now - clocks->window_start);
    if (clocks->arrival.sightings > 0) {
        double ticks = (double)orr_ticks_after(clocks->newest, clocks->window_tick);
        if (seconds < 1 || ticks < 10)
            return;
        double load = fmin(ticks / (seconds * clocks->tick_rate * clocks->speed), 1);
        if (load > 0.96)
            clocks->load = 1;
        else if (clocks->window_load < 0.92 && load < 0.92)
            clocks->load = fmax(load, clocks->window_load);
        clocks->window_load = load;
    }
    clocks->window_start = now;
    clocks->window_tick = clocks->newest;
}

// In ticks. Jitter is covered as well as the gap between the snapshots that do arrive.
static double delay(const orr_clocks *clocks) {
    int covered = clocks->lost_in_a_row[0] > WORTH_COVERING_ONE;
    while (covered < ORR_MAX_COVERED_LOSSES && clocks->lost_in_a_row[covered] > WORTH_COVERING_MORE)
        covered++;
    return (double)(1 + covered) * clocks->snapshot_interval +
           orr_tick_line_spread(&clocks->arrival) * rate(clocks);
}

// In ticks. An input waits for the next packet, and for one more after each that is lost.
static double margin(const orr_clocks *clocks) {
    double loss = fmax(clocks->loss_out, clocks->lost_in_a_row[0]);
    int covered = loss > 0.12 ? 4 : loss > WORTH_COVERING_ONE ? 2 : 1;
    return (double)(1 + covered) * clocks->send_interval - 1 +
           orr_tick_line_spread(&clocks->deadline) * rate(clocks);
}

static double place(const orr_clocks *clocks, orr_hand hand, orr_time now) {
    if (clocks->speed == 0 || clocks->arrival.sightings == 0)
        return since_origin(clocks, clocks->newest);
    double arrival = orr_tick_line_at(&clocks->arrival, now, rate(clocks));
    if (hand == ORR_HAND_DELAYED)
        return arrival - delay(clocks);
    if (hand == ORR_HAND_PRESENT)
        return arrival + clocks->round_trip / 2 * rate(clocks);
    if (clocks->deadline.sightings == 0)
        return arrival + (clocks->round_trip + FIRST_SLACK) * rate(clocks) + margin(clocks);
    return orr_tick_line_at(&clocks->deadline, now, rate(clocks)) + margin(clocks);
}

void orr_clocks_sight_snapshot(orr_clocks *clocks, orr_time now) {
    if (clocks->speed > 0) {
        measure_load(clocks, now);
        orr_tick_line_sight(&clocks->arrival, now, since_origin(clocks, clocks->newest),
                            rate(clocks));
    }
    if (clocks->running)
        return;
    clocks->running = true;
    clocks->time = now;
    for (orr_hand hand = 0; hand < ORR_HAND_COUNT; hand++)
        clocks->hands[hand] = place(clocks, hand, now);
}

void orr_clocks_sight_input(orr_clocks *clocks, orr_tick tick, orr_time sent, orr_time early) {
    if (clocks->speed > 0 && sent > clocks->changed)
        orr_tick_line_sight(&clocks->deadline, sent + early, since_origin(clocks, tick),
                            rate(clocks));
}

void orr_clocks_advance(orr_clocks *clocks, orr_time now) {
    if (!clocks->running || now <= clocks->time)
        return;
    double seconds = orr_time_to_seconds(now - clocks->time);
    double step = seconds * rate(clocks);
    clocks->time = now;
    for (orr_hand hand = 0; hand < ORR_HAND_COUNT; hand++) {
        double error = place(clocks, hand, now) - (clocks->hands[hand] + step);
        bool jumps = error > LONGEST_SLEW * rate(clocks) + 1;
        double slew = jumps ? error : error * fmin(1, seconds / SLEW_TIME);
        clocks->hands[hand] += fmax(step + slew, step * SLOWEST_SLEW);
    }
}

orr_moment orr_clocks_read(const orr_clocks *clocks, orr_hand hand, orr_time time) {
    double ahead = clocks->running ? orr_time_to_seconds(time - clocks->time) * rate(clocks) : 0;
    return orr_moment_at(clocks->origin, clocks->hands[hand] + ahead);
}

double orr_clocks_delay(const orr_clocks *clocks) {
    if (clocks->speed == 0 || clocks->arrival.sightings == 0)
        return 0;
    double arrival = orr_tick_line_at(&clocks->arrival, clocks->time, rate(clocks));
    return (arrival - clocks->hands[ORR_HAND_DELAYED]) / rate(clocks);
}

double orr_clocks_age(const orr_clocks *clocks, orr_tick tick, orr_time time) {
    if (clocks->speed == 0 || clocks->arrival.sightings == 0)
        return 0;
    double arrival = orr_tick_line_at(&clocks->arrival, time, rate(clocks));
    return (arrival - since_origin(clocks, tick)) / rate(clocks);
}
