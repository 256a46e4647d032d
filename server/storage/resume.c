// Resuming: finds the world's folder and its checkpoint, and brings that back over the file.
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "storage/merge.h"
#include "storage/saver_state.h"

struct orr_resumption {
    char folder[ORR_PATH_MAX];
    int lock; // negative if the saver holds that folder already
    orr_arena marks;
    orr_fingerprint file;
    bool is_restored, has_checkpoint;
    orr_found_checkpoint found;
    uint32_t edits, node_count;
};

// A world's name is anybody's text, so all but its letters and digits are spelt in hexadecimal.
static bool guest_folder(char path[ORR_PATH_MAX], const char *root, const char *world,
                         orr_error *error) {
    char name[sizeof "worlds/_" + 3 * ORR_MAX_NAME] = "worlds/_";
    size_t size = strlen("worlds/");
    for (const unsigned char *at = (const unsigned char *)world; *at; at++) {
        bool plain = *at < 128 && (isalnum(*at) || *at == '-');
        size += (size_t)snprintf(name + size, sizeof name - size, plain ? "%c" : "%%%02X", *at);
    }
    return orr_path_join(path, root, name, error);
}

static bool belongs_to_another(const char *folder, const char *world) {
    orr_found_checkpoint found;
    orr_checkpoint_state state = orr_folder_read(folder, &found, NULL, NULL);
    bool is_free = state == ORR_CHECKPOINT_MISSING ||
                   (state == ORR_CHECKPOINT_GOOD && strcmp(found.checkpoint.world, world) == 0);
    orr_found_checkpoint_free(&found);
    return !is_free;
}

static bool is_saving(const orr_saver *saver, const char *world) {
    return saver->has_served && strcmp(world, saver->world) == 0;
}

static bool choose_folder(const orr_saver *saver, const char *world, orr_resumption *into,
                          orr_error *error) {
    if (is_saving(saver, world))
        return orr_text_copy(into->folder, sizeof into->folder, saver->folder);
    if (!guest_folder(into->folder, saver->root, world, error))
        return false;
    bool is_guest = orr_file_exists(into->folder) ||
                    (saver->has_served && (strcmp(saver->folder, saver->root) == 0 ||
                                           belongs_to_another(saver->root, world)));
    if (!is_guest)
        return orr_text_copy(into->folder, sizeof into->folder, saver->root);
    return saver->dry_run || (into->lock = orr_folder_lock(into->folder, error)) >= 0;
}

// A backup that cannot be used is reported and dropped: it is a copy, and the world can go on.
static void take_pending_restore(const orr_saver *saver, const char *folder) {
    char path[ORR_PATH_MAX];
    if (saver->dry_run || !orr_path_join(path, folder, ORR_PENDING_RESTORE, NULL) ||
        !orr_file_exists(path))
        return;
    orr_error error;
    orr_found_checkpoint backup = {0};
    if (orr_checkpoint_read(path, &backup.file, &backup.checkpoint, &error) ==
            ORR_CHECKPOINT_GOOD &&
        orr_folder_install(folder, &backup, saver->log, &error))
        orr_log_info(saver->log, "restoring a backup");
    else
        orr_log_error(saver->log, "a backup was not restored: %s", error.text);
    orr_found_checkpoint_free(&backup);
    remove(path);
}

static bool restore_world(const orr_saver *saver, orr_world *world, orr_resumption *from,
                          orr_error *error) {
    const char *name = orr_world_get_settings(world)->name;
    if (!choose_folder(saver, name, from, error))
        return false;
    take_pending_restore(saver, from->folder);
    orr_checkpoint_state state = orr_folder_read(from->folder, &from->found, saver->log, error);
    from->has_checkpoint = state == ORR_CHECKPOINT_GOOD;
    if (!from->has_checkpoint)
        return state == ORR_CHECKPOINT_MISSING;
    orr_checkpoint merged = from->found.checkpoint; // which stays as it was, in case it is kept
    if (!orr_checkpoint_is_of(&merged, name, "the checkpoint", error))
        return orr_fail_within(error, "%s", from->folder);
    from->edits = orr_checkpoint_merge(&merged, orr_world_baseline(world), &from->file, saver->log);
    from->found.checkpoint.state.arena = merged.state.arena;
    from->node_count = merged.state.node_count;
    return orr_world_restore(world, &merged.state) ||
           orr_fail(error, "%s: cannot resume: %s", from->folder, orr_world_error(world));
}

