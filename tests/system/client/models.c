#include "yard.h"

#include <stb_image_write.h>

// A billboard whose only green is in its texture.
static const char *world_with_a_model(void) {
    stbi_write_png(test_path("green.png"), 1, 1, 3, (uint8_t[]){0, 255, 0}, 3);
    test_file("sign.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd green.png\n");
    test_file("sign.obj",
              "mtllib sign.mtl\nusemtl paint\n"
              "v -6 0 -3\nv -1 0 -3\nv -1 3 -3\nv -6 3 -3\nvt 0 0\nf 1/1 2/1 3/1 4/1\n");
    return yard_world("  - {mesh: sign.obj, motion: static}\n");
}

TEST(a_model_is_downloaded_drawn_with_its_texture_and_recorded) {
    test_start_display();
    const char *recording = test_path("yard.rec");
    test_daemon daemon = test_start_daemon(world_with_a_model(), "--record", recording);
    test_process client = start_client(daemon.address);
    test_await_log(&client, "joined");
    say_hello(&daemon);
    finish_client(&client, SIGTERM);
    ck_assert_double_gt(share_of_picture(1), 0.03);
    test_process cache = test_run("ls", test_path("orrery/assets"));
    ck_assert_str_ne(test_output(&cache), "");

    test_stop(&daemon.process, SIGKILL);
    client = start_client("--play", recording, "--command", "camera 0 2 6 0 0", "--command",
                          "seek 1", "--command", "quit");
    ck_assert_double_eq(test_number(finish_client(&client, 0), "position.z"), 6);
    assert_contains(test_errors(&client), "cut short");
    ck_assert_double_gt(share_of_picture(0), 0.01);
    ck_assert_double_gt(share_of_picture(1), 0.03);
}
