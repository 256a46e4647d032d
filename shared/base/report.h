// Writes the JSON reports that programs leave at exit.
#pragma once

#include <jansson.h>

#include "base/error.h"

// Checks at the start of a run that its report can be written, and changes no file.
bool orr_report_check_path(const char *path, orr_error *error);
// Takes ownership of `report`. A `path` of "-" means standard output.
bool orr_report_write(json_t *report, const char *path, orr_error *error);
