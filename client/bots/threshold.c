#include "threshold.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

bool orr_threshold_parse(const char *text, orr_threshold *threshold, orr_error *error) {
    *threshold = (orr_threshold){.text = text};
    size_t length = strcspn(text, "<=> ");
    snprintf(threshold->path, sizeof threshold->path, "%.*s", (int)length, text);
    const char *at = text + length + strspn(text + length, " ");
    threshold->less = *at == '<';
    threshold->greater = *at == '>';
    at += threshold->less || threshold->greater;
    threshold->equal = *at == '=';
    at += strspn(at, "= ");
    if (length && (threshold->less || threshold->equal || threshold->greater) &&
        orr_text_to_number(at, &threshold->limit))
        return true;
    return orr_fail(error, "expected a figure, one of < <= == >= >, and a number, not \"%s\"",
                    text);
}

const json_t *orr_threshold_figure(const orr_threshold *threshold, const json_t *report) {
    const json_t *figure = report;
    for (const char *key = threshold->path; *key;) {
        size_t length = strcspn(key, ".");
        figure = json_object_getn(figure, key, length);
        key += length + (key[length] == '.');
    }
    return json_is_number(figure) || json_is_null(figure) ? figure : NULL;
}

static bool lacks_samples(const orr_threshold *threshold, const json_t *report) {
    const json_t *group = json_object_getn(report, threshold->path, strcspn(threshold->path, "."));
    const json_t *samples = json_object_get(group, "samples");
    return samples && json_integer_value(samples) == 0;
}

bool orr_threshold_check(const orr_threshold *threshold, const json_t *report, orr_error *error) {
    const json_t *figure = orr_threshold_figure(threshold, report);
    if (!json_is_number(figure) || lacks_samples(threshold, report))
        return orr_fail(error, "%s does not hold: it was not measured", threshold->text);
    double value = json_number_value(figure);
    bool holds = value < threshold->limit   ? threshold->less
                 : value > threshold->limit ? threshold->greater
                                            : threshold->equal;
    return holds || orr_fail(error, "%s does not hold: it is %g", threshold->text, value);
}
