#include "link/tick_line.h"

#include "base/clock.h"
#include "base/math.h"

#define LEAST_GAIN 0.04 // the mean is over about 25 sightings
#define JITTER_GAIN 0.02
#define LASTING_STEP (250 * ORR_MILLISECOND)

double orr_tick_line_at(const orr_tick_line *line, orr_time time, double rate) {
    return line->ticks + orr_time_to_seconds(time - line->time) * rate;
}

// Even jitter reaches twice its mean distance, and 95% of Gaussian jitter lies within 2.5 times.
double orr_tick_line_spread(const orr_tick_line *line) {
    return 2.5 * line->jitter + 0.001;
}

static bool has_stepped(orr_tick_line *line, orr_time time, int side) {
    if (side != line->straying)
        line->straying_since = time;
    line->straying = side;
    return side != 0 && time - line->straying_since >= LASTING_STEP;
}

void orr_tick_line_sight(orr_tick_line *line, orr_time time, double ticks, double rate) {
    double expected = orr_tick_line_at(line, time, rate);
    double error = (ticks - expected) / rate;
    double far = orr_tick_line_spread(line) + 0.02;
    line->time = time;

    if (line->sightings == 0 || has_stepped(line, time, (error > far) - (error < -far))) {
        line->ticks = ticks;
        line->sightings = 1;
        line->straying = 0;
        return;
    }
    // Until there are enough sightings to forget any, these are plain means.
    line->sightings += line->sightings < UINT16_MAX;
    error = fmax(-far, fmin(error, far));
    line->ticks = expected + error * rate * fmax(LEAST_GAIN, 1.0 / line->sightings);
    if (!line->straying || line->straying_since == time)
        line->jitter += (fabs(error) - line->jitter) * fmax(JITTER_GAIN, 1.0 / line->sightings);
}
