// Looking into a running script.
#include <string.h>

#include "fixture.h"

TEST(the_console_evaluates_in_the_running_script) {
    game *running = start("saved.score = 3", NULL);
    ck_assert_str_eq(command(running, "lua saved.score + 1, world.find 'ball'.mass"), "4 2.0\n");
    ck_assert_str_eq(command(running, "lua for _ = 1, 2 do saved.score = saved.score * 2 end"), "");
    ck_assert_str_eq(command(running, "lua 'a  \"' .. saved.score"), "a  \"12\n");
    assert_contains(command(running, "lua nothing.x"), "!console:1: attempt to index a nil value");
    assert_contains(command(running, "lua 1 +"), "!console:1: unexpected symbol");
    assert_contains(command(running, "lua"), "!Usage");
    ck_assert_str_eq(reload(running, "fresh = true"), "");
    ck_assert_str_eq(command(running, "lua saved, fresh"), "{score = 12} true\n");
    assert_no_errors(running);
}

TEST(a_character_pasted_from_a_web_page_is_explained) {
    game *running = start("", NULL);
    assert_contains(reload(running, "x =\u00a01"), "look for a no-break space");
    assert_contains(reload(running, "print(\u201chi\u201d)"), "a curly quote");
    ck_assert_ptr_null(strstr(reload(running, "x = \1"), "ASCII"));
}

TEST(each_further_script_has_a_command_of_its_own) {
    test_file("a.lua", "name = 'first'");
    test_file("b.lua", "name = 'second'");
    game *running = start_world(test_file("two.yaml", "logic: [a.lua, b.lua]\nbodies: []"));
    ck_assert_str_eq(command(running, "reload"), "Reloaded.\n");
    ck_assert_str_eq(command(running, "lua name"), "first\n");
    ck_assert_str_eq(command(running, "lua.b name"), "second\n");
}

TEST(print_shows_what_tables_hold) {
    game *running =
        start("local t = {1, 'two', {}, b = vec(1, 2, 3), a = false, [9] = 0, ['a b'] = 1}\n"
              "t.self = t print('t', t, nil)\n"
              "print(setmetatable({}, {__tostring = function() return 'mine' end}))\n"
              "local big = {} for i = 1, 100000 do big[i] = i end print(big, 'lost')",
              NULL);
    assert_contains(logged(running), "rules.lua: t {1, \"two\", {}, [9] = 0, a = false, "
                                     "[\"a b\"] = 1, b = vec(1, 2, 3), self = {...}} nil\n");
    assert_contains(logged(running), "rules.lua: mine\n");
    assert_contains(logged(running), "800, 801, ");
    ck_assert_str_eq(logged(running) + strlen(logged(running)) - 4, "...\n");
}
