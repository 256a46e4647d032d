// The worlds that ship with the programs, in share/orrery/worlds beside their bin folder.
#pragma once

#include "base/file.h"

// Gives the path of `world`, which is a file or else the name of a bundled world.
bool orr_bundled_resolve(const char *world, char path[ORR_PATH_MAX], orr_error *error);
