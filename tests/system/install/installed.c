// Installs under a prefix of the test's own, and uses only what lies there.
#include <signal.h>
#include <stdio.h>

#include "support/process.h"
#include "support/test.h"

// Runs a line of shell in the prefix, which is $PWD. $CC can link with this build's library.
static test_process shell(const char *line) {
    const char *setting = "cd \"$1\" && PATH=$PWD/bin:$PATH && CC=\"cc ${2:+-fsanitize=$2}\" && "
                          "export LD_LIBRARY_PATH=$PWD/" LIBRARY_DIR " && "
                          "export PKG_CONFIG_PATH=$LD_LIBRARY_PATH/pkgconfig && eval \"$3\"";
    return test_start("sh", "-c", setting, "sh", test_path("prefix"), SANITIZERS, line);
}

static const char *succeed(const char *line) {
    test_process process = shell(line);
    test_wait(&process);
    assert_status(process, 0);
    return test_output(&process);
}

static void install(void) {
    test_process staged =
        test_run("cmake", "--install", BUILD_DIR, "--prefix", test_path("staged"));
    assert_status(staged, 0);
    ck_assert_int_eq(rename(test_path("staged"), test_path("prefix")), 0);
}

TEST(the_programs_find_their_files_under_any_prefix) {
    install();
    assert_contains(succeed("orreryctl check playground"), "playground is good");
    ck_assert_str_eq(succeed("orreryctl check show 2>&1 | cut -d: -f1"), "show is good\n");
    assert_contains(succeed("(trap '' XFSZ; ulimit -f 4; orreryctl new game 2>&1) | cat"),
                    "cannot write game/orrery.lua");
    assert_contains(succeed("orreryctl new game && orreryctl check game/world.yaml"), "is good");
    assert_contains(succeed("echo mine >game/game.lua; orreryctl new game 2>&1; cat game/game.lua"),
                    "nothing was written\nmine\n");
}

TEST(the_examples_build_against_the_installed_library_and_play) {
    install();
    const char *exported = succeed("nm -D --defined-only " LIBRARY_DIR
                                   "/liborrery-client.so | grep -c ' T orr_client_'");
    ck_assert_str_eq(
        succeed("nm -D --defined-only " LIBRARY_DIR "/liborrery-client.so | grep -c ' T '"),
        exported);
    succeed("$CC share/doc/orrery/examples/viewer.c $(pkg-config --cflags --libs orrery-client) "
            "-o bin/viewer");

    test_daemon daemon = test_start_daemon(test_file(
        "flat.yaml", "bodies:\n- {box: [99, 2, 99], position: [0, -1, 0], motion: static}\n"
                     "- {name: crate, box: [1, 1, 1], position: [7, 0.5, 3]}\n"));
    setenv("ADDRESS", daemon.address, true);
    test_process viewer = shell("exec viewer $ADDRESS");
    test_await_log(&viewer, "crate is at 7.00 0.50 3.00");
    test_stop(&viewer, SIGTERM);

    // A sanitizer's runtime must be loaded before Python is.
    succeed("ASAN_OPTIONS=detect_leaks=0 "
            "LD_PRELOAD=$(ldd " LIBRARY_DIR "/liborrery-client.so | grep -o '/.*libasan[^ ]*') "
            "/usr/bin/python3 share/doc/orrery/examples/bot.py $ADDRESS");
    test_await_log(&daemon.process, "python says: I rolled five metres");
    ck_assert_int_eq(test_stop(&daemon.process, SIGTERM), 0);
}

TEST(a_module_builds_with_pkg_config_and_with_cmake) {
    install();
    test_file("prefix/mod/hello.c",
              "#include <orrery/orrery.h>\n"
              "static void greet(orr_world *world, void *state) { orr_print(world, \"hello\"); }\n"
              "ORR_MODULE(.name = \"hello\", .update = greet);\n");
    test_file("prefix/mod/CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.20)\nproject(hello C)\n"
              "find_package(Orrery 0.1 REQUIRED)\nadd_library(hello MODULE hello.c)\n"
              "target_link_libraries(hello Orrery::module)\n"
              "add_library(viewer OBJECT ../share/doc/orrery/examples/viewer.c)\n"
              "target_link_libraries(viewer Orrery::client)\n");
    test_file("prefix/world.yaml", "logic: [hello.so, out/libhello.so]\nbodies: []\n");
    succeed("cc -shared -fPIC mod/hello.c $(pkg-config --cflags --libs orrery) -o hello.so");
    succeed("cmake -S mod -B out -DCMAKE_PREFIX_PATH=$PWD && cmake --build out");
    ck_assert_str_eq(succeed("orreryctl simulate world.yaml --ticks 0 2>&1 | grep -c hello"),
                     "2\n");
}
