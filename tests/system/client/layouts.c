// Keys keep their places on any keyboard layout, and are called what is marked on them.
#include "yard.h"

TEST(on_azerty_the_player_reads_and_types_labels_and_files_keep_places) {
    test_start_display();
    test_process layout = test_run("setxkbmap", "fr");
    assert_status(layout, 0);
    test_daemon daemon = test_start_daemon(yard_world(""));
    test_process client =
        start_client(daemon.address, "--command", "bind rise w", "--command", "bind");
    test_await_log(&client, "joined");
    test_run("xdotool", "mousemove", "640", "360", "keydown", "z");
    test_await_log(&daemon.process, "passed the mark");
    finish_client(&client, SIGTERM);
    assert_contains(test_errors(&client), "forward        Z");
    assert_contains(test_errors(&client), "sink           A");
    assert_contains(test_errors(&client), "rise           W");
    assert_contains(test_read(test_path("orrery/settings.json")), "\"rise\": \"Z\"");
}

TEST(a_key_or_a_setting_that_does_not_exist_is_named) {
    test_start_display();
    test_file("settings.json", "{\"feild_of_view\": 90, \"keys\": {\"forward\": \"ArrowUp\"}}");
    test_daemon daemon =
        test_start_daemon(test_file("keys.yaml", "player: {actions: {dash: Shift}}\nbodies: []"));
    test_process client = start_client(daemon.address, "--profile", test_path(""));
    test_await_log(&client, "the action \"dash\" has no key: there is no \"Shift\"");
    finish_client(&client, SIGTERM);
    assert_contains(test_errors(&client), "\"feild_of_view\"; did you mean \"field_of_view\"?");
    assert_contains(test_errors(&client), "what is chosen for \"forward\" is no key");
}
