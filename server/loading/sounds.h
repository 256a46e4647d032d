// The sounds that a world file names. The daemon only passes their files on, and decodes nothing.
#pragma once

#include "loading/library.h"

// Whether a path ends as a sound file's does.
bool orr_is_sound_file(const char *path);

// Reads the name of a sound: one under `assets`, a bundled one, which gives all zeros, or a file,
// which is added to the library. A file that is missing or is no sound gives a placeholder.
bool orr_tree_to_sound(orr_library *library, orr_reading *reading, const orr_tree *tree,
                       orr_found_asset *found);
