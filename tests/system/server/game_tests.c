// `orreryctl new` and `orreryctl test`, and through them chat and messages from end to end.
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "support/process.h"
#include "support/test.h"

static const char *write_game(const char *rules, const char *tests) {
    test_file("game/world.yaml",
              "logic: rules.lua\nplayer: {controller: character, actions: {fire: F}}\n"
              "bodies: [{box: [99, 1, 99], position: [0, -0.5, 0], motion: static}]\n");
    test_file("game/rules.lua", rules);
    test_file("game/tests/all.lua", tests);
    return test_path("game");
}

static void assert_passes(const char *rules, const char *body) {
    char tests[4096];
    snprintf(tests, sizeof tests, "test('it', function() %s end)", body);
    test_process run = test_run("orreryctl", "test", write_game(rules, tests));
    ck_assert_str_eq(test_output(&run), "ok     it\n1 passed, 0 failed\n");
    assert_status(run, 0);
}

TEST(the_starter_passes_its_tests_until_its_rules_change) {
    test_process made = test_run("orreryctl", "new", test_path("hill"));
    assert_status(made, 0);
    test_process run = test_run("orreryctl", "test", test_path("hill"));
    assert_status(run, 0);
    assert_contains(test_output(&run), "3 passed, 0 failed");
    test_file("hill/game.lua", "");
    run = test_run("orreryctl", "test", test_path("hill"));
    assert_status(run, 1);
    assert_contains(test_output(&run), "1 passed, 2 failed");
}

// The rest of C# needs .NET, and is in tests/system/csharp.
TEST(the_csharp_starter_says_what_it_lacks) {
    test_process made = test_run("orreryctl", "new", test_path("hill"), "--language", "csharp");
    assert_status(made, 0);
    ck_assert(orr_file_exists(test_path("hill/orrery/shared/include/orrery/world.h")));
    test_process checked = test_run("orreryctl", "check", test_path("hill/world.yaml"));
    assert_status(checked, 1);
    assert_contains(test_errors(&checked), "there is no file ");

    ck_assert(orr_folder_make(test_path("hill/bin"), NULL));
    test_file("hill/bin/Rules.dll", "");
    test_file("hill/bin/Orrery.dll", "");
    test_file("hill/bin/Rules.runtimeconfig.json", "");
    setenv("DOTNET_ROOT", test_path("hill"), true);
    checked = test_run("orreryctl", "check", test_path("hill/world.yaml"));
    assert_status(checked, 1);
    assert_contains(test_errors(&checked), "has none; install its runtime");

    made =
        test_run("orreryctl", "new", test_path("other"), "--language=csharp", "--template=arena");
    assert_status(made, 1);
    assert_contains(test_errors(&made), "the bundled games are in Lua");
}

TEST(a_bundled_game_is_a_template_with_all_that_it_requires) {
    test_process made = test_run("orreryctl", "new", test_path("mine"), "--template", "arena");
    assert_status(made, 0);
    ck_assert(orr_file_exists(test_path("mine/teams.lua")));
    test_process checked = test_run("orreryctl", "check", test_path("mine"));
    assert_status(checked, 0);
    made = test_run("orreryctl", "new", test_path("other"), "--template", "arenas");
    assert_status(made, 1);
    assert_contains(test_errors(&made), "arenas is not a bundled world (arena, ");
    ck_assert(!orr_file_exists(test_path("other")));
}

