// store.trade: both halves are kept, or neither.
#include <stdio.h>

#include "site.h"

#define TRADE(from, to)                                                                            \
    "local a, b = who'" from "', who'" to "'\n"                                                    \
    "store.trade(a, b, function() a.store.sword, b.store.sword = nil, a.store.sword end)\n"

static const char *data_of(database *shared, const char *name) {
    char query[128];
    snprintf(query, sizeof query, "SELECT data FROM orrery_players WHERE id = 'subject:%s'", name);
    return database_query(shared, query);
}

static site *open_with_a_sword(const database *shared) {
    site *game = site_open(shared, "", NULL);
    const char *names[] = {"ann", "bob", "cy", "di"};
    for (int i = 0; i < 4; i++)
        site_join(game, names[i]);
    site_check(game, "for _, p in ipairs(world.players()) do p.store.coins = 1 end\n"
                     "local p = who'ann' p.store.sword = 1 assert(await(p.save, p))");
    return game;
}

// A key's name may be a player's text, and Lua writes past the barrier to one that is a metamethod.
TEST(a_failed_trade_gives_back_what_was_under_a_metamethods_name) {
    database *shared = database_start(false);
    site *game = open_with_a_sword(shared);
    site_check(game, "local a = who'ann' a.store.pets = {__index = {'cat'}}\n"
                     "assert(await(a.save, a)) a.store.pets.__index = {'dog'}\n"
                     "assert(not pcall(store.trade, a, who'bob', function()\n"
                     "  a.store.pets.__index = nil error 'no' end))\n"
                     "assert(a.store.pets.__index[1] == 'dog')");
    ck_assert(site_close(game));
    assert_contains(data_of(shared, "ann"), "{\"__index\":[\"dog\"]}");
}

// The sword goes from Ann by way of Bob to Cy, in the batch that fails or in those after it, and
// Ann is claimed elsewhere. The daemon then reconnects, or else has stopped and leaves it to the
// next.
TEST_EACH(a_trade_with_a_lost_player_is_undone_and_bystanders_keep_their_progress, 8) {
    bool is_later = _i & 2, stops = _i & 4;
    database *shared = database_start(_i & 1);
    shared->data = test_path("data");
    site *game = open_with_a_sword(shared);
    database_break(shared);
    if (is_later)
        site_check(game, "who'ann'.store.coins = 2");
    site_run(game, is_later ? 0.6 : 0);
    site_check(game, TRADE("ann", "bob") "b.store.coins = nil who'di'.store.coins = 2");
    site_run(game, 0.6);
    site_check(game, TRADE("bob", "cy"));
    if (stops)
        ck_assert(site_close(game));
    database_mend(shared);
    database_query(shared, "UPDATE orrery_players SET holder = 'other', fence = fence + 1"
                           " WHERE id = 'subject:ann'");
    if (stops)
        game = site_open(shared, "", NULL);
    site_run(game, 2);
    assert_contains(site_log(game), stops ? "cy has traded with" : "cy traded with");
    ck_assert_str_eq(database_query(shared, "SELECT count(holder) FROM orrery_players"
                                            " WHERE id IN ('subject:bob', 'subject:cy')"),
                     "0");
    ck_assert(site_close(game));
    ck_assert_str_eq(data_of(shared, "ann"), "{\"coins\":1,\"sword\":1}");
    ck_assert_str_eq(data_of(shared, "bob"), "{\"coins\":1}");
    ck_assert_str_eq(data_of(shared, "cy"), "{\"coins\":1}");
    ck_assert_str_eq(data_of(shared, "di"), "{\"coins\":2}");
}

TEST_BOTH(a_trade_that_was_saved_ties_nobody) {
    database *shared = database_start(_i);
    site *game = open_with_a_sword(shared);
    site_check(game, TRADE("ann", "bob") "assert(await(b.save, b))");
    database_query(shared, "UPDATE orrery_players SET fence = fence + 1 WHERE id = 'subject:ann'");
    site_check(game, "local a, b = who'ann', who'bob' a.store.coins, b.store.coins = 2, 2\n"
                     "assert(await(b.save, b)) fails('another server', store.trade, a, b, print)");
    ck_assert(site_close(game));
    ck_assert_str_eq(data_of(shared, "ann"), "{\"coins\":1}");
    ck_assert_str_eq(data_of(shared, "bob"), "{\"coins\":2,\"sword\":1}");
}

TEST_BOTH(a_trade_that_fails_or_cannot_be_stored_changes_neither_player) {
    database *shared = database_start(_i);
    site *game = open_with_a_sword(shared);
    site_check(game,
               "local a, b = who'ann', who'bob' a.store.bag = {'axe'}\n"
               "local function refused(text, last) for _, p in ipairs {{a, b}, {b, a}} do\n"
               "  fails(text, store.trade, p[1], p[2], function()\n"
               "    a.store.sword, b.store.bag = nil, {table.remove(a.store.bag)} last() end)\n"
               "  assert(a.store.sword == 1 and a.store.bag[1] == 'axe')\n"
               "  assert(json.encode(b.store) == '{\"coins\":1}') end end\n"
               "refused('1024 KiB', function() b.store.sword = ('x'):rep(1 << 20) end)\n"
               "refused('a function', function() b.store.sword = print end)\n"
               "refused('no deal', function() error 'no deal' end)\n"
               "refused('yield', coroutine.yield)");
    ck_assert(site_close(game));
    ck_assert_str_eq(data_of(shared, "ann"), "{\"bag\":[\"axe\"],\"coins\":1,\"sword\":1}");
    ck_assert_str_eq(data_of(shared, "bob"), "{\"coins\":1}");
}
