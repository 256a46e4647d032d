#include <string.h>

#include "yard.h"

static const char *hash_with(const char *ticks, const char *flag, const char *value) {
    test_process run = test_run("orreryctl", "simulate", yard(), "--ticks", ticks, flag, value);
    if (run.status == 1 && strcmp(flag, "--simd") == 0 && strstr(test_errors(&run), "processor"))
        return NULL;
    assert_status(run, 0);
    return json_string_value(json_object_get(test_json(test_output(&run)), "hash"));
}

TEST(the_hash_depends_on_the_ticks_and_on_nothing_else) {
    const char *expected = hash_with("90", "--simd", "scalar");
    const char *variants[][2] = {
        {"--threads", "1"}, {"--threads", "3"},   {"--simd", "sse2"},
        {"--simd", "avx2"}, {"--simd", "avx512"}, {"--physics-mode", "async_render"},
    };
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        const char *hash = hash_with("90", variants[i][0], variants[i][1]);
        ck_assert_msg(!hash || strcmp(hash, expected) == 0, "%s %s", variants[i][0],
                      variants[i][1]);
    }
    ck_assert_str_ne(hash_with("30", "--simd", "scalar"), expected);
}

TEST(poses_come_in_the_order_of_the_file) {
    test_process run = test_run("orreryctl", "simulate", yard(), "--ticks", "180", "--poses",
                                test_path("poses.json"), "--trace", test_path("trace.json"));
    assert_status(run, 0);
    const json_t *report = test_json(test_output(&run));
    ck_assert(test_number(report, "ticks") == 180 && test_number(report, "bodies") == YARD_BODIES);
    ck_assert(test_number(report, "step_ms.max") > 0);

    const json_t *poses = test_json(test_read(test_path("poses.json")));
    ck_assert_uint_eq(json_array_size(poses), YARD_BODIES);
    const json_t *ball = json_array_get(poses, 1);
    ck_assert_str_eq(json_string_value(json_object_get(ball, "name")), "ball");
    double height = json_number_value(json_array_get(json_object_get(ball, "position"), 1));
    ck_assert_double_eq_tol(height, 0.5, 0.01);

    const char *trace = test_read(test_path("trace.json"));
    ck_assert(json_is_array(test_json(trace)));
    assert_contains(trace, "\"Update\"");
    assert_contains(trace, "\"Render\"");
    assert_contains(trace, "\"Swap\"");
}
