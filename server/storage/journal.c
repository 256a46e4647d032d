#include "storage/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

#include "schema/describe.h"
#include "storage/fold.h"

#define MAGIC "ORRERY-J"
#define MAGIC_SIZE 8
#define HASH_SIZE 16
#define MAX_SIZE ORR_MAX_CHECKPOINT_SIZE // of a file, and of one record unpacked

bool orr_journal_start(orr_journal *journal, const char *path, orr_bytes checkpoint,
                       orr_error *error) {
    orr_writer *header = &journal->entry;
    orr_bytes hash = orr_checkpoint_hash(checkpoint);
    header->size = journal->last_record.size = 0;
    orr_write_raw(header, MAGIC, MAGIC_SIZE);
    orr_write_u32(header, ORR_JOURNAL_VERSION);
    orr_write_raw(header, hash.data, hash.size);
    journal->size = header->size;
    snprintf(journal->path, sizeof journal->path, "%s", path);
    return orr_file_replace(path, orr_writer_bytes(header), 0644, error);
}

static bool pack(orr_journal *journal, orr_error *error) {
    const orr_writer *record = &journal->record, *prefix = &journal->last_record;
    size_t room = ZSTD_compressBound(record->size);
    if (journal->size + 4 + HASH_SIZE + room > MAX_SIZE)
        return orr_fail(error, "the changes are too large for a journal, which holds %u MiB",
                        MAX_SIZE >> 20);
    if (!journal->packer) {
        journal->packer = ZSTD_createCCtx();
        ZSTD_CCtx_setParameter(journal->packer, ZSTD_c_compressionLevel, 1);
        ZSTD_CCtx_setParameter(journal->packer, ZSTD_c_enableLongDistanceMatching, 1);
    }
    journal->entry.size = 0;
    uint8_t *hash = orr_write_space(&journal->entry, 4 + HASH_SIZE + room) + 4;
    uint8_t *frame = hash + HASH_SIZE;
    ZSTD_CCtx_refPrefix(journal->packer, prefix->data, prefix->size);
    size_t size = ZSTD_compress2(journal->packer, frame, room, record->data, record->size);
    if (ZSTD_isError(size))
        return orr_fail(error, "cannot pack an entry of the journal: %s", ZSTD_getErrorName(size));
    crypto_generichash(hash, HASH_SIZE, frame, size, NULL, 0);
    journal->entry.size = 0;
    orr_write_u32(&journal->entry, (uint32_t)size);
    journal->entry.size += HASH_SIZE + size;
    return true;
}

