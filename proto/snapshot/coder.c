#include "proto/snapshot/coder.h"

#include <string.h>

#include "base/math.h"
#include "base/memory.h"

#define COUNT_LIMIT 1024

// In 64ths: the chances that a number's length is from 3 below to 3 above the expected one, and
// that it is given in full.
#define NEAR_LENGTHS 7
static const uint32_t LENGTH_EDGES[NEAR_LENGTHS + 2] = {0, 4, 10, 20, 36, 46, 52, 56, 64};

orr_coder orr_coder_writing(uint8_t *output, size_t capacity) {
    return (orr_coder){.range = UINT64_MAX, .output = output, .size = capacity};
}

// Input that has run out reads as zeros, so a writer need not send those at the end.
static inline uint32_t read_word(orr_coder *coder) {
    uint8_t bytes[4] = {0};
    if (coder->at + 4 <= coder->size)
        memcpy(bytes, coder->input + coder->at, 4);
    else if (coder->at < coder->size)
        memcpy(bytes, coder->input + coder->at, coder->size - coder->at);
    coder->at += 4;
    return (uint32_t)bytes[0] << 24 | (uint32_t)(bytes[1] << 16 | bytes[2] << 8 | bytes[3]);
}

static void write_byte(orr_coder *coder, uint64_t byte) {
    if (coder->at < coder->size)
        coder->output[coder->at] = (uint8_t)byte;
    coder->at++;
}

orr_coder orr_coder_reading(const uint8_t *input, size_t size) {
    orr_coder coder = {.range = UINT64_MAX, .input = input, .size = size};
    coder.low = (uint64_t)read_word(&coder) << 32;
    coder.low |= read_word(&coder);
    return coder;
}

static void add_one(orr_coder *coder, size_t end) {
    for (size_t at = ORR_MIN(end, coder->size); at > 0 && ++coder->output[at - 1] == 0;)
        at--;
}

// Carries come at random, so the last byte takes one without a branch.
static inline void settle_carry(orr_coder *coder, bool carry) {
    if (coder->at > 0 && coder->at <= coder->size) {
        uint8_t *last = &coder->output[coder->at - 1];
        unsigned sum = *last + (unsigned)carry;
        *last = (uint8_t)sum;
        if (sum > UINT8_MAX)
            add_one(coder, coder->at - 1);
    }
}

static inline void write_word(orr_coder *coder, uint64_t low, bool carry) {
    settle_carry(coder, carry);
    const uint8_t bytes[] = {(uint8_t)(low >> 56), (uint8_t)(low >> 48), (uint8_t)(low >> 40),
                             (uint8_t)(low >> 32)};
    if (coder->at + 4 <= coder->size)
        memcpy(coder->output + coder->at, bytes, 4);
    coder->at += 4;
}

void orr_coder_shift(orr_coder *coder) {
    if (coder->output)
        write_word(coder, coder->low, coder->carry);
    coder->low = coder->low << 32 | (coder->output ? 0 : read_word(coder));
    coder->range <<= 32;
    coder->carry = false;
}

// The interval stays in registers from one symbol to the next.
void orr_coder_write_all(orr_coder *coder, uint32_t count, const uint32_t *begins,
                         const uint32_t *ends) {
    uint64_t low = coder->low, range = coder->range;
    bool carry = coder->carry;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t unit = range >> ORR_CODER_BITS;
        carry |= __builtin_add_overflow(low, unit * begins[i], &low);
        range = unit * (ends[i] - begins[i]);
        if (range <= UINT32_MAX) {
            write_word(coder, low, carry);
            low <<= 32;
            range <<= 32;
            carry = false;
        }
    }
    coder->low = low;
    coder->range = range;
    coder->carry = carry;
}

