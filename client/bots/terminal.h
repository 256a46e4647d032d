// What a person sees while the bots run, and after.
#pragma once

#include "results.h"

// The latest sample, on standard error: rewritten in place on a terminal, else a line now and then.
void orr_terminal_show_progress(const orr_results *results);
// The table on standard output, unless the report goes there; then warnings and failures in the
// log.
void orr_terminal_show_summary(const orr_results *results, json_t *report);
