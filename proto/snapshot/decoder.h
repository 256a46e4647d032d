// The client's end of a stream of snapshots. A decoder needs nothing but the datagrams, which may
// be lost, repeated or reordered. It belongs to one thread at a time. Make a new one whenever the
// daemon starts a new stream: on each connection and each change of world.
#pragma once

#include "proto/snapshot/snapshot.h"

typedef struct orr_decoder orr_decoder;

typedef enum orr_decode_result {
    ORR_DECODE_OK,
    ORR_DECODE_LATE,      // a duplicate, or overtaken: as harmless as a loss
    ORR_DECODE_MALFORMED, // not a snapshot of this stream
    ORR_DECODE_MISMATCH,  // the decoded states do not match the daemon's checksum of them
} orr_decode_result;

orr_decoder *orr_decoder_create(void);
void orr_decoder_destroy(orr_decoder *decoder);

// Fills `snapshot` when the result is ORR_DECODE_OK. Its lists belong to the decoder and last until
// the next call. After any other result the view is unchanged and the stream goes on.
orr_decode_result orr_decoder_read(orr_decoder *decoder, const uint8_t *bytes, size_t size,
                                   orr_snapshot *snapshot);

// What to send back. Send it at least once for each snapshot that leads.
orr_snapshot_ack orr_decoder_ack(const orr_decoder *decoder);
