#include "proto/snapshot/coder.h"

#include "base/math.h"
#include "base/memory.h"

#define WIDEST_SYMBOL 16 // bits
#define COUNT_LIMIT 1024

orr_coder orr_coder_writing(uint8_t *output, size_t capacity) {
    return (orr_coder){.range = UINT64_MAX, .output = output, .size = capacity};
}

// Input that has run out reads as zeros, so a writer need not send those at the end.
static uint32_t read_word(orr_coder *coder) {
    uint32_t word = 0;
    for (int i = 0; i < 4; i++, coder->at++)
        word = word << 8 | (coder->at < coder->size ? coder->input[coder->at] : 0u);
    return word;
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

void orr_coder_carry(orr_coder *coder) {
    for (size_t at = ORR_MIN(coder->at, coder->size); at > 0; at--)
        if (++coder->output[at - 1] != 0)
            break;
}

void orr_coder_shift(orr_coder *coder) {
    if (coder->output) {
        for (int shift = 56; shift >= 32; shift -= 8)
            write_byte(coder, coder->low >> shift);
        coder->low <<= 32;
    } else {
        coder->low = coder->low << 32 | read_word(coder);
    }
    coder->range <<= 32;
}

// Writes the number in the interval that has the fewest bytes before its zeros begin.
size_t orr_coder_finish(orr_coder *coder) {
    uint64_t dropped = UINT64_MAX >> 8;
    while ((-coder->low & dropped) >= coder->range)
        dropped >>= 8;
    uint64_t rounded = (coder->low + dropped) & ~dropped;
    if (rounded < coder->low)
        orr_coder_carry(coder);
    for (; rounded; rounded <<= 8)
        write_byte(coder, rounded >> 56);
    return coder->at;
}

uint64_t orr_code_bits(orr_coder *coder, uint64_t value, unsigned count) {
    uint64_t result = 0;
    for (unsigned done = 0; done < count; done += WIDEST_SYMBOL) {
        unsigned width = ORR_MIN(count - done, WIDEST_SYMBOL), spare = ORR_CODER_BITS - width;
        uint32_t symbol = coder->output ? (uint32_t)(value >> done) & ((1u << width) - 1)
                                        : orr_coder_peek(coder) >> spare;
        orr_coder_narrow(coder, symbol << spare, (symbol + 1) << spare);
        result |= (uint64_t)symbol << done;
    }
    return result;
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
    orr_number_model model = {0};
    for (size_t length = 0; length < ORR_COUNT(model.longer) && typical >> length > 1; length++)
        model.longer[length] = (orr_bit_model){{1, typical >> length > 4 ? 10 : 3}};
    return model;
}

uint64_t orr_code_number(orr_coder *coder, orr_number_model *model, uint64_t value) {
    unsigned wanted = value ? 64 - (unsigned)__builtin_clzll(value) : 0, length = 0;
    while (length < 64) {
        orr_bit_model *longer = &model->longer[ORR_MIN(length, ORR_COUNT(model->longer) - 1)];
        if (!orr_code_bit(coder, longer, length < wanted))
            break;
        length++;
    }
    return length ? UINT64_C(1) << (length - 1) | orr_code_bits(coder, value, length - 1) : 0;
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
