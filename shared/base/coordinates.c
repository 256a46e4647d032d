#include "base/coordinates.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

bool orr_coordinates_parse(const char *text, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text += strspn(text, " ");
        size_t length = strcspn(text, ",");
        char word[64];
        double number;
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        if (length >= sizeof word || !orr_text_to_number(word, &number) || fabs(number) > 1e6 ||
            text[length] != (i + 1 < count ? ',' : '\0'))
            return false;
        values[i] = (float)number;
        text += length + 1;
    }
    return true;
}
