#include "race.h"

enum {
    STEPS_A_TURN = 20
};

void race(runner *runners, size_t count, uint32_t steps, orr_time (*now)(void)) {
    for (uint32_t first = 0; first < steps; first += STEPS_A_TURN) {
        for (runner *each = runners; each < runners + count; each++) {
            for (uint32_t step = first; step < first + STEPS_A_TURN && step < steps; step++) {
                orr_time began = now();
                each->step(each->world);
                orr_distribution_add(&each->step_ms, orr_time_to_milliseconds(now() - began));
            }
        }
    }
}

double median_ms(const runner *of) {
    return orr_distribution_percentile(&of->step_ms, 50);
}

const char *verdict(bool met) {
    return met ? "met" : "MISSED";
}
