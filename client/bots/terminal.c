#include "terminal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/log.h"
#include "table.h"

static bool is_terminal(void) {
    return uv_guess_handle(fileno(stderr)) == UV_TTY;
}

void orr_terminal_show_progress(const orr_results *results) {
    const orr_sample *sample = &orr_array_last(&results->samples);
    const orr_bot_totals *totals = &results->sampled;
    if (!is_terminal() && results->samples.count % 5 != 1)
        return;
    fprintf(stderr, "%s%4.0f s  %.0f/%u bots", is_terminal() ? "\r\033[K" : "", sample->seconds,
            sample->clients, results->options->count);
    if (sample->clients > 0)
        fprintf(stderr, "  %.1f snapshots/s  %.1f kbit/s  rtt %.1f ms", sample->snapshot_rate,
                sample->kbit_down, sample->round_trip_ms);
    if (!isnan(sample->frame_ms_mean))
        fprintf(stderr, "  frame %.2f ms", sample->frame_ms_mean);
    uint64_t faults =
        totals->failed + totals->dropped + totals->decode_errors + totals->state_mismatches;
    if (faults)
        fprintf(stderr, "  %llu faults", (unsigned long long)faults);
    if (!is_terminal())
        fputc('\n', stderr);
}

static void print_row(void *context, const orr_table_row *row) {
    fprintf(context, "%s%-22s", *row->name ? "" : "\n", row->name);
    for (int i = 0; i < row->cell_count; i++)
        fprintf(context, "%10s", row->cells[i]);
    fputc('\n', context);
}

void orr_terminal_show_summary(const orr_results *results, json_t *report) {
    const char *path = results->options->report;
    fputs(is_terminal() ? "\r\033[K" : "", stderr);
    orr_table_walk(report, print_row, path && strcmp(path, "-") == 0 ? stderr : stdout);
    fflush(stdout);
    ORR_EACH (warning, &results->warnings)
        orr_log_warning(NULL, "%s", warning->text);
    ORR_EACH (failure, &results->failures)
        orr_log_error(NULL, "%s", failure->text);
}
