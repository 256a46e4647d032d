// Joins the console's socket to the kernel's console.
#include "base/memory.h"
#include "daemon.h"

typedef struct request {
    orr_daemon *daemon;
    uint64_t id;
} request;

static void reply(void *context, bool succeeded, const char *text) {
    request *asked = context;
    orr_console_socket_reply(asked->daemon->console, asked->id, succeeded, text);
    free(asked);
}

static void on_line(void *context, uint64_t id, const char *line) {
    orr_daemon *daemon = context;
    request *asked = orr_duplicate(&(request){daemon, id}, sizeof(request));
    orr_error error;
    if (!orr_console_submit(orr_kernel_console(orr_host_kernel(daemon->host)), line, reply, asked,
                            &error))
        reply(asked, false, error.text);
}

static bool quit(orr_call *call, void *context) {
    orr_daemon *daemon = context;
    daemon->stop_at = daemon->tally.began;
    orr_call_print(call, "stopping");
    return true;
}

bool orr_daemon_open_console(orr_daemon *daemon, orr_error *error) {
    const orr_command_desc command = {"quit", "", "tells the clients, saves and exits", quit,
                                      daemon};
    if (!orr_console_add_command(orr_kernel_console(orr_host_kernel(daemon->host)), &command,
                                 error))
        return false;

    char usual[ORR_CONSOLE_PATH_SIZE];
    const char *path = daemon->options.console ? daemon->options.console : usual;
    uint16_t port = orr_transport_port(orr_host_transport(daemon->host));
    if (daemon->options.console ||
        orr_console_socket_path(daemon->options.host.data, port, usual, error))
        daemon->console = orr_console_socket_open(&daemon->loop, path, on_line, daemon, error);

    // Serving a world matters more than a console that nobody asked for.
    if (daemon->console)
        orr_log_debug(&daemon->options.log, "the console is at %s", path);
    else if (!daemon->options.console)
        orr_log_warning(&daemon->options.log, "there is no console: %s", error->text);
    return daemon->console || !daemon->options.console;
}
