#include "yard.h"

#include <stdlib.h>

TEST(bad_usage_exits_2) {
    test_process client = test_run("orrery", "--size", "640");
    assert_status(client, 2);
    assert_contains(test_errors(&client), "--size takes WxH");
    client = test_run("orrery", "127.0.0.1:1", "--play", "match.rec");
    assert_status(client, 2);
}

TEST(without_a_display_it_says_so) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    test_daemon daemon = test_start_daemon(yard_world(""));
    test_process client = test_run("orrery", daemon.address, "--duration", "1");
    assert_status(client, 1);
    assert_contains(test_errors(&client), "cannot open a window");
}

TEST(without_opengl_3_3_it_says_so) {
    test_start_display();
    setenv("MESA_GL_VERSION_OVERRIDE", "3.1", true);
    test_daemon daemon = test_start_daemon(yard_world(""));
    test_process client = test_run("orrery", daemon.address, "--duration", "1");
    assert_status(client, 1);
    assert_contains(test_errors(&client), "OpenGL 3.3 is needed");
}

TEST(a_wrong_password_is_a_plain_sentence) {
    test_start_display();
    test_daemon daemon = test_start_daemon(yard_world(""), "--password", "sesame");
    test_process client = start_client(daemon.address, "--password", "barley", "--duration", "100");
    test_wait(&client);
    assert_status(client, 1);
    assert_contains(test_errors(&client), "The password is missing or wrong.");
}
