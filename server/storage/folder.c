#include "storage/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/memory.h"

#define LATEST "checkpoint"
#define ARRIVING "checkpoint.new"
#define PREVIOUS "checkpoint.previous"
#define JOURNAL "journal"
#define PREVIOUS_JOURNAL "journal.previous"

static const char *const journals[] = {JOURNAL, PREVIOUS_JOURNAL};

// A process that is killed in the middle of a write leaves one of these.
static void remove_partial_files(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (fnmatch(LATEST ".*.partial", entry->d_name, 0) == 0 ||
            fnmatch(JOURNAL ".*.partial", entry->d_name, 0) == 0)
            unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}

int orr_folder_lock(const char *folder, orr_error *error) {
    char path[ORR_PATH_MAX];
    if (!orr_folder_make(folder, error) || !orr_path_join(path, folder, "lock", error))
        return ORR_LOCK_FAILED;
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        remove_partial_files(folder);
        return lock;
    }
    int cause = errno;
    orr_folder_unlock(lock);
    if (cause != EWOULDBLOCK) {
        orr_fail(error, "cannot lock %s: %s", path, strerror(cause));
        return ORR_LOCK_FAILED;
    }
    orr_fail(error, "%s is in use by another daemon; give each its own --data folder", folder);
    return ORR_LOCK_TAKEN;
}

void orr_folder_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}

bool orr_folder_has(const char *folder, const char *name) {
    char path[ORR_PATH_MAX];
    return orr_path_join(path, folder, name, NULL) && orr_file_exists(path);
}

// The previous journal is for the previous checkpoint, which a running daemon may just have made of
// the one that was found.
static orr_checkpoint_state replay_journal(const char *folder, orr_found_checkpoint *found,
                                           const orr_log *log, orr_error *error) {
    orr_replay replay = ORR_REPLAY_UNRELATED;
    for (size_t i = 0; i < ORR_COUNT(journals) && replay == ORR_REPLAY_UNRELATED; i++) {
        char path[ORR_PATH_MAX];
        replay = orr_path_join(path, folder, journals[i], error)
                     ? orr_journal_replay(path, &found->checkpoint, &found->file, log, error)
                     : ORR_REPLAY_FAILED;
    }
    return replay == ORR_REPLAY_FAILED ? ORR_CHECKPOINT_UNREADABLE : ORR_CHECKPOINT_GOOD;
}

orr_checkpoint_state orr_folder_read(const char *folder, orr_found_checkpoint *found,
                                     const orr_log *log, orr_error *error) {
    // The latest comes up twice, for a reader who looked just as a running daemon was renaming.
    static const char *const names[] = {LATEST, ARRIVING, LATEST, PREVIOUS};
    orr_error damage = {0}, problem;
    *found = (orr_found_checkpoint){0};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        char path[ORR_PATH_MAX];
        if (!orr_path_join(path, folder, names[i], error))
            return ORR_CHECKPOINT_UNREADABLE;
        switch (orr_checkpoint_read(path, &found->file, &found->checkpoint, &problem)) {
        case ORR_CHECKPOINT_GOOD:
            found->passed_damaged = *damage.text;
            if (found->passed_damaged)
                orr_log_warning(log, "%s; falling back on %s", damage.text, path);
            return replay_journal(folder, found, log, error);
        case ORR_CHECKPOINT_UNREADABLE:
            orr_fail(error, "%s", problem.text);
            return ORR_CHECKPOINT_UNREADABLE;
        case ORR_CHECKPOINT_DAMAGED:
            damage = *damage.text ? damage : problem;
            break;
        case ORR_CHECKPOINT_MISSING:
            break;
        }
    }
    if (!*damage.text) {
        orr_fail(error, "%s holds no checkpoint", folder);
        return ORR_CHECKPOINT_MISSING;
    }
    orr_fail(error,
             "%s, and there is no good one before it; use \"orreryctl restore\", or move the "
             "checkpoints away to start afresh",
             damage.text);
    return ORR_CHECKPOINT_DAMAGED;
}

