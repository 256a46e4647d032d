#include "loading/bundled.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#define EXTENSION ".yaml"

static bool is_file(const char *path) {
    uv_fs_t request;
    bool found = uv_fs_stat(NULL, &request, path, NULL) == 0 && !S_ISDIR(request.statbuf.st_mode);
    uv_fs_req_cleanup(&request);
    return found;
}

// `fault` is what a name that none has is said to be.
static bool find_world(const char *world, const char *fault, char path[ORR_PATH_MAX],
                       orr_error *error) {
    char folder[ORR_PATH_MAX];
    if (!orr_path_beside_program(folder, ORRERY_WORLDS_FROM_BIN, error))
        return false;

    char names[256] = "";
    bool found = false;
    uv_fs_t request;
    uv_fs_scandir(NULL, &request, folder, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;) {
        const char *extension = strrchr(entry.name, '.');
        if (!extension || strcmp(extension, EXTENSION) != 0)
            continue;
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)(extension - entry.name), entry.name);
        if (orr_text_equal_folded(name, world))
            found = orr_path_join(path, folder, entry.name, NULL);
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s", length ? ", " : "", name);
    }
    uv_fs_req_cleanup(&request);
    return found ||
           orr_fail(error, "%s is %s (%s)", world, fault, *names ? names : "none are installed");
}

bool orr_bundled_resolve(const char *world, char path[ORR_PATH_MAX], orr_error *error) {
    bool is_path = is_file(world) || strpbrk(world, "./");
    if (!is_path && find_world(world, "neither a file nor a bundled world", path, error))
        return true;
    if (orr_path_join(path, world, ORR_MAIN_WORLD, NULL) && is_file(path))
        return true;
    return is_path &&
           (orr_text_copy(path, ORR_PATH_MAX, world) || orr_fail(error, "the path is too long"));
}

bool orr_bundled_world(const char *world, char path[ORR_PATH_MAX], orr_error *error) {
    return find_world(world, "not a bundled world", path, error);
}

bool orr_bundled_model(const char *name, char path[ORR_PATH_MAX]) {
    static const char *const extensions[] = {"glb", "png"};
    if (strpbrk(name, "./\\"))
        return false;
    for (size_t i = 0; i < ORR_COUNT(extensions); i++) {
        char relative[ORR_PATH_MAX];
        snprintf(relative, sizeof relative, ORRERY_MODELS_FROM_BIN "/%s.%s", name, extensions[i]);
        if (orr_path_beside_program(path, relative, NULL) && is_file(path))
            return true;
    }
    return false;
}
