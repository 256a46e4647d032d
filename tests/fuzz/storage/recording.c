// Any bytes are either refused, or can be played and verified. They are tried as a file, and, since
// no fuzzer gets through zstd, as the contents of a scene block and of a change block.
#include <string.h>
#include <zstd.h>

#include "base/memory.h"
#include "proto/recording_format.h"
#include "storage/verify.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void look_at(const orr_recorded_scene *scene) {
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const orr_recorded_node *node = &scene->nodes[i];
        if (node->node.id &&
            (strlen(node->name) > ORR_MAX_NAME || node->form->shape_count > ORR_MAX_SHAPES))
            abort();
    }
}

static void play(orr_bytes file) {
    orr_recording *recording = orr_recording_open_bytes(file, NULL);
    if (!recording)
        return;
    const orr_tick ticks[] = {1, 9, UINT64_MAX, 3};
    for (size_t i = 0; i < ORR_COUNT(ticks); i++) {
        orr_recording_seek(recording, ticks[i], NULL);
        look_at(orr_recording_scene(recording));
    }
    orr_recording_verify(recording, NULL, ORR_SIMD_BEST, &(orr_verification){0}, NULL);
    orr_recording_close(recording);
}

static void add_block(orr_writer *file, orr_block_kind kind, const uint8_t *bytes, size_t size) {
    uint8_t *packed = orr_allocate(ZSTD_compressBound(size), 1);
    size_t packed_size = ZSTD_compress(packed, ZSTD_compressBound(size), bytes, size, -5);
    orr_write_u8(file, (uint8_t)kind);
    orr_write_u32(file, (uint32_t)packed_size);
    orr_write_u32(file, (uint32_t)size);
    orr_write_raw(file, (uint8_t[16]){0}, 16);
    orr_write_raw(file, packed, packed_size);
    free(packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    play((orr_bytes){bytes, size});
    orr_writer file = {0};
    orr_write_raw(&file, ORR_RECORDING_MAGIC, strlen(ORR_RECORDING_MAGIC));
    orr_write_u32(&file, ORR_RECORDING_VERSION);
    add_block(&file, ORR_BLOCK_KEY, (uint8_t[]){ORR_ENTRY_FRAME, 0, ORR_ENTRY_FRAME, 1}, 4);
    add_block(&file, ORR_BLOCK_SCENE, bytes, size);
    add_block(&file, ORR_BLOCK_CHANGES, bytes, size);
    play(orr_writer_bytes(&file));
    orr_writer_free(&file);
    return 0;
}
