// In a crowd, changes to players' properties are packed once for everyone.
#include "hosted_world.h"
#include "proto/bulletin.h"

#include <string.h>

enum {
    CROWD = 50,
    BULLETIN_FRAMES = 20,
};

// The last guest is of a release that knows no bulletins.
static hosted_world *open_crowd(const char *world) {
    hosted_world *server = host_open(world, (orr_host_desc){0});
    for (int i = 0; i < CROWD; i++)
        host_join(server,
                  &(guest){.keypair = orr_keypair_generate(),
                           .hello = {.wants_scene = true, .takes_bulletins = i < CROWD - 1}});
    return server;
}

static orr_node node_of(const hosted_world *server, int guest_index) {
    return orr_player_node(server->world, server->guests[guest_index].welcome.player);
}

static void set_score(hosted_world *server, int of, double score) {
    ck_assert(orr_property_set(server->world, node_of(server, of), "score",
                               (orr_value){ORR_VALUE_NUMBER, .number = score}));
}

// As the guest had it at its first MESSAGE, or else has it now; -1 if it has none.
static double score_heard(hosted_world *server, const guest *by, int of) {
    orr_value score = {0};
    ORR_EACH (message, &by->heard) {
        if (message->type == ORR_MESSAGE_MESSAGE)
            break;
        if (message->type == ORR_MESSAGE_PROPERTY &&
            message->property.node.id == node_of(server, of).id)
            score = message->property.value;
        if (message->type != ORR_MESSAGE_BULLETIN)
            continue;
        orr_property_entry row = {0};
        for (orr_reader rows = orr_reader_of(message->bulletin.rows, message->bulletin.size);
             orr_reader_left(&rows);) {
            ck_assert(orr_bulletin_read(&rows, &row, &server->arena));
            score = row.node.id == node_of(server, of).id ? row.value : score;
        }
    }
    return score.type == ORR_VALUE_NUMBER ? score.number : -1;
}

TEST(a_crowds_properties_reach_everyone_and_keep_their_order) {
    hosted_world *server = open_crowd("player: {spread: 45}\n" FLOOR);
    const guest *modern = &server->guests[0], *old = &server->guests[CROWD - 1];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < CROWD; i++)
            set_score(server, i, round * (i + 0.5 * (i % 2)));
        host_run(server, BULLETIN_FRAMES);
    }
    for (int i = 0; i < CROWD; i++) {
        ck_assert_double_eq(score_heard(server, modern, i), i + 0.5 * (i % 2));
        ck_assert_double_eq(score_heard(server, old, i), i + 0.5 * (i % 2));
    }
    ck_assert_int_eq(guest_count(modern, ORR_MESSAGE_BULLETIN, (orr_node){0}), 1);
    ck_assert_int_eq(guest_count(modern, ORR_MESSAGE_PROPERTY, node_of(server, 2)), 1);
    ck_assert_int_eq(guest_count(old, ORR_MESSAGE_BULLETIN, (orr_node){0}), 0);

    // A player hears of its own at once, and a message does not overtake what is waiting.
    set_score(server, 0, 70);
    set_score(server, 2, 71);
    ck_assert(
        orr_message_send(server->world, server->guests[1].welcome.player, "over", (orr_value){0}));
    host_run(server, 5);
    ck_assert_double_eq(score_heard(server, modern, 0), 70);
    ck_assert_double_eq(score_heard(server, modern, 2), 2);
    ck_assert_int_eq(guest_count(&server->guests[1], ORR_MESSAGE_MESSAGE, (orr_node){0}), 1);
    ck_assert_double_eq(score_heard(server, &server->guests[1], 2), 71);

    // Neither a removal nor hiding is undone, or given away, by the bulletin that follows.
    set_score(server, 4, 72);
    host_run(server, 2);
    ck_assert(orr_property_set(server->world, node_of(server, 2), "score", (orr_value){0}));
    ck_assert(orr_node_hide(server->world, node_of(server, 4), modern->welcome.player, true));
    host_run(server, BULLETIN_FRAMES);
    ck_assert_double_eq(score_heard(server, modern, 2), -1);
    ck_assert_double_eq(score_heard(server, modern, 4), 4);
    ck_assert_double_eq(score_heard(server, &server->guests[3], 4), 72);
    host_close(server);
}

TEST(a_client_that_is_behind_still_gets_bulletins) {
    hosted_world *server = open_crowd("network: {budget_kbit: 48}\nplayer: {spread: 45}\n" FLOOR);
    const guest *modern = &server->guests[0];
    // The first values go one by one, which puts it behind; the rest would keep it there.
    for (int round = 0; round <= 40; round++) {
        for (int i = 0; i < CROWD; i++)
            set_score(server, i, round);
        host_run(server, 5);
    }
    host_run(server, BULLETIN_FRAMES);
    ck_assert_int_ge(guest_count(modern, ORR_MESSAGE_BULLETIN, (orr_node){0}), 10);
    ck_assert_int_le(guest_count(modern, ORR_MESSAGE_PROPERTY, node_of(server, 2)), 2);
    ck_assert_double_eq(score_heard(server, modern, 2), 40);
    host_close(server);
}

TEST(rows_keep_every_kind_of_value_and_refuse_to_be_cut_short) {
    const orr_property_entry entries[] = {
        {{UINT64_C(9) << 32 | 70000}, .value = {ORR_VALUE_NUMBER, .number = 0x1p32}},
        {{UINT64_C(1) << 32}, .value = {ORR_VALUE_NUMBER, .number = -3}},
        {{UINT64_MAX}, .value = {ORR_VALUE_TEXT, .text = "red"}},
        {{UINT64_C(2) << 32 | 1}, .value = {ORR_VALUE_NUMBER, .number = 0}},
    };
    orr_writer written = {0};
    orr_arena arena = {0};
    orr_bulletin_write(&written, entries, ORR_COUNT(entries));
    for (size_t cut = 0; cut < 2; cut++) {
        orr_reader rows = orr_reader_of(written.data, written.size - cut);
        orr_property_entry row = {0};
        for (size_t i = 0; i < ORR_COUNT(entries) - cut; i++) {
            ck_assert(orr_bulletin_read(&rows, &row, &arena));
            ck_assert(row.node.id == entries[i].node.id &&
                      orr_value_equal(row.value, entries[i].value));
        }
        ck_assert(!orr_bulletin_read(&rows, &row, &arena));
    }
    orr_arena_free(&arena);
    orr_writer_free(&written);
}
