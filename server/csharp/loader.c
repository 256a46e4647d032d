#include "csharp/loader.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/file_watch.h"
#include "base/memory.h"
#include "base/text.h"
#include "csharp/runtime.h"
#include "world/world.h"

#define EXTENSION ".dll"
#define MAX_API_SIZE (64u << 20)

typedef struct assembly {
    orr_bridge bridge; // first, since the hooks take one for the other
    char path[ORR_PATH_MAX];
    atomic_uint errors;
    orr_file_watch dependencies; // the kernel watches the assembly itself
} assembly;

static void print(orr_bridge *bridge, const char *text) {
    orr_print(bridge->world, "%s", text);
}

static void report(orr_bridge *bridge, const char *text) {
    assembly *self = (assembly *)bridge;
    atomic_fetch_add(&self->errors, 1);
    if (text)
        orr_log_error(orr_world_log(bridge->world), "%s: %s", orr_path_file(self->path), text);
}

static void answer(orr_call *call, const char *text) {
    orr_call_print(call, "%s", text);
}

static void watch(orr_bridge *bridge, const char *path) {
    orr_file_watch_add(&((assembly *)bridge)->dependencies, path, orr_file_stamp_of(path));
}

static void write_bytes(void *writer, const uint8_t *bytes, size_t size) {
    orr_write_raw(writer, bytes, size);
}

static void fail(void *error, const char *text) {
    orr_fail(error, "%s", text);
}

static bool save(void *state, orr_writer *writer, orr_error *error) {
    orr_bridge *bridge = state;
    return bridge->save(bridge, writer, error);
}

static bool restore(void *state, const uint8_t *bytes, size_t size, orr_error *error) {
    orr_bridge *bridge = state;
    return bridge->restore(bridge, bytes, size, error);
}

static uint32_t take_errors(void *state) {
    assembly *self = state;
    return atomic_load(&self->errors) ? atomic_exchange(&self->errors, 0) : 0;
}

static bool is_stale(void *state) {
    return orr_file_watch_poll(&((assembly *)state)->dependencies);
}

static void destroy(void *state) {
    assembly *self = state;
    if (self->bridge.unload)
        self->bridge.unload(&self->bridge);
    orr_file_watch_free(&self->dependencies);
    free(self);
}

static bool require_beside(const char *path, orr_error *error) {
    return orr_file_exists(path) ||
           orr_fail(error,
                    "%s is not beside it; \"dotnet build\" puts it there in a project that "
                    "\"orreryctl new --language csharp\" made",
                    orr_path_file(path));
}

static orr_bridge_entry *start_bridge(const char *path, orr_error *error) {
    if (!orr_file_exists(path)) {
        orr_fail(error, "there is no such file; run \"dotnet build\" first");
        return NULL;
    }
    char folder[ORR_PATH_MAX], api[ORR_PATH_MAX], config[ORR_PATH_MAX + 32];
    orr_path_parent(folder, path);
    snprintf(config, sizeof config, "%.*s.runtimeconfig.json",
             (int)(strlen(path) - strlen(EXTENSION)), path);
    orr_writer file = {0};
    bool has_files = orr_path_join(api, folder, "Orrery.dll", error) &&
                     require_beside(api, error) && require_beside(config, error) &&
                     orr_file_read(api, MAX_API_SIZE, &file, error);
    orr_bridge_entry *entry =
        has_files ? orr_dotnet_start(config, orr_writer_bytes(&file), error) : NULL;
    orr_writer_free(&file);
    return entry;
}

static bool load(void *context, orr_world *world, const char *path, orr_logic *logic,
                 orr_error *error) {
    (void)context;
    orr_bridge_entry *entry = start_bridge(path, error);
    if (!entry)
        return orr_fail_within(error, "%s", path);
    assembly *self = ORR_NEW(assembly);
    orr_text_copy(self->path, sizeof self->path, path);
    *logic = (orr_logic){
        .hooks.name = orr_path_file(self->path),
        .state = self,
        .save = save,
        .restore = restore,
        .take_errors = take_errors,
        .is_stale = is_stale,
        .destroy = destroy,
    };
    self->bridge = (orr_bridge){
        .version = ORR_BRIDGE_VERSION,
        .path = self->path,
        .world = world,
        .print = print,
        .report = report,
        .failure_count = orr_world_error_count,
        .answer = answer,
        .watch = watch,
        .write = write_bytes,
        .fail = fail,
        .hooks = &logic->hooks,
    };
    if (entry(&self->bridge, error))
        return true;
    destroy(self);
    return orr_fail_within(error, "%s", path);
}

orr_logic_loader orr_csharp_loader(void) {
    return (orr_logic_loader){.extension = EXTENSION, .load = load};
}
