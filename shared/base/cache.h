// Where the server keeps what it could work out again.
#pragma once

#include "base/file.h"

// The folder `name` of Orrery's share of the user's cache. False if the user has none.
bool orr_cache_folder(char into[ORR_PATH_MAX], const char *name);
