// The report as one HTML page that needs no other file, script or network.
#pragma once

#include "results.h"

bool orr_page_write(const orr_results *results, json_t *report, const char *path, orr_error *error);
