// Reading and writing little-endian values within bounds. Failure is sticky: after it, reads give
// zero and writes do nothing, so a caller checks `failed` once, at the end.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <orrery/types.h>

// Bytes that belong to someone else.
typedef struct orr_bytes {
    const uint8_t *data;
    size_t size;
} orr_bytes;

// All zeros is a writer that grows on the heap, and needs orr_writer_free. Setting `size` to 0
// empties it.
typedef struct orr_writer {
    uint8_t *data;
    size_t size, capacity;
    bool fixed, failed;
} orr_writer;

typedef struct orr_reader {
    const uint8_t *data;
    size_t size, at;
    bool failed;
} orr_reader;

// A writer that fails instead of growing past the caller's buffer.
static inline orr_writer orr_writer_over(void *buffer, size_t capacity) {
    return (orr_writer){.data = buffer, .capacity = capacity, .fixed = true};
}

static inline orr_bytes orr_writer_bytes(const orr_writer *writer) {
    return (orr_bytes){writer->data, writer->size};
}

void orr_writer_free(orr_writer *writer);
// Appends `size` bytes for the caller to fill, or fails and gives NULL.
uint8_t *orr_write_space(orr_writer *writer, size_t size);
void orr_write_raw(orr_writer *writer, const void *data, size_t size);
void orr_write_u8(orr_writer *writer, uint8_t value);
void orr_write_u16(orr_writer *writer, uint16_t value);
void orr_write_u32(orr_writer *writer, uint32_t value);
void orr_write_u64(orr_writer *writer, uint64_t value);
void orr_write_f32(orr_writer *writer, float value);
void orr_write_f64(orr_writer *writer, double value);
void orr_write_vec3(orr_writer *writer, orr_vec3 value);
void orr_write_quat(orr_writer *writer, orr_quat value);
// Seven bits a byte, lowest first (LEB128). The signed form is zigzagged first.
void orr_write_varint(orr_writer *writer, uint64_t value);
void orr_write_signed(orr_writer *writer, int64_t value);
// A varint length, then the bytes. NULL text is written as empty.
void orr_write_blob(orr_writer *writer, const void *data, size_t size);
void orr_write_text(orr_writer *writer, const char *text);

static inline orr_reader orr_reader_of(const void *data, size_t size) {
    return (orr_reader){.data = data, .size = size};
}

static inline size_t orr_reader_left(const orr_reader *reader) {
    return reader->failed ? 0 : reader->size - reader->at;
}

// The next `size` bytes where they lie, or NULL on failure.
const uint8_t *orr_read_span(orr_reader *reader, size_t size);
void orr_read_raw(orr_reader *reader, void *into, size_t size);
// An integer of 0 to 8 bytes.
uint64_t orr_read_little(orr_reader *reader, size_t size);
uint8_t orr_read_u8(orr_reader *reader);
uint16_t orr_read_u16(orr_reader *reader);
uint32_t orr_read_u32(orr_reader *reader);
uint64_t orr_read_u64(orr_reader *reader);
// These four fail on a number that is not finite.
float orr_read_f32(orr_reader *reader);
double orr_read_f64(orr_reader *reader);
orr_vec3 orr_read_vec3(orr_reader *reader);
orr_quat orr_read_quat(orr_reader *reader);
uint64_t orr_read_varint(orr_reader *reader);
// A varint that fails if it is over `limit`.
uint32_t orr_read_count(orr_reader *reader, uint32_t limit);
int64_t orr_read_signed(orr_reader *reader);
orr_bytes orr_read_blob(orr_reader *reader);
// Fails unless the text is UTF-8 without zero bytes and fits `into` with its terminator.
void orr_read_text(orr_reader *reader, char *into, size_t capacity);
