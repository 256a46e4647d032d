// orreryctl console: runs commands on a live daemon, through its Unix socket.
#include "commands.h"

#include "admin/console_socket.h"
#include "base/bytes.h"
#include "base/flags.h"
#include "base/memory.h"
#include "net/address.h"
#include "net/transport.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MAX_WORDS 64

typedef enum outcome {
    SUCCEEDED,
    REFUSED,
    HUNG_UP
} outcome;

static outcome run_line(FILE *daemon, const char *line) {
    // A daemon that dismisses us says why before it hangs up, so read even if the write fails.
    dprintf(fileno(daemon), "%s\n", line);
    json_t *answer = json_loadf(daemon, JSON_DISABLE_EOF_CHECK, NULL);
    int ok = 0;
    const char *output = NULL;
    if (json_unpack(answer, "{s:b, s:s}", "ok", &ok, "output", &output) != 0) {
        json_decref(answer);
        fputs("orreryctl: the daemon closed the console\n", stderr);
        return HUNG_UP;
    }
    size_t length = strlen(output);
    fprintf(ok ? stdout : stderr, "%s%s", output, length && output[length - 1] != '\n' ? "\n" : "");
    fflush(stdout);
    json_decref(answer);
    return ok ? SUCCEEDED : REFUSED;
}

// An argument that the shell kept together stays one word for the daemon.
static void write_argument(orr_writer *line, const char *word) {
    bool needs_quotes = !*word || strpbrk(word, " \t") || strchr("\"'", *word);
    orr_write_raw(line, " \"", needs_quotes ? 2 : 1);
    for (; *word; word++) {
        if (needs_quotes && strchr("\"\\", *word))
            orr_write_u8(line, '\\');
        orr_write_u8(line, (uint8_t)*word);
    }
    if (needs_quotes)
        orr_write_u8(line, '"');
}

// The first word goes as it is, so that it may be a whole line.
static bool run_words(FILE *daemon, const char *const *words) {
    orr_writer line = {0};
    orr_write_raw(&line, words[0], strlen(words[0]));
    for (const char *const *word = words + 1; *word; word++)
        write_argument(&line, *word);
    orr_write_u8(&line, '\0');
    bool is_one_line = !strchr((const char *)line.data, '\n');
    if (!is_one_line)
        fputs("orreryctl: a command is one line; give several on standard input\n", stderr);
    bool ok = is_one_line && run_line(daemon, (const char *)line.data) == SUCCEEDED;
    orr_writer_free(&line);
    return ok;
}

// A person may mistype and go on; a script stops at its first failure.
static bool run_standard_input(FILE *daemon) {
    bool is_interactive = isatty(STDIN_FILENO);
    if (is_interactive)
        fputs("Type \"help\" for the commands, and Ctrl-D to leave.\n", stderr);
    char *line = NULL;
    size_t capacity = 0;
    outcome last = SUCCEEDED;
    while (last == SUCCEEDED) {
        if (is_interactive)
            fputs("orrery> ", stderr);
        if (getline(&line, &capacity, stdin) < 0)
            break;
        line[strcspn(line, "\n")] = '\0';
        last = run_line(daemon, line);
        if (is_interactive && last == REFUSED)
            last = SUCCEEDED;
    }
    free(line);
    return last == SUCCEEDED;
}

static int dial(const char *path, const char *data, const char *listen, orr_error *error) {
    char usual[ORR_CONSOLE_PATH_SIZE];
    orr_address address;
    if (!path && !(orr_address_parse(listen, ORR_DEFAULT_PORT, &address, error) &&
                   orr_console_socket_path(data, address.port, usual, error)))
        return -1;
    int descriptor = orr_console_socket_dial(path ? path : usual, error);
    if (descriptor < 0 && !path && !data)
        orr_fail_within(error, "give the daemon's own --data, --listen or --console");
    return descriptor;
}

int orr_ctl_console(int argc, char **argv) {
    const char *path = NULL, *data = NULL, *listen = NULL;
    const char *words[MAX_WORDS + 1] = {0};
    const orr_flag flags[] = {
        {"data", "DIR", "the daemon's data folder, if it has one", .text = &data},
        {"listen", "HOST:PORT", "else its game address (127.0.0.1:7440)", .text = &listen},
        {"console", "PATH", "or its socket, if that was moved", .text = &path},
    };
    const orr_command command = {
        .name = "orreryctl console",
        .synopsis = "[COMMAND...]",
        .summary = "Runs COMMAND on a daemon of this machine, or else each line of standard input.",
        .flags = flags,
        .flag_count = ORR_COUNT(flags),
        .operands = words,
        .max_operands = MAX_WORDS,
    };
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;

    orr_error error;
    int descriptor = dial(path, data, listen, &error);
    if (descriptor < 0)
        return orr_ctl_fail(&error);
    signal(SIGPIPE, SIG_IGN);
    FILE *daemon = fdopen(descriptor, "r");
    bool ok = words[0] ? run_words(daemon, words) : run_standard_input(daemon);
    fclose(daemon);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
