// Saving as logic and the console see it.
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#include "base/file.h"
#include "hosted_world.h"

#define WORLD                                                                                      \
    "logic: rules.lua\n" FLOOR                                                                     \
    "  - {name: wall, box: [4, 4, 1], position: [0, 2, -9], motion: static, paint: true}\n"

static void await_property(hosted_world *server, const char *name) {
    for (; !orr_property_get(server->world, (orr_node){0}, name).type; uv_sleep(1))
        host_run(server, 1);
}

// What a crash at this moment would leave.
static void keep_files(void) {
    ck_assert(orr_folder_make(test_path("crashed"), NULL));
    ck_assert_int_eq(link(test_path("data/checkpoint"), test_path("crashed/checkpoint")), 0);
    orr_writer journal = {0};
    ck_assert(orr_file_read(test_path("data/journal"), 1 << 24, &journal, NULL));
    ck_assert(orr_file_write(test_path("crashed/journal"), orr_writer_bytes(&journal), NULL));
    orr_writer_free(&journal);
}

TEST(logic_hears_when_its_table_and_its_paint_are_on_disk) {
    test_file("rules.lua",
              "local left, right = vec(-1, 2, -8.5), vec(1, 2, -8.5)\n"
              "local function dot(at) paint.dot({color = '#ff0000', size = 0.6}, at) end\n"
              "function init(why)\n"
              "  local wall = world.find 'wall'\n"
              "  if why == 'resume' then\n"
              "    world.properties.seen = table.concat({saved.step, paint.color(wall, left), "
              "paint.color(wall, right)}, ' ')\n"
              "    return\n"
              "  end\n"
              "  world.save(function() saved.step = 1 dot(left)\n"
              "    world.save(function() saved.step = 2 dot(right)\n"
              "      world.save(function(ok) world.properties.done = ok end) end) end)\n"
              "end");
    hosted_world *server = host_open(WORLD, (orr_host_desc){.data = test_path("data")});
    await_property(server, "done");
    keep_files();
    host_close(server);
    server = host_open(WORLD, (orr_host_desc){.data = test_path("crashed")});
    ck_assert_str_eq(orr_property_get(server->world, (orr_node){0}, "seen").text,
                     "2 #ff0000 #ff0000");
    host_close(server);
}

static void keep_answer(void *answer, bool succeeded, const char *text) {
    snprintf(answer, 100, "%s%s", succeeded ? "" : "!", text);
}

TEST_EACH(logic_and_the_console_learn_how_a_save_went, 2) {
    test_file("rules.lua", "function init() world.save(function(ok, why) "
                           "world.properties.done = ok and 'on disk' or why end) end");
    hosted_world *server = host_open(WORLD, (orr_host_desc){.data = _i ? test_path("data") : NULL});
    char answer[100] = "";
    orr_console *console = orr_kernel_console(orr_host_kernel(server->host));
    ck_assert(orr_console_submit(console, "save", keep_answer, answer, NULL));
    for (await_property(server, "done"); !*answer; uv_sleep(1))
        host_run(server, 1);
    ck_assert_str_eq(answer, _i ? "the world is on disk\n" : "!nothing is saved without --data\n");
    assert_contains(orr_property_get(server->world, (orr_node){0}, "done").text,
                    _i ? "on disk" : "without --data");
    host_close(server);
}

TEST(a_players_store_may_be_put_in_saved) {
    test_file("rules.lua",
              "function on.player_joined(player)\n"
              "  saved.store, player.store.coins = player.store, 3\n"
              "  world.save(function()\n"
              "    assert(json.encode(saved.store) == '{\"coins\":3}')\n"
              "    player.store = {gems = player.store.coins}\n"
              "    player:save(function() world.properties.done = json.encode(saved.store) end)\n"
              "  end)\n"
              "end");
    hosted_world *server = host_open(WORLD, (orr_host_desc){.data = test_path("data")});
    guest *ann = host_join(server, NULL);
    await_property(server, "done");
    ck_assert_str_eq(orr_property_get(server->world, (orr_node){0}, "done").text, "{\"gems\":3}");
    ck_assert_str_eq(orr_player_store_get(server->world, ann->welcome.player, "gems"), "3");
    host_close(server);
}
