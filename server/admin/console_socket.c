#include "admin/console_socket.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define MAX_CALLERS 16

typedef struct caller {
    uv_pipe_t pipe;
    uv_write_t write;
    orr_console_socket *socket;
    struct caller *next;
    uint64_t request; // the one that awaits its answer, or 0
    char *answer;     // while it is being written
    bool is_dismissed;
    size_t size;
    char input[ORR_CONSOLE_LINE_LIMIT + 1];
} caller;

struct orr_console_socket {
    uv_pipe_t pipe;
    orr_console_line_fn *on_line;
    void *context;
    caller *callers;
    uint32_t caller_count;
    uint64_t requests;
};

// Anyone can make this name in /tmp first, so it is not trusted until it proves to be ours alone.
static bool make_private_folder(char folder[ORR_PATH_MAX], orr_error *error) {
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    if (runtime && runtime[0])
        snprintf(folder, ORR_PATH_MAX, "%s/orrery", runtime);
    else
        snprintf(folder, ORR_PATH_MAX, "/tmp/orrery-%u", geteuid());
    struct stat found;
    if ((mkdir(folder, 0700) != 0 && errno != EEXIST) || lstat(folder, &found) != 0)
        return orr_fail(error, "cannot make the folder %s: %s", folder, strerror(errno));
    return (S_ISDIR(found.st_mode) && found.st_uid == geteuid() && !(found.st_mode & 077)) ||
           orr_fail(error, "%s is not a folder that only this user can open", folder);
}

static bool refuse_long_path(const char *path, orr_error *error) {
    return orr_fail(error, "a socket's path may have %d bytes at most; shorten %s with --console",
                    ORR_CONSOLE_PATH_SIZE - 1, path);
}

bool orr_console_socket_path(const char *data, uint16_t port, char path[ORR_CONSOLE_PATH_SIZE],
                             orr_error *error) {
    char folder[ORR_PATH_MAX], whole[ORR_PATH_MAX], name[16] = "console.sock";
    if (!data) {
        snprintf(name, sizeof name, "%u.sock", port);
        if (!make_private_folder(folder, error))
            return false;
    }
    return orr_path_join(whole, data ? data : folder, name, error) &&
           (orr_text_copy(path, ORR_CONSOLE_PATH_SIZE, whole) || refuse_long_path(whole, error));
}

int orr_console_socket_dial(const char *path, orr_error *error) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (!orr_text_copy(address.sun_path, sizeof address.sun_path, path)) {
        refuse_long_path(path, error);
        return -1;
    }
    int line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (line >= 0 && connect(line, (struct sockaddr *)&address, sizeof address) == 0)
        return line;
    orr_fail(error, "cannot reach a daemon at %s: %s", path, strerror(errno));
    if (line >= 0)
        close(line);
    return -1;
}

static void free_owner(uv_handle_t *handle) {
    free(handle->data);
}

static void hang_up(caller *self) {
    if (uv_is_closing((uv_handle_t *)&self->pipe))
        return;
    caller **link = &self->socket->callers;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;
    self->socket->caller_count--;
    uv_close((uv_handle_t *)&self->pipe, free_owner);
}

static void serve(caller *self);

static void on_written(uv_write_t *write, int status) {
    caller *self = write->handle->data;
    free(self->answer);
    self->answer = NULL;
    if (status < 0 || self->is_dismissed || uv_is_closing((uv_handle_t *)&self->pipe))
        hang_up(self);
    else
        serve(self);
}

static json_t *to_json_text(const char *text) {
    json_t *string = json_string(text);
    if (string)
        return string;
    size_t capacity = 3 * strlen(text) + 1;
    char *clean = ORR_NEW_ARRAY(char, capacity);
    orr_text_clean(clean, capacity, text);
    string = json_string(clean);
    free(clean);
    return string;
}

static void answer(caller *self, bool ok, const char *output) {
    json_t *object = json_pack("{s:b, s:o}", "ok", (int)ok, "output", to_json_text(output));
    size_t size = json_dumpb(object, NULL, 0, 0);
    self->answer = ORR_NEW_ARRAY(char, size + 1);
    json_dumpb(object, self->answer, size, 0);
    json_decref(object);
    self->answer[size] = '\n';
    self->request = 0;
    uv_buf_t buffer = {.base = self->answer, .len = size + 1};
    if (uv_write(&self->write, (uv_stream_t *)&self->pipe, &buffer, 1, on_written) != 0) {
        free(self->answer);
        hang_up(self);
    }
}

