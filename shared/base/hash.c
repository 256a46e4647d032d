#include "base/hash.h"

#include <string.h>

#include "base/bytes.h"

uint64_t orr_hash_bytes(uint64_t hash, const void *data, size_t size) {
    orr_reader reader = orr_reader_of(data, size);
    while (orr_reader_left(&reader) >= sizeof(uint64_t))
        hash = orr_hash_add(hash, orr_read_u64(&reader));
    hash = orr_hash_add(hash, orr_read_little(&reader, orr_reader_left(&reader)));
    return orr_hash_add(hash, size);
}

uint64_t orr_hash_text(const char *text) {
    return orr_hash_bytes(0, text, strlen(text));
}
