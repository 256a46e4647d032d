#include "table.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

static void add_cell(orr_table_row *row, const json_t *value) {
    char *cell = row->cells[row->cell_count++];
    double number = json_number_value(value);
    if (!json_is_number(value))
        snprintf(cell, sizeof row->cells[0], "unknown");
    else if (json_is_integer(value) || fabs(number) >= 100)
        snprintf(cell, sizeof row->cells[0], "%.0f", number);
    else
        snprintf(cell, sizeof row->cells[0], "%.3g", number);
}

static void visit_figure(const char *group, const char *name, const json_t *value,
                         orr_table_visitor *visit, void *context) {
    orr_table_row row = {0};
    snprintf(row.name, sizeof row.name, "%s%s%s", group, *group ? "." : "", name);
    add_cell(&row, value);
    visit(context, &row);
}

void orr_table_walk(json_t *report, orr_table_visitor *visit, void *context) {
    static const orr_table_row heading = {
        "", {"mean", "min", "p50", "p99", "max"}, ORR_TABLE_COLUMNS};
    bool headed = false;
    const char *name, *part;
    json_t *value, *inner;
    json_object_foreach (report, name, value) {
        if (!json_is_object(value)) {
            visit_figure("", name, value, visit, context);
        } else if (!json_object_get(value, "p99")) {
            json_object_foreach (value, part, inner)
                visit_figure(name, part, inner, visit, context);
        } else {
            if (!headed)
                visit(context, &heading);
            headed = true;
            orr_table_row row = {0};
            snprintf(row.name, sizeof row.name, "%s", name);
            for (int i = 0; i < ORR_TABLE_COLUMNS; i++)
                add_cell(&row, json_object_get(value, heading.cells[i]));
            visit(context, &row);
        }
    }
}
