#include "loading/world_file.h"

#include "base/text.h"
#include "blueprint/blueprint.h"
#include "blueprint/presentation.h"
#include "document/document.h"
#include "loading/bundled.h"
#include "loading/library.h"
#include "loading/scene.h"
#include "loading/settings.h"
#include "loading/timeline.h"
#include "world/components/component.h"
#include "world/components/timeline.h"
#include "world/world.h"

#include <string.h>

enum {
    MOST_LOGIC = 64
};

struct orr_world_file {
    char path[ORR_PATH_MAX], folder[ORR_PATH_MAX];
    orr_arena arena;
    orr_world_settings settings;
    orr_library library;
    orr_blueprint blueprint;
    orr_blueprint_properties properties;
    orr_timeline_plan timeline;
    orr_camera_settings camera;
    orr_locomotion_desc locomotion; // of players
    orr_place locomotion_place;     // zeros if they have none
    const char *logic[MOST_LOGIC];
    size_t logic_count;
    const char *shared_logic, *client_logic;
};

typedef struct file_draft {
    orr_settings_draft settings;
    orr_body_defaults defaults;
    const orr_tree *assets, *logic, *shared_logic, *client_logic, *properties, *bodies, *joints,
        *timeline, *templates, *camera;
} file_draft;

static const orr_field default_keys[] = {
    {ORR_KEYS_OF(orr_body_defaults, form, orr_form_fields)},
    {ORR_KEYS_OF(orr_body_defaults, collision, orr_collision_fields)},
    {0},
};

static const orr_field file_keys[] = {
    {ORR_KEYS_OF(file_draft, settings, orr_settings_draft_keys)},
    {ORR_KEY("defaults", RECORD, file_draft, defaults), .fields = default_keys},
    {ORR_KEY("assets", TREE, file_draft, assets)},
    {ORR_KEY("logic", TREE, file_draft, logic)},
    {ORR_KEY("shared_logic", TREE, file_draft, shared_logic)},
    {ORR_KEY("client_logic", TREE, file_draft, client_logic)},
    {ORR_KEY("camera", TREE, file_draft, camera)},
    {ORR_KEY("properties", TREE, file_draft, properties)},
    {ORR_KEY("templates", TREE, file_draft, templates)}, // only a place to put anchors
    {ORR_KEY("bodies", TREE, file_draft, bodies), .required = true},
    {ORR_KEY("joints", TREE, file_draft, joints)},
    {ORR_KEY("timeline", TREE, file_draft, timeline)},
    {0},
};

static bool read_path(orr_world_file *file, orr_reading *reading, const orr_tree *tree,
                      const char *key, const char **found) {
    const char *name = "";
    char path[ORR_PATH_MAX];
    if (!orr_tree_to_text(reading, tree, key, ORR_PATH_MAX - 1, &name))
        return false;
    if (!orr_library_path(&file->library, name, path, reading->error))
        return orr_refuse_here(reading, tree->place);
    *found = orr_arena_copy(&file->arena, path, strlen(path));
    return true;
}

// `tree` may be NULL.
static bool read_script(orr_world_file *file, orr_reading *reading, const orr_tree *tree,
                        const char *key, const char **path) {
    if (!tree)
        return true;
    if (!read_path(file, reading, tree, key, path))
        return false;
    const char *extension = strrchr(*path, '.');
    return (extension && orr_text_equal_folded(extension, ".lua")) ||
           orr_refuse(reading, tree->place, "%s is sent to clients, and must be a .lua file", key);
}

static bool add_logic(orr_world_file *file, orr_reading *reading, const orr_tree *tree) {
    const char *path = "";
    if (!read_path(file, reading, tree, "logic", &path))
        return false;
    for (size_t i = 0; i < file->logic_count; i++)
        if (strcmp(file->logic[i], path) == 0)
            return orr_refuse(reading, tree->place, "%s is given twice in logic",
                              orr_tree_phrase(tree).text);
    file->logic[file->logic_count++] = path;
    return true;
}

