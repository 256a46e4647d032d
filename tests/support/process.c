#include "support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/file.h"
#include "support/test.h"

#define PATIENCE (120 * ORR_SECOND)

static ORR_ARRAY(void *) kept; // reachable, so that what lasts for the test is no leak
static unsigned started;

static void pause_briefly(void) {
    orr_clock_sleep_until(orr_clock_now() + 20 * ORR_MILLISECOND);
}

static const char *new_file(const char *kind) {
    char name[32];
    snprintf(name, sizeof name, "%u.%s", started, kind);
    return test_file(name, "");
}

static void become(const char *const *arguments, const test_process *process) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open(process->output_path, O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(process->errors_path, O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    char ours[ORR_PATH_MAX];
    orr_path_join(ours, PROGRAM_DIR, arguments[0], NULL);
    execvp(orr_file_exists(ours) ? ours : arguments[0], (char *const *)arguments);
    perror(arguments[0]);
    _exit(127);
}

test_process test_start_with(const char *const *arguments) {
    const char *folders[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME",
                             "XDG_RUNTIME_DIR"};
    for (size_t i = 0; i < ORR_COUNT(folders); i++)
        setenv(folders[i], test_path(""), true);
    started++;
    test_process process = {.output_path = new_file("output"), .errors_path = new_file("errors")};
    process.pid = fork();
    if (process.pid == 0)
        become(arguments, &process);
    ck_assert_int_gt(process.pid, 0);
    return process;
}

test_process test_run_with(const char *const *arguments) {
    test_process process = test_start_with(arguments);
    test_wait(&process);
    return process;
}

static bool has_ended(test_process *process) {
    int status;
    if (process->pid && waitpid(process->pid, &status, WNOHANG) == process->pid) {
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        process->pid = 0;
    }
    return !process->pid;
}

int test_wait(test_process *process) {
    for (orr_time deadline = orr_clock_now() + PATIENCE; !has_ended(process); pause_briefly())
        if (orr_clock_now() > deadline)
            ck_abort_msg("a program did not end:\n%.3000s", test_errors(process));
    return process->status;
}

int test_stop(test_process *process, int signal) {
    if (process->pid)
        kill(process->pid, signal);
    return test_wait(process);
}

const char *test_read(const char *path) {
    orr_writer text = {0};
    orr_error error;
    ck_assert_msg(orr_file_read(path, 256 << 20, &text, &error), "%s", error.text);
    orr_array_push(&kept, text.data);
    return (const char *)text.data;
}

const char *test_output(const test_process *process) {
    return test_read(process->output_path);
}

const char *test_errors(const test_process *process) {
    return test_read(process->errors_path);
}

const char *test_await_log(test_process *process, const char *text) {
    for (orr_time deadline = orr_clock_now() + PATIENCE;; pause_briefly()) {
        bool ended = has_ended(process);
        const char *log = test_errors(process), *found = strstr(log, text);
        if (found && strchr(found, '\n'))
            return found + strlen(text);
        ck_assert_msg(!ended && orr_clock_now() < deadline, "\"%s\" was never logged:\n%.3000s",
                      text, log);
    }
}

const json_t *test_json(const char *text) {
    json_error_t error;
    json_t *json = json_loads(text, 0, &error);
    ck_assert_msg(json, "%s in:\n%.3000s", error.text, text);
    orr_array_push(&kept, json);
    return json;
}

double test_number(const json_t *json, const char *path) {
    for (const char *key = path; *key;) {
        size_t length = strcspn(key, ".");
        json = json_object_getn(json, key, length);
        key += length + (key[length] == '.');
    }
    ck_assert_msg(json_is_number(json), "there is no number at %s", path);
    return json_number_value(json);
}

static void read_address(test_process *process, const char *after, char *into, size_t capacity) {
    const char *address = test_await_log(process, after);
    snprintf(into, capacity, "%.*s", (int)strspn(address, "0123456789.:"), address);
}

test_daemon test_start_daemon_with(const char *const *arguments) {
    const char *all[48] = {"orreryd", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"};
    for (size_t i = 5; *arguments && i < ORR_COUNT(all) - 1; i++)
        all[i] = *arguments++;
    test_daemon daemon = {.process = test_start_with(all)};
    read_address(&daemon.process, "serving HTTP on ", daemon.http, sizeof daemon.http);
    read_address(&daemon.process, "listening on ", daemon.address, sizeof daemon.address);
    return daemon;
}

const char *test_get(const test_daemon *daemon, const char *route, int *code) {
    char url[256];
    snprintf(url, sizeof url, "http://%s%s", daemon->http, route);
    test_process curl = test_run("curl", "--silent", "--noproxy", "*", "--max-time", "60",
                                 "--write-out", "%{stderr}%{http_code}", url);
    if (code)
        *code = (int)strtol(test_errors(&curl), NULL, 10);
    return test_output(&curl);
}

void test_await_status(const test_daemon *daemon, const char *path, double low, double high) {
    for (orr_time deadline = orr_clock_now() + PATIENCE;; pause_briefly()) {
        double value = test_number(test_json(test_get(daemon, "/status", NULL)), path);
        if (value >= low && value <= high)
            return;
        ck_assert_msg(orr_clock_now() < deadline, "%s stayed at %g", path, value);
    }
}
