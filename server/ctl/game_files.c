#include "game_files.h"

#include "base/text.h"
#include "loading/bundled.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

static bool is_test_of(const char *world, const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && orr_text_equal_folded(dot, ".lua") && name[0] != '.' &&
           (strcmp(world, ORR_MAIN_WORLD) == 0 ||
            strncmp(world, name, (size_t)(dot + 1 - name)) == 0);
}

bool orr_game_files_find(const char *game, orr_game_files *files, orr_error *error) {
    *files = (orr_game_files){0};
    char tests[ORR_PATH_MAX];
    if (!orr_path_join(files->world, game, ORR_MAIN_WORLD, error) ||
        (!orr_file_exists(files->world) && !orr_bundled_resolve(game, files->world, error)))
        return false;
    if (!orr_file_exists(files->world) || !strrchr(orr_path_file(files->world), '.') ||
        orr_path_file(files->world)[0] == '.')
        return orr_fail(error, "%s is neither a world file nor a folder with a " ORR_MAIN_WORLD,
                        game);
    orr_path_parent(files->folder, files->world);
    if (!orr_path_join(tests, files->folder, "tests", error))
        return false;

    uv_fs_t request;
    uv_fs_scandir(NULL, &request, tests, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;)
        if (is_test_of(orr_path_file(files->world), entry.name) &&
            orr_path_join(tests, "tests", entry.name, NULL))
            orr_array_push(&files->tests, orr_text_duplicate(tests));
    uv_fs_req_cleanup(&request);
    return true;
}

void orr_game_files_free(orr_game_files *files) {
    ORR_EACH (test, &files->tests)
        free(*test);
    orr_array_free(&files->tests);
}
