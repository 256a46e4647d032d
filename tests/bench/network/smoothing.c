// Error and delay of each smoothing mode across link qualities. A ball circles at 10 m/s on a
// radius of 5 m, and a client draws it at 60 frames a second for two minutes of virtual time, from
// 30 snapshots a second. Each frame gives
//
//     delay        by how much the moment that is shown trails the server
//     path error   the distance to where the ball really was at that moment
//     error now    the distance to where it is on the server now
//     unevenness   how far the ball's step is from an even one, as a share of that
//
//     bench_smoothing [PLOT.svg]     prints a Markdown table
#include <stdio.h>

#include "plot.h"
#include "rig/orbit.h"

typedef struct quality {
    const char *label;
    int round_trip, jitter; // milliseconds
    float loss;
} quality;

static const quality qualities[PLOT_POINTS] = {
    {"0/0", 0, 0, 0},      {"40/0", 40, 5, 0},      {"80/1", 80, 10, 1},
    {"150/5", 150, 20, 5}, {"250/10", 250, 40, 10}, {"400/25", 400, 60, 25},
};

static const char *const modes[PLOT_SERIES] = {"interpolate", "extrapolate", "off"};

enum {
    DELAY,
    PATH_ERROR,
    UNEVENNESS,
    PANEL_COUNT
};

static void watch(orr_smoothing mode, int point, plot_panel panels[PANEL_COUNT]) {
    const quality *link = &qualities[point];
    rig *test = rig_create(&(orr_host_desc){.world = RIG_RANGE}, 0);
    rig_orbit *orbit = ORR_NEW(rig_orbit);
    rig_orbit_start(orbit, test);
    orr_link_conditions conditions = {.latency = link->round_trip * ORR_MILLISECOND,
                                      .jitter = link->jitter * ORR_MILLISECOND,
                                      .loss_percent = link->loss};
    rig_player *player = rig_join(
        test,
        &(orr_link_desc){.transport.conditions = conditions, .draws = true, .smoothing = mode});
    rig_run(test, 10);
    rig_orbit_watch(player);
    rig_run(test, 120);

    double delay = rig_orbit_mean_delay_ms(orbit);
    double path_error = 100 * orr_distribution_percentile(&orbit->path_error, 99);
    double unevenness = 100 * orr_distribution_percentile(&orbit->step_error, 99);
    printf("| %d ms, %d ms, %g%% | %s | %.0f | %.1f | %.0f | %.0f |\n", link->round_trip,
           link->jitter, (double)link->loss, modes[mode], delay, path_error,
           100 * orr_distribution_mean(&orbit->now_error), unevenness);
    panels[DELAY].values[mode][point] = delay;
    panels[PATH_ERROR].values[mode][point] = path_error;
    panels[UNEVENNESS].values[mode][point] = unevenness;
    free(orbit);
    rig_destroy(test);
}

int main(int argc, char **argv) {
    plot_panel panels[PANEL_COUNT] = {
        [DELAY].title = "Delay, mean (ms)",
        [PATH_ERROR].title = "Path error, p99 (cm)",
        [UNEVENNESS].title = "Unevenness, p99 (% of a step)",
    };
    plot chart = {
        .axis = "round trip (ms) / loss (%)", .panels = panels, .panel_count = PANEL_COUNT};
    puts("| round trip, jitter, loss | mode | delay, mean (ms) | path error, p99 (cm) | "
         "error now, mean (cm) | unevenness, p99 (%) |\n|---|---|--:|--:|--:|--:|");
    for (int point = 0; point < PLOT_POINTS; point++) {
        chart.points[point] = qualities[point].label;
        for (orr_smoothing mode = 0; mode < PLOT_SERIES; mode++) {
            chart.series[mode] = modes[mode];
            watch(mode, point, panels);
        }
    }
    orr_error error;
    if (argc < 2 || plot_write(&chart, argv[1], &error))
        return 0;
    fprintf(stderr, "%s\n", error.text);
    return 1;
}
