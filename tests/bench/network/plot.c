#include "plot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"

enum {
    PANEL_WIDTH = 330,
    HEIGHT = 320,
    LEFT = 50,
    TOP = 60,
    WIDE = 255,
    TALL = 200,
    RULES = 4
};

static const char *const colors[PLOT_SERIES] = {"#0072b2", "#d55e00", "#666666"};

// The least of 1, 2 or 5 times a power of ten with which the rules span every value.
static double rule_spacing(const plot_panel *panel) {
    double most = 1e-9;
    for (int series = 0; series < PLOT_SERIES; series++)
        for (int point = 0; point < PLOT_POINTS; point++)
            most = fmax(most, panel->values[series][point] / RULES);
    double power = pow(10, floor(log10(most)));
    return power * (most <= power ? 1 : most <= 2 * power ? 2 : most <= 5 * power ? 5 : 10);
}

static int x_of(int point) {
    return LEFT + point * WIDE / (PLOT_POINTS - 1);
}

static void write_axes(FILE *file, const plot *chart, double spacing) {
    for (int rule = 0; rule <= RULES; rule++) {
        int y = TOP + TALL - rule * TALL / RULES;
        fprintf(file, "<path d='M%d %dh%d' stroke='#ddd'/>", LEFT, y, WIDE);
        fprintf(file, "<text x='%d' y='%d' text-anchor='end'>%g</text>\n", LEFT - 8, y + 4,
                rule * spacing);
    }
    for (int point = 0; point < PLOT_POINTS; point++)
        fprintf(file, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", x_of(point),
                TOP + TALL + 18, chart->points[point]);
    fprintf(file, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", LEFT + WIDE / 2,
            TOP + TALL + 40, chart->axis);
}

static void write_panel(FILE *file, const plot *chart, size_t index) {
    const plot_panel *panel = &chart->panels[index];
    double spacing = rule_spacing(panel);
    fprintf(file, "<g transform='translate(%zu)'>\n", index * PANEL_WIDTH);
    fprintf(file, "<text x='%d' y='%d' font-weight='bold'>%s</text>\n", LEFT, TOP - 14,
            panel->title);
    write_axes(file, chart, spacing);
    for (int series = 0; series < PLOT_SERIES; series++) {
        fprintf(file, "<polyline fill='none' stroke-width='2' stroke='%s' points='",
                colors[series]);
        for (int point = 0; point < PLOT_POINTS; point++)
            fprintf(file, "%d,%.1f ", x_of(point),
                    TOP + TALL * (1 - panel->values[series][point] / (spacing * RULES)));
        fputs("'/>\n", file);
    }
    fputs("</g>\n", file);
}

bool plot_write(const plot *chart, const char *path, orr_error *error) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return orr_fail(error, "there is no memory for the plot");
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%zu' height='%d' font-size='12' "
            "font-family='sans-serif'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
            chart->panel_count * PANEL_WIDTH, HEIGHT);
    for (int series = 0; series < PLOT_SERIES; series++)
        fprintf(file, "<text x='%d' y='20' fill='%s' font-weight='bold'>— %s</text>\n",
                LEFT + 120 * series, colors[series], chart->series[series]);
    for (size_t i = 0; i < chart->panel_count; i++)
        write_panel(file, chart, i);
    fputs("</svg>\n", file);
    fclose(file);

    bool written = orr_file_write(path, (orr_bytes){(const uint8_t *)text, size}, error);
    free(text);
    return written;
}
