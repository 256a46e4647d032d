// The figures for a bad network: 150 ms round trip, 20 ms jitter, 5% loss each way, 30 snapshots a
// second. The real server and the real client library run on virtual time, so every figure but a
// replay's cost is the same on every machine. Each run leaves out its first three seconds.
//
// A correction is how far a snapshot moved the own body at the newest predicted tick, counted for
// every snapshot. A replay's cost is the processor time of the whole service in which it happened,
// with decrypting and decoding the snapshot and choosing the bodies to predict.
//
//     bench_feel [MATERIAL]     MATERIAL holds worlds/cubes901.yaml and worlds/field.yaml
#include <stdio.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/math.h"
#include "rig/orbit.h"
#include "rig/pilot.h"

#define WARM_UP 3

static const orr_link_desc player_desc = {
    .transport.conditions = RIG_BAD_LINK, .draws = true, .predicts = true};

typedef struct report {
    const char *material;
    uint32_t misses;
} report;

static void print_limit(report *out, const char *name, double value, const char *unit,
                        double limit) {
    bool is_met = value <= limit;
    out->misses += !is_met;
    printf("%-52s %9.3f %-3s  at most %-5g %s\n", name, value, unit, limit,
           is_met ? "ok" : "MISSED");
}

static void print_note(const char *name, double value, const char *unit) {
    printf("%-52s %9.3f %s\n", name, value, unit);
}

static rig *open_world(const char *path) {
    return rig_create(&(orr_host_desc){.world = path, .snapshot_rate = 30}, 0);
}

static void time_response(report *out) {
    rig *test = open_world(RIG_RANGE);
    rig_player *player = rig_join(test, &player_desc);
    player->frame_rate = 144;
    uint32_t slowest = 0;
    for (int trial = 0; trial < 20; trial++) {
        orr_link_set_input(player->link, (orr_input){0});
        rig_run(test, WARM_UP + 0.0013 * trial);
        orr_vec3 before = orr_link_view(player->link, test->now)->own->pose.position;
        orr_link_set_input(player->link, (orr_input){.forward = 1});
        uint32_t frames = 0;
        do
            rig_run(test, 1 / player->frame_rate);
        while (++frames < 100 && player->view->own->pose.position.z > before.z - 1e-5f);
        slowest = ORR_MAX(slowest, frames);
    }
    print_limit(out, "frames until input shows, worst of 20 at 144 Hz", slowest, "", 1);
    rig_destroy(test);
}

static void watch_and_shoot(report *out) {
    rig *test = open_world(RIG_RANGE);
    rig_orbit *orbit = ORR_NEW(rig_orbit);
    rig_orbit_start(orbit, test);
    rig_player *player = rig_join(test, &player_desc);
    rig_run(test, WARM_UP);
    orr_link_stats before = orr_link_get_stats(player->link);

    orbit->shoots = orbit->compensates = true;
    rig_orbit_watch(player);
    orr_distribution *delay = ORR_NEW(orr_distribution);
    for (int i = 0; i < 3000; i++) {
        rig_run(test, 0.1);
        orr_time now = orr_link_get_stats(player->link).interpolation_delay;
        orr_distribution_add(delay, orr_time_to_milliseconds(now));
    }
    orr_link_stats after = orr_link_get_stats(player->link);
    player->look = NULL;
    rig_run(test, 1);

    double starved = (double)(after.starved_frames - before.starved_frames);
    print_limit(out, "starved frames", 100 * starved / (double)(after.frames - before.frames), "%",
                0.5);
    print_note("interpolation delay, mean", orr_distribution_mean(delay), "ms");
    print_limit(out, "interpolation delay, greatest", delay->max, "ms", 90);
    print_note("shots at the circling ball", orbit->shots, "");
    print_limit(out, "shots missed", 100.0 * (orbit->shots - orbit->hits) / orbit->shots, "%", 1);
    free(delay);
    free(orbit);
    rig_destroy(test);
}

static rig_player *roam(rig *test, orr_controller_kind kind, rig_pilot *pilot, double seconds) {
    rig_player *player = rig_join(test, &player_desc);
    orr_player_set_controller(test->world, rig_player_id(player),
                              &(orr_controller_desc){.kind = kind});
    orr_player_respawn(test->world, rig_player_id(player), &(orr_vec3){0, 2, 0});
    rig_pilot_start(pilot, player);
    rig_run(test, WARM_UP);
    rig_forget_measures(player);
    test->times_replays = true;
    rig_run(test, seconds);
    return player;
}

