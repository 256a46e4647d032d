#include "stream.h"

#include "base/math.h"
#include "support/test.h"

static const orr_precision PRECISION = {512, 1022, 60};

// Each body flies in arcs, spins, and rests now and then.
static orr_record record_at(uint16_t body, orr_tick age) {
    float time = (float)ORR_MIN((age + body * 17u) % 100, 80) / 60;
    orr_pose pose = {{(float)body * time, 0.2f + fabsf(time * (4 - 4.9f * time)), -3 * time},
                     orr_quat_from_vector((orr_vec3){time * (float)body, 2 * time, 0.1f})};
    orr_record record = {.slot = body, .state = orr_quantize(&PRECISION, pose)};
    record.state.resting = time > 1.33f;
    return record;
}

stream stream_open(orr_tick first_tick) {
    static const orr_description description = {1, 3, (const uint8_t *)"box"};
    stream s = {orr_encoder_create(&PRECISION), orr_decoder_create(), first_tick, first_tick, {0}};
    orr_entry entries[STREAM_BODIES];
    for (uint16_t body = 0; body < STREAM_BODIES; body++) {
        entries[body] = (orr_entry){record_at(body, 0), {body + 1u}, &description};
        entries[body].record.enters = true;
        entries[body].record.outline = (orr_outline){.half_size = {102, 102, 102}};
    }
    datagram d = {.tick = first_tick};
    orr_update update = {.tick = d.tick, .entries = entries, .entry_count = STREAM_BODIES};
    d.size = orr_encoder_write(s.encoder, &update, d.bytes, sizeof d.bytes);
    ck_assert_int_eq(stream_read(&s, &d), ORR_DECODE_OK);
    ck_assert_uint_eq(s.snapshot.entry_count, STREAM_BODIES);
    stream_acknowledge(&s);
    return s;
}

void stream_close(stream *s) {
    orr_encoder_destroy(s->encoder);
    orr_decoder_destroy(s->decoder);
}

datagram stream_write(stream *s) {
    datagram d = {.tick = ++s->tick};
    orr_record states[STREAM_BODIES];
    for (uint16_t body = 0; body < STREAM_BODIES; body++)
        states[body] = record_at(body, d.tick - s->first_tick);
    orr_update update = {.tick = d.tick,
                         .brief = (d.tick - s->first_tick) % 90 > 60,
                         .states = states,
                         .state_count = STREAM_BODIES};
    d.size = orr_encoder_write(s->encoder, &update, d.bytes, sizeof d.bytes);
    return d;
}

orr_decode_result stream_read(stream *s, const datagram *d) {
    orr_decode_result result = orr_decoder_read(s->decoder, d->bytes, d->size, &s->snapshot);
    for (size_t i = 0; result == ORR_DECODE_OK && i < s->snapshot.state_count; i++) {
        const orr_snapshot_state *state = &s->snapshot.states[i];
        orr_record sent = record_at((uint16_t)state->slot, d->tick - s->first_tick);
        orr_quantized read = orr_quantize(&PRECISION, state->pose);
        orr_pose expected = orr_dequantize(&PRECISION, &sent.state);
        orr_quantized wanted = orr_quantize(&PRECISION, expected);
        if (s->snapshot.tick != d->tick || !orr_quantized_same_pose(&read, &wanted) ||
            state->resting != sent.state.resting)
            ck_abort_msg("slot %u decoded wrongly", state->slot);
    }
    return result;
}

void stream_acknowledge(stream *s) {
    orr_encoder_acknowledge(s->encoder, orr_decoder_ack(s->decoder));
}
