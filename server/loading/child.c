#include "loading/child.h"

#include <signal.h>
#include <uv.h>

typedef struct child {
    uv_process_t process;
    uv_pipe_t output, errors;
    uv_timer_t timer;
    orr_child_result *result;
    size_t output_limit;
    const char *killed_for;
    char buffer[1 << 16];
} child;

static void close_once(void *handle) {
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void give_up(child *running, const char *reason) {
    running->killed_for = reason;
    if (!uv_is_closing((uv_handle_t *)&running->process))
        uv_process_kill(&running->process, SIGKILL);
    close_once(&running->output);
    close_once(&running->errors);
}

static void on_timeout(uv_timer_t *timer) {
    give_up(timer->loop->data, "took too long");
}

static void on_exit_of(uv_process_t *process, int64_t status, int signal) {
    child *running = process->loop->data;
    running->result->status = (int)status;
    running->result->signal = signal;
    close_once(process);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    child *running = handle->loop->data;
    *buffer = uv_buf_init(running->buffer, sizeof running->buffer);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    child *running = stream->loop->data;
    orr_writer *writer = stream->data;
    if (size < 0)
        close_once(stream);
    else if (writer->size + (size_t)size > running->output_limit)
        give_up(running, "wrote too much");
    else
        orr_write_raw(writer, buffer->base, (size_t)size);
}

static int start(uv_loop_t *loop, child *running, const char *const *arguments,
                 orr_time time_limit) {
    uv_pipe_init(loop, &running->output, 0);
    uv_pipe_init(loop, &running->errors, 0);
    running->output.data = &running->result->output;
    running->errors.data = &running->result->errors;
    uv_timer_init(loop, &running->timer);
    uv_timer_start(&running->timer, on_timeout, (uint64_t)(time_limit / ORR_MILLISECOND), 0);
    uv_unref((uv_handle_t *)&running->timer);

    uv_stdio_container_t streams[] = {
        {.flags = UV_IGNORE},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&running->output},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&running->errors},
    };
    uv_process_options_t options = {
        .exit_cb = on_exit_of,
        .file = arguments[0],
        .args = (char **)arguments,
        .stdio_count = 3,
        .stdio = streams,
    };
    int failure = uv_spawn(loop, &running->process, &options);
    if (!failure) {
        uv_read_start((uv_stream_t *)&running->output, lend_buffer, on_read);
        uv_read_start((uv_stream_t *)&running->errors, lend_buffer, on_read);
    }
    return failure;
}

static void close_handle(uv_handle_t *handle, void *context) {
    (void)context;
    close_once(handle);
}

bool orr_child_run(const char *const *arguments, size_t output_limit, orr_time time_limit,
                   orr_child_result *result, orr_error *error) {
    child running = {.result = result, .output_limit = output_limit};
    uv_loop_t loop = {.data = &running};
    int failure = uv_loop_init(&loop);
    if (!failure) {
        failure = start(&loop, &running, arguments, time_limit);
        if (!failure)
            uv_run(&loop, UV_RUN_DEFAULT);
        uv_walk(&loop, close_handle, NULL);
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_loop_close(&loop);
    }
    if (failure)
        return orr_fail(error, "cannot run %s: %s", arguments[0], uv_strerror(failure));
    return !running.killed_for || orr_fail(error, "%s %s", arguments[0], running.killed_for);
}
