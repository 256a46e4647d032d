// When a script is called, and what becomes of its errors.
#include "fixture.h"
#include "loading/world_file.h"

TEST(hooks_run_in_the_order_of_the_frame) {
    game *running =
        start("for _, hook in ipairs{'update', 'post_update', 'update_physics', 'swap'} do\n"
              "  _G[hook] = function(dt) if dt > 0 then print(hook, ('%.4f'):format(dt)) end end\n"
              "end\n"
              "function init(why) print('init', why) end\n"
              "function shutdown() print 'shutdown' end",
              NULL);
    assert_contains(logged(running), "rules.lua: init fresh\n");
    run_ticks(running, 1);
    assert_contains(logged(running), "rules.lua: update 0.0167\nrules.lua: post_update 0.0167\n"
                                     "rules.lua: update_physics 0.0167\nrules.lua: swap 0.0167\n");
    ck_assert_str_eq(reload(running, "function init(why) print('init', why) end"), "");
    assert_contains(logged(running), "rules.lua: shutdown\nrules.lua: init reload\n");
}

TEST(an_error_is_logged_once_with_its_traceback_and_the_world_goes_on) {
    game *running = start("local function inner() error('tick ' .. world.tick) end\n"
                          "function update() inner() end\n"
                          "function post_update() world.properties.seen = world.tick end",
                          NULL);
    run_ticks(running, 20);
    ck_assert_int_eq(times_logged(running, "rules.lua:1: tick"), 1);
    assert_contains(logged(running), "rules.lua:2: in function 'update'");
    ck_assert_uint_ge(orr_kernel_get_status(running->kernel).logic_errors, 20);
    ck_assert(orr_property_get(running->world, (orr_node){0}, "seen").number == 19);
}

TEST(a_reload_that_fails_keeps_the_old_logic) {
    game *running = start("function update() world.properties.tick = world.tick end", NULL);
    assert_contains(reload(running, "function update(\n\n="), "rules.lua:3:");
    assert_contains(reload(running, "\nerror 'not yet'"), "rules.lua:2: not yet");
    assert_contains(reload(running, "world.find 'ball'"), "rules.lua:1: there is no world yet");
    assert_contains(reload(running, "function on.timre() end"), "did you mean \"timer\"?");
    ck_assert_str_ne(reload(running, "function init() error 'no' end"), "");
    run_ticks(running, 5);
    ck_assert(orr_property_get(running->world, (orr_node){0}, "tick").number == 4);
}

TEST(events_arrive_with_their_arguments) {
    game *running = start(
        "function init()\n"
        "  world.start_timer('bell', 0.1)\n"
        "  world.spawn{name = 'zone', box = {2, 0.2, 2}, position = {0, 0.1, 0}, sensor = true}\n"
        "  world.join{name = 'thread', type = 'distance', b = 'ball', anchor = {0, 3, 0}, "
        "break_force = 1}\n"
        "end\n"
        "function on.timer(name) print('timer', name) end\n"
        "function on.player_joined(player) print('joined', player.name, player.key) end\n"
        "function on.player_left(player) print('left', player.name) end\n"
        "function on.message(player, name, value) print(player.name, name, value) end\n"
        "function on.sensor_entered(sensor, other) print(other.name, 'in', sensor.name) end\n"
        "function on.joint_broke(name, a, b) print('broke', name, a, b.name) end\n"
        "function on.slept(node) print('slept', node.name) end\n"
        "function on.contact_began(a, b, point, normal, impulse)\n"
        "  print('contact', math.abs(point.y) < 0.1, math.abs(normal.y) > 0.99, impulse >= 0)\n"
        "end",
        NULL);
    orr_player ann = join(running, "Ann");
    orr_world_receive_message(running->world, ann, "vote",
                              (orr_value){ORR_VALUE_NUMBER, .number = 2});
    run_ticks(running, 2);
    orr_world_remove_player(running->world, ann);
    run_ticks(running, 120);
    const char *lines[] = {"timer bell", "joined Ann abcd",       "Ann vote 2\n",
                           "left Ann",   "ball in zone",          "broke thread nil ball",
                           "slept ball", "contact true true true"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        assert_contains(logged(running), lines[i]);
    assert_no_errors(running);
}

TEST(a_script_adds_commands_and_variables) {
    const char *script =
        "function init()\n"
        "  local pace = console.variable{name = 'pace', value = 1.5, max = 9, changed = print}\n"
        "  local mode = console.variable{name = 'mode', value = 'b', choices = {'a', 'b'}}\n"
        "  console.command{name = 'say', usage = 'WORD', run = function(word)\n"
        "    if word == 'no' then return false, 'not that' end\n"
        "    return assert(word ~= 'bug', 'oops') and word .. pace.value .. mode.value\n"
        "  end}\n"
        "end";
    game *running = start(script, NULL);
    ck_assert_str_eq(command(running, "say hi"), "hi1.5b\n");
    command(running, "pace 2.25");
    command(running, "mode a");
    ck_assert_int_eq(command(running, "pace 10")[0], '!');
    ck_assert_str_eq(command(running, "say hi"), "hi2.25a\n");
    ck_assert_int_eq(times_logged(running, "rules.lua: 2.25"), 1);
    ck_assert_str_eq(command(running, "say no"), "!not that\n");
    assert_no_errors(running);
    assert_contains(command(running, "say bug"), "oops");
    ck_assert_str_eq(reload(running, script), "");
    ck_assert_str_eq(command(running, "say hi"), "hi1.5b\n");
}

TEST(a_mistyped_key_of_a_command_or_a_variable_is_an_error) {
    check_script(NULL, "fails('did you mean \"changed\"', console.variable,\n"
                       "  {name = 'pace', value = 1, change = print})\n"
                       "fails('a command has no \"1\"', console.command, {'say', run = print})");
}

TEST(a_system_script_makes_the_same_hull_in_one_world_after_another) {
    const char *path = test_file("yard.yaml", "assets: {blade: sword}\nbodies: []");
    const char *script = test_file("system.lua", "function update()\n"
                                                 "  if not world.find 'a' then\n"
                                                 "    world.spawn{name = 'a', hull = 'blade'}\n"
                                                 "  end\n"
                                                 "end");
    game *running = start_world(path);
    orr_error error;
    ck_assert(orr_kernel_load_system(running->kernel, script, &error));
    run_ticks(running, 2);
    orr_world_file *file = orr_world_file_load(path, NULL, &error);
    orr_world_source source = orr_world_file_source(file);
    ck_assert(orr_kernel_load(running->kernel, &source, &error));
    orr_world_file_destroy(file);
    run_ticks(running, 2);
    assert_no_errors(running);
    ck_assert_uint_eq(orr_world_count(running->world).bodies, 1);
}
