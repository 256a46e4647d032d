#include "memory_file.h"

#include "base/file.h"

#include <string.h>

static const char *file_name;
static orr_bytes file_contents;

void memory_file_set(const char *name, orr_bytes contents) {
    file_name = name;
    file_contents = contents;
}

bool __wrap_orr_file_exists(const char *path) {
    return strcmp(orr_path_file(path), file_name) == 0;
}

bool __wrap_orr_file_read(const char *path, size_t limit, orr_writer *into, orr_error *error) {
    if (!__wrap_orr_file_exists(path) || file_contents.size > limit)
        return orr_fail(error, "cannot read %s", path);
    orr_write_raw(into, file_contents.data, file_contents.size);
    orr_write_u8(into, 0);
    into->size--;
    return true;
}
