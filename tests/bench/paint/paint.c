// Paints the floor of the bundled world `paint` with dots of random colours, half of them faint, at
// 200 a tick, while one client watches. After 100,000 and again after 400,000, another client joins
// over a link with a 50 ms round trip. Joining lasts, on virtual time, until its layers equal the
// daemon's. Memory is the heap of the daemon and the watcher together.
#include <malloc.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/random.h"
#include "rig/rig.h"
#include "world/paint/paint.h"

enum {
    STAMPS_A_TICK = 200
};

// The greatest difference in any byte of any layer; 255 if a surface is missing.
static int difference(const rig *server, const rig_player *player) {
    const orr_coats *seen = orr_scene_coats(orr_link_scene(player->link));
    int most = 0;
    ORR_EACH (each, &orr_world_coats(server->world)->all) {
        const orr_coat *truth = *each, *copy = orr_coats_find(seen, truth->node);
        if (!copy)
            return 255;
        for (size_t i = 0; i < (size_t)truth->tile_count * ORR_TILE * ORR_TILE; i++)
            for (int j = 0; j < 4; j++)
                most = ORR_MAX(most, abs(truth->texels[i].bytes[j] - copy->texels[i].bytes[j]));
    }
    return most;
}

// Gives the processor time of the strokes alone.
static orr_time scribble(rig *server, orr_random *random, int stamps) {
    orr_time spent = 0;
    for (int done = 0; done < stamps; done += STAMPS_A_TICK) {
        orr_time began = orr_clock_cpu();
        for (int i = 0; i < STAMPS_A_TICK; i++) {
            orr_brush brush = {.opacity = ORR_SET(i % 2 ? 0.01f : 1),
                               .color = (uint32_t)orr_random_next(random) | 255};
            orr_vec3 point = {.x = orr_random_between(random, -15, 15)};
            point.z = orr_random_between(random, -20, 20);
            orr_paint_stroke(server->world, &(orr_stroke){brush, &point, .point_count = 1});
        }
        spent += orr_clock_cpu() - began;
        rig_run(server, 1.0 / 60);
    }
    return spent;
}

static double heap_mb(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static void measure(const char *name, int stamps) {
    rig *server = rig_create(&(orr_host_desc){.world = "paint"}, 0);
    orr_link_desc desc = {.transport.conditions.latency = 50 * ORR_MILLISECOND, .draws = true};
    rig_player *watcher = rig_join(server, &desc);
    orr_time spent = scribble(server, &(orr_random){1}, stamps);
    rig_run(server, 2);
    double memory = heap_mb();

    rig_player *newcomer = rig_connect(server, &desc);
    orr_time began = server->now;
    while (difference(server, newcomer) && server->now - began < 20 * ORR_SECOND)
        rig_run(server, 0.05);
    printf("\"%s\": {\"stamp_us\": %g, \"memory_mb\": %g, \"join_s\": %g, \"watcher\": %d, "
           "\"newcomer\": %d}",
           name, (double)spent / 1e3 / stamps, memory, orr_time_to_seconds(server->now - began),
           difference(server, watcher), difference(server, newcomer));
    rig_destroy(server);
}

int main(void) {
    printf("{");
    measure("first", 100000); // fills the pools of the whole process, such as ENet's
    printf(", ");
    measure("some", 100000);
    printf(", ");
    measure("many", 400000);
    printf("}\n");
}
