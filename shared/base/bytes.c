#include "base/bytes.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

void orr_writer_free(orr_writer *writer) {
    if (!writer->fixed)
        free(writer->data);
    *writer = (orr_writer){0};
}

uint8_t *orr_write_space(orr_writer *writer, size_t size) {
    if (!writer->data || size > writer->capacity - writer->size) {
        writer->failed |= writer->fixed;
        if (!writer->failed) {
            writer->capacity = ORR_MAX(2 * writer->capacity + 64, writer->size + size);
            writer->data = orr_reallocate(writer->data, writer->capacity, 1);
        }
    }
    if (writer->failed)
        return NULL;
    writer->size += size;
    return writer->data + writer->size - size;
}

void orr_write_raw(orr_writer *writer, const void *data, size_t size) {
    uint8_t *space = orr_write_space(writer, size);
    if (space && size)
        memcpy(space, data, size);
}

static void write_little(orr_writer *writer, uint64_t value, size_t size) {
    uint8_t *space = orr_write_space(writer, size);
    for (size_t i = 0; space && i < size; i++)
        space[i] = (uint8_t)(value >> 8 * i);
}

void orr_write_u8(orr_writer *writer, uint8_t value) {
    write_little(writer, value, sizeof value);
}

void orr_write_u16(orr_writer *writer, uint16_t value) {
    write_little(writer, value, sizeof value);
}

void orr_write_u32(orr_writer *writer, uint32_t value) {
    write_little(writer, value, sizeof value);
}

void orr_write_u64(orr_writer *writer, uint64_t value) {
    write_little(writer, value, sizeof value);
}

void orr_write_f32(orr_writer *writer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    orr_write_u32(writer, bits);
}

void orr_write_f64(orr_writer *writer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    orr_write_u64(writer, bits);
}

void orr_write_vec3(orr_writer *writer, orr_vec3 value) {
    orr_write_f32(writer, value.x);
    orr_write_f32(writer, value.y);
    orr_write_f32(writer, value.z);
}

void orr_write_quat(orr_writer *writer, orr_quat value) {
    orr_write_vec3(writer, (orr_vec3){value.x, value.y, value.z});
    orr_write_f32(writer, value.w);
}

void orr_write_varint(orr_writer *writer, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        orr_write_u8(writer, (uint8_t)(value | 0x80));
    orr_write_u8(writer, (uint8_t)value);
}

void orr_write_signed(orr_writer *writer, int64_t value) {
    orr_write_varint(writer, (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0));
}

void orr_write_blob(orr_writer *writer, const void *data, size_t size) {
    orr_write_varint(writer, size);
    orr_write_raw(writer, data, size);
}

void orr_write_text(orr_writer *writer, const char *text) {
    orr_write_blob(writer, text, text ? strlen(text) : 0);
}

const uint8_t *orr_read_span(orr_reader *reader, size_t size) {
    reader->failed |= size > reader->size - reader->at;
    if (reader->failed || !reader->data)
        return NULL;
    reader->at += size;
    return reader->data + reader->at - size;
}

void orr_read_raw(orr_reader *reader, void *into, size_t size) {
    const uint8_t *span = orr_read_span(reader, size);
    if (span && size)
        memcpy(into, span, size);
    else if (size)
        memset(into, 0, size);
}

uint64_t orr_read_little(orr_reader *reader, size_t size) {
    const uint8_t *span = orr_read_span(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; span && i < size; i++)
        value |= (uint64_t)span[i] << 8 * i;
    return value;
}

uint8_t orr_read_u8(orr_reader *reader) {
    return (uint8_t)orr_read_little(reader, sizeof(uint8_t));
}

uint16_t orr_read_u16(orr_reader *reader) {
    return (uint16_t)orr_read_little(reader, sizeof(uint16_t));
}

uint32_t orr_read_u32(orr_reader *reader) {
    return (uint32_t)orr_read_little(reader, sizeof(uint32_t));
}

uint64_t orr_read_u64(orr_reader *reader) {
    return orr_read_little(reader, sizeof(uint64_t));
}

float orr_read_f32(orr_reader *reader) {
    uint32_t bits = orr_read_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    reader->failed |= !isfinite(value);
    return reader->failed ? 0 : value;
}

double orr_read_f64(orr_reader *reader) {
    uint64_t bits = orr_read_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    reader->failed |= !isfinite(value);
    return reader->failed ? 0 : value;
}

orr_vec3 orr_read_vec3(orr_reader *reader) {
    orr_vec3 value;
    value.x = orr_read_f32(reader);
    value.y = orr_read_f32(reader);
    value.z = orr_read_f32(reader);
    return value;
}

orr_quat orr_read_quat(orr_reader *reader) {
    orr_vec3 v = orr_read_vec3(reader);
    return (orr_quat){v.x, v.y, v.z, orr_read_f32(reader)};
}

uint64_t orr_read_varint(orr_reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = orr_read_u8(reader);
        reader->failed |= shift == 63 && byte > 1;
        if (reader->failed)
            return 0;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
}

uint32_t orr_read_count(orr_reader *reader, uint32_t limit) {
    uint64_t value = orr_read_varint(reader);
    reader->failed |= value > limit;
    return reader->failed ? 0 : (uint32_t)value;
}

int64_t orr_read_signed(orr_reader *reader) {
    uint64_t value = orr_read_varint(reader);
    return (int64_t)(value >> 1 ^ (value & 1 ? UINT64_MAX : 0));
}

orr_bytes orr_read_blob(orr_reader *reader) {
    uint32_t size = orr_read_count(reader, UINT32_MAX);
    const uint8_t *data = orr_read_span(reader, size);
    return (orr_bytes){data, data ? size : 0};
}

void orr_read_text(orr_reader *reader, char *into, size_t capacity) {
    orr_bytes text = orr_read_blob(reader);
    reader->failed |=
        text.size >= capacity || !orr_text_is_valid((const char *)text.data, text.size);
    size_t size = reader->failed ? 0 : text.size;
    if (size)
        memcpy(into, text.data, size);
    into[size] = 0;
}
