#include "base/cache.h"

#include <stdlib.h>

bool orr_cache_folder(char into[ORR_PATH_MAX], const char *name) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool found = cache && *cache
                     ? orr_path_join(into, cache, "orrery", NULL)
                     : home && *home && orr_path_join(into, home, ".cache/orrery", NULL);
    return found && orr_path_join(into, into, name, NULL);
}
