#include "admin/console_socket.h"
#include "support/process.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct echo {
    uv_loop_t loop;
    const char *path;
    orr_console_socket *socket;
    uint64_t deferred;
} echo;

static void on_line(void *context, uint64_t request, const char *line) {
    echo *self = context;
    if (strcmp(line, "later") == 0)
        self->deferred = request;
    else
        orr_console_socket_reply(self->socket, request, true, line);
}

static void start(echo *self) {
    signal(SIGPIPE, SIG_IGN);
    *self = (echo){.path = test_path("console")};
    uv_loop_init(&self->loop);
    self->socket = orr_console_socket_open(&self->loop, self->path, on_line, self, NULL);
    ck_assert_ptr_nonnull(self->socket);
}

static void stop(echo *self) {
    orr_console_socket_close(self->socket);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    ck_assert_int_eq(uv_loop_close(&self->loop), 0);
    ck_assert_int_ne(access(self->path, F_OK), 0);
}

static int say(echo *self, const char *text) {
    int line = orr_console_socket_dial(self->path, NULL);
    ck_assert(write(line, text, strlen(text)) == (ssize_t)strlen(text));
    return line;
}

static void assert_heard(echo *self, int line, const char *expected) {
    for (int i = 0; i < 20; i++)
        uv_run(&self->loop, UV_RUN_NOWAIT);
    char heard[256] = "";
    recv(line, heard, sizeof heard - 1, MSG_DONTWAIT);
    ck_assert_str_eq(heard, expected);
}

TEST(lines_are_answered_one_at_a_time_in_order) {
    echo self;
    start(&self);
    int line = say(&self, "later\na \"b\"\r\n\xff\n");
    shutdown(line, SHUT_WR);
    assert_heard(&self, line, "");
    orr_console_socket_reply(self.socket, self.deferred, false, "no\nway");
    assert_heard(&self, line,
                 "{\"ok\": false, \"output\": \"no\\nway\"}\n"
                 "{\"ok\": true, \"output\": \"a \\\"b\\\"\"}\n"
                 "{\"ok\": false, \"output\": \"the line is not UTF-8 text\"}\n");
    close(line);
    stop(&self);
}

TEST(a_caller_who_leaves_or_rambles_harms_nobody) {
    echo self;
    start(&self);
    close(say(&self, "later\n"));
    char rambling[ORR_CONSOLE_LINE_LIMIT + 2] = "";
    memset(rambling, 'x', sizeof rambling - 1);
    int line = say(&self, rambling);
    assert_heard(&self, line, "{\"ok\": false, \"output\": \"the line is too long\"}\n");
    close(line);
    orr_console_socket_reply(self.socket, self.deferred, true, "to nobody");
    line = say(&self, "hi\n");
    assert_heard(&self, line, "{\"ok\": true, \"output\": \"hi\"}\n");
    close(line);
    stop(&self);
}

TEST(the_socket_is_private_and_replaces_only_a_dead_one) {
    umask(0);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", test_path("console"));
    int dead = socket(AF_UNIX, SOCK_STREAM, 0);
    ck_assert_int_eq(bind(dead, (struct sockaddr *)&address, sizeof address), 0);
    close(dead);

    echo self;
    start(&self);
    struct stat found;
    ck_assert_int_eq(stat(self.path, &found), 0);
    ck_assert_int_eq(found.st_mode & 0777, 0600);
    orr_error error;
    ck_assert(!orr_console_socket_open(&self.loop, self.path, on_line, NULL, &error));
    assert_contains(error.text, "another daemon");
    const char *notes = test_file("notes", "keep");
    ck_assert(!orr_console_socket_open(&self.loop, notes, on_line, NULL, &error));
    ck_assert_str_eq(test_read(notes), "keep");
    stop(&self);
}

TEST(a_folder_that_others_can_open_is_not_used) {
    setenv("XDG_RUNTIME_DIR", test_path("."), 1);
    char path[ORR_CONSOLE_PATH_SIZE];
    ck_assert(orr_console_socket_path(NULL, 99, path, NULL));
    assert_contains(path, "/orrery/99.sock");
    ck_assert_int_eq(chmod(test_path("orrery"), 0777), 0);
    ck_assert(!orr_console_socket_path(NULL, 99, path, NULL));
}
