// An encoder and a decoder with a few tumbling bodies, for tests that carry the datagrams by hand.
#pragma once

#include "proto/snapshot/decoder.h"
#include "proto/snapshot/encoder.h"

#define STREAM_BODIES 6

typedef struct datagram {
    uint8_t bytes[1024];
    size_t size;
    orr_tick tick;
} datagram;

typedef struct stream {
    orr_encoder *encoder;
    orr_decoder *decoder;
    orr_tick first_tick, tick;
    orr_snapshot snapshot; // the last that was read
} stream;

// The bodies have entered, and that has been acknowledged.
stream stream_open(orr_tick first_tick);
void stream_close(stream *s);

// Every body's state at the next tick.
datagram stream_write(stream *s);
// Fails the test if the datagram decodes to other states than were written.
orr_decode_result stream_read(stream *s, const datagram *d);
void stream_acknowledge(stream *s);
