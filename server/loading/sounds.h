// The sounds that a world file names. The daemon only passes their files on, and decodes nothing.
#pragma once

#include "loading/library.h"

// The asset for an orr_sound of this name, which is added to the library. It is all zeros for a
// bundled sound, and for a file that is missing or is no sound, which is named in the log.
orr_asset orr_library_sound(orr_library *library, const char *name);
