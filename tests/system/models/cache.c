// When the baker runs, and what happens when it cannot.
#include "fixture.h"
#include "loading/baked.h"
#include "loading/child.h"
#include "support/process.h"

#include <sys/stat.h>

#define TRIANGLE "mtllib paint.mtl\nusemtl x\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n"

static bool loads_with(const char *baker, const char *path, orr_error *error) {
    orr_world_file_options options = test_options();
    options.baker = baker;
    orr_writer baked = {0};
    bool loaded = orr_baked_load(path, &options, &baked, error);
    orr_writer_free(&baked);
    return loaded;
}

static bool is_cached(const char *path) {
    return loads_with(test_path("no baker"), path, &(orr_error){0});
}

TEST(a_model_is_baked_again_only_when_something_in_it_changes) {
    const char *path = test_file("a.obj", TRIANGLE);
    ck_assert(!is_cached(path));
    bake(path);
    ck_assert(is_cached(test_file("renamed.obj", TRIANGLE)));

    test_file("paint.mtl", "newmtl x\nmap_Kd paint.png\n");
    image_file("paint.png", 0x110000ff, 0);
    ck_assert_uint_eq(bake(path)->textures[0].pixels[0], 0x11);
    ck_assert(is_cached(path));
    image_file("paint.png", 0x220000ff, 0);
    ck_assert_uint_eq(bake(path)->textures[0].pixels[0], 0x22);
}

TEST(a_cache_that_cannot_be_written_is_done_without) {
    test_file("cache", "a file where the folder should be");
    ck_assert_uint_eq(bake(test_file("a.obj", TRIANGLE))->triangle_count, 1);
}

TEST(a_model_baked_ahead_needs_no_baker) {
    const char *output = test_path("a.orrmodel");
    test_process baker =
        test_run("orreryctl", "bake", test_file("a.obj", TRIANGLE), "--output", output);
    assert_status(baker, 0);
    assert_contains(test_output(&baker), "1 triangles");
    ck_assert(is_cached(output));
}

TEST(a_baker_that_crashes_is_an_error_that_names_the_model) {
    const char *baker = test_file("baker", "#!/bin/sh\nkill -KILL $$\n");
    ck_assert_int_eq(chmod(baker, 0700), 0);
    orr_error error;
    ck_assert(!loads_with(baker, test_file("a.obj", TRIANGLE), &error));
    assert_contains(error.text, "a.obj is broken: it crashed the importer");
}

TEST(a_child_that_hangs_or_babbles_is_killed) {
    orr_child_result result = {0};
    orr_error error;
    ck_assert(!orr_child_run((const char *[]){"sleep", "600", NULL}, 100, ORR_MILLISECOND, &result,
                             &error));
    assert_contains(error.text, "took too long");
    ck_assert(
        !orr_child_run((const char *[]){"yes", NULL}, 100, 600 * ORR_SECOND, &result, &error));
    assert_contains(error.text, "wrote too much");
    orr_writer_free(&result.output);
    orr_writer_free(&result.errors);
}
