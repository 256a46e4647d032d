// Command lines, from a table. `--foo-bar VALUE` may also be `--foo-bar=VALUE`, or the environment
// variable ORRERY_FOO_BAR; the flag wins. Every command gets --help and --version.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum {
    ORR_EXIT_USAGE = 2,
    ORR_FLAGS_PROCEED = -1
};

typedef struct orr_flag_list {
    const char *items[32];
    uint32_t count;
} orr_flag_list;

// Exactly one of the pointers is set, and gives the flag its type. What it points at is left alone
// unless the flag is given; text is borrowed from the command line or the environment.
typedef struct orr_flag {
    const char *name;  // without dashes
    const char *value; // what the help calls its value: "FILE"; for a choice, the words: "on|off"
    const char *help;
    bool *toggle;
    const char **text;
    orr_flag_list *list; // text that may be given many times
    int *choice;         // the word's place in `value`, from 0
    uint32_t *count;
    double *number;
    double min, max; // of a count or number
    bool required;
} orr_flag;

typedef struct orr_command {
    const char *name;     // "orreryctl check"
    const char *synopsis; // its operands, for the help: "WORLD"
    const char *summary;
    const orr_flag *flags;
    size_t flag_count;
    const char **operands; // receives up to max_operands of them
    size_t min_operands, max_operands;
} orr_command;

// Reads argv from argv[1] on. Gives ORR_FLAGS_PROCEED, or the status to exit with, having printed
// the help, the version or what was wrong.
int orr_flags_parse(const orr_command *command, int argc, char **argv);

// Prints a complaint about how `command` was called, and gives ORR_EXIT_USAGE.
int orr_flags_refuse(const char *command, const char *format, ...) ORR_PRINTF(2, 3);

const char *orr_version(void);