// Writes the number in the interval that has the fewest bytes before its zeros begin.
size_t orr_coder_finish(orr_coder *coder) {
    uint64_t dropped = UINT64_MAX >> 8;
    while ((-coder->low & dropped) >= coder->range)
        dropped >>= 8;
    uint64_t rounded = (coder->low + dropped) & ~dropped;
    settle_carry(coder, coder->carry || rounded < coder->low);
    for (; rounded; rounded <<= 8)
        write_byte(coder, rounded >> 56);
    return coder->at;
}

// A clear bit has the shares below `split`.
static inline bool code_split(orr_coder *coder, uint32_t split, bool value) {
    if (!coder->output)
        value = coder->low >= (coder->range >> ORR_CODER_BITS) * split;
    orr_coder_narrow(coder, value ? split : 0, value ? ORR_CODER_TOTAL : split);
    return value;
}

bool orr_code_chance(orr_coder *coder, float chance, bool value) {
    float clear = 1 - orr_clamp(chance, 0x1p-12f, 1 - 0x1p-12f);
    return code_split(coder, (uint32_t)(clear * (float)ORR_CODER_TOTAL), value);
}

// Krichevsky and Trofimov's estimate: each value is taken to have been seen half a time more.
bool orr_code_bit(orr_coder *coder, orr_bit_model *model, bool value) {
    uint32_t zeros = model->counts[0], all = zeros + model->counts[1];
    uint32_t split = ((2 * zeros + 1) << 15) / (all + 1) << (ORR_CODER_BITS - 16);
    value = code_split(coder, split, value);
    if (all < COUNT_LIMIT)
        model->counts[value]++;
    return value;
}

orr_number_model orr_number_model_near(uint32_t typical) {
    return (orr_number_model){{{0, typical > 4 ? 4 : 0}},
                              31 - (uint32_t)__builtin_clz(typical | 1)};
}

static uint32_t code_length(orr_coder *coder, uint32_t expected, uint32_t length) {
    const unsigned spare = ORR_CODER_BITS - 6;
    uint32_t lowest = ORR_MIN(ORR_MAX(expected, 3) - 3, 64 - NEAR_LENGTHS);
    uint32_t symbol = ORR_MIN(length - lowest, NEAR_LENGTHS);
    if (!coder->output) {
        uint32_t share = orr_coder_peek(coder) >> spare;
        symbol = 0;
        for (int i = 1; i <= NEAR_LENGTHS; i++)
            symbol += share >= LENGTH_EDGES[i];
    }
    orr_coder_narrow(coder, LENGTH_EDGES[symbol] << spare, LENGTH_EDGES[symbol + 1] << spare);
    return symbol < NEAR_LENGTHS ? lowest + symbol : orr_code_symbol(coder, length, 6);
}

uint64_t orr_code_number(orr_coder *coder, orr_number_model *model, uint64_t value) {
    if (!orr_code_bit(coder, &model->nonzero, value != 0))
        return 0;
    model->length = code_length(coder, model->length, 63 - (uint32_t)__builtin_clzll(value | 1));
    return UINT64_C(1) << model->length | orr_code_bits(coder, value, model->length);
}

int64_t orr_code_signed(orr_coder *coder, orr_number_model *model, int64_t value) {
    uint64_t size = orr_code_number(coder, model, value < 0 ? -(uint64_t)value : (uint64_t)value);
    return (int64_t)(size && orr_code_flag(coder, value < 0) ? -size : size);
}

uint32_t orr_code_count(orr_coder *coder, uint32_t value, uint32_t limit) {
    uint64_t count = orr_code_number(coder, &(orr_number_model){0}, value);
    coder->failed |= count > limit;
    return count > limit ? 0 : (uint32_t)count;
}

const uint8_t *orr_code_bytes(orr_coder *coder, const uint8_t *bytes, size_t size, uint8_t *room) {
    for (size_t i = 0; i < size; i++) {
        if (coder->output)
            orr_code_bits(coder, bytes[i], 8);
        else
            room[i] = (uint8_t)orr_code_bits(coder, 0, 8);
    }
    return coder->output ? bytes : room;
}
