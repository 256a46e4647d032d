#include "base/flags.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_FLAGS = 64,
    HELP_COLUMN = 28
};

typedef struct parser {
    const orr_command *command;
    char **next, **end;
    size_t operand_count;
    bool given[MAX_FLAGS];
    orr_error error;
} parser;

const char *orr_version(void) {
    return ORR_VERSION;
}

int orr_flags_refuse(const char *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", command);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry \"%s --help\".\n", command);
    va_end(arguments);
    return ORR_EXIT_USAGE;
}

static void print_flag(const orr_flag *flag) {
    int width = printf("  --%s %s", flag->name, flag->value ? flag->value : "");
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", flag->help);
}

static void print_help(const orr_command *command) {
    printf("Usage: %s [FLAGS] %s\n\n%s\n\n", command->name,
           command->synopsis ? command->synopsis : "", command->summary);
    for (size_t i = 0; i < command->flag_count; i++)
        print_flag(&command->flags[i]);
    print_flag(&(orr_flag){.name = "help", .help = "show this help"});
    print_flag(&(orr_flag){.name = "version", .help = "show the version"});
    puts("\nA flag --foo-bar may also be given as the environment variable ORRERY_FOO_BAR.");
}

static bool set_number(const orr_flag *flag, const char *text, orr_error *error) {
    double number;
    if (!orr_text_to_number(text, &number) || number < flag->min || number > flag->max ||
        (flag->count && number != floor(number)))
        return orr_fail(error, "expected a %snumber from %.10g to %.10g, not \"%s\"",
                        flag->count ? "whole " : "", flag->min, flag->max, text);
    if (flag->count)
        *flag->count = (uint32_t)number;
    else
        *flag->number = number;
    return true;
}

static bool set_value(const orr_flag *flag, const char *text, orr_error *error) {
    if (flag->text) {
        *flag->text = text;
    } else if (flag->list) {
        if (flag->list->count == ORR_COUNT(flag->list->items))
            return orr_fail(error, "given more than %u times", flag->list->count);
        flag->list->items[flag->list->count++] = text;
    } else if (flag->toggle) {
        int place = orr_text_find_word("0|1|false|true|no|yes|off|on", text);
        if (place < 0)
            return orr_fail(error, "expected true or false, not \"%s\"", text);
        *flag->toggle = place % 2;
    } else if (flag->choice) {
        if ((*flag->choice = orr_text_find_word(flag->value, text)) < 0)
            return orr_fail(error, "expected %s, not \"%s\"", flag->value, text);
    } else {
        return set_number(flag, text, error);
    }
    return true;
}

static bool refuse_unknown(parser *p, const char *name) {
    orr_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < p->command->flag_count; i++)
        orr_suggestion_offer(&suggestion, p->command->flags[i].name);
    if (suggestion.best)
        return orr_fail(&p->error, "unknown flag --%s; did you mean --%s?", name, suggestion.best);
    return orr_fail(&p->error, "unknown flag --%s", name);
}

static bool read_flag(parser *p, const char *argument) {
    char name[64];
    size_t length = strcspn(argument, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, argument);
    for (size_t i = 0; i < p->command->flag_count; i++) {
        const orr_flag *flag = &p->command->flags[i];
        if (strcmp(flag->name, name) != 0)
            continue;
        if (!argument[length] && !flag->toggle && p->next == p->end)
            return orr_fail(&p->error, "--%s needs a value: %s", name, flag->value);
        const char *text = argument[length] ? argument + length + 1
                           : flag->toggle   ? "true"
                                            : *p->next++;
        p->given[i] = true;
        return set_value(flag, text, &p->error) || orr_fail_within(&p->error, "--%s", name);
    }
    return refuse_unknown(p, name);
}

static bool read_operand(parser *p, const char *argument) {
    if (p->operand_count == p->command->max_operands)
        return orr_fail(&p->error, "unexpected argument \"%s\"", argument);
    p->command->operands[p->operand_count++] = argument;
    return true;
}

// An empty variable counts as unset, since that is what a compose file makes of one.
static bool read_variable(const orr_flag *flag, orr_error *error) {
    char variable[80];
    snprintf(variable, sizeof variable, "ORRERY_%s", flag->name);
    for (char *c = variable; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    const char *text = getenv(variable);
    if (!text || !*text)
        return !flag->required || orr_fail(error, "--%s %s is required", flag->name, flag->value);
    return set_value(flag, text, error) || orr_fail_within(error, "%s", variable);
}

static bool read_all(parser *p) {
    for (bool flags_ended = false; p->next < p->end;) {
        const char *argument = *p->next++;
        bool is_flag = !flags_ended && strncmp(argument, "--", 2) == 0;
        if (is_flag && !argument[2])
            flags_ended = true;
        else if (!(is_flag ? read_flag(p, argument + 2) : read_operand(p, argument)))
            return false;
    }
    for (size_t i = 0; i < p->command->flag_count; i++)
        if (!p->given[i] && !read_variable(&p->command->flags[i], &p->error))
            return false;
    return p->operand_count >= p->command->min_operands ||
           orr_fail(&p->error, "expected %s", p->command->synopsis);
}

int orr_flags_parse(const orr_command *command, int argc, char **argv) {
    assert(command->flag_count <= MAX_FLAGS);
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(command);
            return EXIT_SUCCESS;
        }
        if (strcmp(argv[i], "--version") == 0) {
            printf("%.*s %s\n", (int)strcspn(command->name, " "), command->name, orr_version());
            return EXIT_SUCCESS;
        }
    }
    parser p = {.command = command, .next = argv + 1, .end = argv + argc};
    return read_all(&p) ? ORR_FLAGS_PROCEED : orr_flags_refuse(command->name, "%s", p.error.text);
}
