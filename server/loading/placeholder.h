// The model that stands in for one that is missing or broken: a magenta cube, a metre wide.
#pragma once

#include "base/bytes.h"

// Appends its baked bytes.
void orr_placeholder_write(orr_writer *into);