static void dismiss(caller *self, const char *why) {
    self->is_dismissed = true;
    answer(self, false, why);
}

static void offer_space(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    caller *self = handle->data;
    *buffer = (uv_buf_t){.base = self->input + self->size, .len = sizeof self->input - self->size};
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    (void)buffer;
    caller *self = stream->data;
    if (size < 0) {
        hang_up(self);
        return;
    }
    self->size += (size_t)size;
    serve(self);
}

// Nothing is read while a line is being answered, so a caller can queue no work and no output.
static void serve(caller *self) {
    const char *end = memchr(self->input, '\n', self->size);
    if (!end && self->size < sizeof self->input) {
        uv_read_start((uv_stream_t *)&self->pipe, offer_space, on_read);
        return;
    }
    uv_read_stop((uv_stream_t *)&self->pipe);
    if (!end) {
        dismiss(self, "the line is too long");
        return;
    }
    char line[sizeof self->input];
    size_t length = (size_t)(end - self->input);
    memcpy(line, self->input, length);
    line[length > 0 && line[length - 1] == '\r' ? length - 1 : length] = '\0';
    bool is_text = orr_text_is_valid(self->input, length);
    self->size -= length + 1;
    memmove(self->input, end + 1, self->size);
    if (!is_text) {
        answer(self, false, "the line is not UTF-8 text");
        return;
    }
    self->request = ++self->socket->requests;
    self->socket->on_line(self->socket->context, self->request, line);
}

static void on_connection(uv_stream_t *listener, int status) {
    if (status < 0)
        return;
    orr_console_socket *socket = listener->data;
    caller *self = ORR_NEW(caller);
    uv_pipe_init(listener->loop, &self->pipe, 0);
    self->pipe.data = self;
    self->socket = socket;
    self->next = socket->callers;
    socket->callers = self;
    socket->caller_count++;
    if (uv_accept(listener, (uv_stream_t *)&self->pipe) != 0)
        hang_up(self);
    else if (socket->caller_count > MAX_CALLERS)
        dismiss(self, "too many consoles are open");
    else
        serve(self);
}

static bool clear_path(const char *path, orr_error *error) {
    if (strlen(path) >= ORR_CONSOLE_PATH_SIZE)
        return refuse_long_path(path, error);
    struct stat found;
    if (lstat(path, &found) != 0)
        return true;
    if (!S_ISSOCK(found.st_mode))
        return orr_fail(error, "%s exists and is not a socket", path);
    int line = orr_console_socket_dial(path, NULL);
    if (line >= 0) {
        close(line);
        return orr_fail(error, "another daemon's console is at %s", path);
    }
    unlink(path);
    return true;
}

orr_console_socket *orr_console_socket_open(uv_loop_t *loop, const char *path,
                                            orr_console_line_fn *on_line, void *context,
                                            orr_error *error) {
    if (!clear_path(path, error))
        return NULL;
    orr_console_socket *socket = ORR_NEW(orr_console_socket);
    *socket = (orr_console_socket){.on_line = on_line, .context = context};
    uv_pipe_init(loop, &socket->pipe, 0);
    socket->pipe.data = socket;

    // Nobody can connect until it listens, and by then it is private.
    int result = uv_pipe_bind(&socket->pipe, path);
    if (result == 0 && chmod(path, 0600) != 0)
        result = uv_translate_sys_error(errno);
    if (result == 0)
        result = uv_listen((uv_stream_t *)&socket->pipe, MAX_CALLERS, on_connection);
    if (result == 0)
        return socket;
    orr_fail(error, "cannot open the console at %s: %s", path, uv_strerror(result));
    orr_console_socket_close(socket);
    return NULL;
}

void orr_console_socket_close(orr_console_socket *socket) {
    if (!socket)
        return;
    while (socket->callers)
        hang_up(socket->callers);
    uv_close((uv_handle_t *)&socket->pipe, free_owner);
}

void orr_console_socket_reply(orr_console_socket *socket, uint64_t request, bool ok,
                              const char *output) {
    caller *asker = socket->callers;
    while (asker && asker->request != request)
        asker = asker->next;
    if (asker)
        answer(asker, ok, output ? output : "");
}
