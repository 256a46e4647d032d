#include <stdio.h>

#include "base/flags.h"
#include "base/memory.h"
#include "support/process.h"
#include "support/test.h"

typedef struct options {
    uint32_t max_clients;
    int vsync;
    bool watch;
    const char *world;
} options;

static int parse(options *into, char *first, char *second) {
    const orr_flag flags[] = {
        {"max-clients", "N", "", .count = &into->max_clients, .min = 1, .max = 99},
        {"vsync", "on|off", "", .choice = &into->vsync},
        {"watch", NULL, "", .toggle = &into->watch},
    };
    orr_command command = {"sample", "[WORLD]", "", flags, ORR_COUNT(flags), &into->world, 0, 1};
    return orr_flags_parse(&command, second ? 3 : 2, (char *[]){"sample", first, second});
}

TEST(a_flag_wins_over_the_environment) {
    setenv("ORRERY_MAX_CLIENTS", "5", true);
    setenv("ORRERY_VSYNC", "OFF", true);
    setenv("ORRERY_WATCH", "", true);
    options given = {0};
    ck_assert_int_eq(parse(&given, "--max-clients=7", "yard"), ORR_FLAGS_PROCEED);
    ck_assert(given.max_clients == 7 && given.vsync == 1 && !given.watch);
    ck_assert_str_eq(given.world, "yard");
}

TEST_EACH(bad_usage_names_its_cause, 5) {
    char *cases[][3] = {
        {"--max-client", "3", "did you mean --max-clients?"},
        {"--max-clients", "1.5", "expected a whole number from 1 to 99, not \"1.5\""},
        {"--max-clients", NULL, "--max-clients needs a value"},
        {"--vsync", "maybe", "expected on|off"},
        {"one", "two", "unexpected argument \"two\""},
    };
    ck_assert(freopen(test_path("errors"), "w", stderr));
    ck_assert_int_eq(parse(&(options){0}, cases[_i][0], cases[_i][1]), ORR_EXIT_USAGE);
    fflush(stderr);
    assert_contains(test_read(test_path("errors")), cases[_i][2]);
}