static bool read_logic(orr_world_file *file, orr_reading *reading, const orr_tree *tree) {
    if (tree->kind == ORR_TREE_TEXT)
        return add_logic(file, reading, tree);
    if (!orr_tree_expect_list(reading, tree, "logic", MOST_LOGIC))
        return false;
    for (uint32_t i = 0; i < tree->count; i++)
        if (!add_logic(file, reading, &tree->items[i]))
            return false;
    return true;
}

static bool read_timeline(orr_world_file *file, orr_reading *reading, const orr_tree *tree) {
    orr_timeline_context context = {&file->blueprint, file->logic_count > 0, &file->library};
    return orr_timeline_plan_read(&file->timeline, reading, tree, &context);
}

// `player` may be NULL.
static bool read_locomotion(orr_world_file *file, orr_reading *reading, const orr_tree *player) {
    const orr_tree *tree = player ? orr_tree_find(player, "locomotion") : NULL;
    if (!tree || orr_tree_is_false(tree))
        return true;
    file->locomotion_place = tree->place;
    return orr_tree_to_locomotion(reading, tree, &file->locomotion);
}

static void name_after_file(orr_world_settings *settings, const char *path) {
    orr_text_clean(settings->name, sizeof settings->name, orr_path_file(path));
    char *dot = strrchr(settings->name, '.');
    if (dot && dot != settings->name)
        *dot = 0;
}

static bool read_world(orr_world_file *file, orr_reading *reading, const orr_tree *root) {
    file_draft draft = {.settings.settings = orr_world_default_settings()};
    name_after_file(&draft.settings.settings, file->path);
    if (!orr_keys_read(reading, root, "a world", file_keys, &draft) ||
        (draft.assets && !orr_library_declare(&file->library, reading, draft.assets)) ||
        !orr_settings_draft_finish(reading, root, &draft.settings))
        return false;
    file->blueprint.defaults = draft.defaults;
    bool read =
        (!draft.logic || read_logic(file, reading, draft.logic)) &&
        read_script(file, reading, draft.shared_logic, "shared_logic", &file->shared_logic) &&
        read_script(file, reading, draft.client_logic, "client_logic", &file->client_logic) &&
        (!draft.camera || orr_tree_to_camera(reading, draft.camera, &file->camera)) &&
        read_locomotion(file, reading, draft.settings.player) &&
        orr_blueprint_read_properties(reading, draft.properties, &file->properties) &&
        orr_blueprint_read_bodies(&file->blueprint, reading, draft.bodies) &&
        orr_settings_draft_find_markers(reading, &file->blueprint, &draft.settings) &&
        (!draft.joints || orr_blueprint_read_joints(&file->blueprint, reading, draft.joints)) &&
        (!draft.timeline || read_timeline(file, reading, draft.timeline));
    file->settings = draft.settings.settings;
    return read;
}

// The tree is many times the size of what is kept of it, so it has an arena of its own.
static bool read_text(orr_world_file *file, orr_bytes text, orr_error *error) {
    orr_arena tree_arena = {0};
    orr_asset_source assets = orr_library_assets(&file->library);
    assets.scene = orr_scene_load;
    orr_reading reading = {file->path, error, &tree_arena, .context = &assets};
    const orr_tree *root = orr_document_parse(&reading, text);
    reading.arena = &file->arena;
    bool read = root && read_world(file, &reading, root);
    orr_map_free(&file->blueprint.names);
    orr_asset_source_free(&assets);
    orr_arena_free(&tree_arena);
    return read;
}

orr_world_file *orr_world_file_parse(const char *path, orr_bytes text,
                                     const orr_world_file_options *options, orr_error *error) {
    orr_world_file *file = ORR_NEW(orr_world_file);
    orr_text_copy(file->path, sizeof file->path, path);
    orr_path_parent(file->folder, file->path);
    file->library.folder = file->folder;
    if (options)
        file->library.options = *options;
    if (read_text(file, text, error))
        return file;
    orr_world_file_destroy(file);
    return NULL;
}