// Opened for each entry and never created here, so that a journal which has been removed is
// noticed.
static bool append_and_sync(const char *path, orr_bytes bytes, orr_error *error) {
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    ssize_t written = file < 0 ? -1 : 0;
    for (size_t at = 0; written >= 0 && at < bytes.size; at += (size_t)written)
        written = write(file, bytes.data + at, bytes.size - at);
    bool synced = (written >= 0 && fsync(file) == 0) ||
                  orr_fail(error, "cannot write %s: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    return synced;
}

bool orr_journal_append(orr_journal *journal, const orr_checkpoint *changes, orr_error *error) {
    journal->record.size = 0;
    orr_describe_write(&journal->record, orr_checkpoint_fields, changes);
    if (!pack(journal, error) ||
        !append_and_sync(journal->path, orr_writer_bytes(&journal->entry), error))
        return false;
    journal->size += journal->entry.size;
    ORR_SWAP(journal->record, journal->last_record);
    return true;
}

void orr_journal_free(orr_journal *journal) {
    ZSTD_freeCCtx(journal->packer);
    orr_writer_free(&journal->record);
    orr_writer_free(&journal->last_record);
    orr_writer_free(&journal->entry);
}

typedef struct unpacker {
    ZSTD_DCtx *context;
    orr_writer record, last_record;
} unpacker;

static bool unpack_entry(unpacker *into, orr_reader *reader) {
    uint32_t size = orr_read_u32(reader);
    const uint8_t *expected = orr_read_span(reader, HASH_SIZE),
                  *frame = orr_read_span(reader, size);
    if (reader->failed)
        return false;
    uint8_t hash[HASH_SIZE];
    crypto_generichash(hash, HASH_SIZE, frame, size, NULL, 0);
    unsigned long long unpacked = ZSTD_getFrameContentSize(frame, size);
    if (memcmp(hash, expected, HASH_SIZE) != 0 || !unpacked || unpacked > MAX_SIZE)
        return false;
    ORR_SWAP(into->record, into->last_record);
    into->record.size = 0;
    uint8_t *record = orr_write_space(&into->record, unpacked);
    ZSTD_DCtx_refPrefix(into->context, into->last_record.data, into->last_record.size);
    return ZSTD_decompressDCtx(into->context, record, unpacked, frame, size) == unpacked;
}

// Gives how many bytes of the entries were good.
static size_t fold_entries(orr_bytes entries, orr_checkpoint *checkpoint) {
    unpacker from = {.context = ZSTD_createDCtx()};
    orr_fold *fold = orr_fold_begin(checkpoint);
    orr_reader reader = orr_reader_of(entries.data, entries.size);
    size_t good = 0;
    while (good < entries.size && unpack_entry(&from, &reader) &&
           orr_fold_add(fold, orr_writer_bytes(&from.record)))
        good = reader.at;
    orr_fold_end(fold);
    ZSTD_freeDCtx(from.context);
    orr_writer_free(&from.record);
    orr_writer_free(&from.last_record);
    return good;
}

static void replay_entries(orr_bytes entries, const char *name, orr_checkpoint *checkpoint,
                           orr_writer *file, const orr_log *log) {
    size_t good = entries.size ? fold_entries(entries, checkpoint) : 0;
    if (good < entries.size)
        orr_log_warning(log,
                        "%s has a torn tail, and its last %zu bytes are dropped; the world is as "
                        "it was at tick %" PRIu64,
                        name, entries.size - good, checkpoint->state.tick);
    if (good)
        file->size = 0;
}

static orr_replay replay_file(orr_bytes journal, const char *name, orr_checkpoint *checkpoint,
                              orr_writer *file, const orr_log *log, orr_error *error) {
    orr_reader reader = orr_reader_of(journal.data, journal.size);
    orr_bytes hash = orr_checkpoint_hash(orr_writer_bytes(file));
    const uint8_t *magic = orr_read_span(&reader, MAGIC_SIZE);
    uint32_t version = orr_read_u32(&reader);
    const uint8_t *follows = orr_read_span(&reader, hash.size);
    if (reader.failed || memcmp(magic, MAGIC, MAGIC_SIZE) != 0) {
        orr_log_warning(log, "%s does not begin as a journal does, and is passed over", name);
        return ORR_REPLAY_UNRELATED;
    }
    if (memcmp(follows, hash.data, hash.size) != 0)
        return ORR_REPLAY_UNRELATED;
    if (version > ORR_JOURNAL_VERSION) {
        orr_fail(error, "%s is in format %u, from a later release; upgrade to open it", name,
                 version);
        return ORR_REPLAY_FAILED;
    }
    orr_bytes entries = {journal.data + reader.at, orr_reader_left(&reader)};
    replay_entries(entries, name, checkpoint, file, log);
    return ORR_REPLAY_DONE;
}

orr_replay orr_journal_replay(const char *path, orr_checkpoint *checkpoint, orr_writer *file,
                              const orr_log *log, orr_error *error) {
    orr_writer journal = {0};
    orr_replay replay;
    // A running daemon may rename the file away and make the next at any moment.
    bool was_there = orr_file_exists(path);
    if (was_there && orr_file_read(path, MAX_SIZE, &journal, error))
        replay = replay_file(orr_writer_bytes(&journal), path, checkpoint, file, log, error);
    else
        replay = was_there && orr_file_exists(path) ? ORR_REPLAY_FAILED : ORR_REPLAY_UNRELATED;
    orr_writer_free(&journal);
    return replay;
}
