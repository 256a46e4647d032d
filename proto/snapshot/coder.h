// A range coder that runs in either direction, so that one function lays out a field for both
// ends. Each orr_code_ function takes the value to write, which a reader ignores, and returns the
// value that was written or read.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Probabilities are shares of this.
#define ORR_CODER_BITS 24
#define ORR_CODER_TOTAL (UINT32_C(1) << ORR_CODER_BITS)

typedef struct orr_coder {
    uint64_t low;    // a writer's interval starts here; a reader's place within the interval
    uint64_t range;  // at least 2^32 between symbols
    uint8_t *output; // NULL when reading
    const uint8_t *input;
    size_t size, at; // a writer's `at` goes on counting once the output is full
    bool carry;      // `low` has overflowed into the bytes that are already out
    bool failed;     // set by whoever reads something impossible
} orr_coder;

// Learns how often a bit is set. All zeros expects nothing.
typedef struct orr_bit_model {
    uint16_t counts[2];
} orr_bit_model;

// Learns how often the numbers of one kind are zero, and expects each to be as long as the last.
typedef struct orr_number_model {
    orr_bit_model nonzero;
    uint32_t length; // in bits, less one
} orr_number_model;

// A model that starts by expecting numbers of about this size.
orr_number_model orr_number_model_near(uint32_t typical);

orr_coder orr_coder_writing(uint8_t *output, size_t capacity);
orr_coder orr_coder_reading(const uint8_t *input, size_t size);

// Ends the writing and gives its size, which is above the capacity if it did not fit.
size_t orr_coder_finish(orr_coder *coder);

bool orr_code_bit(orr_coder *coder, orr_bit_model *model, bool value);
// A bit that is set with the given probability, which may be anything.
bool orr_code_chance(orr_coder *coder, float chance, bool value);
// Whether it is zero, then its length, then the bits below its highest.
uint64_t orr_code_number(orr_coder *coder, orr_number_model *model, uint64_t value);
int64_t orr_code_signed(orr_coder *coder, orr_number_model *model, int64_t value);
// A number that stands alone. A reader fails, and gives zero, if it is above `limit`.
uint32_t orr_code_count(orr_coder *coder, uint32_t value, uint32_t limit);
// A reader puts the bytes in `room`, and returns that.
const uint8_t *orr_code_bytes(orr_coder *coder, const uint8_t *bytes, size_t size, uint8_t *room);

// Writes several symbols, as orr_coder_narrow would but faster.
void orr_coder_write_all(orr_coder *coder, uint32_t count, const uint32_t *begins,
                         const uint32_t *ends);

// For the functions below.

void orr_coder_shift(orr_coder *coder);

// For a reader: a share that lies within the next symbol's.
static inline uint32_t orr_coder_peek(const orr_coder *coder) {
    uint64_t share = coder->low / (coder->range >> ORR_CODER_BITS);
    return share < ORR_CODER_TOTAL ? (uint32_t)share : ORR_CODER_TOTAL - 1;
}

// Writes, or reads past, the symbol that owns the shares [begin, end).
static inline void orr_coder_narrow(orr_coder *coder, uint32_t begin, uint32_t end) {
    uint64_t unit = coder->range >> ORR_CODER_BITS, offset = unit * begin;
    coder->range = unit * (end - begin);
    if (!coder->output)
        coder->low -= offset;
    else
        coder->carry |= (coder->low += offset) < offset;
    if (coder->range <= UINT32_MAX)
        orr_coder_shift(coder);
}

// The low `count` bits of a value, up to ORR_CODER_BITS, all equally likely.
static inline uint32_t orr_code_symbol(orr_coder *coder, uint32_t value, unsigned count) {
    unsigned spare = ORR_CODER_BITS - count;
    value = coder->output ? value & ((UINT32_C(1) << count) - 1) : orr_coder_peek(coder) >> spare;
    orr_coder_narrow(coder, value << spare, (value + 1) << spare);
    return value;
}

// Likewise, up to 64.
static inline uint64_t orr_code_bits(orr_coder *coder, uint64_t value, unsigned count) {
    uint64_t result = 0;
    for (unsigned done = 0; done < count; done += ORR_CODER_BITS) {
        unsigned part = count - done < ORR_CODER_BITS ? count - done : ORR_CODER_BITS;
        result |= (uint64_t)orr_code_symbol(coder, (uint32_t)(value >> done), part) << done;
    }
    return result;
}

static inline bool orr_code_flag(orr_coder *coder, bool value) {
    return orr_code_symbol(coder, value, 1);
}
