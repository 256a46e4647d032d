#include "base/jobs.h"
#include "replicated_world.h"

static replicated_world *busy_rig(orr_replicator_desc desc, uint32_t clients) {
    replicated_world *r = replication_create(desc);
    for (uint32_t i = 0; i < clients; i++) {
        replication_join(r, (orr_vec3){(float)i * 20, 0, 0}, i % 2)->link.delay = 2;
        replication_box(r, (orr_vec3){(float)i * 20, 2, 0}, (orr_vec3){0, 0.2f, 0.1f});
    }
    return r;
}

static uint64_t snapshots(const replicated_world *r) {
    return orr_replicator_read_stats(r->replicator).snapshots;
}

TEST(turns_are_spread_evenly_over_the_ticks) {
    replicated_world *r = busy_rig((orr_replicator_desc){.snapshot_rate = 20}, 30);
    for (int tick = 0; tick < 12; tick++) {
        uint64_t before = snapshots(r);
        replication_run(r, 1);
        ck_assert_uint_eq(snapshots(r) - before, 10);
    }
    replication_destroy(r);
}

TEST(a_rate_need_not_divide_the_tick_rate) {
    replicated_world *r = busy_rig((orr_replicator_desc){.snapshot_rate = 25}, 1);
    replication_run(r, 600);
    ck_assert_double_eq_tol((double)snapshots(r), 250, 1.5);
    replication_destroy(r);
}

TEST(a_busy_daemon_spends_bytes_and_sends_far_bodies_less_often) {
    uint32_t bytes[2];
    for (int busy = 0; busy < 2; busy++) {
        replicated_world *r = replication_create(
            (orr_replicator_desc){.snapshot_rate = 20, .busy_rate = busy ? 100 : 0});
        replication_client *client = replication_join(r, (orr_vec3){0}, false);
        orr_node near = {0}, far = replication_box(r, (orr_vec3){40, 0, 0}, (orr_vec3){0, 1, 0});
        for (int i = 0; i < 20; i++)
            near = replication_box(r, (orr_vec3){(float)i, 2, 0}, (orr_vec3){0, 0.5f, 1});
        replication_run(r, 180);
        ck_assert_uint_eq(replication_find(client, near)->longest_wait, 3);
        ck_assert_uint_eq(replication_find(client, far)->longest_wait, busy ? 24 : 3);
        bytes[busy] = client->bytes;

        orr_node_set_pose(r->world, far, (orr_pose){.position = {5, 5, 0}});
        replication_run(r, 3);
        ck_assert_uint_eq(replication_find(client, far)->teleports, 1);
        replication_destroy(r);
    }
    ck_assert_uint_gt(bytes[1], bytes[0]);
}

TEST(workers_send_the_same_bytes) {
    orr_jobs *jobs = orr_jobs_create(3);
    replicated_world *alone =
        busy_rig((orr_replicator_desc){.snapshot_rate = 60}, REPLICATION_CLIENTS);
    replicated_world *shared =
        busy_rig((orr_replicator_desc){.snapshot_rate = 60, .jobs = jobs}, REPLICATION_CLIENTS);
    replication_run(alone, 20);
    replication_run(shared, 20);
    for (uint32_t i = 0; i < REPLICATION_CLIENTS; i++)
        ck_assert_uint_eq(alone->clients[i].hash, shared->clients[i].hash);
    replication_destroy(alone);
    replication_destroy(shared);
    orr_jobs_destroy(jobs);
}

TEST(a_steady_tick_allocates_nothing_at_either_end) {
    replicated_world *r = busy_rig((orr_replicator_desc){0}, 4);
    replication_run(r, 200);
    uint64_t before = test_allocations();
    replication_run(r, 100);
    ck_assert_uint_eq(test_allocations(), before);
    replication_destroy(r);
}

TEST(a_world_at_rest_sends_only_headers) {
    replicated_world *r = replication_create((orr_replicator_desc){0});
    for (int i = 0; i < 100; i++)
        replication_box(r, (orr_vec3){(float)i / 4, 3, 0}, (orr_vec3){0});
    replication_client *client = replication_join(r, (orr_vec3){0}, false);
    replication_run(r, 60);
    client->states = client->leads = client->bytes = 0;
    replication_run(r, 60);
    ck_assert_uint_eq(client->states, 0);
    ck_assert_uint_eq(client->leads, 30);
    ck_assert_uint_le(client->bytes / 30 - REPLICATION_OVERHEAD, 16);
    const orr_input_report *input = &client->lead.input;
    ck_assert(input->any && input->applied == client->lead.tick &&
              input->received == client->lead.tick + 3 && input->early == -1200 * ORR_MICROSECOND);
    replication_destroy(r);
}