bool orr_found_checkpoint_encode(orr_found_checkpoint *found, orr_error *error) {
    orr_writer body = {0};
    bool is_encoded =
        found->file.size || orr_checkpoint_encode(&found->checkpoint, &body, &found->file, error);
    orr_writer_free(&body);
    return is_encoded;
}

void orr_found_checkpoint_free(orr_found_checkpoint *found) {
    orr_checkpoint_free(&found->checkpoint);
    orr_writer_free(&found->file);
}

static bool promote(int folder) {
    return (renameat(folder, LATEST, folder, PREVIOUS) == 0 || errno == ENOENT) &&
           renameat(folder, ARRIVING, folder, LATEST) == 0 &&
           (fsync(folder) == 0 || errno == EINVAL);
}

bool orr_folder_write(const char *folder, orr_bytes file, orr_error *error) {
    char path[ORR_PATH_MAX];
    if (!orr_path_join(path, folder, ARRIVING, error) || !orr_file_replace(path, file, 0644, error))
        return false;
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool promoted = (descriptor >= 0 && promote(descriptor)) ||
                    orr_fail(error, "cannot rename %s: %s", path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return promoted;
}

bool orr_folder_start_journal(const char *folder, orr_bytes checkpoint, orr_journal *journal,
                              orr_error *error) {
    char path[ORR_PATH_MAX], previous[ORR_PATH_MAX];
    if (!orr_path_join(path, folder, JOURNAL, error) ||
        !orr_path_join(previous, folder, PREVIOUS_JOURNAL, error))
        return false;
    if (rename(path, previous) != 0 && errno != ENOENT)
        return orr_fail(error, "cannot rename %s: %s", path, strerror(errno));
    return orr_journal_start(journal, path, checkpoint, error);
}

// A backup may be the very checkpoint that a journal follows.
static bool remove_journals(const char *folder, orr_error *error) {
    for (size_t i = 0; i < ORR_COUNT(journals); i++) {
        char path[ORR_PATH_MAX];
        if (!orr_path_join(path, folder, journals[i], error))
            return false;
        if (remove(path) != 0 && errno != ENOENT)
            return orr_fail(error, "cannot remove %s: %s", path, strerror(errno));
    }
    return true;
}

bool orr_folder_keep(const char *folder, const char *reason, orr_found_checkpoint *found,
                     const orr_log *log, orr_error *error) {
    char name[96], path[ORR_PATH_MAX];
    snprintf(name, sizeof name, LATEST ".%s-%" PRIu64, reason, found->checkpoint.state.tick);
    if (!orr_path_join(path, folder, name, error) || !orr_found_checkpoint_encode(found, error) ||
        !orr_file_replace(path, orr_writer_bytes(&found->file), 0644, error))
        return false;
    orr_log_info(log, "the world as it was is kept in %s", path);
    return true;
}

void orr_folder_set_aside(const char *folder) {
    char latest[ORR_PATH_MAX], aside[ORR_PATH_MAX];
    if (orr_path_join(latest, folder, LATEST, NULL) &&
        orr_path_join(aside, folder, LATEST ".damaged", NULL))
        rename(latest, aside);
}

bool orr_folder_install(const char *folder, const orr_found_checkpoint *backup, const orr_log *log,
                        orr_error *error) {
    orr_found_checkpoint present;
    orr_checkpoint_state state = orr_folder_read(folder, &present, log, error);
    bool may_go = state != ORR_CHECKPOINT_UNREADABLE;
    if (state == ORR_CHECKPOINT_GOOD)
        may_go = orr_checkpoint_is_of(&backup->checkpoint, present.checkpoint.world, "the backup",
                                      error) &&
                 orr_folder_keep(folder, "before-restore", &present, log, error);
    if (may_go && (state == ORR_CHECKPOINT_DAMAGED || present.passed_damaged))
        orr_folder_set_aside(folder);
    orr_found_checkpoint_free(&present);
    return may_go && remove_journals(folder, error) &&
           orr_folder_write(folder, orr_writer_bytes(&backup->file), error);
}
