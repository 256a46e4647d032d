// The table `saved` once it is being kept on disk, and its tables are proxies.
#include <stdio.h>

#include "base/random.h"
#include "fixture.h"

typedef struct disk {
    orr_writer bytes;
    size_t last_size;
    orr_logic_compactor *compact;
} disk;

static void keep(void *context, const orr_logic_state *state) {
    disk *to = context;
    if (!state->appends)
        to->bytes.size = 0;
    if (state->bytes.size)
        orr_write_raw(&to->bytes, state->bytes.data, state->bytes.size);
    to->last_size = state->bytes.size;
    to->compact = state->compact;
}

static void save(game *running, disk *to) {
    orr_error error;
    ck_assert_msg(orr_kernel_save_logic(running->kernel, keep, to, &error), "%s", error.text);
}

static void compact(disk *of) {
    orr_writer shorter = {0};
    of->compact(orr_writer_bytes(&of->bytes), &shorter);
    orr_writer_free(&of->bytes);
    of->bytes = shorter;
}

static void run(game *running, const char *code) {
    char line[1024];
    snprintf(line, sizeof line, "lua %s", code);
    const char *answer = command(running, line);
    ck_assert_msg(*answer != '!', "%s: %s", code, answer);
}

// Runs the script's `init("resume")` in a second interpreter, with what is on the disk.
static void resume(game *running, const disk *from) {
    orr_logic logic;
    orr_error error;
    orr_logic_loader loader = orr_script_loader(NULL);
    ck_assert(loader.load(loader.context, running->world, test_path("rules.lua"), &logic, NULL));
    ck_assert_msg(logic.restore(logic.state, from->bytes.data, from->bytes.size, &error), "%s",
                  error.text);
    orr_console *console = orr_kernel_console(running->kernel);
    orr_console_set_owner(console, &logic);
    logic.hooks.init(running->world, logic.state, ORR_START_RESUME);
    orr_console_remove_owned(console, &logic);
    orr_console_set_owner(console, NULL);
    ck_assert_msg(logic.take_errors(logic.state) == 0, "%.3000s", logged(running));
    logic.destroy(logic.state);
}

// Runs `setup` before the first save and `check` after it, once without any saving, to show that it
// is what plain tables do.
static void check_both_ways(const char *setup, const char *check) {
    char script[4096];
    snprintf(script, sizeof script, "function init() %s end\nfunction check() %s end", setup,
             check);
    for (int saves = 0; saves < 2; saves++) {
        game *running = start(script, NULL);
        disk on = {0};
        if (saves)
            save(running, &on);
        run(running, "check()");
        orr_writer_free(&on.bytes);
    }
}

TEST(the_standard_functions_see_a_plain_table) {
    check_both_ways(
        "list = {3, 1, 2} saved.list, saved.same, saved.me = list, list, saved saved.empty = {}",
        "assert(saved.list == list and saved.same == list and saved.me == saved)\n"
        "assert(#list == 3 and rawlen(list) == 3 and rawget(list, 2) == 1)\n"
        "assert(next(saved.empty) == nil and next(list) == 1 and pairs(list) == next)\n"
        "assert(getmetatable(list) == nil and rawset(list, 4, 0) == list)\n"
        "table.sort(list) table.insert(list, 1, 9) assert(table.remove(list) == 3)\n"
        "assert(table.concat(list, ' ') == '9 0 1 2' and select('#', table.unpack(list)) == 4)\n"
        "local count = 0 for k in pairs(saved) do count = count + 1 saved[k] = nil end\n"
        "assert(count == 4 and next(saved) == nil)\n"
        "for i, v in ipairs(list) do count = count + v end assert(count == 16)\n"
        "assert(not pcall(function() list[nil] = 1 end) and not pcall(next, list, 'absent'))\n"
        "assert(select(2, pcall(rawget, 1, 2)):find('table expected'))");
}

TEST(metatables_still_work) {
    check_both_ways(
        "Account = {__tostring = function() return 'account' end, __add = function() return 7 "
        "end}\n"
        "Account.__index = Account function Account:pay(n) self.coins = self.coins + n end\n"
        "saved.account = setmetatable({coins = 1}, Account)\n"
        "saved.class, saved.later = Account, {}\n"
        "saved.strict = setmetatable({}, {__metatable = 'locked', __len = function() return 5 "
        "end,\n"
        "  __index = function(t, k) return t == saved.strict and k end,\n"
        "  __newindex = function(t, k, v) rawset(t, k, v * 2) end})",
        "local account, strict = saved.account, saved.strict\n"
        "account:pay(2) assert(account.coins == 3 and getmetatable(account) == Account)\n"
        "assert(tostring(account) == 'account' and account + 1 == 7)\n"
        "setmetatable({coins = 0}, Account):pay(1)\n"
        "assert(setmetatable(saved.later, Account) == saved.later and saved.later.pay)\n"
        "setmetatable(saved.later, nil) assert(not saved.later.pay and tostring(saved.later) ~= "
        "'account')\n"
        "strict.x = 2 assert(strict.x == 4 and strict.y == 'y' and #strict == 5)\n"
        "strict.x = 3 assert(strict.x == 3)\n"
        "assert(getmetatable(strict) == 'locked' and not pcall(setmetatable, strict, {}))");
}