TEST(each_failure_is_reported_with_its_line) {
    const char *game = write_game("function on.chat() local x = nil + 1 end",
                                  "local function helper() expect({ 1, a = 2 }, { 1 }) end\n"
                                  "test('one', function() assert(false, 'no') end)\n"
                                  "test('two', function() helper() end)\n"
                                  "test('three', function() join 'Ada':say 'hi'\n wait(1) end)\n"
                                  "test('four', function() wait_until(function() end, 1) end)\n"
                                  "test('five\\nok', function() join 'Ada':press 'fly' end)\n"
                                  "test('six', function() expect(1.05, 1, 0.1) end)\n");
    test_process run = test_run("orreryctl", "test", game);
    assert_status(run, 1);
    const char *output = test_output(&run);
    assert_contains(output, "FAILED one\n       tests/all.lua:2: no\n");
    assert_contains(output, "all.lua:3: tests/all.lua:1: expected {1}, but it is {1, a = 2}\n");
    assert_contains(output, "all.lua:5: the game failed: rules.lua:1: attempt to perform");
    assert_contains(output, "       | Ada says: hi\n");
    assert_contains(output, "all.lua:6: that did not happen within 1.0 seconds");
    assert_contains(output, "FAILED five\xef\xbf\xbdok\n       tests/all.lua:7: the world has no");
    assert_contains(output, "ok     six\n1 passed, 5 failed\n");

    run = test_run("orreryctl", "test", game, "--only", "six");
    assert_status(run, 0);
}

TEST(no_tests_or_a_broken_file_is_a_failure) {
    test_process run = test_run("orreryctl", "test", write_game("", "-- none yet"));
    assert_status(run, 1);
    assert_contains(test_errors(&run), "has no tests");
    run = test_run("orreryctl", "test", write_game("", "\ntest("));
    assert_status(run, 1);
    assert_contains(test_output(&run), "tests/all.lua:2: unexpected symbol");
    run = test_run("orreryctl", "test", write_game("function", "test('it', wait)"));
    assert_status(run, 1);
    assert_contains(test_errors(&run), "rules.lua:1:");
    run = test_run("orreryctl", "test", test_path("nowhere"));
    assert_status(run, 1);
    assert_contains(test_errors(&run), "neither a world file nor a folder");
}

TEST(a_pretend_player_moves_aims_and_presses_over_its_link) {
    assert_passes("saved.shots = 0 function update() for _, p in ipairs(world.players()) do "
                  "if p:pressed 'fire' then saved.shots = saved.shots + 1 end end end",
                  "local ada = join('Ada', { latency = 400 }) wait(1) "
                  "ada:look { 1, 0, 0 } ada:move(0, 1) ada:press 'fire' "
                  "wait(0.15) expect(command 'lua saved.shots', '0') "
                  "wait(2) expect(command 'lua saved.shots', '1') "
                  "expect(ada.aim, vec(1, 0, 0), 0.01) assert(ada.node.velocity.x > 3) "
                  "ada.correction = 0 ada.node.velocity = vec(0, 9, 0) wait(1) "
                  "assert(ada.correction > 1) "
                  "local tick = world.tick wait(1) expect(world.tick - tick, 60) "
                  "ada:leave() wait(1) expect(#world.players(), 0)");
}

TEST(logic_sees_changes_and_swallows_chat) {
    assert_passes(
        "function on.chat(player, text) "
        "if text == '/who' then player:tell('you are ' .. player.name) return false end "
        "if text == 'darn' then world.say 'mind' return '****' end end",
        "local ada, bob = join 'Ada', join 'Bob' "
        "ada:say 'hello' ada:say '/who' ada:say 'darn' wait(1) "
        "local hello, stars = { name = 'Ada', text = 'hello' }, { name = 'Ada', text = '****' } "
        "expect(bob.chat, { hello, { text = 'mind' }, stars }) "
        "expect(ada.chat, { hello, { text = 'you are Ada' }, { text = 'mind' }, stars })");
}

TEST(tables_go_both_ways_within_their_limits) {
    assert_passes(
        "function on.message(player, name, value) player:send(name, value) end",
        "local ada = join('Ada', { latency = 150, jitter = 20, loss = 5 }) "
        "local function echo(value) local count = #ada.messages ada:request('echo', value) "
        "  return wait_until(function() return ada.messages[count + 1] end).value end "
        "local all = { 1, 2.5, 'é', false, who = ada, [ada.node] = vec(1, 2, 3), "
        "  turn = quat { yaw = 1 }, inner = { {}, { 1, 2, 3 } }, big = math.mininteger } "
        "expect(echo(all), all) expect(echo {}, {}) expect(echo { 1, 2, 3 }, vec(1, 2, 3)) "
        "expect(#echo { ('x'):rep(8186) }[1], 8186) "
        "local deep = {} for _ = 2, 16 do deep = { deep } end expect(echo(deep), deep) "
        "for why, value in pairs { ['8192 bytes'] = { ('x'):rep(8187) }, ['16 deep'] = { deep }, "
        "  ['carry function'] = { print }, ['carry inf'] = { 1 / 0 }, ['UTF'] = { '\\xff' }, "
        "  ['as a key'] = { [{}] = 1 } } do "
        "  local _, said = pcall(echo, value) assert(tostring(said):find(why), why) end");
}

