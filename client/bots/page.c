#include "page.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "table.h"

// A plot's size, and the edges of its drawing area, in the picture's own units.
enum {
    WIDTH = 520,
    HEIGHT = 210,
    LEFT = 48,
    RIGHT = WIDTH - 16,
    TOP = 10,
    BOTTOM = HEIGHT - 26
};

typedef struct series {
    const char *label;
    size_t offset; // in orr_sample
} series;

typedef struct plot {
    const char *title;
    series lines[2];
} plot;

static const plot plots[] = {
    {"Clients", {{"", offsetof(orr_sample, clients)}}},
    {"The daemon's frame time, ms",
     {{"mean", offsetof(orr_sample, frame_ms_mean)}, {"max", offsetof(orr_sample, frame_ms_max)}}},
    {"Round trip, ms", {{"", offsetof(orr_sample, round_trip_ms)}}},
    {"Bandwidth of each client, kbit/s",
     {{"down", offsetof(orr_sample, kbit_down)}, {"up", offsetof(orr_sample, kbit_up)}}},
};

static const char head[] =
    "<!doctype html><html lang=en><meta charset=utf-8><title>Orrery load test</title>\n"
    "<meta name=viewport content='width=device-width'><style>\n"
    ":root{color-scheme:light dark}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:70em;margin:2em auto;padding:0 1em}\n"
    "main{display:grid;grid-template-columns:repeat(auto-fit,minmax(24em,1fr));gap:0 2em}\n"
    "h2{font-size:1em;margin-bottom:0} h2 span{font-weight:400;margin-left:1em}\n"
    "text{font-size:11px;fill:currentColor} line{stroke:#8884}\n"
    "path{fill:none;stroke:currentColor;stroke-width:2;stroke-linecap:round}\n"
    ".s0{color:#2f7ed8}.s1,.warn{color:#c7761a}.pass{color:#2a9150}.fail{color:#d0413a}\n"
    "table{border-collapse:collapse;margin-top:2em;font-variant-numeric:tabular-nums}\n"
    "td,th{padding:.15em 1em;text-align:right;border-bottom:1px solid #8883}\n"
    "th:first-child{text-align:left;font-weight:400;padding-left:0}\n"
    "</style>\n";

ORR_PRINTF(2, 3) static void put(orr_writer *page, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert(size < sizeof text);
    orr_write_raw(page, text, size);
}

// For text that came from a user or a server.
static void put_text(orr_writer *page, const char *text) {
    char clean[sizeof(orr_error) * 3];
    orr_text_clean(clean, sizeof clean, text);
    for (const char *c = clean; *c; c++)
        put(page, strchr("&<>\"'", *c) ? "&#%d;" : "%c", *c);
}

static double value_of(const orr_sample *sample, const series *line) {
    double value;
    memcpy(&value, (const char *)sample + line->offset, sizeof value);
    return value;
}

// The step of 1, 2 or 5 times a power of ten that covers `range` in at most five.
static double round_step(double range) {
    double unit = pow(10, floor(log10(range / 5)));
    return unit * (range <= 5 * unit ? 1 : range <= 10 * unit ? 2 : range <= 25 * unit ? 5 : 10);
}

typedef struct axes {
    double seconds, top;
} axes;

static double x_of(axes scale, double seconds) {
    return LEFT + seconds / scale.seconds * (RIGHT - LEFT);
}

static double y_of(axes scale, double value) {
    return BOTTOM - value / scale.top * (BOTTOM - TOP);
}

static axes put_axes(orr_writer *page, double seconds, double highest) {
    double step = round_step(highest), time_step = round_step(seconds);
    axes scale = {seconds, ceil(highest / step) * step};
    for (int i = 0; i * step < scale.top + step / 2; i++) {
        double y = y_of(scale, i * step);
        put(page, "<line x1=%d x2=%d y1=%.1f y2=%.1f />", LEFT, RIGHT, y, y);
        put(page, "<text x=%d y=%.1f text-anchor=end>%g</text>", LEFT - 6, y + 4, i * step);
    }
    for (int i = 0; i * time_step <= seconds; i++)
        put(page, "<text x=%.1f y=%d text-anchor=middle>%g s</text>", x_of(scale, i * time_step),
            BOTTOM + 18, i * time_step);
    return scale;
}

// A figure that is not known leaves a gap.
static void put_line(orr_writer *page, const orr_results *results, const series *line, int style,
                     axes scale) {
    put(page, "<path class=s%d d='", style);
    bool drawing = false;
    ORR_EACH (sample, &results->samples) {
        double value = value_of(sample, line);
        if (isfinite(value))
            put(page, drawing ? "L%.1f %.1f" : "M%.1f %.1fh0", x_of(scale, sample->seconds),
                y_of(scale, value));
        drawing = isfinite(value);
    }
    put(page, "'/>");
}

static void put_plot(orr_writer *page, const orr_results *results, const plot *drawn) {
    int lines = drawn->lines[1].label ? 2 : 1;
    double highest = 0;
    put(page, "<section><h2>%s", drawn->title);
    for (int i = 0; i < lines; i++) {
        put(page, "<span class=s%d>%s</span>", i, drawn->lines[i].label);
        ORR_EACH (sample, &results->samples)
            highest = fmax(highest, value_of(sample, &drawn->lines[i]));
    }
    put(page, "</h2><svg role=img viewBox='0 0 %d %d'>", WIDTH, HEIGHT);
    axes scale = put_axes(page, fmax(results->seconds, 1), highest > 0 ? highest : 1);
    for (int i = 0; i < lines; i++)
        put_line(page, results, &drawn->lines[i], i, scale);
    put(page, "</svg></section>\n");
}

static void put_row(void *page, const orr_table_row *row) {
    put(page, "<tr><th>%s", row->name);
    for (int i = 0; i < row->cell_count; i++)
        put(page, *row->name ? "<td>%s" : "<th>%s", row->cells[i]);
    put(page, "\n");
}

static void put_remark(orr_writer *page, const char *style, const orr_error *remark) {
    put(page, "<p class=%s>", style);
    put_text(page, remark->text);
    put(page, "</p>\n");
}

bool orr_page_write(const orr_results *results, json_t *report, const char *path,
                    orr_error *error) {
    orr_writer page = {0};
    bool failed = results->failures.count;
    orr_write_raw(&page, head, strlen(head));
    put(&page, "<h1>%u bots on ", results->options->count);
    put_text(&page, results->options->address);
    put(&page, ": <span class=%s>%s</span></h1>\n", failed ? "fail" : "pass",
        failed ? "failed" : "passed");
    ORR_EACH (failure, &results->failures)
        put_remark(&page, "fail", failure);
    ORR_EACH (warning, &results->warnings)
        put_remark(&page, "warn", warning);

    put(&page, "<main>\n");
    for (size_t i = 0; i < ORR_COUNT(plots); i++)
        put_plot(&page, results, &plots[i]);
    put(&page, "</main><table>\n");
    orr_table_walk(report, put_row, &page);
    put(&page, "</table></html>\n");

    bool written = orr_file_write(path, orr_writer_bytes(&page), error);
    orr_writer_free(&page);
    return written;
}
