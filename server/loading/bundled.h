// The worlds and models that ship with the programs, in share/orrery beside their bin folder.
#pragma once

#include "base/file.h"

#define ORR_MAIN_WORLD "world.yaml" // of a game's folder

// Gives the path of `world`, which is a file, the name of a bundled world, or else a game's folder.
bool orr_bundled_resolve(const char *world, char path[ORR_PATH_MAX], orr_error *error);

// The same, but never for a file.
bool orr_bundled_world(const char *world, char path[ORR_PATH_MAX], orr_error *error);

// Gives the path of the bundled model or image of that name, if there is one.
bool orr_bundled_model(const char *name, char path[ORR_PATH_MAX]);
