#include "yard.h"

#include <stb_image_write.h>

TEST(an_image_is_a_model_and_the_example_effect_draws_it_through_a_reload) {
    stbi_write_png(test_path("green.png"), 2, 1, 3, (uint8_t[]){0, 255, 0, 0, 255, 0}, 6);
    test_start_display();
    test_daemon daemon = test_start_daemon(
        yard_world("  - {mesh: green.png, scale: 3, position: [-3, 1.5, -3], motion: static}\n"));
    test_process client =
        start_client(daemon.address, "--module", TRAILS_MODULE, "--command", "reload");
    test_await_log(&client, "joined");
    say_hello(&daemon);
    finish_client(&client, SIGTERM);
    assert_contains(test_errors(&client), "reloaded trails.so");
    ck_assert_ptr_null(strstr(test_errors(&client), "effect:"));
    ck_assert_double_gt(share_of_picture(1), 0.03);
}

TEST(a_broken_image_is_named) {
    const char *path = test_file("torn.png", "\x89PNG");
    test_process baker = test_run("orreryctl", "bake", path);
    assert_contains(test_errors(&baker), "torn.png: it is not a readable image");
}