TEST(a_key_that_only_looks_like_a_metamethod_is_data) {
    check_both_ways("saved.__ann = {}",
                    "saved.__ann = nil saved.__bob = {} saved.__bob = 2\n"
                    "assert(saved.__ann == nil and rawget(saved, '__bob') == 2)");
}

TEST(a_metamethod_can_be_replaced_and_removed) {
    check_both_ways(
        "saved.__index, saved.__call = {n = 1}, print object = setmetatable({}, saved)",
        "saved.__index = {n = 2} assert(object.n == 2 and rawget(saved, '__index').n == 2)\n"
        "saved.__index = nil assert(not object.n and saved.__index == nil)\n"
        "saved.__index = {n = 3} rawset(saved, '__index', 4) assert(saved.__index == 4)\n"
        "saved.__call = nil saved.__call = 5 saved.__index = nil\n"
        "assert(select(2, next(saved)) == 5 and not next(saved, '__call'))");
}

TEST(what_replaces_a_metamethod_is_saved) {
    game *running =
        start("function init(why)\n"
              "  if why == 'fresh' then saved = {__index = {1}, __newindex = {}, __call = print}\n"
              "  else print(saved.__index[1], saved.__newindex, saved.__call) end\n"
              "end",
              NULL);
    disk on = {0};
    save(running, &on);
    run(running, "saved.__index = {2} saved.__newindex = nil saved.__call = 3");
    save(running, &on);
    resume(running, &on);
    assert_contains(logged(running), "2 nil 3");
    run(running, "saved.__index[1] = 4");
    save(running, &on);
    resume(running, &on);
    assert_contains(logged(running), "4 nil 3");
    orr_writer_free(&on.bytes);
}

TEST(a_loop_that_spans_the_first_save_meets_each_key_once) {
    check_both_ways("for i = 1, 200 do saved['k' .. i] = i end\n"
                    "sum = coroutine.wrap(function() local sum = 0\n"
                    "  for k, v in pairs(saved) do\n"
                    "    sum = sum + v\n"
                    "    if v == 100 then saved[k] = nil coroutine.yield() end\n"
                    "  end return sum end) sum()",
                    "assert(sum() == 20100)");
}

TEST(the_api_reads_saved_tables) {
    check_both_ways("saved.body, saved.at = {sphere = 2, position = {1, 2, 3}}, {4, 5, 6}",
                    "local node = world.spawn(saved.body) assert(node.position == vec(1, 2, 3))\n"
                    "assert(node.position + saved.at == vec(5, 7, 9))\n"
                    "node.properties.home = saved.at assert(node.properties.home == vec(4, 5, 6))\n"
                    "world.send('body', saved.body)");
}

TEST(a_save_costs_what_has_changed) {
    game *running = start("function init(why)\n"
                          "  if why == 'resume' then print(saved[7].coins, #saved) return end\n"
                          "  for i = 1, 2000 do saved[i] = {coins = i} end\n"
                          "end",
                          NULL);
    disk on = {0};
    save(running, &on);
    save(running, &on);
    ck_assert_uint_eq(on.last_size, 0);
    run(running, "for i = 1, 100000 do saved[7].coins = i end saved[2000] = nil");
    save(running, &on);
    ck_assert_uint_lt(on.last_size, 200);
    resume(running, &on);
    assert_contains(logged(running), "100000 1999");
    orr_writer_free(&on.bytes);
}

