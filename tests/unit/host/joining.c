#include "proto/snapshot/datagram.h"
#include "stage.h"

static const orr_node any = {0};

TEST(a_large_level_arrives_whole_and_over_several_frames) {
    stage *play = stage_open(FLOOR "  - {box: [1, 1, 1], position: [9, 1, 9], motion: static,\n"
                                   "     repeat: {count: [50, 1, 50], step: [2, 0, 2]}}\n",
                             (orr_host_desc){0});
    guest *player = stage_join(play, NULL);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_STATIC, any), 1 + 50 * 50);
    ck_assert_uint_ge(orr_array_last(&player->heard).tick, player->heard.items[0].tick + 2);
    stage_close(play);
}

TEST_EACH(a_change_of_world_welcomes_the_same_player_again, 2) {
    stage *play = stage_open(FLOOR, (orr_host_desc){.physics_mode = (orr_physics_mode)_i});
    guest *player = stage_join(play, NULL);
    orr_welcome before = player->welcome;
    ck_assert(!orr_host_load(play->host, test_file("bad.yaml", "bodies: 3"), NULL));
    ck_assert(orr_host_load(play->host, test_file("next.yaml", FLOOR), NULL));
    stage_run(play, 10);
    ck_assert_str_eq(player->welcome.settings.name, "next");
    ck_assert(player->welcome.player.id == before.player.id &&
              player->welcome.epoch != before.epoch);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_READY, any), 2);
    ck_assert_int_eq(guest_count(player, ORR_MESSAGE_STATIC, orr_node_find(play->world, "floor")),
                     1);
    stage_close(play);
}

// Guests acknowledge nothing, so every snapshot is coded against the empty baseline.
static bool gets_brief_snapshots(const guest *player) {
    orr_coder coder = orr_coder_reading(player->snapshot, player->snapshot_size);
    orr_baseline baseline = {0};
    orr_header header = {0};
    ck_assert(orr_code_header(&coder, &baseline, &header));
    if (orr_code_flag(&coder, false))
        orr_code_lead(&coder, header.tick, &(orr_lead){0});
    orr_introduction introductions[ORR_MAX_ENTRIES];
    uint8_t room[4096];
    orr_contents contents = {
        .introductions = introductions, .room = room, .room_size = sizeof room};
    orr_code_contents(&coder, &baseline, &header, &contents);
    ck_assert(!coder.failed);
    orr_baseline_free(&baseline);
    return contents.brief;
}

TEST(only_a_client_that_asks_gets_brief_snapshots_from_an_idle_daemon) {
    stage *play = stage_open(FLOOR, (orr_host_desc){0});
    guest *usual = stage_join(play, NULL);
    guest *asker =
        stage_join(play, &(guest){.keypair = orr_keypair_generate(), .hello.brief = true});
    for (int world = 0; world < 2; world++) {
        stage_run(play, 10);
        ck_assert(gets_brief_snapshots(asker) && !gets_brief_snapshots(usual));
        asker->snapshot_size = usual->snapshot_size = 0;
        ck_assert(orr_host_load(play->host, test_file("next.yaml", FLOOR), NULL));
    }
    stage_close(play);
}

TEST(a_steady_frame_with_players_allocates_nothing) {
    stage *play =
        stage_open(FLOOR "  - {sphere: 0.5, position: [5, 0.5, 0], velocity: [1, 0, 0]}\n",
                   (orr_host_desc){0});
    stage_join(play, NULL);
    stage_run(play, 300);
    uint64_t before = test_allocations();
    stage_run(play, 120);
    ck_assert_uint_eq(test_allocations(), before);
    stage_close(play);
}
