// Logic that plays sounds, and reads and moves the timeline.
#include "fixture.h"

#include <stdio.h>

static rig *start(const char *lines, const char *script) {
    char text[512];
    test_file("rules.lua", script);
    test_file("horn.wav", "RIFF....WAVE and so on");
    snprintf(text, sizeof text, "logic: rules.lua\nbodies: []\ngravity: [0, 0, 0]\n%s", lines);
    return rig_create(&(orr_host_desc){.world = test_file("yard.yaml", text)}, 0);
}

TEST(a_script_reads_the_place_and_seeks_even_from_init_or_a_call) {
    rig *test = start("timeline: [{at: 1, call: a}, {at: 5, call: b}, {at: 5.5, call: back}]",
                      "function init() world.seek(4.9) end\n"
                      "function on.timer(name)\n"
                      "    local call = ('%s@%.1f '):format(name, world.timeline_time)\n"
                      "    world.properties.calls = (world.properties.calls or '') .. call\n"
                      "    if name == 'back' then world.seek(0.75) end\n"
                      "end\n");
    rig_run(test, 1.6);
    ck_assert_str_eq(fixture_calls(test), "b@5.0 back@5.5 a@1.0 ");
    double seconds;
    ck_assert(orr_timeline_time(test->world, &seconds));
    ck_assert_double_eq_tol(seconds, 1.75, 0.05);
    ck_assert(!orr_timeline_seek(test->world, -1));
    assert_contains(orr_world_error(test->world), "from 0 to 1000000 seconds");
    rig_destroy(test);
}

TEST(mistakes_are_errors_that_say_why) {
    rig *test = start("assets: {rock: {hull: [[0,0,0], [1,0,0], [0,1,0], [0,0,1]]}}", "");
    ck_assert(!orr_timeline_seek(test->world, 1));
    ck_assert_str_eq(orr_world_error(test->world), "this world has no timeline");
    ck_assert(!orr_sound_play(test->world, (orr_player){0}, &(orr_sound_desc){.name = "rock"}));
    assert_contains(orr_world_error(test->world), "no sound is named \"rock\"");
    ck_assert(!orr_sound_play(test->world, (orr_player){0},
                              &(orr_sound_desc){"boom", .volume = ORR_SET(2)}));
    assert_contains(orr_world_error(test->world), "volume must be from 0 to 1");
    rig_destroy(test);
}

// All zeros if there is none.
static orr_played_sound next_sound(const rig_player *player) {
    for (orr_link_event event; orr_link_next_event(player->link, &event);)
        if (event.type == ORR_LINK_EVENT_SOUND)
            return event.sound;
    return (orr_played_sound){0};
}

TEST(sounds_reach_those_for_whom_they_are_played) {
    rig *test = start("assets: {horn: horn.wav, bell: gone.ogg}",
                      "function on.timer()\n"
                      "    world.play_sound('horn', vec(1, 2, 3))\n"
                      "    world.players()[1]:play_sound('chime', nil, 0.5)\n"
                      "    world.play_sound('bell')\n"
                      "end\n");
    rig_player *ann = rig_join(test, &(orr_link_desc){.draws = true});
    rig_player *other = rig_join(test, &(orr_link_desc){.draws = true});
    rig_player *bot = rig_join(test, &(orr_link_desc){0});
    orr_timer_start(test->world, "now", 0.1, 0);
    rig_run(test, 1);

    size_t size;
    orr_played_sound horn = next_sound(ann);
    ck_assert(horn.placed && horn.position.z == 3 && horn.volume == 1);
    ck_assert_ptr_nonnull(orr_link_asset(ann->link, horn.source.asset, &size));
    orr_played_sound chime = next_sound(ann);
    ck_assert_str_eq(chime.source.name, "chime");
    ck_assert(!chime.placed && chime.volume == 0.5f);

    ck_assert_str_eq(next_sound(other).source.name, "horn");
    orr_played_sound missing = next_sound(other);
    ck_assert_str_eq(missing.source.name, "bell");
    ck_assert_mem_eq(&missing.source.asset, &(orr_asset){0}, sizeof(orr_asset));
    ck_assert_ptr_null(next_sound(bot).source.name);
    rig_destroy(test);
}
