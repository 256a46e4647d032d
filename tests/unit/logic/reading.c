// What a script knows of the daemon's world, and how the two talk.
#include "fixture.h"

#include "base/file.h"

#include <stdio.h>
#include <string.h>

static void press_fire(void) {
    the.input.actions = 2;
    rig_run(the.rig, 0.1);
    the.input.actions = 0;
    rig_run(the.rig, 1);
}

TEST(nodes_players_and_properties_read_as_they_are_shown) {
    start_game(
        "function on.player_joined(p) p.properties.team = 'red' world.properties.round = 2 end",
        "function update()\n"
        "  local me, crate = world.player, world.find 'crate'\n"
        "  if not me:pressed 'fire' then return end\n"
        "  print(me.name, me.properties.team, world.properties.round, me.controller, me.speed)\n"
        "  print(#world.players(), me.node.player == me, #world.nodes 'floor', world.find 'x')\n"
        "  print(crate.name, crate.box.x, crate.properties.worth, crate.motion, crate.player)\n"
        "  for name, value in pairs(crate.properties) do print(name .. '=' .. value) end\n"
        "  print(('%.1f %.1f'):format(crate.position.y, me.aim.z), world.time > 1)\n"
        "end");
    press_fire();
    ck_assert_str_eq(the.failures, "");
    assert_contains(the.printed, "Ann red 2 character 6");
    assert_contains(the.printed, "1 true 1 nil");
    assert_contains(the.printed, "crate 1.0 3 dynamic nil");
    assert_contains(the.printed, "worth=3");
    assert_contains(the.printed, "0.5 -1.0 true");
    ck_assert_ptr_null(strstr(strstr(the.printed, "Ann") + 1, "Ann"));
    end_game();
}

TEST(a_cast_meets_the_own_body_where_it_is_predicted) {
    start_game(
        "", "function update()\n"
            "  local me = world.player\n"
            "  if not me:released 'fire' then return end\n"
            "  local ray = {origin = me.node.position + vec(0, 5, 0), direction = {0, -2, 0}}\n"
            "  local hit = world.cast(ray)\n"
            "  print(hit.node == me.node, ('%.2f'):format(hit.distance), me.node.position.z < -2)\n"
            "  ray.ignore, ray.shape = me.node, {sphere = 0.5}\n"
            "  hit = world.cast(ray)\n"
            "  print(hit.node.name, ('%.1f %.0f'):format(hit.distance, hit.normal.y))\n"
            "  ray.ignore_static = true\n"
            "  print('last', world.cast(ray))\n"
            "end");
    the.input.forward = 1;
    rig_run(the.rig, 0.5);
    press_fire();
    ck_assert_str_eq(the.failures, "");
    assert_contains(the.printed, "true 4.10 true");
    assert_contains(the.printed, "floor 5.4 1");
    assert_contains(the.printed, "last nil");
    end_game();
}

TEST(a_cast_heeds_parts_and_one_way_bodies_and_reports_the_surface) {
    start_game("function init()\n"
               "  world.spawn{name = 'shelf', position = {20, 3, 0}, motion = 'static', one_way = "
               "{0, 1, 0},\n"
               "    shapes = {{sphere = 2, sensor = true}, {box = {2, 1, 2}, surface = 'oak'}}}\n"
               "end",
               "function update()\n"
               "  if not world.player:pressed 'fire' then return end\n"
               "  local hit = world.cast{origin = {20, 9, 0}, direction = {0, -1, 0}}\n"
               "  print(hit.surface, hit.shape, hit.node.shapes[2].surface, hit.node.one_way.y,\n"
               "        world.cast{origin = {20, 0.5, 0}, direction = {0, 1, 0}})\n"
               "end");
    press_fire();
    ck_assert_str_eq(the.failures, "");
    assert_contains(the.printed, "oak 2 oak 1.0 nil");
    end_game();
}

