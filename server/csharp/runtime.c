// Debian has neither .NET's hosting headers nor nethost, so the few declarations are made here, and
// the runtime is looked for where its installers put it.
#include "csharp/runtime.h"

#include <dlfcn.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"

#define INSTALL                                                                                    \
    "install its runtime (Microsoft's dotnet-runtime-10.0, or conda-forge's dotnet-runtime), "     \
    "and put `dotnet` on the PATH or its folder in DOTNET_ROOT"

#define USUAL_ROOTS "/usr/share/dotnet:/usr/lib/dotnet:/usr/lib64/dotnet"

#define GET_FUNCTION_POINTER 6 // of hostfxr_delegate_type
#define LOAD_ASSEMBLY_BYTES 8
#define UNMANAGED_CALLERS_ONLY ((const char *)-1) // NOLINT(performance-no-int-to-ptr)
#define BAD_IMAGE ((int32_t)0x8007000b)
#define FRAMEWORK_MISSING ((int32_t)0x80008096)

typedef void error_writer(const char *message);

typedef struct hostfxr {
    error_writer *(*set_error_writer)(error_writer *writer);
    int32_t (*initialize)(const char *config, const void *parameters, void **context);
    int32_t (*get_delegate)(void *context, int type, void *delegate);
    int32_t (*close)(void *context);
} hostfxr;

typedef struct runtime {
    int32_t (*load_assembly)(const void *bytes, size_t size, const void *symbols,
                             size_t symbols_size, void *load_context, void *reserved);
    int32_t (*get_function)(const char *type, const char *method, const char *delegate_type,
                            void *load_context, void *reserved, void *function);
} runtime;

// The latest hostfxr in a folder that holds `dotnet`, which may be a link to the real one.
static bool find_in(const char *folder, char found[ORR_PATH_MAX]) {
    char link[ORR_PATH_MAX], program[ORR_PATH_MAX], root[ORR_PATH_MAX], pattern[ORR_PATH_MAX];
    if (!orr_path_join(link, folder, "dotnet", NULL) || !realpath(link, program))
        return false;
    orr_path_parent(root, program);
    glob_t matches;
    if (!orr_path_join(pattern, root, "host/fxr/*/libhostfxr.so", NULL) ||
        glob(pattern, 0, NULL, &matches))
        return false;
    const char *latest = matches.gl_pathv[0];
    for (size_t i = 1; i < matches.gl_pathc; i++)
        if (strverscmp(matches.gl_pathv[i], latest) > 0)
            latest = matches.gl_pathv[i];
    snprintf(found, ORR_PATH_MAX, "%s", latest);
    globfree(&matches);
    return true;
}

// `folders` is written as PATH is, and may be NULL.
static bool find_among(const char *folders, char found[ORR_PATH_MAX]) {
    for (const char *at = folders; at && *at; at += strspn(at, ":")) {
        char folder[ORR_PATH_MAX];
        size_t size = strcspn(at, ":");
        snprintf(folder, sizeof folder, "%.*s", (int)size, at);
        if (size && find_in(folder, found))
            return true;
        at += size;
    }
    return false;
}

static bool find_hostfxr(char found[ORR_PATH_MAX], orr_error *error) {
    const char *root = getenv("DOTNET_ROOT");
    if (root && *root)
        return find_in(root, found) ||
               orr_fail(error, "it needs .NET, and DOTNET_ROOT (%s) has none; " INSTALL, root);
    return find_among(getenv("PATH"), found) || find_among(USUAL_ROOTS, found) ||
           orr_fail(error, "it needs .NET, which was not found; " INSTALL);
}

static bool find_symbol(void *library, const char *name, void *function) {
    void *symbol = dlsym(library, name);
    memcpy(function, &symbol, sizeof symbol);
    return symbol;
}

// It is never closed, as .NET cannot be unloaded.
static bool open_hostfxr(hostfxr *host, orr_error *error) {
    char path[ORR_PATH_MAX];
    if (!find_hostfxr(path, error))
        return false;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library && find_symbol(library, "hostfxr_set_error_writer", &host->set_error_writer) &&
        find_symbol(library, "hostfxr_initialize_for_runtime_config", &host->initialize) &&
        find_symbol(library, "hostfxr_get_runtime_delegate", &host->get_delegate) &&
        find_symbol(library, "hostfxr_close", &host->close))
        return true;
    orr_fail(error, "%s; " INSTALL, dlerror());
    return false;
}

// hostfxr has one writer for each thread, and gives it no context.
static _Thread_local orr_error complaint;

// What follows "Learn more" is only links.
static void keep_complaint(const char *message) {
    size_t size = strlen(complaint.text);
    if (!strstr(complaint.text, "Learn more"))
        snprintf(complaint.text + size, sizeof complaint.text - size, "%s ", message);
}

static bool explain(int32_t status, orr_error *error) {
    char *links = strstr(complaint.text, "Learn more");
    if (links)
        *links = '\0';
    for (char *line = complaint.text; (line = strchr(line, '\n'));)
        *line = ' ';
    if (status == FRAMEWORK_MISSING)
        return orr_fail(error, "it needs another version of .NET; " INSTALL ". .NET says: %s",
                        complaint.text);
    return orr_fail(error, ".NET cannot run it (0x%x): %s", (unsigned)status, complaint.text);
}

static bool start_runtime(const hostfxr *host, const char *config, runtime *started,
                          orr_error *error) {
    complaint.text[0] = '\0';
    error_writer *previous = host->set_error_writer(keep_complaint);
    // .NET takes SIGTERM, and would end the process before the daemon had drained or saved.
    struct sigaction terminate;
    sigaction(SIGTERM, NULL, &terminate);
    void *context = NULL;
    int32_t status = host->initialize(config, NULL, &context);
    if (status >= 0)
        status = host->get_delegate(context, LOAD_ASSEMBLY_BYTES, &started->load_assembly);
    if (status >= 0)
        status = host->get_delegate(context, GET_FUNCTION_POINTER, &started->get_function);
    if (context)
        host->close(context);
    sigaction(SIGTERM, &terminate, NULL);
    host->set_error_writer(previous);
    if (status < 0)
        explain(status, error);
    return status >= 0;
}

orr_bridge_entry *orr_dotnet_start(const char *config, orr_bytes api, orr_error *error) {
    hostfxr host;
    runtime started;
    if (!open_hostfxr(&host, error) || !start_runtime(&host, config, &started, error))
        return NULL;
    // From bytes, since .NET maps a file, and a copy over that would crash it. It refuses a second
    // Orrery.dll that differs from the first, and then the first serves.
    orr_bridge_entry *entry = NULL;
    int32_t status = started.load_assembly(api.data, api.size, NULL, 0, NULL, NULL);
    if (status != BAD_IMAGE)
        status = started.get_function("Orrery.Bridge, Orrery", "Load", UNMANAGED_CALLERS_ONLY, NULL,
                                      NULL, &entry);
    if (status < 0)
        orr_fail(error, "the Orrery.dll beside it cannot be loaded (0x%x); run \"dotnet build\"",
                 (unsigned)status);
    return entry;
}
