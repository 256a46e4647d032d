#include "base/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

json_t *orr_report_of(const orr_report_field *fields, size_t count) {
    json_t *report = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(report, fields[i].name, fields[i].value);
    return report;
}

bool orr_report_check_path(const char *path, orr_error *error) {
    if (strcmp(path, "-") == 0)
        return true;
    bool existed = orr_file_exists(path);
    FILE *file = fopen(path, "ab");
    if (!file)
        return orr_fail(error, "cannot write %s: %s", path, strerror(errno));
    fclose(file);
    if (!existed)
        remove(path);
    return true;
}

bool orr_report_write(json_t *report, const char *path, orr_error *error) {
    char *text = json_dumps(report, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    json_decref(report);
    if (!text)
        return orr_fail(error, "cannot write %s: the report holds a value that JSON cannot", path);
    size_t size = strlen(text) + 1;
    text[size - 1] = '\n';
    bool written;
    if (strcmp(path, "-") == 0)
        written = (fwrite(text, 1, size, stdout) == size && fflush(stdout) == 0) ||
                  orr_fail(error, "cannot write to standard output: %s", strerror(errno));
    else
        written = orr_file_write(path, (orr_bytes){(const uint8_t *)text, size}, error);
    free(text);
    return written;
}
