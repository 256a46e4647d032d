// Typed console variables: showing them, and checking what they are set to.
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "kernel/console_state.h"

// False and true, by turns.
static const char *const truths[] = {"off", "on", "false", "true", "no", "yes", "0", "1", NULL};
static const char *const switches[] = {"off", "on", NULL};

const char *const *orr_variable_choices(const orr_variable_desc *variable) {
    if (variable->type == ORR_VARIABLE_BOOL)
        return switches;
    return variable->type == ORR_VARIABLE_CHOICE ? variable->choices : NULL;
}

static void join_choices(char *into, size_t capacity, const char *const *choices) {
    *into = '\0';
    for (size_t size = 0; *choices && size < capacity; choices++)
        size += (size_t)snprintf(into + size, capacity - size, size ? "|%s" : "%s", *choices);
}

bool orr_console_add_variable(orr_console *console, const orr_variable_desc *desc,
                              orr_error *error) {
    if (!desc || !desc->value || (unsigned)desc->type > ORR_VARIABLE_TEXT)
        return orr_fail(error, "a variable needs a type and a place for its value");
    if (desc->type == ORR_VARIABLE_CHOICE && (!desc->choices || !*desc->choices))
        return orr_fail(error, "a variable that is a choice needs choices");
    if (desc->type == ORR_VARIABLE_TEXT && !desc->size)
        return orr_fail(error, "a text variable needs the size of its array");
    char values[200], usage[sizeof values + 2];
    orr_text_copy(values, sizeof values, desc->type == ORR_VARIABLE_TEXT ? "TEXT" : "NUMBER");
    if (orr_variable_choices(desc))
        join_choices(values, sizeof values, orr_variable_choices(desc));
    snprintf(usage, sizeof usage, "[%s]", values);
    return orr_console_insert(console, desc->name, usage, desc->help,
                              (orr_console_entry){.variable = *desc}, error);
}

static const char *choice_at(const char *const *choices, int index) {
    for (int i = 0; choices[i]; i++)
        if (i == index)
            return choices[i];
    return "?";
}

static void show(orr_call *call, const char *name, const orr_variable_desc *variable) {
    const void *value = variable->value;
    switch (variable->type) {
    case ORR_VARIABLE_BOOL:
        orr_call_print(call, "%s = %s", name, switches[*(const bool *)value]);
        break;
    case ORR_VARIABLE_INT:
        orr_call_print(call, "%s = %d", name, *(const int *)value);
        break;
    case ORR_VARIABLE_FLOAT:
        orr_call_print(call, "%s = %g", name, *(const float *)value);
        break;
    case ORR_VARIABLE_CHOICE:
        orr_call_print(call, "%s = %s", name, choice_at(variable->choices, *(const int *)value));
        break;
    case ORR_VARIABLE_TEXT:
        orr_call_print(call, "%s = \"%s\"", name, (const char *)value);
        break;
    }
}

void orr_variable_show(orr_call *call, const orr_console_entry *entry) {
    show(call, entry->name, &entry->variable);
}

static bool set_choice(orr_call *call, const orr_variable_desc *variable, const char *word) {
    bool is_switch = variable->type == ORR_VARIABLE_BOOL;
    const char *const *choices = is_switch ? truths : variable->choices;
    for (int i = 0; choices[i]; i++) {
        if (!orr_text_equal_folded(word, choices[i]))
            continue;
        if (is_switch)
            *(bool *)variable->value = i % 2;
        else
            *(int *)variable->value = i;
        return true;
    }
    char allowed[200];
    join_choices(allowed, sizeof allowed, orr_variable_choices(variable));
    return orr_call_fail(call, "%s is one of %s, not \"%s\".", call->command, allowed, word);
}

static bool set_number(orr_call *call, const orr_variable_desc *variable, const char *word) {
    bool whole = variable->type == ORR_VARIABLE_INT;
    double number, most = whole ? (double)INT_MAX : FLT_MAX, least = -most;
    if (variable->min != 0 || variable->max != 0) {
        least = fmax(least, variable->min);
        most = fmin(most, variable->max);
    }
    if (!orr_text_to_number(word, &number) || (whole && number != floor(number)))
        return orr_call_fail(call, "%s is a %s, not \"%s\".", call->command,
                             whole ? "whole number" : "number", word);
    if (number < least || number > most)
        return orr_call_fail(call, "%s must be from %g to %g.", call->command, least, most);
    if (whole)
        *(int *)variable->value = (int)number;
    else
        *(float *)variable->value = (float)number;
    return true;
}

static bool set_text(orr_call *call, const orr_variable_desc *variable, const char *word) {
    if (strlen(word) >= variable->size)
        return orr_call_fail(call, "%s holds at most %zu bytes.", call->command,
                             variable->size - 1);
    return orr_text_copy(variable->value, variable->size, word);
}

bool orr_variable_set(orr_call *call, orr_variable_desc variable, const char *word) {
    bool set = variable.type == ORR_VARIABLE_TEXT ? set_text(call, &variable, word)
               : orr_variable_choices(&variable)  ? set_choice(call, &variable, word)
                                                  : set_number(call, &variable, word);
    if (!set)
        return false;
    show(call, call->command, &variable);
    if (variable.changed)
        variable.changed(call->world, variable.context);
    return true;
}
