#include "storage/backup.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "storage/folder.h"
#include "store/archive.h"
#include "store/store.h"

static void describe(const orr_checkpoint *checkpoint, orr_backup_info *info) {
    orr_text_clean(info->world, sizeof info->world, checkpoint->world);
    info->tick = checkpoint->state.tick;
    info->nodes = checkpoint->state.node_count;
}

static bool write_backup(const char *folder, const char *path, orr_bytes world,
                         orr_backup_info *info, orr_error *error) {
    char store[ORR_PATH_MAX];
    if (!orr_path_join(store, folder, ORR_STORE_FILE, error))
        return false;
    info->has_store = orr_file_exists(store);
    return info->has_store ? orr_archive_write(path, store, world, error)
                           : orr_file_replace(path, world, 0644, error);
}

bool orr_backup_make(const char *folder, const char *path, orr_backup_info *info,
                     orr_error *error) {
    orr_found_checkpoint found;
    bool made = orr_folder_read(folder, &found, NULL, error) == ORR_CHECKPOINT_GOOD &&
                orr_found_checkpoint_encode(&found, error) &&
                write_backup(folder, path, orr_writer_bytes(&found.file), info, error);
    describe(&found.checkpoint, info);
    orr_found_checkpoint_free(&found);
    return made;
}

// The daemon checks the world too, but could tell only its own log.
static bool leave_for_daemon(const char *folder, const orr_found_checkpoint *backup,
                             orr_error *error) {
    char path[ORR_PATH_MAX];
    orr_found_checkpoint present;
    bool fits =
        orr_folder_read(folder, &present, NULL, NULL) != ORR_CHECKPOINT_GOOD ||
        orr_checkpoint_is_of(&backup->checkpoint, present.checkpoint.world, "the backup", error);
    orr_found_checkpoint_free(&present);
    return fits && orr_path_join(path, folder, ORR_PENDING_RESTORE, error) &&
           orr_file_replace(path, orr_writer_bytes(&backup->file), 0644, error);
}

static bool read_backup(const char *path, orr_found_checkpoint *backup, orr_error *error) {
    if (!orr_archive_is_at(path))
        return orr_checkpoint_read(path, &backup->file, &backup->checkpoint, error) ==
               ORR_CHECKPOINT_GOOD;
    return orr_archive_read_world(path, &backup->file, error) &&
           (orr_checkpoint_decode(orr_writer_bytes(&backup->file), &backup->checkpoint, error) ==
                ORR_CHECKPOINT_GOOD ||
            orr_fail_within(error, "%s", path));
}

bool orr_backup_restore(const char *folder, const char *path, orr_backup_info *info, bool *pending,
                        orr_error *error) {
    orr_found_checkpoint backup = {0};
    int lock = ORR_LOCK_FAILED;
    info->has_store = orr_archive_is_at(path);
    if (read_backup(path, &backup, error))
        lock = orr_folder_lock(folder, error);
    *pending = lock == ORR_LOCK_TAKEN;
    bool done = *pending ? leave_for_daemon(folder, &backup, error)
                         : lock >= 0 && orr_folder_install(folder, &backup, NULL, error);
    char overtaken[ORR_PATH_MAX]; // a backup that a daemon never took would undo this one
    if (done && !*pending && orr_path_join(overtaken, folder, ORR_PENDING_RESTORE, NULL))
        remove(overtaken);
    orr_folder_unlock(lock);
    describe(&backup.checkpoint, info);
    orr_found_checkpoint_free(&backup);
    return done;
}

bool orr_backup_restore_store(const char *folder, const char *path, orr_error *error) {
    char store[ORR_PATH_MAX], kept[ORR_PATH_MAX + 64];
    if (!orr_path_join(store, folder, ORR_STORE_FILE, error))
        return false;
    snprintf(kept, sizeof kept, "%s.before-restore-%lld-%d", store, (long long)time(NULL),
             (int)getpid());
    return orr_archive_restore_store(path, store, kept, error) ||
           orr_fail_within(error, "the world is restored, but not the store");
}

bool orr_backup_is_pending(const char *folder) {
    return orr_folder_has(folder, ORR_PENDING_RESTORE);
}