static double correction_cm(const rig_player *player) {
    return 100 * orr_distribution_percentile(&player->measures[ORR_MEASURE_CORRECTION_M], 99);
}

static void move_freely(report *out) {
    static const char *const names[] = {"correction p99, a ball moving freely",
                                        "correction p99, a character moving freely",
                                        "correction p99, a vehicle moving freely"};
    for (orr_controller_kind kind = 0; kind < ORR_COUNT(names); kind++) {
        rig *test = open_world(RIG_RANGE);
        rig_pilot pilot = {.range = 60, .jumps = true};
        print_limit(out, names[kind], correction_cm(roam(test, kind, &pilot, 120)), "cm", 1);
        rig_destroy(test);
    }
}

static void plough(report *out, const char *world, float range, double most_cm) {
    char path[ORR_PATH_MAX], name[100];
    snprintf(path, sizeof path, "%s/worlds/%s.yaml", out->material, world);
    if (!orr_file_exists(path)) {
        printf("skipped %s: %s is absent\n", world, path);
        return;
    }
    rig *test = open_world(path);
    rig_pilot pilot = {.range = range};
    rig_player *player = roam(test, ORR_CONTROLLER_BALL, &pilot, 90);

    snprintf(name, sizeof name, "%s: mean speed", world);
    print_note(name, orr_distribution_mean(&player->measures[ORR_MEASURE_SPEED]), "m/s");
    snprintf(name, sizeof name, "%s: correction p99, ploughing", world);
    print_limit(out, name, correction_cm(player), "cm", most_cm);
    snprintf(name, sizeof name, "%s: replay, mean of %u", world, (uint32_t)player->replay_ms.count);
    print_note(name, orr_distribution_mean(&player->replay_ms), "ms");
    snprintf(name, sizeof name, "%s: replay, p99", world);
    print_limit(out, name, orr_distribution_percentile(&player->replay_ms, 99), "ms", 2);
    rig_destroy(test);
}

// How far the bodies that the player is shown are from the server's, at worst.
static double worst_disagreement(const rig_player *player) {
    double worst = 0;
    for (size_t i = 0; i < player->view->node_count; i++) {
        const orr_view_node *node = &player->view->nodes[i];
        orr_vec3 truth = orr_node_pose(player->rig->world, node->node).position;
        orr_vec3 off = orr_vec3_abs(orr_vec3_sub(node->ghost.position, truth));
        worst = fmax(worst, orr_max(off.x, orr_max(off.y, off.z)));
    }
    return worst;
}

static void survive(report *out) {
    enum {
        PLAYERS = 4
    };
    rig *test = open_world(RIG_RANGE);
    orr_shape_desc box = {.kind = ORR_SHAPE_BOX, .size = {0.6f, 0.6f, 0.6f}};
    for (int i = 0; i < 100; i++) {
        orr_vec3 position = {(float)(i % 10) * 2 - 9, 0.3f, floorf((float)i / 10) * 2 - 9};
        orr_node_create(test->world, &(orr_node_desc){.form = {.shapes = &box, .shape_count = 1},
                                                      .pose.position = position});
    }
    orr_link_desc desc = player_desc;
    desc.transport.conditions = (orr_link_conditions){
        .latency = 400 * ORR_MILLISECOND, .jitter = 20 * ORR_MILLISECOND, .loss_percent = 25};
    rig_pilot pilots[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++) {
        pilots[i] = (rig_pilot){.range = 8, .random = {i}};
        rig_pilot_start(&pilots[i], rig_join(test, &desc));
    }
    rig_run(test, 300);
    for (uint32_t i = 0; i < PLAYERS; i++)
        rig_pilot_stop(test->players[i]);
    rig_run(test, 20);

    double faults = 0, worst = 0;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        orr_link_stats stats = orr_link_get_stats(test->players[i]->link);
        faults += stats.drops + (double)(stats.decode_errors + stats.state_mismatches);
        worst = fmax(worst, worst_disagreement(test->players[i]));
    }
    double step = 1000.0 / orr_world_get_settings(test->world)->network.position_steps;
    print_limit(out, "400 ms, 25% loss, 5 minutes: drops and mismatches", faults, "", 0);
    print_limit(out, "then at rest: worst position, against half a step", 1000 * worst, "mm",
                step / 2);
    rig_destroy(test);
}

int main(int argc, char **argv) {
    report out = {.material = argc > 1 ? argv[1] : "."};
    time_response(&out);
    watch_and_shoot(&out);
    move_freely(&out);
    plough(&out, "cubes901", 11, 10);
    plough(&out, "field", 100, 10);
    survive(&out);
    return out.misses > 0;
}
