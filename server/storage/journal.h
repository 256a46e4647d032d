// What has changed since a checkpoint, in a file that only grows:
//
//     file  = "ORRERY-J" u32(version) checkpoint-hash[32] entry*
//     entry = u32(size) hash[16] zstd-frame[size]
//
// The hash is BLAKE2b of the frame. The frame holds a record like a checkpoint's, with what
// orr_world_capture_changes takes and no fingerprint. It is packed with the record before it as
// zstd's prefix, so that the lists which come whole each time take room only where they differ.
// An entry counts whole or not at all. One thread at a time.
#pragma once

#include "base/file.h"
#include "base/log.h"
#include "storage/checkpoint.h"

#define ORR_JOURNAL_VERSION 1

// For writing. All zeros is one that has not been started.
typedef struct orr_journal {
    char path[ORR_PATH_MAX];
    size_t size;
    struct ZSTD_CCtx_s *packer;
    orr_writer record, last_record, entry;
} orr_journal;

// Makes a file without entries, to follow the checkpoint with these bytes.
bool orr_journal_start(orr_journal *journal, const char *path, orr_bytes checkpoint,
                       orr_error *error);
// Returns once the entry is on disk. After a failure, the journal must be started again.
bool orr_journal_append(orr_journal *journal, const orr_checkpoint *changes, orr_error *error);
void orr_journal_free(orr_journal *journal);

typedef enum orr_replay {
    ORR_REPLAY_DONE,
    ORR_REPLAY_UNRELATED, // there is no such file, or it follows another checkpoint
    ORR_REPLAY_FAILED,
} orr_replay;

// Brings a checkpoint that was decoded from `file` up to the last good entry at `path`, and empties
// `file` if that changes it. Logs a torn tail. The journal may come from anywhere.
orr_replay orr_journal_replay(const char *path, orr_checkpoint *checkpoint, orr_writer *file,
                              const orr_log *log, orr_error *error);
