// The bundled games, through what only a whole server does to them.
#include <string.h>

#include "hosted_world.h"

static const char *const games[] = {"race", "shooter", "sumo", "arena", "paint"};

static guest *join(hosted_world *server) {
    return host_join(server, &(guest){.keypair = orr_keypair_generate(),
                                      .hello = {.wants_scene = true, .knows_scripts = true}});
}

// The players of before are not there, and no on.player_left has said so.
TEST_EACH(each_goes_on_with_other_players_after_a_restart, 5) {
    for (int run = 0; run < 2; run++) {
        hosted_world *server = host_open(FLOOR, (orr_host_desc){.data = test_path("data")});
        ck_assert(orr_host_load(server->host, games[_i], NULL));
        join(server);
        join(server);
        host_run(server, 30);
        ck_assert_uint_eq(orr_kernel_get_status(orr_host_kernel(server->host)).logic_errors, 0);
        host_close(server);
    }
}

static int scores_heard_by_one_of(int players, const char *game) {
    hosted_world *server = host_open(FLOOR, (orr_host_desc){0});
    const guest *first = join(server);
    for (int i = 1; i < players; i++)
        join(server);
    ck_assert(orr_host_load(server->host, game, NULL));
    host_run(server, 60);
    int count = 0;
    ORR_EACH (message, &first->heard)
        count += message->type == ORR_MESSAGE_MESSAGE && !strcmp(message->property.name, "scores");
    host_close(server);
    return count;
}

// A change of world brings all of its players in one tick.
TEST_EACH(the_scores_are_not_sent_again_for_each_of_a_crowd, 3) {
    int alone = scores_heard_by_one_of(1, games[_i]);
    ck_assert_int_gt(alone, 0);
    ck_assert_int_le(scores_heard_by_one_of(4, games[_i]), alone);
}
