// Keeps a world in a data folder: resumes it, merges in the edits to its file, and writes a
// checkpoint every five seconds and its journal between. Main thread only; the writing is done on a
// thread of its own.
#pragma once

#include "kernel/kernel.h"

#define ORR_CHECKPOINT_INTERVAL (5 * ORR_SECOND)
#define ORR_JOURNAL_INTERVAL (ORR_SECOND / 4)

typedef struct orr_saver orr_saver;

typedef struct orr_saver_desc {
    const char *folder;
    const orr_log *log; // borrowed; may be NULL
    bool dry_run;       // resumes and logs as usual, but takes no lock and changes no file
} orr_saver_desc;

// Makes the folder and locks it. Fails if another process has it.
orr_saver *orr_saver_open(const orr_saver_desc *desc, orr_error *error);

// Writes nothing more: flush first. NULL is allowed.
void orr_saver_close(orr_saver *saver);

// Resuming has two steps, so that a world can be prepared beside the one being saved. The first
// restores it, on any thread. The second restores its logic, once the kernel's world has adopted
// it; and the world too if it replaces one of the same name, whose last save is not made until
// then.
//
// They fail, and leave the folder alone, if the checkpoint there is another world's, of a later
// format, or damaged with no good one before it. A world that is loaded after the first is not
// refused, but saved under worlds/NAME.
typedef struct orr_resumption orr_resumption;
orr_resumption *orr_saver_begin_resuming(const orr_saver *saver, orr_world *world,
                                         orr_error *error);
bool orr_saver_finish_resuming(orr_saver *saver, orr_kernel *kernel, orr_resumption *from,
                               bool *resumed, orr_error *error);
void orr_resumption_destroy(orr_resumption *resumption); // NULL is allowed

// For an orr_program's `idle`. Returns true when `orreryctl restore` has left a backup for the
// running world: the caller then loads that world again, which resumes from the backup.
bool orr_saver_idle(orr_saver *saver, orr_kernel *kernel, orr_time now);

// Each saves now and waits for that: the first as a checkpoint, and the second, which is quicker,
// in the journal. One must come before each orr_kernel_load and before orr_kernel_destroy, since
// the writer borrows from the world. A failure is logged and counted.
bool orr_saver_flush(orr_saver *saver, orr_kernel *kernel);
bool orr_saver_flush_journal(orr_saver *saver, orr_kernel *kernel);

// Whether a flush would first have to wait for a save that is being written.
bool orr_saver_is_busy(const orr_saver *saver);

typedef enum orr_save_outcome {
    ORR_SAVE_PENDING,
    ORR_SAVE_ON_DISK,
    ORR_SAVE_FAILED,
} orr_save_outcome;

// Asks for a save as soon as the writer is free, and gives a number by which to ask how it went.
uint32_t orr_saver_request(orr_saver *saver);
orr_save_outcome orr_saver_outcome(const orr_saver *saver, uint32_t request, orr_error *error);

typedef struct orr_saver_stats {
    uint64_t taken;                    // saves of either kind
    uint64_t written, entries, failed; // checkpoints; entries of the journal; either
    uint64_t bytes, logic_bytes; // of the last checkpoint, and of the logic's state in it, unpacked
    orr_time saved_at;           // the `now` at which that one was taken
} orr_saver_stats;

orr_saver_stats orr_saver_get_stats(const orr_saver *saver);
