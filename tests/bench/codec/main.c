// orrery-bench codec TRACE: runs the daemon's encoder and the client's decoder on recorded motion.
//
// Frame n is one datagram, written once the datagram of frame n - 6 has been acknowledged: a round
// trip of 100 ms at 60 Hz. The first six frames set the scene and are not counted. The header (the
// sequence number, which baseline, the tick and the checksums) is given apart. Encoding is timed
// from the raw frame: finding what changed, taking in the acknowledgement and writing. Times are
// those of the fastest of several passes.
//
// `exact` is true if every frame decodes to the trace's integers, both when all datagrams arrive
// and when a fifth of them are lost.
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/flags.h"
#include "base/random.h"
#include "base/report.h"
#include "proto/snapshot/decoder.h"
#include "proto/snapshot/encoder.h"
#include "trace.h"

#define LAG 6
#define PASSES 5
#define CAPACITY 65536

typedef struct totals {
    uint64_t bytes;
    orr_time encoding, decoding;
    bool exact;
} totals;

typedef struct stream {
    const trace *trace;
    orr_encoder *encoder;
    orr_decoder *decoder;
    orr_snapshot_ack acks[LAG];
    uint32_t changed[TRACE_CUBES]; // the last frame in which each cube changed

    uint32_t heard[LAG];                    // the newest frame that each acknowledgement covers
    uint64_t live[(TRACE_CUBES + 63) / 64]; // a bit for each cube that may need sending
    orr_snapshot_state shown[TRACE_CUBES];
    uint8_t datagram[CAPACITY];
} stream;

static void receive(stream *s, size_t size, totals *sum) {
    orr_snapshot snapshot;
    orr_time start = orr_clock_now();
    bool decoded = orr_decoder_read(s->decoder, s->datagram, size, &snapshot) == ORR_DECODE_OK;
    sum->decoding += orr_clock_now() - start;
    sum->exact &= decoded;
    for (size_t i = 0; decoded && i < snapshot.state_count; i++)
        s->shown[snapshot.states[i].slot] = snapshot.states[i];
}

static void introduce_cubes(stream *s, totals *sum) {
    static const uint8_t name[] = "cube";
    static const orr_description description = {1, sizeof name, name};
    for (uint32_t first = 0; first < TRACE_CUBES; first += ORR_MAX_ENTRIES) {
        orr_entry entries[ORR_MAX_ENTRIES];
        uint32_t count = ORR_MIN(TRACE_CUBES - first, ORR_MAX_ENTRIES);
        for (uint32_t i = 0; i < count; i++) {
            entries[i] =
                (orr_entry){trace_record(s->trace, 0, first + i), {first + i + 1}, &description};
            entries[i].record.outline = s->trace->outlines[first + i];
            entries[i].record.state.resting = true; // nothing has moved yet
        }
        orr_update update = {.entries = entries, .entry_count = count};
        receive(s, orr_encoder_write(s->encoder, &update, s->datagram, CAPACITY), sum);
    }
    orr_encoder_acknowledge(s->encoder, orr_decoder_ack(s->decoder));
}

static bool differ(const trace_cube *a, const trace_cube *b) {
    uint64_t difference = 0;
    for (size_t at = 0; at < sizeof *a; at += sizeof difference) {
        uint64_t x, y;
        memcpy(&x, (const char *)a + at, sizeof x);
        memcpy(&y, (const char *)b + at, sizeof y);
        difference |= x ^ y;
    }
    return difference;
}

// Sends each cube that is awake or has changed since the newest acknowledged frame, so that the
// datagram gives the whole frame whichever of those in between have arrived.
static size_t encode(stream *s, uint32_t frame) {
    orr_encoder_acknowledge(s->encoder, s->acks[frame % LAG]);
    uint32_t acknowledged = s->heard[frame % LAG];
    const trace_cube *now = trace_frame(s->trace, frame), *before = now - TRACE_CUBES;
    for (uint32_t cube = 0; cube < TRACE_CUBES; cube++) {
        __builtin_prefetch(&now[cube] + 32);
        if (differ(&now[cube], &before[cube])) {
            s->changed[cube] = frame;
            s->live[cube / 64] |= UINT64_C(1) << cube % 64;
        }
    }
    orr_record states[TRACE_CUBES];
    uint32_t count = 0;
    for (uint32_t word = 0; word < ORR_COUNT(s->live); word++) {
        for (uint64_t bits = s->live[word]; bits; bits &= bits - 1) {
            uint32_t cube = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (now[cube].awake || s->changed[cube] > acknowledged)
                trace_read(&now[cube], cube, &states[count++]);
            else
                s->live[word] ^= bits & -bits;
        }
    }
    orr_update update = {.tick = frame, .states = states, .state_count = count};
    return orr_encoder_write(s->encoder, &update, s->datagram, CAPACITY);
}

