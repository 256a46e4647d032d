// Copies the starter game that is installed with the programs, or one of the bundled games.
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/flags.h"
#include "base/text.h"
#include "commands.h"
#include "game_files.h"
#include "loading/bundled.h"
#include "loading/world_file.h"
#include "server_script/sent_script.h"

#define BOTS "bots.yaml"

enum {
    LUA,
    CSHARP
};

typedef struct copy {
    char from[ORR_PATH_MAX], to[ORR_PATH_MAX];
} copy;

typedef struct plan {
    const char *folder;
    ORR_ARRAY(copy) copies;
    orr_error error;
} plan;

static bool add(plan *made, const char *folder, const char *source, const char *name) {
    copy each;
    if (!orr_path_join(each.from, folder, source, &made->error) ||
        !orr_path_join(each.to, made->folder, name, &made->error))
        return false;
    if (orr_file_exists(each.to))
        return orr_fail(&made->error, "%s is there already; nothing was written", each.to);
    orr_array_push(&made->copies, each);
    return true;
}

// With all that it requires. `path`, which may be NULL, starts with the game's folder.
static bool add_script(plan *made, const orr_game_files *game, const char *path) {
    orr_sent_script script = {.path = orr_text_duplicate(path)};
    bool added = orr_sent_script_load(&script, NULL, 0, &made->error);
    ORR_EACH (file, &script.watch) {
        const char *name = file->path + strlen(game->folder) + 1;
        added = added && add(made, game->folder, name, name);
    }
    orr_sent_script_free(&script);
    return added;
}

// A bundled game NAME.yaml may have a script for orrery-bots, NAME/bots.yaml.
static bool add_bots(plan *made, const orr_game_files *game) {
    char own[ORR_PATH_MAX], script[ORR_PATH_MAX];
    snprintf(own, sizeof own, "%.*s", (int)(strrchr(game->world, '.') - game->world), game->world);
    return orr_path_join(script, own, BOTS, &made->error) &&
           (!orr_file_exists(script) || add(made, own, BOTS, BOTS));
}

static bool add_game(plan *made, const orr_game_files *game) {
    orr_world_file *file = orr_world_file_load(game->world, NULL, &made->error);
    if (!file)
        return false;
    bool added = add(made, game->folder, orr_path_file(game->world), ORR_MAIN_WORLD) &&
                 add_script(made, game, orr_world_file_shared_logic(file)) &&
                 add_script(made, game, orr_world_file_client_logic(file));
    orr_world_source source = orr_world_file_source(file);
    for (size_t i = 0; i < source.logic_count; i++)
        added = added && add_script(made, game, source.logic[i]);
    ORR_EACH (test, &game->tests)
        added = added && add(made, game->folder, *test, *test);
    orr_world_file_destroy(file);
    return added;
}

// All that is in the folder `part` of `root`, to the same place in the game.
static bool add_folder(plan *made, const char *root, const char *part) {
    char folder[ORR_PATH_MAX], name[ORR_PATH_MAX];
    if (!orr_path_join(folder, root, part, &made->error))
        return false;
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    bool added = count >= 0 || orr_fail(&made->error, "%s: %s", folder, uv_strerror(count));
    for (uv_dirent_t entry; added && uv_fs_scandir_next(&request, &entry) == 0;) {
        snprintf(name, sizeof name, "%s%s%s", part, *part ? "/" : "", entry.name);
        added = entry.type == UV_DIRENT_DIR ? add_folder(made, root, name)
                                            : add(made, root, name, name);
    }
    uv_fs_req_cleanup(&request);
    return added;
}

static bool add_csharp_game(plan *made, const char *template) {
    char folder[ORR_PATH_MAX];
    if (template)
        return orr_fail(&made->error, "the bundled games are in Lua; leave out --template for C#");
    return orr_path_beside_program(folder, ORRERY_DATA_FROM_BIN "/csharp", &made->error) &&
           add_folder(made, folder, "");
}

static bool add_lua_game(plan *made, const char *starter, const char *template) {
    char world[ORR_PATH_MAX];
    if (template && !orr_bundled_world(template, world, &made->error))
        return false;
    orr_game_files game;
    bool planned = orr_game_files_find(template ? world : starter, &game, &made->error) &&
                   add_game(made, &game) && add_bots(made, &game);
    orr_game_files_free(&game);
    return planned;
}

static bool make_plan(plan *made, int language, const char *template) {
    char starter[ORR_PATH_MAX];
    return orr_path_beside_program(starter, ORRERY_DATA_FROM_BIN "/starter", &made->error) &&
           (language == CSHARP ? add_csharp_game(made, template)
                               : add_lua_game(made, starter, template)) &&
           add(made, starter, "compose.yaml", "compose.yaml") &&
           add(made, starter, "orrery.lua", "orrery.lua") &&
           add(made, starter, "luarc.json", ".luarc.json");
}

static bool copy_file(const copy *each, orr_error *error) {
    char folder[ORR_PATH_MAX];
    orr_path_parent(folder, each->to);
    orr_writer contents = {0};
    bool copied = orr_folder_make(folder, error) &&
                  orr_file_read(each->from, ORR_MAX_BUNDLE_SOURCE, &contents, error) &&
                  orr_file_write(each->to, orr_writer_bytes(&contents), error);
    orr_writer_free(&contents);
    return copied;
}

// Half a game would stand in the way of the next try, so a failure removes what was written.
static bool carry_out(plan *made) {
    bool copied = true;
    ORR_EACH (each, &made->copies)
        copied = copied && copy_file(each, &made->error);
    for (uint32_t i = 0; !copied && i < made->copies.count; i++)
        remove(made->copies.items[i].to);
    return copied;
}

int orr_ctl_new(int argc, char **argv) {
    plan made = {0};
    const char *template = NULL;
    int language = LUA;
    const orr_flag flags[] = {
        {"template", "NAME", "start from this bundled game", .text = &template},
        {"language", "lua|csharp", "what its rules are written in (lua)", .choice = &language},
    };
    const orr_command command = {
        .name = "orreryctl new",
        .synopsis = "DIR",
        .summary =
            "Writes a starter game: a world, its scripts and their tests, annotations of the\n"
            "Lua API for your editor, and a compose file. It overwrites nothing.",
        .flags = flags,
        .flag_count = ORR_COUNT(flags),
        .operands = &made.folder,
        .min_operands = 1,
        .max_operands = 1,
    };
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;
    bool written = make_plan(&made, language, template) && carry_out(&made);
    orr_array_free(&made.copies);
    if (!written)
        return orr_ctl_fail(&made.error);
    printf("The game is in %s. From there, run %s\"orreryd world.yaml --watch\", and then "
           "\"orrery\".\n",
           made.folder, language == CSHARP ? "\"dotnet build\", " : "");
    return EXIT_SUCCESS;
}
