// A point as it is typed on a command line: "1.5,0,-3".
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether `text` is exactly `count` numbers between commas, each within 1,000 km of zero.
bool orr_coordinates_parse(const char *text, float *values, size_t count);
