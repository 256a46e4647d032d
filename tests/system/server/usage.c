#include "yard.h"

TEST_EACH(every_program_has_help_a_version_and_a_status_for_bad_usage, 3) {
    const char *program = (const char *[]){"orreryd", "orreryctl", "orrery-bots"}[_i];
    test_process help = test_run(program, "--help"), version = test_run(program, "--version");
    assert_status(help, 0);
    assert_contains(test_output(&help), "Usage:");
    assert_status(version, 0);
    assert_contains(test_output(&version), program);
    test_process wrong = test_run(program, "--nonsense");
    assert_status(wrong, 2);
    assert_contains(test_errors(&wrong), "--nonsense");
}

TEST_EACH(a_wrong_world_is_refused_with_its_place, 2) {
    const char *world = test_file("bad.yaml", "bodies:\n  - {sphere: 1, postion: [0, 1, 0]}\n");
    test_process run =
        _i ? test_run("orreryctl", "check", world)
           : test_run("orreryd", world, "--listen=127.0.0.1:0", "--http=127.0.0.1:0");
    assert_status(run, 1);
    assert_contains(test_errors(&run), "bad.yaml:2:17: unknown key \"postion\"");
}

TEST(a_report_that_cannot_be_written_is_refused_before_the_run) {
    test_process run = test_run("orreryd", yard(), "--listen=127.0.0.1:0", "--http=127.0.0.1:0",
                                "--report", test_path("missing/report.json"));
    assert_status(run, 1);
    assert_contains(test_errors(&run), "missing/report.json");
}
