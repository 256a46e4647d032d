#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

bool orr_fail(orr_error *error, const char *format, ...) {
    if (!error)
        return false;
    // Formatted apart, so that an argument may be the error's own text and a cut splits no
    // character.
    char text[sizeof error->text + 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    orr_text_copy(error->text, sizeof error->text, text);
    return false;
}

bool orr_fail_within(orr_error *error, const char *format, ...) {
    if (!error)
        return false;
    char context[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    return orr_fail(error, "%s: %s", context, error->text);
}
