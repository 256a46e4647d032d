#include "app/app.h"
#include "base/clock.h"
#include "yard.h"

// Keeps the driver loaded, and what it holds reachable, so that any leak found here is ours.
ORR_API int dlclose(void *library) {
    (void)library;
    return 0;
}

static void run_frames(orr_app *app, int count) {
    for (int i = 0; i < count; i++)
        orr_kernel_frame(app->kernel, orr_clock_now());
}

// The whole client runs in this process, with every instrument showing, so that its allocations on
// both threads are counted.
TEST(a_steady_frame_allocates_nothing) {
    test_start_display();
    test_daemon daemon = test_start_daemon(yard_world(""));
    char *arguments[] = {"orrery", daemon.address, "--size=320x200", "--max-fps=20",
                         "--debug-opengl"};
    orr_options options;
    ck_assert_int_eq(orr_options_parse(&options, ORR_COUNT(arguments), arguments),
                     ORR_FLAGS_PROCEED);
    static orr_app app;
    orr_error error;
    ck_assert_msg(orr_app_boot(&app, &options, &error), "%s", error.text);
    app.settings.frame_graph = app.settings.net_graph = app.settings.ghosts = app.terminal.open =
        true;
    while (!app.view->own)
        run_frames(&app, 1);

    // A figure may need a glyph that none has needed yet, so wait for a run without one.
    int runs = 0;
    for (uint64_t before = 0; before != test_allocations(); runs++) {
        ck_assert_int_lt(runs, 6);
        before = test_allocations();
        run_frames(&app, 25);
    }
    ck_assert_uint_eq(app.window.gpu->errors, 0);
    orr_app_shut_down(&app);
    app = (orr_app){0};
}
