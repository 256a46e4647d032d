// Copies the starter game that is installed with the programs.
#include <stdio.h>

#include "base/file.h"
#include "base/flags.h"
#include "base/memory.h"
#include "commands.h"

static const struct {
    const char *source, *name;
} files[] = {
    {"world.yaml", "world.yaml"}, {"game.lua", "game.lua"},      {"compose.yaml", "compose.yaml"},
    {"orrery.lua", "orrery.lua"}, {"luarc.json", ".luarc.json"},
};

static bool is_free(const char *folder, orr_error *error) {
    for (size_t i = 0; i < ORR_COUNT(files); i++) {
        char path[ORR_PATH_MAX];
        if (!orr_path_join(path, folder, files[i].name, error))
            return false;
        if (orr_file_exists(path))
            return orr_fail(error, "%s is there already; nothing was written", path);
    }
    return true;
}

static bool copy_files(const char *folder, orr_error *error) {
    char starter[ORR_PATH_MAX], from[ORR_PATH_MAX], to[ORR_PATH_MAX];
    orr_writer contents = {0};
    bool copied = orr_path_beside_program(starter, ORRERY_DATA_FROM_BIN "/starter", error);
    for (size_t i = 0; copied && i < ORR_COUNT(files); i++) {
        contents.size = 0;
        copied = orr_path_join(from, starter, files[i].source, error) &&
                 orr_path_join(to, folder, files[i].name, error) &&
                 orr_file_read(from, 1 << 20, &contents, error) &&
                 orr_file_write(to, orr_writer_bytes(&contents), error);
    }
    orr_writer_free(&contents);
    return copied;
}

// Half a game would stand in the way of the next try.
static void remove_files(const char *folder) {
    char path[ORR_PATH_MAX];
    for (size_t i = 0; i < ORR_COUNT(files); i++)
        if (orr_path_join(path, folder, files[i].name, NULL))
            remove(path);
}

int orr_ctl_new(int argc, char **argv) {
    const char *folder = NULL;
    const orr_command command = {
        .name = "orreryctl new",
        .synopsis = "DIR",
        .summary =
            "Writes a starter game: a world, its script, annotations of the Lua API for your\n"
            "editor, and a compose file. It overwrites nothing.",
        .operands = &folder,
        .min_operands = 1,
        .max_operands = 1,
    };
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;
    orr_error error;
    if (!is_free(folder, &error) || !orr_folder_make(folder, &error))
        return orr_ctl_fail(&error);
    if (!copy_files(folder, &error)) {
        remove_files(folder);
        return orr_ctl_fail(&error);
    }
    printf(
        "The game is in %s. From there, run \"orreryd world.yaml --watch\", and then \"orrery\".\n",
        folder);
    return EXIT_SUCCESS;
}