static bool same_pose(orr_pose a, orr_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w;
}

// Different integers give different poses, so equal poses show that the integers are exact.
static bool shows_frame(const stream *s, uint32_t frame) {
    for (uint32_t cube = 0; cube < TRACE_CUBES; cube++) {
        orr_quantized state = trace_record(s->trace, frame, cube).state;
        if (!same_pose(s->shown[cube].pose, orr_dequantize(&TRACE_PRECISION, &state)) ||
            s->shown[cube].resting != state.resting)
            return false;
    }
    return true;
}

static totals run(const trace *recorded, float loss, bool check) {
    stream *s = ORR_NEW(stream);
    s->trace = recorded;
    s->encoder = orr_encoder_create(&TRACE_PRECISION);
    s->decoder = orr_decoder_create();
    for (uint32_t cube = 0; cube < TRACE_CUBES; cube++) {
        s->changed[cube] = 1;
        s->live[cube / 64] |= UINT64_C(1) << cube % 64;
    }
    totals sum = {.exact = true};
    introduce_cubes(s, &sum);
    orr_random random = {1};
    for (uint32_t frame = 1, newest = 0; frame < recorded->frame_count; frame++) {
        if (frame == LAG)
            sum = (totals){.exact = sum.exact};
        orr_time start = orr_clock_now();
        size_t size = encode(s, frame);
        sum.encoding += orr_clock_now() - start;
        sum.bytes += size;
        if (orr_random_unit(&random) >= loss) {
            receive(s, size, &sum);
            sum.exact &= !check || shows_frame(s, frame);
            newest = frame;
        }
        s->acks[frame % LAG] = orr_decoder_ack(s->decoder);
        s->heard[frame % LAG] = newest;
    }
    orr_encoder_destroy(s->encoder);
    orr_decoder_destroy(s->decoder);
    free(s);
    return sum;
}

// What the header of a datagram in mid-stream takes, with the 16 bits of checksum at its end.
static double header_bytes(void) {
    orr_baseline baseline = {.sequence = 100, .newest = 100 + LAG - 1, .span = LAG - 1};
    orr_header header = {.sequence = 100 + LAG, .base = 100, .included = UINT64_MAX, .tick = LAG};
    uint8_t bytes[32];
    orr_coder coder = orr_coder_writing(bytes, sizeof bytes);
    orr_code_header(&coder, &baseline, &header);
    return (double)coder.at + (64 - log2((double)coder.range) + 16) / 8;
}

static int measure(const trace *recorded) {
    totals best = run(recorded, 0, true);
    bool exact = best.exact && run(recorded, 0.2f, true).exact;
    for (int pass = 0; pass < PASSES; pass++) {
        totals next = run(recorded, 0, false);
        best.encoding = ORR_MIN(best.encoding, next.encoding);
        best.decoding = ORR_MIN(best.decoding, next.decoding);
    }
    double frames = recorded->frame_count - LAG, bytes = (double)best.bytes / frames;
    double header = header_bytes();
    json_t *report = json_pack("{sfsfsfsfsb}", "bytes_per_frame", bytes - header, "header_bytes",
                               header, "encode_us", (double)best.encoding / frames / 1e3,
                               "decode_us", (double)best.decoding / frames / 1e3, "exact", exact);
    orr_error error;
    if (!orr_report_write(report, "-", &error))
        fprintf(stderr, "orrery-bench: %s\n", error.text);
    else if (exact)
        return EXIT_SUCCESS;
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    const char *operands[2];
    orr_command command = {.name = "orrery-bench",
                           .synopsis = "codec TRACE",
                           .summary = "Measures the snapshot codec on an unpacked motion trace.",
                           .operands = operands,
                           .min_operands = 2,
                           .max_operands = 2};
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;
    if (strcmp(operands[0], "codec") != 0)
        return orr_flags_refuse(command.name, "unknown benchmark \"%s\"; try codec", operands[0]);

    trace recorded;
    orr_error error;
    if (!trace_load(&recorded, operands[1], LAG + 1, &error)) {
        fprintf(stderr, "orrery-bench: %s\n", error.text);
        return EXIT_FAILURE;
    }
    status = measure(&recorded);
    trace_free(&recorded);
    return status;
}
