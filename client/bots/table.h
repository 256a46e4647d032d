// The report as rows of text, for the terminal and the page alike.
#pragma once

#include <jansson.h>

#define ORR_TABLE_COLUMNS 5

// A plain figure has one cell, and a distribution one for each of its parts.
typedef struct orr_table_row {
    char name[64];
    char cells[ORR_TABLE_COLUMNS][24];
    int cell_count;
} orr_table_row;

typedef void orr_table_visitor(void *context, const orr_table_row *row);

// Visits the rows in the report's order. One with no name, before the distributions, heads them.
void orr_table_walk(json_t *report, orr_table_visitor *visit, void *context);
