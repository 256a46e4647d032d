// A world file running on a host, one tick a frame.
#pragma once

#include "base/math.h"
#include "host/host.h"
#include "support/test.h"

typedef struct yard {
    orr_host *host;
    orr_world *world;
} yard;

static inline yard open_yard(const char *text, orr_host_desc desc) {
    setenv("XDG_CACHE_HOME", test_path("cache"), true);
    desc.world = test_file("world.yaml", text);
    orr_error error;
    orr_host *host = orr_host_create(&desc, 0, &error);
    ck_assert_msg(host, "%s", error.text);
    return (yard){host, orr_host_world(host)};
}

static inline void run_ticks(yard run, orr_tick ticks) {
    for (orr_tick end = orr_world_tick(run.world) + ticks; orr_world_tick(run.world) != end;)
        orr_host_frame(run.host, orr_kernel_deadline(orr_host_kernel(run.host)));
}

static inline orr_node named(yard run, const char *name) {
    return orr_node_find(run.world, name);
}

static inline orr_vec3 place_of(yard run, const char *name) {
    return orr_node_pose(run.world, named(run, name)).position;
}

static inline void close_yard(yard run) {
    ck_assert_uint_eq(orr_kernel_get_status(orr_host_kernel(run.host)).logic_errors, 0);
    orr_host_destroy(run.host);
}

#define ASSERT_AT(point, tolerance, ...)                                                           \
    ck_assert_float_le(orr_vec3_distance(point, (orr_vec3){__VA_ARGS__}), tolerance)
