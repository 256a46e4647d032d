// Any bytes as a world file. Those that load are also built. The bundled worlds are good seeds.
#include "loading/world_file.h"

enum {
    MOST_BUILT = 2000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // With no baker and no cache, a world that names a file starts no process and writes nothing.
    const orr_world_file_options options = {.cache_folder = "/dev/null", .baker = "/dev/null"};
    orr_error error;
    orr_world_file *file =
        orr_world_file_parse("/dev/null/world.yaml", (orr_bytes){data, size}, &options, &error);
    if (file && orr_world_file_body_count(file) <= MOST_BUILT) {
        orr_world *world =
            orr_world_create(&(orr_world_desc){.settings = orr_world_file_settings(file)}, &error);
        orr_world_file_populate(file, world, NULL, &error);
        orr_world_destroy(world);
    }
    orr_world_file_destroy(file);
    return 0;
}