// `describe` spells out all that `saved` reaches, sharing included.
static const char *const churn =
    "local function describe(t, seen)\n"
    "  if type(t) ~= 'table' then return (math.type(t) or '') .. tostring(t) end\n"
    "  if seen[t] then return '@' .. seen[t] end\n"
    "  seen.count = seen.count + 1 seen[t] = seen.count\n"
    "  local keys, parts = {}, {}\n"
    "  for k, v in pairs(t) do if type(v) ~= 'function' then keys[#keys + 1] = k end end\n"
    "  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)\n"
    "  for i, k in ipairs(keys) do parts[i] = tostring(k) .. '=' .. describe(t[k], seen) end\n"
    "  return '{' .. table.concat(parts, ',') .. '}'\n"
    "end\n"
    "function init(why)\n"
    "  if why ~= 'resume' then return end\n"
    "  local expected = saved.expected saved.expected = nil\n"
    "  assert(describe(saved, {count = 0}) == expected) print('the same')\n"
    "end\n"
    "local held = {}\n"
    "local function pick(list) return list[math.random(#list)] end\n"
    "function churn()\n"
    "  saved.expected = nil\n"
    "  for _ = 1, 150 do\n"
    "    local slot = math.random(12) held[1] = saved\n"
    "    local t = held[slot] or saved\n"
    "    local k = pick{1, 2, 2.0, 2.5, 'a', 'b', true, '__index'}\n"
    "    if math.random(5) == 1 then held[slot] = {x = {slot}} end\n"
    "    local v = pick{false, 1, 1.0, 'text', vec(1, 2, slot), print, {}, held[math.random(12)] "
    "or 0,\n"
    "                   held[math.random(12)] or 0}\n"
    "    if math.random(4) == 1 then v = nil end\n"
    "    if math.random(2) == 1 then t[k] = v else rawset(t, k, v) end\n"
    "    collectgarbage('step')\n"
    "  end\n"
    "  if math.random(8) == 1 then saved = held[5] or saved end\n"
    "  saved.expected = describe(saved, {count = 0})\n"
    "end";

TEST_EACH(whatever_a_script_does_the_log_comes_to_the_same_table, 2) {
    game *running = start(churn, NULL);
    run(running, _i ? "collectgarbage('incremental', 100, 100, 8)" : "collectgarbage()");
    disk on = {0};
    for (int round = 1; round <= 30; round++) {
        run(running, "churn()");
        save(running, &on);
        if (round % 4 == 0)
            compact(&on);
        resume(running, &on);
    }
    ck_assert_int_eq(times_logged(running, "the same"), 30);
    orr_writer_free(&on.bytes);
}

TEST(a_table_that_lua_has_collected_leaves_the_disk) {
    game *running = start("function init() saved.old = {('x'):rep(5000)} end", NULL);
    disk on = {0};
    save(running, &on);
    run(running, "saved.old = nil collectgarbage()");
    save(running, &on);
    compact(&on);
    ck_assert_uint_lt(on.bytes.size, 20);
    orr_writer_free(&on.bytes);
}

TEST(a_table_that_is_too_large_fails_until_it_is_not) {
    game *running =
        start("function init(why) if why == 'resume' then print('n', saved.n) end end", NULL);
    disk on = {0};
    save(running, &on);
    run(running, "local big = ('x'):rep(8 << 20) for i = 1, 9 do saved[i] = big end saved.n = 3");
    orr_error error;
    ck_assert(!orr_kernel_save_logic(running->kernel, keep, &on, &error));
    assert_contains(error.text, "rules.lua: the table saved is over 64 MiB");
    resume(running, &on);
    assert_contains(logged(running), "n nil");
    run(running, "for i = 1, 9 do saved[i] = nil end");
    for (int tries = 0; !orr_kernel_save_logic(running->kernel, keep, &on, NULL); tries++)
        ck_assert_int_lt(tries, 20);
    resume(running, &on);
    assert_contains(logged(running), "n 3");
    orr_writer_free(&on.bytes);
}

TEST(proxies_do_not_count_against_the_memory_limit) {
    game *running = start("function init() for i = 1, 20000 do saved[i] = {} end end",
                          &(orr_script_options){.memory_limit = 2 << 20});
    disk on = {0};
    save(running, &on);
    orr_writer_free(&on.bytes);
}

TEST(a_damaged_log_does_no_harm) {
    game *running = start(churn, NULL);
    disk on = {0};
    for (int round = 0; round < 3; round++) {
        run(running, "churn()");
        save(running, &on);
    }
    orr_logic logic;
    orr_logic_loader loader = orr_script_loader(NULL);
    ck_assert(loader.load(loader.context, running->world, test_path("rules.lua"), &logic, NULL));
    orr_random random = {3};
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        uint8_t *byte = &on.bytes.data[orr_random_below(&random, (uint32_t)on.bytes.size)];
        uint8_t before = *byte;
        *byte = (uint8_t)orr_random_below(&random, 16);
        refused += !logic.restore(logic.state, on.bytes.data, on.bytes.size, NULL);
        *byte = before;
    }
    ck_assert_int_gt(refused, 0);
    logic.destroy(logic.state);
    orr_writer_free(&on.bytes);
}
