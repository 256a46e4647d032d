// Runs real programs for system tests. Each is killed if its test ends first, and each wait fails
// the test, showing the program's output, if it lasts so long that the program must have hung.
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/bytes.h"

typedef struct test_process {
    int pid;
    int status; // once it has ended: its exit status, or 128 plus the signal that ended it
    const char *output_path, *errors_path;
} test_process;

// The first argument is one of our programs, or else one on the PATH. The process inherits the
// environment, with its settings, cache and runtime folders among the test's own files.
#define test_start(...) test_start_with((const char *const[]){__VA_ARGS__, NULL})
#define test_run(...) test_run_with((const char *const[]){__VA_ARGS__, NULL})
test_process test_start_with(const char *const *arguments);
// Starts it and waits for it to end.
test_process test_run_with(const char *const *arguments);

// Both give the status.
int test_wait(test_process *process);
int test_stop(test_process *process, int signal);

// What it has written so far to standard output and standard error. These last for the test.
const char *test_output(const test_process *process);
const char *test_errors(const test_process *process);
// Waits until `text` is in its standard error, and gives what follows it there.
const char *test_await_log(test_process *process, const char *text);

#define assert_status(process, expected)                                                           \
    ck_assert_msg((process).status == (expected), "status %d, not %d:\n%.3000s", (process).status, \
                  expected, test_errors(&(process)))

// A file's text, and the JSON in it. Both last for the test.
const char *test_read(const char *path);
const json_t *test_json(const char *text);
// The number at a path of keys such as "frame_ms.p99". The test fails if there is none.
double test_number(const json_t *json, const char *path);

// A daemon that is ready, on free loopback ports.
typedef struct test_daemon {
    test_process process;
    char address[32], http[32]; // HOST:PORT
} test_daemon;

// Takes the world and any further flags.
#define test_start_daemon(...) test_start_daemon_with((const char *const[]){__VA_ARGS__, NULL})
test_daemon test_start_daemon_with(const char *const *arguments);
// The body of the answer to a GET of `route`. `code` may be NULL.
const char *test_get(const test_daemon *daemon, const char *route, int *code);
// Waits until the number at `path` in /status is at least `low` and at most `high`.
void test_await_status(const test_daemon *daemon, const char *path, double low, double high);
