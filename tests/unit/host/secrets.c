// What a client must not know is never sent, in either physics mode.
#include "stage.h"

static const orr_node any = {0};
static const orr_value seven = {ORR_VALUE_NUMBER, .number = 7};

static stage *open_in_mode(int mode) {
    return stage_open(FLOOR
                      "  - {name: safe, box: [1, 1, 1], position: [9, 1, 0], motion: static}\n"
                      "  - {name: crate, box: [1, 1, 1], position: [5, 1, 0]}\n",
                      (orr_host_desc){.physics_mode = (orr_physics_mode)mode});
}

TEST_EACH(an_owners_node_and_its_properties_and_joints_reach_the_owner_alone, 2) {
    stage *play = open_in_mode(_i);
    guest *owner = stage_join(play, NULL);
    orr_node safe = orr_node_find(play->world, "safe"), crate = orr_node_find(play->world, "crate");
    orr_node_set_audience(play->world, safe,
                          (orr_audience){ORR_RELEVANCE_OWNER, owner->welcome.player, 0});
    stage_run(play, 5);
    guest *other = stage_join(play, NULL);
    orr_property_set(play->world, safe, "code", seven);
    ck_assert(orr_joint_create(play->world, NULL, crate, safe, &(orr_joint_desc){0}).id);
    stage_run(play, 5);

    ck_assert_int_eq(guest_count(owner, ORR_MESSAGE_PROPERTY, safe), 1);
    ck_assert_int_ge(guest_count(owner, ORR_MESSAGE_JOINT, safe), 1);
    ck_assert_int_eq(guest_count(other, ORR_MESSAGE_STATIC, any), 1);
    ck_assert_int_eq(guest_count(other, ORR_MESSAGE_PROPERTY, any), 0);
    ck_assert_int_eq(guest_count(other, ORR_MESSAGE_JOINT, any), 0);

    orr_node_destroy(play->world, safe);
    stage_run(play, 5);
    ck_assert_int_eq(guest_count(owner, ORR_MESSAGE_STATIC_GONE, safe), 1);
    ck_assert_int_eq(guest_count(owner, ORR_MESSAGE_JOINT_GONE, any), 1);
    ck_assert_int_eq(guest_count(other, ORR_MESSAGE_NODE_GONE, any), 0);
    ck_assert_int_eq(guest_count(other, ORR_MESSAGE_JOINT_GONE, any), 0);
    stage_close(play);
}

TEST_EACH(a_property_set_as_its_node_is_hidden_does_not_slip_out, 4) {
    stage *play = open_in_mode(_i % 2);
    guest *player = stage_join(play, NULL);
    if (_i >= 2)
        orr_command_run(play->world, "pause");
    stage_run(play, 2);
    orr_node safe = orr_node_find(play->world, "safe");
    orr_property_set(play->world, safe, "code", seven);
    orr_node_hide(play->world, safe, player->welcome.player, true);
    stage_run(play, 5);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_PROPERTY, safe), 0);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_STATIC_GONE, safe), 1);

    orr_node_hide(play->world, safe, player->welcome.player, false);
    stage_run(play, 5);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_PROPERTY, safe), 1);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_STATIC, safe), 2);
    stage_close(play);
}

TEST_EACH(joining_a_group_reveals_its_nodes_and_leaving_takes_them_back, 2) {
    stage *play = open_in_mode(_i);
    orr_node crate = orr_node_find(play->world, "crate");
    orr_node_set_audience(play->world, crate, (orr_audience){.groups = 2});
    orr_property_set(play->world, crate, "loot", seven);
    guest *player = stage_join(play, NULL);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_PROPERTY, crate), 0);

    orr_player_set_groups(play->world, player->welcome.player, 2);
    stage_run(play, 5);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_PROPERTY, crate), 1);
    orr_player_set_groups(play->world, player->welcome.player, 1);
    stage_run(play, 5);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_NODE_GONE, crate), 1);
    stage_close(play);
}

TEST(a_private_message_and_the_seed_stay_private) {
    stage *play = stage_open("seed: 99\n" FLOOR, (orr_host_desc){0});
    guest *first = stage_join(play, NULL), *second = stage_join(play, NULL);
    orr_message_send(play->world, first->welcome.player, "psst", seven);
    stage_run(play, 3);
    ck_assert_int_eq(guest_count(first, ORR_MESSAGE_MESSAGE, any), 1);
    ck_assert_int_eq(guest_count(second, ORR_MESSAGE_MESSAGE, any), 0);
    ck_assert_uint_eq(first->welcome.settings.seed, 0);
    stage_close(play);
}
