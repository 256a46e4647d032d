#include "loading/sounds.h"

#include "base/file.h"
#include "base/log.h"
#include "proto/sound.h"

static bool read_sound(const orr_library *library, const char *name, orr_writer *file,
                       orr_error *error) {
    char path[ORR_PATH_MAX];
    return orr_library_path(library, name, path, error) &&
           orr_file_read(path, ORR_MAX_SOUND_BYTES, file, error) &&
           (orr_sound_recognize(orr_writer_bytes(file)) != ORR_SOUND_FORMAT_UNKNOWN ||
            orr_fail(error, "%s is not an Ogg, MP3 or WAV file", path));
}

orr_asset orr_library_sound(orr_library *library, const char *name) {
    orr_asset asset = {0};
    if (orr_sound_find_bundled(name) != ORR_SOUND_NOT_BUNDLED)
        return asset;
    orr_writer file = {0};
    orr_error error;
    if (!read_sound(library, name, &file, &error) ||
        !orr_library_add_bytes(library, orr_writer_bytes(&file), &asset, &error))
        orr_log_warning(library->options.log, "a placeholder stands in for the sound \"%s\": %s",
                        name, error.text);
    orr_writer_free(&file);
    return asset;
}