TEST_EACH(each_bundled_game_passes_its_tests_as_a_template, 7) {
    const char *name =
        (const char *[]){"arena", "paint", "playground", "show", "race", "shooter", "sumo"}[_i];
    test_process made = test_run("orreryctl", "new", test_path(name), "--template", name);
    assert_status(made, 0);
    test_process run = test_run("orreryctl", "test", test_path(name));
    ck_assert_msg(run.status == 0, "%.2000s%.1000s", test_output(&run), test_errors(&run));
}

TEST_EACH(a_template_brings_its_script_for_bots, 3) {
    const char *name = (const char *[]){"race", "shooter", "sumo"}[_i];
    test_process made = test_run("orreryctl", "new", test_path("game"), "--template", name);
    assert_status(made, 0);
    ck_assert(orr_file_exists(test_path("game/bots.yaml")));
}

TEST(a_pretend_player_runs_client_logic) {
    const char *game =
        write_game("function on.message(player, name, value) player:send('bought', value) end",
                   "test('menu', function() local ada = join('Ada', { latency = 150 }) wait(0.1) "
                   "  expect(ada.screen, { 'nothing', 'Buy', 'Break' }) ada:click 'Buy' wait(0.5) "
                   "  expect(ada.screen[1], 'hat') end)\n"
                   "test('fault', function() join 'Ada':click 'Break' wait(0.5) end)\n"
                   "test('typo', function() join 'Ada':click 'By' end)");
    test_file("game/world.yaml", "logic: rules.lua\nclient_logic: view.lua\nbodies: []");
    test_file("game/view.lua",
              "local has = 'nothing' function on.message(_, _, value) has = value.item end\n"
              "local function buy() world.send('buy', { item = 'hat' }) end\n"
              "function update() ui.menu { has, ui.button { 'Buy', press = buy },\n"
              "  ui.button { 'Break', press = function() world.reset() end } } end");
    test_process run = test_run("orreryctl", "test", game);
    assert_contains(test_output(&run), "ok     menu\n");
    assert_contains(test_output(&run), "the game failed: view.lua:4: world.reset belongs in logic");
    assert_contains(test_output(&run), "no button says \"By\"; the screen has {\"nothing\", ");
}

TEST(a_pretend_player_predicts_with_shared_logic) {
    const char *game = write_game(
        "", "test('it', function() local ada, bob = join('Ada', { latency = 400 }), join 'Bob' "
            "wait(1) ada:press 'fire' wait(0.1) "
            "local bang = { { name = 'bang', player = ada, 7 } } "
            "expect(ada.cues, bang) expect(bob.cues, {}) wait(1) "
            "expect(ada.cues, bang) expect(bob.cues, bang) expect(ada.state.shots, 1) "
            "ada.state.shots = 5 wait(1) assert(ada.misprediction:find 'shots') end)");
    test_file("game/world.yaml",
              "shared_logic: moves.lua\nplayer: {actions: {fire: F}, state: {shots: 0}}\n"
              "bodies: [{box: [99, 1, 99], position: [0, -0.5, 0], motion: static}]\n");
    test_file("game/moves.lua",
              "function update_player(player) if player:pressed 'fire' then "
              "player.state.shots = player.state.shots + 1 player:cue('bang', 7) end end");
    test_process run = test_run("orreryctl", "test", game);
    ck_assert_str_eq(test_output(&run), "ok     it\n1 passed, 0 failed\n");
}