orr_resumption *orr_saver_begin_resuming(const orr_saver *saver, orr_world *world,
                                         orr_error *error) {
    orr_resumption *resumption = ORR_NEW(orr_resumption);
    resumption->lock = ORR_LOCK_FAILED;
    resumption->file = orr_fingerprint_take(orr_world_baseline(world), &resumption->marks);
    if (is_saving(saver, orr_world_get_settings(world)->name))
        return resumption;
    // Encoded now, lest the second step have to, to keep it for a script that has been edited.
    resumption->is_restored =
        restore_world(saver, world, resumption, error) &&
        (!resumption->has_checkpoint || orr_found_checkpoint_encode(&resumption->found, error));
    if (resumption->is_restored)
        return resumption;
    orr_resumption_destroy(resumption);
    return NULL;
}

void orr_resumption_destroy(orr_resumption *resumption) {
    if (!resumption)
        return;
    orr_folder_unlock(resumption->lock);
    orr_arena_free(&resumption->marks);
    orr_found_checkpoint_free(&resumption->found);
    free(resumption);
}

static const orr_saved_logic *find_logic(const orr_saved_logic *list, uint32_t count,
                                         const char *name, uint64_t digest) {
    const orr_saved_logic *found = NULL;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(list[i].name, name) == 0 && (!found || list[i].digest == digest))
            found = &list[i];
    return found;
}

static uint32_t log_logic_edits(const orr_saver *saver, const orr_checkpoint *saved) {
    uint32_t edits = 0;
    const orr_logic_states *present = &saver->writer.logic;
    ORR_EACH (logic, &present->list) {
        const orr_saved_logic *before =
            find_logic(saved->logic, saved->logic_count, logic->name, logic->digest);
        if (before && before->digest == logic->digest)
            continue;
        orr_log_info(saver->log,
                     before ? "%s has been edited, and keeps its saved state" : "%s is new",
                     logic->name);
        edits++;
    }
    for (uint32_t i = 0; i < saved->logic_count; i++) {
        const char *name = saved->logic[i].name;
        if (find_logic(present->list.items, present->list.count, name, 0))
            continue;
        orr_log_warning(saver->log, "the world no longer has %s, whose saved state is dropped",
                        name);
        edits++;
    }
    return edits;
}

static bool restore_logic(orr_saver *saver, orr_kernel *kernel, const orr_checkpoint *saved,
                          orr_error *error) {
    for (uint32_t i = 0; i < saved->logic_count; i++) {
        const orr_saved_logic *logic = &saved->logic[i];
        if (!orr_kernel_restore_logic(kernel, logic->name, logic->bytes, logic->size, error))
            return false;
    }
    return orr_save_writer_take_logic(&saver->writer, kernel, error);
}

static bool resume_logic(orr_saver *saver, orr_kernel *kernel, orr_resumption *from,
                         orr_error *error) {
    orr_found_checkpoint *found = &from->found;
    const orr_checkpoint *saved = &found->checkpoint;
    if (!restore_logic(saver, kernel, saved, error))
        return orr_fail_within(error, "%s: cannot resume", saver->folder);
    uint32_t edits = from->edits + log_logic_edits(saver, saved);
    if (!saver->dry_run && edits &&
        !orr_folder_keep(saver->folder, "before-edit", found, saver->log, error))
        return false;
    if (!saver->dry_run && found->passed_damaged)
        orr_folder_set_aside(saver->folder);
    orr_log_info(saver->log, "%s at tick %" PRIu64 " with %u nodes and %u edits, from %s",
                 saver->dry_run ? "would resume" : "resumed", saved->state.tick, from->node_count,
                 edits, saver->folder);
    return true;
}

bool orr_saver_finish_resuming(orr_saver *saver, orr_kernel *kernel, orr_resumption *from,
                               bool *resumed, orr_error *error) {
    orr_world *world = orr_kernel_world(kernel);
    if (!from->is_restored && !restore_world(saver, world, from, error))
        return false;
    if (strcmp(saver->folder, from->folder) != 0 || from->lock >= 0) {
        orr_folder_unlock(saver->folder_lock);
        saver->folder_lock = from->lock;
        from->lock = ORR_LOCK_FAILED;
    }
    orr_text_copy(saver->folder, sizeof saver->folder, from->folder);
    orr_text_copy(saver->world, sizeof saver->world, orr_world_get_settings(world)->name);
    ORR_SWAP(saver->marks, from->marks);
    orr_save_writer_enter_world(&saver->writer, saver->folder, world, from->file);

    *resumed = from->has_checkpoint;
    if (!*resumed)
        orr_log_info(saver->log, "%s holds no checkpoint, so the world starts fresh",
                     saver->folder);
    else if (!resume_logic(saver, kernel, from, error))
        return *resumed = false;
    saver->has_served = true;
    saver->epoch = orr_world_epoch(world);
    saver->next_checkpoint = INT64_MIN;
    return true;
}