orr_world_file *orr_world_file_load(const char *world, const orr_world_file_options *options,
                                    orr_error *error) {
    char path[ORR_PATH_MAX];
    orr_writer text = {0};
    orr_world_file *file = NULL;
    if (orr_bundled_resolve(world, path, error) &&
        orr_file_read(path, ORR_DOCUMENT_MAX_BYTES, &text, error))
        file = orr_world_file_parse(path, orr_writer_bytes(&text), options, error);
    orr_writer_free(&text);
    return file;
}

void orr_world_file_destroy(orr_world_file *file) {
    if (!file)
        return;
    orr_blueprint_free(&file->blueprint);
    orr_timeline_plan_free(&file->timeline);
    orr_library_free(&file->library);
    orr_arena_free(&file->arena);
    free(file);
}

const char *orr_world_file_path(const orr_world_file *file) {
    return file->path;
}

const orr_world_settings *orr_world_file_settings(const orr_world_file *file) {
    return &file->settings;
}

size_t orr_world_file_logic_count(const orr_world_file *file) {
    return file->logic_count;
}

const char *orr_world_file_shared_logic(const orr_world_file *file) {
    return file->shared_logic;
}

const char *orr_world_file_client_logic(const orr_world_file *file) {
    return file->client_logic;
}

size_t orr_world_file_body_count(const orr_world_file *file) {
    return file->blueprint.nodes.count;
}

size_t orr_world_file_placeholder_count(const orr_world_file *file) {
    return file->library.placeholders;
}

const orr_timeline_plan *orr_world_file_timeline(const orr_world_file *file) {
    return &file->timeline;
}

size_t orr_world_file_scene_count(const orr_world_file *file) {
    return file->library.scenes.count;
}

const char *orr_world_file_scene(const orr_world_file *file, size_t index, orr_file_stamp *stamp) {
    *stamp = file->library.scenes.items[index].stamp;
    return file->library.scenes.items[index].path;
}

// The file's own properties come after, and so overrule it.
static bool set_sun(const orr_blueprint *blueprint, orr_world *world) {
    orr_sky_settings sky =
        *(const orr_sky_settings *)orr_component_read(world, (orr_node){0}, ORR_COMPONENT_SKY);
    sky.sun = blueprint->sun;
    sky.sunlight = orr_vec3_min(blueprint->sunlight, (orr_vec3){100, 100, 100});
    return orr_vec3_length(sky.sun) == 0 ||
           orr_component_set(world, (orr_node){0}, ORR_COMPONENT_SKY, &sky);
}

bool orr_world_file_populate(const orr_world_file *file, orr_world *world, orr_node *nodes,
                             orr_error *error) {
    // The timeline goes first, so that clients have it before any large download.
    const orr_writer *timeline = &file->timeline.encoded;
    orr_world_expect_timeline(world, timeline->size > 0);
    if ((timeline->size &&
         !orr_world_add_asset(world, NULL, timeline->data, timeline->size, NULL, error)) ||
        !orr_library_add_to_world(&file->library, world, error))
        return orr_fail_within(error, "%s", file->path);
    if (!set_sun(&file->blueprint, world) ||
        !orr_camera_set(world, (orr_player){0}, &file->camera) ||
        !orr_blueprint_set_properties(world, (orr_node){0}, file->properties))
        return orr_fail(error, "%s: %s", file->path, orr_world_error(world));
    orr_reading reading = {.file = file->path, .error = error};
    if (file->locomotion_place.line && !orr_world_set_player_locomotion(world, &file->locomotion))
        return orr_refuse(&reading, file->locomotion_place, "%s", orr_world_error(world));
    orr_node *own_nodes = nodes ? NULL : ORR_NEW_ARRAY(orr_node, file->blueprint.nodes.count);
    bool built =
        orr_blueprint_build(&file->blueprint, &reading, world, nodes ? nodes : own_nodes, NULL);
    free(own_nodes);
    return built;
}

static bool populate(void *context, orr_world *world, orr_error *error) {
    return orr_world_file_populate(context, world, NULL, error);
}

orr_world_source orr_world_file_source(const orr_world_file *file) {
    return (orr_world_source){
        .settings = &file->settings,
        .logic = file->logic,
        .logic_count = file->logic_count,
        .context = (void *)file,
        .populate = populate,
    };
}
