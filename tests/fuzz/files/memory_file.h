// The only file that a fuzzer of this folder has.
#pragma once

#include "base/bytes.h"

// Both are borrowed. The file is in every folder.
void memory_file_set(const char *name, orr_bytes contents);
