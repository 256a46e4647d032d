#include <string.h>

#include "base/math.h"
#include "replicated_world.h"
#include "world/front.h"

static const orr_vec3 ORIGIN;

TEST(a_predicting_client_gets_its_own_body_exactly_and_its_neighbours_finely) {
    replicated_world *r = replication_create((orr_replicator_desc){.snapshot_rate = 60});
    replication_client *client = replication_join(r, ORIGIN, true),
                       *watcher = replication_join(r, (orr_vec3){0, 0, 3}, false);
    orr_node near = replication_box(r, (orr_vec3){0, 2, 0}, (orr_vec3){0.123f, 0.2f, 0});
    orr_node far = replication_box(r, (orr_vec3){0, 20, 0}, (orr_vec3){0.123f, 0.2f, 0});
    orr_world_set_input(r->world, client->player, (orr_input){.right = 0.3f, .actions = 1});
    replication_run(r, 20);

    const orr_front *front = orr_world_front(r->world);
    orr_node own = orr_player_node(r->world, client->player);
    const orr_front_node *truth = &front->nodes[orr_node_index(own)];
    const orr_precise_state *got = &replication_find(client, own)->precise;
    ck_assert_float_gt(truth->velocity.x, 0);
    ck_assert_mem_eq(&got->pose, &truth->pose, sizeof got->pose);
    ck_assert_mem_eq(&got->velocity, &truth->velocity, sizeof got->velocity);
    ck_assert_mem_eq(&got->angular_velocity, &truth->angular_velocity, sizeof got->velocity);
    ck_assert_mem_eq(&client->lead.controller,
                     &front->players[orr_player_index(client->player)].controller,
                     sizeof client->lead.controller);

    truth = &front->nodes[orr_node_index(near)];
    got = &replication_find(client, near)->precise;
    orr_pose error = orr_pose_relative(truth->pose, got->pose);
    assert_vec3_near(error.position, 1.1e-4f, 0, 0, 0);
    assert_vec3_near(orr_quat_imaginary(error.rotation), 5e-5f, 0, 0, 0);
    assert_vec3_near(got->velocity, 1e-3f, 0.123f, 0.2f, 0);
    assert_vec3_near(got->angular_velocity, 1e-3f, 0.123f, 0.2f, 0);
    ck_assert_uint_eq(replication_find(client, far)->precise_count, 0);
    ORR_EACH (body, &watcher->bodies)
        ck_assert_uint_eq(body->precise_count, 0);
    replication_destroy(r);
}

TEST_EACH(a_sleeping_neighbour_is_sent_until_it_has_arrived_even_by_a_busy_daemon, 2) {
    replicated_world *r = replication_create((orr_replicator_desc){0});
    orr_replicator_shed(r->replicator, (uint32_t)_i);
    orr_node box = replication_box(r, (orr_vec3){20, 0, 0}, ORIGIN);
    replication_client *client = replication_join(r, ORIGIN, true);
    replication_run(r, 60);
    client->link.loss = 1;
    replication_move(r, client, (orr_vec3){18, 0, 0});
    replication_run(r, 10);
    client->link.loss = 0;
    replication_run(r, 300);
    ck_assert_uint_eq(replication_find(client, box)->precise_count, 1);
    ck_assert(replication_find(client, box)->precise.asleep);
    replication_destroy(r);
}
