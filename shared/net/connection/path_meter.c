#include "net/connection/path_meter.h"

#include <stdlib.h>

#define REPORT_INTERVAL (250 * ORR_MILLISECOND)
// What remains of the loss counts after each report: they remember about four seconds.
#define LOSS_MEMORY (15.0f / 16)

static uint32_t microseconds(orr_time time) {
    return (uint32_t)(time / ORR_MICROSECOND);
}

static uint32_t never_zero(uint32_t stamp) {
    return stamp ? stamp : 1;
}

void orr_path_meter_init(orr_path_meter *meter, orr_time round_trip, orr_time now) {
    *meter = (orr_path_meter){.round_trip = round_trip, .report_due = now};
}

static void measure_loss(orr_path_meter *meter, uint64_t expected) {
    meter->expected_lately =
        meter->expected_lately * LOSS_MEMORY + (float)(expected - meter->expected_before);
    meter->arrived_lately = meter->arrived_lately * LOSS_MEMORY + (float)meter->arrived_since;
    meter->expected_before = expected;
    meter->arrived_since = 0;
    bool any_missing = meter->arrived_lately < meter->expected_lately;
    meter->loss_in = any_missing ? 1 - meter->arrived_lately / meter->expected_lately : 0;
}

void orr_path_meter_write(orr_path_meter *meter, orr_writer *writer, uint64_t expected,
                          orr_time now) {
    measure_loss(meter, expected);
    uint32_t echo = meter->remote_stamp + microseconds(now - meter->remote_stamp_arrived);
    orr_write_u32(writer, never_zero(microseconds(now)));
    orr_write_u32(writer, meter->remote_stamp ? never_zero(echo) : 0);
    orr_write_u8(writer, (uint8_t)(meter->loss_in * 255 + 0.5f));
    meter->report_due = now + REPORT_INTERVAL;
}

// TCP's estimator (RFC 6298), with a quicker mean because samples are fewer.
static void add_sample(orr_path_meter *meter, orr_time sample) {
    if (!meter->has_sample)
        meter->round_trip = sample;
    meter->has_sample = true;
    meter->round_trip += (sample - meter->round_trip) / 4;
}

void orr_path_meter_read(orr_path_meter *meter, orr_reader *reader, orr_time now) {
    meter->remote_stamp = orr_read_u32(reader);
    meter->remote_stamp_arrived = now;
    uint32_t echo = orr_read_u32(reader);
    meter->loss_out = (float)orr_read_u8(reader) / 255;
    if (echo == 0)
        return;
    // Each end's clock stands still between its updates, so a very short trip can seem negative.
    uint32_t elapsed = microseconds(now) - echo;
    add_sample(meter, elapsed <= INT32_MAX ? elapsed * ORR_MICROSECOND : 0);
}
