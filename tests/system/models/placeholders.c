// What becomes of a world whose files are missing or broken.
#include "fixture.h"
#include "support/process.h"

#include <stdio.h>

static const char *world_with(const char *lines) {
    char text[1024];
    test_file("junk.glb", "this is not a model");
    snprintf(text, sizeof text, "assets: {fox: junk.glb, cat: gone.obj, horn: gone.ogg}\n%s",
             lines);
    return test_file("yard.yaml", text);
}

TEST(what_is_only_seen_or_heard_is_named_once_and_the_world_runs) {
    test_file("rules.lua", "function init()\n"
                           "    world.find('fox').animation = { clip = 'Run', fade = 1 }\n"
                           "    world.spawn { model = 'cat' }:bone_pose('tail')\n"
                           "    print(pcall(world.spawn, { hull = 'cat' }))\n"
                           "end\n");
    const char *world = world_with("logic: rules.lua\nplayer: {model: gone.png}\nbodies:\n"
                                   "- {name: fox, model: fox, scale: 0.01, animation: Walk}\n"
                                   "- {sphere: 1, model: gone.png, parent: fox, bone: head}\n"
                                   "timeline: [{at: 0, sound: horn}, {at: 1, music: junk.mp3}]\n");
    test_process run = test_run("orreryctl", "simulate", world, "--ticks", "3");
    assert_status(run, 0);
    assert_contains(test_errors(&run), "yard.yaml:1:15: ");
    assert_contains(test_errors(&run), "a placeholder stands in for \"junk.glb\"");
    assert_contains(test_errors(&run), "gone.ogg; a placeholder stands in for \"gone.ogg\"");
    assert_contains(test_errors(&run), "\"cat\": its file is missing or broken");

    test_process check = test_run("orreryctl", "check", world);
    assert_status(check, 1);
    assert_contains(test_errors(&check), "gone.png; a placeholder stands in");
    assert_contains(test_errors(&check), "would run, but with placeholders for 5 of its assets");
}

TEST_EACH(what_collides_is_an_error_that_names_the_file, 4) {
    static const char *const cases[][2] = {
        {"bodies: [{hull: cat}]", "gone.obj"},
        {"bodies: [{mesh: fox}]", "junk.glb"},
        {"bodies: [{model: lost.obj}, {mesh: lost.obj}]", "lost.obj"},
        {"bodies: [{shapes: [{hull: lost.obj}]}]", "lost.obj"},
    };
    orr_error error;
    orr_world_file_options options = test_options();
    ck_assert(!orr_world_file_load(world_with(cases[_i][0]), &options, &error));
    assert_contains(error.text, "yard.yaml:2:");
    assert_contains(error.text, cases[_i][1]);
}
