// The files of one saved world. At every moment one of three names holds a whole checkpoint:
//
//     checkpoint.new        written and synced, and about to become…
//     checkpoint            the latest, which then becomes…
//     checkpoint.previous
//
// `journal` and `journal.previous` each name the checkpoint that they follow.
// Any thread may call these functions.
#pragma once

#include "base/file.h"
#include "base/log.h"
#include "storage/journal.h"

// Where `orreryctl restore` leaves a backup for a running daemon to take.
#define ORR_PENDING_RESTORE "restore.pending"

enum {
    ORR_LOCK_FAILED = -1,
    ORR_LOCK_TAKEN = -2, // by another process
};

// Makes the folder, and gives a descriptor that holds it until closed or until the process dies.
int orr_folder_lock(const char *folder, orr_error *error);
void orr_folder_unlock(int lock); // a negative one is allowed

bool orr_folder_has(const char *folder, const char *name);

// The newest good checkpoint, with its journal folded in.
typedef struct orr_found_checkpoint {
    orr_checkpoint checkpoint;
    orr_writer file;     // its bytes; empty after a journal, until it is encoded
    bool passed_damaged; // the latest was damaged, and this is the one before
} orr_found_checkpoint;

// Logs a damaged checkpoint that it passes over, and a journal's torn tail. Changes nothing, and
// needs no lock.
orr_checkpoint_state orr_folder_read(const char *folder, orr_found_checkpoint *found,
                                     const orr_log *log, orr_error *error);
bool orr_found_checkpoint_encode(orr_found_checkpoint *found, orr_error *error);
void orr_found_checkpoint_free(orr_found_checkpoint *found);

// The rest need the lock. This makes `file` the latest.
bool orr_folder_write(const char *folder, orr_bytes file, orr_error *error);

// Starts the journal of the checkpoint that has just been written.
bool orr_folder_start_journal(const char *folder, orr_bytes checkpoint, orr_journal *journal,
                              orr_error *error);

// Copies a checkpoint to checkpoint.REASON-TICK, which nothing ever deletes.
bool orr_folder_keep(const char *folder, const char *reason, orr_found_checkpoint *found,
                     const orr_log *log, orr_error *error);

// Renames a damaged latest checkpoint, so that it cannot take the place of the good one before it.
void orr_folder_set_aside(const char *folder);

// Makes a backup the latest, after keeping what was. It refuses a backup of another world.
bool orr_folder_install(const char *folder, const orr_found_checkpoint *backup, const orr_log *log,
                        orr_error *error);