TEST(a_message_sent_on_joining_waits_for_the_script_and_tables_go_both_ways) {
    start_game(
        "function on.player_joined(p) p:send('hello', {who = p, what = world.find 'crate'}) end\n"
        "function on.message(_, name, value) world.properties[name] = value.sum[2] end",
        "function on.message(_, name, value)\n"
        "  print(name, value.who.name, value.what == world.find 'crate')\n"
        "  world.send('answer', {sum = {1, 42}})\n"
        "end");
    rig_run(the.rig, 1);
    assert_contains(the.printed, "hello Ann");
    ck_assert_double_eq(orr_property_get(the.rig->world, (orr_node){0}, "answer").number, 42);
    end_game();
}

static const char *const mistakes[][2] = {
    {"world.find('crate').position = vec(0, 0, 0)", "cannot change a node of the daemon's"},
    {"world.find('crate'):destroy()", "cannot change a node of the daemon's"},
    {"world.properties.score = 1", "belongs in logic, not in client_logic"},
    {"world.player:kick 'bye'", "belongs in logic, not in client_logic"},
    {"world.player:held 'fier'", "no action \"fier\""},
    {"camera.set 'first'", "first_person"},
    {"camera.set {distanse = 3}", "did you mean \"distance\"?"},
    {"camera.hold(world.find 'crate')", "a node that this script has spawned"},
    {"camera.face {0, 0, 0}", "not zero"},
    {"world.effect 'beem'", "did you mean \"beam\"?"},
    {"world.effect('beam', {width = -1})", "width must be from 0 to 100"},
    {"world.effect 'text'", "needs \"text\""},
    {"world.effect('trail'):set {life = 2}", "life cannot change"},
    {"world.play_sound 'moo'", "no sound is named \"moo\""},
};

TEST(each_mistake_is_named) {
    orr_writer script = {0};
    for (size_t i = 0; i < ORR_COUNT(mistakes); i++) {
        const char *parts[] = {i ? "" : "function on.message()\n", "print(pcall(function() ",
                               mistakes[i][0], " end))\n"};
        for (size_t part = 0; part < ORR_COUNT(parts); part++)
            orr_write_raw(&script, parts[part], strlen(parts[part]));
    }
    orr_write_raw(&script, "end", sizeof "end");
    start_game("function on.message(p) p:send 'go' end", (const char *)script.data);
    ck_assert(orr_link_send_message(the.ann->link, "go", (orr_value){0}, NULL));
    rig_run(the.rig, 1);
    char *line = strtok(the.printed, "\n");
    for (size_t i = 0; i < ORR_COUNT(mistakes); i++, line = strtok(NULL, "\n"))
        assert_contains(line, mistakes[i][1]);
    orr_writer_free(&script);
    end_game();
}

TEST(the_manuals_example_runs) {
    orr_writer page = {0};
    ck_assert(orr_file_read(DOCS "/reference/client-logic.md", 1 << 20, &page, NULL));
    char *script = strstr((char *)page.data, "```lua\n") + 7,
         *world = strstr((char *)page.data, "```yaml\n") + 8;
    *strstr(script, "```") = *strstr(world, "```") = '\0';
    test_file("view.lua", script);
    the.rig = rig_create(&(orr_host_desc){.world = test_file("yard.yaml", world)}, 0);
    start_game(NULL, NULL);
    the.input.actions = 4;
    rig_run(the.rig, 0.1);
    ck_assert_float_gt(orr_client_logic_camera(the.logic)->field_of_view, 0);
    press_fire();
    ck_assert_str_eq(the.failures, "");
    orr_writer_free(&page);
    end_game();
}

// A lost first snapshot, or a crowd, makes the own body late in the same way.
TEST_EACH(a_script_waits_for_the_own_body_but_not_for_ever, 2) {
    char rules[256];
    snprintf(rules, sizeof rules,
             "function on.player_joined(p) p.node.disabled = true world.start_timer('t', %d) end\n"
             "function on.timer() world.players()[1].node.disabled = false end",
             _i ? 60 : 1);
    start_game(rules, "function init() print('in view:', world.player.node.exists) end");
    rig_run(the.rig, 2);
    assert_contains(the.printed, _i ? "in view: false" : "in view: true");
    end_game();
}
