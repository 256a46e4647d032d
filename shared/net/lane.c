#include "net/lane.h"

#include "base/bytes.h"
#include "net/window.h"

#include <string.h>

#define NEVER_SENT INT64_MIN
#define RESEND_MARGIN (100 * ORR_MILLISECOND)
// How much of a capped link's queue the pieces may fill.
#define QUEUE_SHARE (100 * ORR_MILLISECOND)

void orr_lane_free(orr_lane *lane) {
    ORR_EACH (piece, &lane->pieces)
        free(piece->data);
    orr_array_free(&lane->pieces);
    orr_simulator_free(&lane->wire);
}

void orr_lane_send(orr_lane *lane, orr_lane_kind kind, const void *body, size_t size,
                   orr_time now) {
    // Two bytes of header, so that a datagram weighs what it does over UDP.
    uint8_t bytes[ORR_SIMULATOR_MAX_SIZE];
    orr_writer datagram = orr_writer_over(bytes, sizeof bytes);
    orr_write_u16(&datagram, (uint16_t)kind);
    orr_write_raw(&datagram, body, size);
    orr_simulator_push(&lane->wire, datagram.data, datagram.size, now);
}

void orr_lane_queue_piece(orr_lane *lane, const uint8_t *data, size_t size) {
    orr_array_push(
        &lane->pieces,
        (orr_lane_piece){.data = orr_duplicate(data, size), .size = size, .resend_at = NEVER_SENT});
    lane->backlog.queued += size;
    lane->backlog.unsent += size;
}

// Where ENet feels for the link's capacity and round trip, a lane is simply told them.
static size_t window(const orr_link_conditions *conditions) {
    if (conditions->bandwidth_kbit == 0)
        return ORR_MAX_WINDOW;
    orr_time queue = conditions->queue ? ORR_MIN(conditions->queue, QUEUE_SHARE) : QUEUE_SHARE;
    orr_time bits = conditions->bandwidth_kbit * (conditions->latency + queue);
    return (size_t)ORR_MIN(bits / ORR_MILLISECOND / 8, ORR_MAX_WINDOW);
}

static orr_time resend_delay(const orr_link_conditions *conditions) {
    return conditions->latency + conditions->jitter + RESEND_MARGIN +
           (conditions->bandwidth_kbit ? 2 * QUEUE_SHARE : 0);
}

void orr_lane_transmit(orr_lane *lane, orr_time now) {
    size_t in_flight = 0;
    for (uint32_t i = 0; i < lane->pieces.count; i++) {
        orr_lane_piece *piece = &lane->pieces.items[i];
        if (piece->is_acknowledged)
            continue;
        if (in_flight >= window(&lane->wire.conditions))
            return;
        in_flight += piece->size;
        if (now < piece->resend_at)
            continue;
        uint8_t bytes[sizeof(uint64_t) + ORR_CARRIER_MAX_PIECE_SIZE];
        orr_writer body = orr_writer_over(bytes, sizeof bytes);
        orr_write_u64(&body, lane->first_number + i);
        orr_write_raw(&body, piece->data, piece->size);
        orr_lane_send(lane, ORR_LANE_PIECE, body.data, body.size, now);
        if (piece->resend_at == NEVER_SENT)
            lane->backlog.unsent -= piece->size;
        piece->resend_at = now + resend_delay(&lane->wire.conditions);
    }
}

static orr_lane_piece *find_piece(orr_lane *lane, uint64_t number) {
    uint64_t index = number - lane->first_number;
    return index < lane->pieces.count ? &lane->pieces.items[index] : NULL;
}

static void take_piece(orr_lane *lane, uint64_t number, const orr_carrier_sink *sink,
                       uint32_t slot) {
    orr_lane_piece *piece = find_piece(lane, number);
    if (piece)
        piece->has_arrived = true;
    while ((piece = find_piece(lane, lane->delivered)) && piece->has_arrived) {
        lane->delivered++;
        sink->piece(sink->context, slot, piece->data, piece->size);
    }
}

static void take_acknowledgement(orr_lane *lane, uint64_t number) {
    orr_lane_piece *piece = find_piece(lane, number);
    if (!piece || piece->is_acknowledged)
        return;
    piece->is_acknowledged = true;
    lane->backlog.queued -= piece->size;

    uint32_t done = 0;
    while (done < lane->pieces.count && lane->pieces.items[done].is_acknowledged)
        free(lane->pieces.items[done++].data);
    lane->first_number += done;
    lane->pieces.count -= done;
    memmove(lane->pieces.items, lane->pieces.items + done, lane->pieces.count * sizeof *piece);
}

void orr_lane_receive(orr_lane *lane, orr_lane *back, const orr_delayed *datagram,
                      const orr_carrier *receiver, uint32_t slot) {
    const orr_carrier_sink *sink = &receiver->sink;
    orr_reader reader = orr_reader_of(datagram->bytes, datagram->size);
    uint16_t kind = orr_read_u16(&reader);
    const uint8_t *body = reader.data + reader.at;
    if (kind == ORR_LANE_DATAGRAM) {
        sink->datagram(sink->context, slot, body, orr_reader_left(&reader));
    } else if (kind == ORR_LANE_PIECE) {
        orr_lane_send(back, ORR_LANE_ACK, body, sizeof(uint64_t), receiver->now);
        take_piece(lane, orr_read_u64(&reader), sink, slot);
    } else if (kind == ORR_LANE_ACK) {
        take_acknowledgement(back, orr_read_u64(&reader));
    }
}
