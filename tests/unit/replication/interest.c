#include "rig.h"

static const orr_vec3 ORIGIN, STILL;

TEST(a_client_has_what_is_within_the_radius_and_no_more) {
    rig *r = rig_create((orr_replicator_desc){.interest_radius = 20});
    orr_node near = rig_box(r, (orr_vec3){19.9f, 0, 0}, STILL);
    rig_box(r, (orr_vec3){-23, 0, 0}, STILL);
    rig_box(r, (orr_vec3){0, 23, 0}, STILL);
    rig_client *client = rig_join(r, ORIGIN, false);
    rig_run(r, 60);
    rig_assert_exact(r, client, near);
    ck_assert_uint_eq(rig_count(client), 2);
    orr_node own = client->bodies.items[client->lead.own].node;
    ck_assert_uint_eq(own.id, orr_player_node(r->world, client->player).id);
    rig_destroy(r);
}

TEST(pacing_about_at_the_edge_does_not_make_a_body_flicker) {
    rig *r = rig_create((orr_replicator_desc){.interest_radius = 50});
    orr_node box = rig_box(r, (orr_vec3){53, 0, 0}, STILL);
    rig_client *client = rig_join(r, ORIGIN, false);
    for (int i = 0; i < 10; i++) {
        rig_move(r, client, (orr_vec3){i % 2 ? 0 : 3, 0, 0});
        rig_run(r, 20);
        ck_assert_ptr_nonnull(rig_find(client, box));
    }
    rig_move(r, client, (orr_vec3){-5, 0, 0});
    rig_run(r, 20);
    ck_assert_ptr_null(rig_find(client, box));
    ck_assert_uint_eq(client->leavings, 1);
    rig_destroy(r);
}

TEST(a_body_that_passes_by_enters_and_leaves) {
    rig *r = rig_create((orr_replicator_desc){.interest_radius = 10});
    orr_node box = rig_box(r, (orr_vec3){-20, 3, 0}, (orr_vec3){10, 0, 0});
    rig_client *client = rig_join(r, ORIGIN, false);
    for (int leg = 0; leg < 3; leg++) {
        rig_run(r, leg ? 90 : 30);
        ck_assert((rig_find(client, box) != NULL) == (leg == 1));
    }
    rig_destroy(r);
}

TEST(a_resting_body_that_is_sent_far_away_leaves) {
    rig *r = rig_create((orr_replicator_desc){0});
    orr_node box = rig_box(r, (orr_vec3){5, 0, 0}, STILL);
    rig_client *client = rig_join(r, ORIGIN, false);
    rig_run(r, 60);
    orr_node_set_pose(r->world, box, (orr_pose){.position = {900, 0, 0}});
    rig_run(r, 6);
    ck_assert_ptr_null(rig_find(client, box));
    rig_destroy(r);
}

TEST(a_large_body_is_seen_by_its_edge) {
    rig *r = rig_create((orr_replicator_desc){.interest_radius = 20});
    orr_shape_desc deck = {.kind = ORR_SHAPE_BOX, .size = {200, 1, 4}};
    orr_node ship = orr_node_create(
        r->world, &(orr_node_desc){.form = {&deck, 1, .body.motion = ORR_MOTION_KINEMATIC},
                                   .pose.position = {110, 0, 0}});
    rig_client *client = rig_join(r, ORIGIN, false);
    rig_run(r, 30);
    rig_assert_exact(r, client, ship);
    rig_move(r, client, (orr_vec3){-40, 0, 0});
    rig_run(r, 30);
    ck_assert_ptr_null(rig_find(client, ship));
    rig_destroy(r);
}

TEST(a_spectator_sees_what_is_near_its_camera) {
    rig *r = rig_create((orr_replicator_desc){0});
    orr_node box = rig_box(r, (orr_vec3){300, 0, 0}, STILL);
    rig_client *client = rig_join(r, ORIGIN, true);
    rig_run(r, 10);
    orr_player_spectate(r->world, client->player);
    orr_world_set_viewpoint(r->world, client->player, (orr_vec3){290, 0, 0});
    rig_run(r, 30);
    rig_assert_exact(r, client, box);
    ck_assert_uint_eq(rig_count(client), 1);
    ck_assert_uint_eq(client->lead.own, ORR_NO_SLOT);
    rig_destroy(r);
}

TEST(a_jump_is_marked_once_even_when_its_first_telling_is_lost) {
    rig *r = rig_create((orr_replicator_desc){0});
    orr_node box = rig_box(r, (orr_vec3){5, 0, 0}, (orr_vec3){1, 0, 0});
    rig_client *client = rig_join(r, ORIGIN, false);
    rig_run(r, 30);
    ck_assert_uint_eq(rig_find(client, box)->teleports, 0);
    client->link = (rig_link){.loss = 1};
    orr_node_set_pose(r->world, box, (orr_pose){.position = {-30, 0, 0}});
    rig_run(r, 10);
    client->link = (rig_link){.delay = 5};
    rig_run(r, 30);
    ck_assert_uint_eq(rig_find(client, box)->teleports, 1);
    rig_destroy(r);
}

TEST(changes_arrive_while_the_world_is_paused) {
    rig *r = rig_create((orr_replicator_desc){0});
    rig_client *client = rig_join(r, ORIGIN, false);
    rig_run(r, 10);
    r->paused = true;
    orr_node box = rig_box(r, (orr_vec3){5, 0, 0}, (orr_vec3){1, 0, 0});
    rig_run(r, 20);
    orr_node_set_pose(r->world, box, (orr_pose){.position = {6, 0, 0}});
    rig_run(r, 20);
    rig_assert_exact(r, client, box);
    rig_destroy(r);
}
