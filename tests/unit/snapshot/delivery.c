#include "base/hash.h"
#include "base/random.h"
#include "stream.h"
#include "support/test.h"

// Gives the bytes that it took.
static size_t run_clean(stream *s, uint32_t count) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        datagram d = stream_write(s);
        if (stream_read(s, &d) != ORR_DECODE_OK || s->snapshot.state_count != STREAM_BODIES)
            ck_abort_msg("datagram %u was not read whole", i);
        stream_acknowledge(s);
        bytes += d.size;
    }
    return bytes;
}

TEST_EACH(the_tick_may_pass_any_power_of_two, 4) {
    static const int powers[] = {16, 24, 32, 63};
    stream young = stream_open(0), old = stream_open((UINT64_C(1) << powers[_i]) - 100);
    size_t usual = run_clean(&young, 200);
    ck_assert_uint_le(run_clean(&old, 200), usual + 10);
    stream_close(&young);
    stream_close(&old);
}

TEST(the_sequence_number_may_wrap) {
    stream s = stream_open(0);
    for (uint32_t i = 0; i < UINT16_MAX - 50; i++) {
        datagram d = {0};
        d.size = orr_encoder_write(s.encoder, &(orr_update){0}, d.bytes, sizeof d.bytes);
        if (i % 50 == 0 && stream_read(&s, &d) == ORR_DECODE_OK)
            stream_acknowledge(&s);
    }
    run_clean(&s, 100);
    ck_assert_uint_gt(orr_encoder_progress(s.encoder).settled, UINT16_MAX);
    stream_close(&s);
}

TEST(a_duplicate_is_late_and_an_overtaken_state_is_left_out) {
    stream s = stream_open(0);
    datagram first = stream_write(&s), second = stream_write(&s);
    ck_assert_int_eq(stream_read(&s, &second), ORR_DECODE_OK);
    ck_assert_int_eq(stream_read(&s, &second), ORR_DECODE_LATE);
    ck_assert_int_eq(stream_read(&s, &first), ORR_DECODE_OK);
    ck_assert_uint_eq(s.snapshot.state_count, 0);
    stream_acknowledge(&s);
    orr_progress progress = orr_encoder_progress(s.encoder);
    ck_assert_int_eq(orr_fate_of(&progress, 2), ORR_FATE_DELIVERED);
    run_clean(&s, 5);
    stream_close(&s);
}

TEST_EACH(a_stream_outlasts_a_long_silence_in_either_direction, 2) {
    stream s = stream_open(0);
    run_clean(&s, 20);
    for (int i = 0; i < 10 * ORR_WINDOW; i++) {
        datagram d = stream_write(&s);
        if (_i == 0)
            ck_assert_int_eq(stream_read(&s, &d), ORR_DECODE_OK);
        else
            stream_acknowledge(&s);
    }
    run_clean(&s, 20);
    stream_close(&s);
}

// Datagrams and acknowledgements are drawn at random from the recent past, so any may be lost,
// repeated or overtaken.
TEST_EACH(any_order_of_delivery_is_exact, 8) {
    enum {
        STEPS = 1500
    };
    static datagram sent[STEPS];
    static orr_snapshot_ack acks[STEPS];
    orr_random random = {(uint64_t)_i};
    uint32_t depth = 1u << _i, decoded = 0;
    stream s = stream_open(0);
    for (uint32_t step = 0; step < STEPS; step++) {
        uint32_t reach = ORR_MIN(depth, step + 1);
        sent[step] = stream_write(&s);
        orr_decode_result result = stream_read(&s, &sent[step - orr_random_below(&random, reach)]);
        ck_assert(result == ORR_DECODE_OK || result == ORR_DECODE_LATE);
        decoded += result == ORR_DECODE_OK;
        acks[step] = orr_decoder_ack(s.decoder);
        orr_encoder_acknowledge(s.encoder, acks[step - orr_random_below(&random, reach)]);
    }
    ck_assert_uint_gt(decoded, STEPS / 10);
    run_clean(&s, 5);
    stream_close(&s);
}

TEST(a_damaged_datagram_is_refused_and_the_stream_goes_on) {
    orr_random random = {3};
    stream s = stream_open(0);
    for (int i = 0; i < 300; i++) {
        datagram whole = stream_write(&s), damaged = whole;
        uint32_t at = orr_random_below(&random, (uint32_t)whole.size - 2);
        if (i % 2)
            damaged.bytes[at] ^= (uint8_t)(1 + orr_random_below(&random, 255));
        else
            damaged.size = at;
        ck_assert_int_ne(stream_read(&s, &damaged), ORR_DECODE_OK);
        ck_assert_int_eq(stream_read(&s, &whole), ORR_DECODE_OK);
        stream_acknowledge(&s);
    }
    stream_close(&s);
}

TEST(an_acknowledgement_of_what_was_never_sent_is_ignored) {
    stream s = stream_open(0), other = stream_open(0);
    run_clean(&other, 30);
    orr_encoder_acknowledge(s.encoder, orr_decoder_ack(other.decoder));
    ck_assert_uint_eq(orr_encoder_progress(s.encoder).settled, 1);
    stream_close(&s);
    stream_close(&other);
}

// If this fails, old clients cannot read the new bytes: the protocol needs a new version.
TEST(the_format_is_the_same_on_every_machine) {
    stream s = stream_open(0);
    uint64_t hash = 0;
    for (int i = 0; i < 300; i++) {
        datagram d = stream_write(&s);
        hash = orr_hash_bytes(hash, d.bytes, d.size);
        stream_read(&s, &d);
        if (i % 4 == 0)
            stream_acknowledge(&s);
    }
    ck_assert_uint_eq(hash, UINT64_C(13727196065765688900));
    stream_close(&s);
}
