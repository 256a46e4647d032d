#include <math.h>

#include "base/memory.h"
#include "base/random.h"
#include "proto/snapshot/residual.h"
#include "support/test.h"

// Codes a seeded mixture of every kind of field, and checks what comes back.
static void code_mixture(orr_coder *coder, uint64_t seed) {
    orr_random random = {seed};
    orr_number_model numbers = {0};
    orr_bit_model bits = {0};
    for (uint32_t left = orr_random_below(&random, 300); left > 0; left--) {
        unsigned width = orr_random_below(&random, 64) + 1;
        uint64_t value = orr_random_next(&random) >> (64 - width),
                 given = coder->output ? value : 0;
        float chance = orr_random_between(&random, -1, 2);
        bool same = orr_code_bits(coder, given, width) == value &&
                    orr_code_number(coder, &numbers, given) == value &&
                    orr_code_signed(coder, &numbers, (int64_t)given) == (int64_t)value &&
                    orr_code_bit(coder, &bits, given % 7 == 1) == (value % 7 == 1) &&
                    orr_code_chance(coder, chance, given % 2) == value % 2;
        ck_assert(same);
    }
}

TEST(fields_come_back_as_written) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint8_t bytes[16384];
        orr_coder writer = orr_coder_writing(bytes, sizeof bytes);
        code_mixture(&writer, seed);
        size_t size = orr_coder_finish(&writer);
        ck_assert_uint_le(size, sizeof bytes);
        orr_coder reader = orr_coder_reading(bytes, size);
        code_mixture(&reader, seed);
    }
}

TEST(a_writer_that_runs_out_of_room_says_how_much_it_needed) {
    uint8_t bytes[8];
    orr_coder writer = orr_coder_writing(bytes, sizeof bytes);
    for (int i = 0; i < 100; i++)
        orr_code_bits(&writer, 0xa5, 8);
    ck_assert_uint_ge(orr_coder_finish(&writer), 100);
}

TEST(any_value_survives_any_guess) {
    const float centres[] = {0, 0.5f, -0.999f, 8190.7f, -3e9f, INFINITY, NAN};
    const float widths[] = {0, 1e-3f, 0.3f, 40, 1e9f, -1, NAN};
    const orr_ints values[] = {{0, 1, -1, 2, 8191, 8192, -8191, -8192},
                               {INT32_MAX, INT32_MIN, 100, -3000, 16381, 16382, 8190, 77}};
    for (size_t i = 0; i < ORR_COUNT(centres) * ORR_COUNT(widths); i++) {
        orr_floats centre = lanes_all(centres[i % ORR_COUNT(centres)]);
        orr_floats width = lanes_all(widths[i / ORR_COUNT(centres)]);
        uint8_t bytes[256];
        orr_coder writer = orr_coder_writing(bytes, sizeof bytes);
        for (size_t row = 0; row < ORR_COUNT(values); row++)
            orr_code_residuals(&writer, ORR_LANES, values[row], centre, width);
        orr_coder reader = orr_coder_reading(bytes, orr_coder_finish(&writer));
        for (size_t row = 0; row < ORR_COUNT(values); row++) {
            orr_ints read = orr_code_residuals(&reader, ORR_LANES, (orr_ints){0}, centre, width);
            ck_assert_mem_eq(&read, &values[row], sizeof read);
        }
        ck_assert(!reader.failed);
    }
}

TEST(a_sure_guess_costs_almost_nothing) {
    uint8_t bytes[256];
    orr_coder writer = orr_coder_writing(bytes, sizeof bytes);
    for (int i = 0; i < 125; i++)
        orr_code_residuals(&writer, ORR_LANES, (orr_ints){0} + 7, lanes_all(7), lanes_all(0.05f));
    ck_assert_uint_le(orr_coder_finish(&writer), 4);
}
