#include <unistd.h>

#include "base/file.h"
#include "support/rig.h"

// Writes over the file in place, as `cp` does, keeping only a part of it if `share` is below 1.
static const char *install(const char *module, double share) {
    orr_writer bytes = {0};
    const char *path = test_path("game.so");
    ck_assert(orr_file_read(module, 1 << 26, &bytes, NULL));
    ck_assert(
        orr_file_write(path, (orr_bytes){bytes.data, (size_t)(share * (double)bytes.size)}, NULL));
    orr_writer_free(&bytes);
    return path;
}

static rig *start_counting(bool watch) {
    rig *r = rig_start_with((orr_kernel_desc){.watch = watch});
    const char *path = install(MODULE_DIR "/by_ones.so", 1);
    rig_load(r, (orr_world_source){.logic = &path, .logic_count = 1});
    return r;
}

static double count(const rig *r) {
    return orr_property_get(r->world, NO_NODE, "count").number;
}

TEST(a_reload_runs_the_new_code_on_the_saved_state) {
    rig *r = start_counting(false);
    orr_player ann = rig_join(r->world, "ann");
    install(MODULE_DIR "/by_tens.so", 1);
    rig_run(r, 2);
    ck_assert(rig_command(r, "reload game.so"));
    assert_contains(r->logged, "init 1: start 0, count 0, unsaved 0\nshutdown 1\n"
                               "init 10: start 2, count 3, unsaved 0\n");
    ck_assert_double_eq(count(r), 13);
    ck_assert(rig_command(r, "stride") && orr_player_exists(r->world, ann));
    ck_assert_str_eq(r->answer, "stride 10\n");
    ck_assert(!rig_command(r, "reload gane.so"));
    assert_contains(r->answer, "did you mean \"game.so\"");
    rig_stop(r);
}

TEST(a_reload_that_fails_keeps_the_old_logic) {
    const struct {
        const char *module, *reason;
        double share;
    } cases[] = {
        {MODULE_DIR "/by_tens.so", "cut short", 0.5},
        {MODULE_DIR "/other_abi.so", "ABI 99", 1},
        {MODULE_DIR "/unresolved.so", "orr_no_such_function", 1},
        {MODULE_DIR "/undeclared.so", "ORR_MODULE", 1},
        {SOURCE_DIR "/CMakeLists.txt", "cannot be loaded", 1},
    };
    rig *r = start_counting(false);
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        install(cases[i].module, cases[i].share);
        ck_assert(!rig_command(r, "reload"));
        assert_contains(r->answer, "game.so: ");
        assert_contains(r->answer, cases[i].reason);
    }
    ck_assert_uint_eq((size_t)count(r), 1 + ORR_COUNT(cases));
    ck_assert_ptr_null(strstr(r->logged, "shutdown"));
    rig_stop(r);
}

TEST_EACH(without_a_temporary_folder_a_module_loads_but_does_not_reload, 2) {
    const char *path = install(MODULE_DIR "/by_ones.so", 1);
    if (_i) {
        ck_assert_int_eq(chdir(test_path(".")), 0);
        path = "game.so";
    }
    setenv("TMPDIR", test_path("missing"), true);
    rig *r = rig_start_with((orr_kernel_desc){0});
    rig_load(r, (orr_world_source){.logic = &path, .logic_count = 1});
    ck_assert_double_eq(count(r), 1);
    ck_assert(!rig_command(r, "reload"));
    assert_contains(r->answer, "set TMPDIR");
    rig_stop(r);
}

TEST(watching_reloads_a_changed_file_once) {
    rig *r = start_counting(true);
    rig_run(r, 40);
    ck_assert_ptr_null(strstr(r->logged, "reloaded"));
    remove(test_path("game.so"));
    rig_run(r, 40);
    install(MODULE_DIR "/by_tens.so", 1);
    rig_run(r, 90);
    const char *reloaded = strstr(r->logged, "init 10");
    ck_assert(reloaded && !strstr(reloaded + 1, "init 10") && !strstr(r->logged, "old logic"));
    rig_stop(r);
}

TEST(world_logic_goes_with_its_world_and_system_logic_stays) {
    rig *r = start_counting(false);
    const char *missing = test_path("missing.so");
    orr_error error;
    ck_assert(!orr_kernel_load(r->kernel, &(orr_world_source){.logic = &missing, .logic_count = 1},
                               &error));
    assert_contains(error.text, "missing.so");
    ck_assert(rig_command(r, "stride"));

    rig_load(r, (orr_world_source){0});
    assert_contains(r->logged, "shutdown 1");
    ck_assert(!rig_command(r, "stride"));
    ck_assert(orr_kernel_load_system(r->kernel, MODULE_DIR "/by_tens.so", NULL));
    rig_load(r, (orr_world_source){0});
    ck_assert(rig_command(r, "stride") && !strstr(r->logged, "shutdown 10"));
    orr_kernel_destroy(r->kernel);
    assert_contains(r->logged, "shutdown 10");
    free(r);
}

TEST(a_module_can_be_written_in_cpp) {
    rig *r = rig_start();
    orr_error error;
    ck_assert_msg(orr_kernel_load_system(r->kernel, MODULE_DIR "/greeter.so", &error), "%s",
                  error.text);
    assert_contains(r->logged, "hello from C++");
    rig_stop(r);
}

TEST_EACH(the_example_blows_what_is_not_sheltered, 2) {
    orr_jobs *jobs = orr_jobs_create(3);
    rig *r = rig_start_with((orr_kernel_desc){.jobs = jobs, .physics_mode = (orr_physics_mode)_i});
    ck_assert(orr_kernel_load_system(r->kernel, GUSTS, NULL));
    orr_world_set_gravity(r->world, (orr_vec3){0});
    orr_node exposed = rig_crate(r->world, NULL, 0, 0, 0),
             sheltered = rig_crate(r->world, NULL, 2.5f, 0, 0);
    rig_run(r, 90);
    ck_assert_float_gt(orr_body_velocity(r->world, exposed).x, 0.1f);
    ck_assert_float_eq(orr_body_velocity(r->world, sheltered).x, 0);
    ck_assert_uint_eq(orr_kernel_get_status(r->kernel).logic_errors, 0);
    rig_stop(r);
    orr_jobs_destroy(jobs);
}
