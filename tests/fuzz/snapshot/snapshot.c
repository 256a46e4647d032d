// Plays the input as a script against both ends of a stream. Honest steps build up a baseline;
// the others hand the decoder a datagram of the input's own, whole or grafted onto a true one, or
// hand the encoder an acknowledgement of the input's own.

#include "base/bytes.h"
#include "proto/snapshot/decoder.h"
#include "proto/snapshot/encoder.h"

#define BODIES 5
#define CAPACITY 1100

typedef struct script {
    orr_reader input;
    orr_encoder *encoder;
    orr_decoder *decoder;
    orr_tick tick;
    bool tampered;
    uint8_t datagram[CAPACITY + UINT8_MAX];
} script;

static orr_record any_record(script *s, uint16_t slot) {
    orr_record record = {.slot = slot, .teleports = orr_read_u8(&s->input) / 250};
    unsigned shift = orr_read_u8(&s->input) % 25;
    for (int i = 0; i < 3; i++) {
        record.state.position[i] = (int32_t)((uint32_t)orr_read_u8(&s->input) << shift);
        record.state.rotation[i] = (uint16_t)(orr_read_u8(&s->input) * 4);
    }
    record.state.largest = shift % 4;
    record.state.resting = shift % 5 == 0;
    return record;
}

static size_t write_datagram(script *s) {
    static const uint8_t bytes[3 * ORR_PIECE_SIZE];
    static const orr_description small = {1, 9, bytes}, large = {2, sizeof bytes, bytes};
    orr_entry entries[BODIES];
    orr_record states[BODIES];
    for (uint16_t i = 0; i < BODIES; i++) {
        states[i] = any_record(s, i);
        entries[i] = (orr_entry){
            states[i], {i + 1u}, orr_encoder_can_introduce(s->encoder, &large) ? &large : &small};
        entries[i].record.enters = true;
        entries[i].record.outline = (orr_outline){{(uint16_t)(i * 90), 9, 9}, i};
    }
    orr_lead lead = {.precise_count = 2, .precise = {{.pose.rotation.w = 1}, {.slot = 1}}};
    bool known = orr_encoder_progress(s->encoder).settled > 0 && orr_read_u8(&s->input) < 240;
    s->tick += orr_read_u8(&s->input);
    orr_update update = {.tick = s->tick,
                         .lead = &lead,
                         .brief = s->tick % 3 == 0,
                         .upload = &large,
                         .entries = entries,
                         .states = states,
                         .entry_count = known ? 0 : BODIES,
                         .state_count = known ? BODIES : 0};
    size_t size = orr_encoder_write(s->encoder, &update, s->datagram, CAPACITY);
    return size <= CAPACITY ? size : 0;
}

static void read_datagram(script *s, size_t size) {
    orr_snapshot snapshot;
    orr_decode_result result = orr_decoder_read(s->decoder, s->datagram, size, &snapshot);
    if (size && !s->tampered && result != ORR_DECODE_OK)
        abort();
}

static void take_step(script *s) {
    uint8_t step = orr_read_u8(&s->input) % 8;
    s->tampered |= step >= 6;
    if (step <= 3) {
        size_t size = write_datagram(s);
        if (step > 0)
            read_datagram(s, size);
    } else if (step <= 5) {
        orr_encoder_acknowledge(s->encoder, orr_decoder_ack(s->decoder));
    } else if (step == 6) {
        size_t kept = orr_read_u8(&s->input) % (write_datagram(s) + 1);
        size_t added = orr_read_u8(&s->input);
        orr_read_raw(&s->input, s->datagram + kept, added);
        read_datagram(s, kept + added);
    } else {
        orr_snapshot_ack ack = {0};
        orr_read_raw(&s->input, ack.bytes, sizeof ack.bytes);
        orr_encoder_acknowledge(s->encoder, ack);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    script s = {.input = orr_reader_of(data, size),
                .encoder = orr_encoder_create(&(orr_precision){512, 1022, 60}),
                .decoder = orr_decoder_create()};
    while (orr_reader_left(&s.input))
        take_step(&s);
    orr_encoder_destroy(s.encoder);
    orr_decoder_destroy(s.decoder);
    return 0;
}
