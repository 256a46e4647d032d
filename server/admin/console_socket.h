// The Unix socket through which `orreryctl console` reaches the daemon's console. Only the
// daemon's user can open it. It runs on the thread of the loop, in a process that ignores SIGPIPE.
//
// A request is one line of at most ORR_CONSOLE_LINE_LIMIT bytes. Its answer is one line of JSON,
// {"ok": true, "output": "..."}. A caller's next line is taken only after that answer.
#pragma once

#include "base/error.h"

#include <uv.h>

#define ORR_CONSOLE_LINE_LIMIT 4096
#define ORR_CONSOLE_PATH_SIZE 108

typedef struct orr_console_socket orr_console_socket;

// Answer each line once with orr_console_socket_reply, during this call or in a later frame.
typedef void orr_console_line_fn(void *context, uint64_t request, const char *line);

// Where the socket of a daemon is: console.sock in its data folder if `data` is not NULL, else
// named by its game port in a folder that is private to this user.
bool orr_console_socket_path(const char *data, uint16_t port, char path[ORR_CONSOLE_PATH_SIZE],
                             orr_error *error);

// Replaces a socket that a dead daemon left behind, and refuses one that still answers.
orr_console_socket *orr_console_socket_open(uv_loop_t *loop, const char *path,
                                            orr_console_line_fn *on_line, void *context,
                                            orr_error *error);
// Removes the socket. Its memory is released when the loop next runs. Accepts NULL.
void orr_console_socket_close(orr_console_socket *socket);

// Does nothing if the caller has gone.
void orr_console_socket_reply(orr_console_socket *socket, uint64_t request, bool ok,
                              const char *output);

// The caller's side: gives a connected, blocking descriptor, or -1.
int orr_console_socket_dial(const char *path, orr_error *error);
