#include "yard.h"

#include <stb_image.h>
#include <stdio.h>
#include <string.h>

const char *yard_world(const char *bodies) {
    test_file("yard.lua", "function on.message(player, name, value)\n"
                          "    print('got ' .. name, value)\n"
                          "    world.send('thanks')\n"
                          "end\n"
                          "function update()\n"
                          "    local player = world.players()[1]\n"
                          "    if player and player.node and player.node.position.z < -4 then\n"
                          "        print('passed the mark')\n"
                          "    end\n"
                          "end\n");
    char text[1024];
    snprintf(text, sizeof text,
             "name: yard\n"
             "logic: [yard.lua]\n"
             "player: {controller: ball, spawn: [0, 0.5, 0]}\n"
             "bodies:\n"
             "  - {box: [400, 1, 400], position: [0, -0.5, 0], motion: static}\n"
             "  - {box: [2, 2, 2], position: [3, 1, -2], color: '#ff0000'}\n"
             "%s",
             bodies);
    return test_file("yard.yaml", text);
}

const json_t *finish_client(test_process *client, int signal) {
    test_stop(client, signal);
    assert_status(*client, 0);
    const json_t *report = test_json(test_read(test_path("report.json")));
    ck_assert_double_eq(test_number(report, "gpu_errors"), 0);
    return report;
}

void say_hello(test_daemon *daemon) {
    for (int tries = 0; !strstr(test_errors(&daemon->process), "got hello"); tries++) {
        ck_assert_int_lt(tries, 30);
        test_run("xdotool", "mousemove", "640", "360", "key", "grave", "sleep", "1", "type",
                 "send hello 42");
        test_run("xdotool", "key", "Return", "Escape", "sleep", "1");
    }
}

double share_of_picture(int channel) {
    int width, height, found = 0;
    uint8_t *pixels = stbi_load(test_path("last.png"), &width, &height, NULL, 3);
    ck_assert(pixels && width == 320 && height == 200);
    for (const uint8_t *pixel = pixels; pixel < pixels + 3 * width * height; pixel += 3)
        found += pixel[channel] > 100 && pixel[channel] > 2.5 * pixel[1 - channel] &&
                 pixel[channel] > 2.5 * pixel[2];
    stbi_image_free(pixels);
    return (double)found / (width * height);
}
