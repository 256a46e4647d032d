// Line charts side by side in one SVG file.
#pragma once

#include "base/error.h"

#include <stddef.h>

#define PLOT_SERIES 3
#define PLOT_POINTS 6

typedef struct plot_panel {
    const char *title;
    double values[PLOT_SERIES][PLOT_POINTS];
} plot_panel;

// The text is written as it is, and must hold no markup.
typedef struct plot {
    const char *series[PLOT_SERIES];
    const char *points[PLOT_POINTS];
    const char *axis; // what the points' labels mean
    const plot_panel *panels;
    size_t panel_count;
} plot;

bool plot_write(const plot *chart, const char *path, orr_error *error);
