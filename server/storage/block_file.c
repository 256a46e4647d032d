#include "storage/block_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/task.h"

#define LONGEST_QUEUE (64u << 20)
#define LABEL_SIZE 16

struct orr_block_file {
    char path[ORR_PATH_MAX];
    const orr_log *log;
    orr_writer queue; // u8(kind) label blob(contents), for each block
    orr_task *task;

    // The writer's, while it is busy.
    FILE *stream;
    bool failed;
    ZSTD_CCtx *packer;
    orr_writer batch, packed;
};

static bool write_block(orr_block_file *file, orr_reader *batch) {
    uint8_t kind = orr_read_u8(batch);
    const uint8_t *label = orr_read_span(batch, LABEL_SIZE);
    orr_bytes contents = orr_read_blob(batch);
    size_t room = ZSTD_compressBound(contents.size);
    file->packed.size = 0;
    uint8_t *block = orr_write_space(&file->packed, ORR_BLOCK_HEADER_SIZE + room);
    size_t size = ZSTD_compress2(file->packer, block + ORR_BLOCK_HEADER_SIZE, room, contents.data,
                                 contents.size);
    orr_writer header = orr_writer_over(block, ORR_BLOCK_HEADER_SIZE);
    orr_write_u8(&header, kind);
    orr_write_u32(&header, (uint32_t)size);
    orr_write_u32(&header, (uint32_t)contents.size);
    orr_write_raw(&header, label, LABEL_SIZE);
    return !ZSTD_isError(size) && fwrite(block, ORR_BLOCK_HEADER_SIZE + size, 1, file->stream) == 1;
}

static void write_batch(void *context) {
    orr_block_file *file = context;
    orr_reader batch = orr_reader_of(file->batch.data, file->batch.size);
    if (file->failed)
        return;
    while (!file->failed && orr_reader_left(&batch))
        file->failed = !write_block(file, &batch);
    file->failed = file->failed || fflush(file->stream) != 0;
    if (file->failed)
        orr_log_error(file->log, "cannot write %s: %s; the recording ends here", file->path,
                      strerror(errno));
}

// After a crash the daemon is started again with the same flags, and the crash is what was wanted.
static bool make_way(const char *path, const orr_log *log, orr_error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char aside[ORR_PATH_MAX + 16];
    unsigned number = 0;
    do
        snprintf(aside, sizeof aside, "%s.%u", path, ++number);
    while (orr_file_exists(aside));
    if (rename(path, aside) != 0)
        return orr_fail(error, "cannot move %s out of the way: %s", path, strerror(errno));
    orr_log_info(log, "the earlier %s is now %s", path, aside);
    return true;
}

orr_block_file *orr_block_file_create(const char *path, const orr_log *log, orr_error *error) {
    if (!make_way(path, log, error))
        return NULL;
    FILE *stream = fopen(path, "wbe");
    if (!stream) {
        orr_fail(error, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    orr_block_file *file = ORR_NEW(orr_block_file);
    snprintf(file->path, sizeof file->path, "%s", path);
    file->log = log;
    file->stream = stream;
    file->task = orr_task_create("recorder");
    file->packer = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(file->packer, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(file->packer, ZSTD_c_checksumFlag, 1);
    orr_write_raw(&file->packed, ORR_RECORDING_MAGIC, strlen(ORR_RECORDING_MAGIC));
    orr_write_u32(&file->packed, ORR_RECORDING_VERSION);
    fwrite(file->packed.data, file->packed.size, 1, stream); // buffered: the first flush tells
    return file;
}

void orr_block_file_add(orr_block_file *file, orr_block_kind kind, const uint8_t label[16],
                        orr_bytes contents) {
    orr_write_u8(&file->queue, (uint8_t)kind);
    orr_write_raw(&file->queue, label, LABEL_SIZE);
    orr_write_blob(&file->queue, contents.data, contents.size);
}

void orr_block_file_send(orr_block_file *file) {
    if (!file->queue.size || (orr_task_busy(file->task) && file->queue.size < LONGEST_QUEUE))
        return;
    orr_task_join(file->task);
    orr_writer spare = file->batch;
    file->batch = file->queue;
    file->queue = spare;
    file->queue.size = 0;
    orr_task_start(file->task, write_batch, file);
}

bool orr_block_file_close(orr_block_file *file) {
    orr_task_join(file->task);
    orr_block_file_send(file);
    orr_task_destroy(file->task);
    fsync(fileno(file->stream));
    bool written = fclose(file->stream) == 0 && !file->failed;
    ZSTD_freeCCtx(file->packer);
    orr_writer_free(&file->queue);
    orr_writer_free(&file->batch);
    orr_writer_free(&file->packed);
    free(file);
    return written;
}
