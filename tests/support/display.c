#include "support/display.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/process.h"

static test_process server;

// Ending it gently lets it remove its socket.
static void stop_server(void) {
    kill(server.pid, SIGTERM);
}

void test_start_display(void) {
    // It picks a free number and, once it is ready, writes that where the log is awaited.
    server =
        test_start("sh", "-c",
                   "exec Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>&2 2>&1");
    atexit(stop_server);
    char name[16];
    snprintf(name, sizeof name, ":%ld", strtol(test_await_log(&server, ""), NULL, 10));
    setenv("DISPLAY", name, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("MESA_SHADER_CACHE_DIR", PROGRAM_DIR "/../shaders", true); // tests compile each but once
    // What Mesa keeps in its globals looks leaked once SDL has unloaded it. This affects only the
    // programs that the test starts; the test itself is still checked.
    setenv("LSAN_OPTIONS", "detect_leaks=0", true);
    // SDL would otherwise talk to the desktop of whoever runs the tests.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
}
