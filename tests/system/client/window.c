// The window and the menu, worked as a player works them.
#include "yard.h"

#include <glob.h>
#include <stb_image.h>

TEST(the_screenshot_key_works_in_a_menu_and_follows_the_windows_size) {
    test_start_display();
    test_daemon daemon = test_start_daemon(yard_world(""));
    test_process client = start_client(daemon.address);
    test_await_log(&client, "joined");
    test_run("xdotool", "search", "--name", "Orrery", "windowsize", "--sync", "500", "260",
             "mousemove", "640", "360", "key", "Escape");

    glob_t shots;
    int width = 0, height = 0;
    for (int tries = 0; width != 500; tries++) {
        ck_assert_int_lt(tries, 30);
        test_run("xdotool", "key", "F12", "sleep", "1");
        if (glob(test_path("orrery/screenshots/*.png"), 0, NULL, &shots) == 0)
            stbi_info(shots.gl_pathv[shots.gl_pathc - 1], &width, &height, NULL);
        globfree(&shots);
    }
    ck_assert_int_eq(height, 260);
    finish_client(&client, SIGTERM);
}

TEST(the_menu_connects_again) {
    test_start_display();
    test_daemon daemon = test_start_daemon(yard_world(""));
    test_process client = start_client(daemon.address, "--name", "Ada");
    test_await_log(&daemon.process, "Ada joined");
    test_await_log(&client, "joined");
    // A row takes text only once a frame has shown it as the chosen one.
    test_run("xdotool", "mousemove", "640", "360", "key", "Escape", "sleep", "2", "key", "Down",
             "Down", "sleep", "2", "type", "m");
    test_run("xdotool", "key", "Return");
    test_await_log(&daemon.process, "Adam joined");
    finish_client(&client, SIGTERM);
}
