// An entry is (signed x, signed z, blob)*, and then a hash of all that.
#include "navigation/tile_cache.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/cache.h"
#include "base/flags.h"
#include "base/hash.h"

#define LARGEST_ENTRY (1u << 30)

// Named after the release too, which may build differently.
static bool find_entry(uint64_t key, char folder[ORR_PATH_MAX], char path[ORR_PATH_MAX]) {
    char name[64];
    snprintf(name, sizeof name, "%016" PRIx64 "-%s", key, orr_version());
    return orr_cache_folder(folder, "navigation") && orr_path_join(path, folder, name, NULL);
}

void orr_tile_cache_add(orr_writer *entry, int x, int z, orr_bytes tile) {
    orr_write_signed(entry, x);
    orr_write_signed(entry, z);
    orr_write_blob(entry, tile.data, tile.size);
}

void orr_tile_cache_save(uint64_t key, orr_writer *entry) {
    orr_write_u64(entry, orr_hash_bytes(key, entry->data, entry->size));
    char folder[ORR_PATH_MAX], path[ORR_PATH_MAX];
    if (find_entry(key, folder, path) && orr_folder_make(folder, NULL))
        orr_file_replace(path, orr_writer_bytes(entry), 0600, NULL);
}

bool orr_tile_cache_load(uint64_t key, orr_navmesh *mesh) {
    char folder[ORR_PATH_MAX], path[ORR_PATH_MAX];
    orr_writer entry = {0};
    bool whole = find_entry(key, folder, path) &&
                 orr_file_read(path, LARGEST_ENTRY, &entry, NULL) && entry.size >= sizeof key;
    orr_reader tiles = orr_reader_of(entry.data, whole ? entry.size - sizeof key : 0);
    if (whole) {
        orr_reader end = orr_reader_of(entry.data + tiles.size, sizeof key);
        whole = orr_read_u64(&end) == orr_hash_bytes(key, tiles.data, tiles.size);
    }
    while (whole && orr_reader_left(&tiles)) {
        int x = (int)orr_read_signed(&tiles), z = (int)orr_read_signed(&tiles);
        orr_bytes tile = orr_read_blob(&tiles);
        orr_navmesh_set_tile(mesh, x, z, tile.data, tile.size);
    }
    orr_writer_free(&entry);
    return whole;
}