TEST(shedding_slows_far_bodies_first_and_then_the_snapshots_and_is_undone) {
    replicated_world *r = replication_create((orr_replicator_desc){.snapshot_rate = 20});
    replication_client *client = replication_join(r, (orr_vec3){0}, false);
    orr_node near = replication_box(r, (orr_vec3){5, 0, 0}, (orr_vec3){0, 0.2f, 0});
    orr_node far = replication_box(r, (orr_vec3){40, 0, 0}, (orr_vec3){0, 0.2f, 0});
    const uint32_t waits[][3] = {{0, 3, 3},  {1, 3, 24},  {3, 3, 72},
                                 {5, 6, 72}, {8, 18, 72}, {0, 3, 3}};
    for (size_t i = 0; i < ORR_COUNT(waits); i++) {
        orr_replicator_shed(r->replicator, waits[i][0]);
        replication_run(r, 240);
        ORR_EACH (body, &client->bodies)
            body->longest_wait = 0;
        replication_run(r, 150);
        ck_assert_uint_eq(replication_find(client, near)->longest_wait, waits[i][1]);
        ck_assert_uint_eq(replication_find(client, far)->longest_wait, waits[i][2]);
    }
    replication_destroy(r);
}

TEST(a_far_body_waits_no_longer_than_it_could_take_to_come_near) {
    replicated_world *r = replication_create((orr_replicator_desc){.snapshot_rate = 20});
    replication_client *client = replication_join(r, (orr_vec3){0}, false);
    orr_node box = replication_box(r, (orr_vec3){25, 0, 0}, (orr_vec3){0, 0.2f, 0});
    orr_replicator_shed(r->replicator, ORR_LAST_FAR_SHEDDING);
    replication_run(r, 240);
    ck_assert_uint_gt(replication_find(client, box)->longest_wait, 20);
    ck_assert_uint_le(replication_find(client, box)->longest_wait, 30); // 5 m at 10 m/s
    replication_destroy(r);
}

TEST(a_world_says_what_is_near_and_how_long_the_rest_may_wait) {
    replicated_world *r = replication_create((orr_replicator_desc){
        .snapshot_rate = 20, .busy_rate = 1, .near_radius = 30, .far_interval = 0.2f});
    replication_client *client = replication_join(r, (orr_vec3){0}, false);
    orr_node near = replication_box(r, (orr_vec3){29, 0, 0}, (orr_vec3){0, 0.2f, 0});
    orr_node far = replication_box(r, (orr_vec3){45, 0, 0}, (orr_vec3){0, 0.2f, 0});
    replication_run(r, 180);
    ck_assert_uint_eq(replication_find(client, near)->longest_wait, 3);
    ck_assert_uint_eq(replication_find(client, far)->longest_wait, 12);
    replication_destroy(r);
}

// The budget lets no snapshot out, so the client goes on believing that the box is at rest.
TEST(staleness_counts_a_body_that_has_set_off_unknown_to_the_client) {
    replicated_world *r = replication_create((orr_replicator_desc){.snapshot_rate = 60});
    replication_client *client = replication_join(r, (orr_vec3){0}, false);
    orr_node box = replication_box(r, (orr_vec3){5, 0, 0}, (orr_vec3){0});
    replication_run(r, 120);
    orr_viewer_charge(client->viewer, 1e6f);
    orr_body_set_velocity(r->world, box, (orr_vec3){0, 1, 0});
    replication_run(r, 120);
    ck_assert(replication_find(client, box)->state.resting);
    orr_staleness staleness = {0};
    orr_replicator_add_staleness(r->replicator, &staleness);
    ck_assert(staleness.near_ms.max > 1300 && staleness.near_ms.max <= 2000);
    ck_assert_uint_eq(staleness.far_ms.count, 0);
    replication_destroy(r);
}
