// The datagram's header: which baseline it needs.
#include "proto/snapshot/datagram.h"

#define MAX_TICK_RATE 65535

// The sequence nearest to `near` that ends in these 16 bits, or zero.
static uint64_t widen(uint64_t near, uint64_t low_bits) {
    int16_t ahead = (int16_t)(uint16_t)(low_bits - near);
    return ahead < 0 && (uint64_t)-ahead > near ? 0 : near + (uint64_t)(int64_t)ahead;
}

static void code_precision(orr_coder *coder, orr_precision *precision) {
    precision->position_steps =
        orr_code_count(coder, precision->position_steps, ORR_MAX_POSITION_STEPS);
    precision->rotation_steps = orr_code_count(coder, precision->rotation_steps,
                                               (UINT32_C(1) << ORR_MAX_ROTATION_BITS) - 1);
    precision->tick_rate = orr_code_count(coder, precision->tick_rate, MAX_TICK_RATE);
    coder->failed |=
        !precision->position_steps || !precision->rotation_steps || !precision->tick_rate;
}

// The client has the baseline's newest datagram, and so knows the fate of all that came before
// the baseline of that one. Only the `span` datagrams in between need naming.
static uint64_t code_included(orr_coder *coder, uint64_t included, uint32_t span) {
    uint64_t all = (UINT64_C(1) << span) - 1;
    if (span == 0 || orr_code_flag(coder, (included >> 1 & all) == all))
        return all << 1 | 1;
    return orr_code_bits(coder, included >> 1, span) << 1 | 1;
}

bool orr_code_header(orr_coder *coder, const orr_baseline *baseline, orr_header *header) {
    header->sequence = widen(baseline->newest, orr_code_bits(coder, header->sequence, 16));
    uint64_t distance =
        orr_code_number(coder, &(orr_number_model){0}, header->sequence - header->base - 1);
    if (distance >= header->sequence)
        return false;
    header->base = header->sequence - distance - 1;
    if (header->base < baseline->sequence || header->sequence + ORR_WINDOW <= baseline->newest ||
        orr_baseline_pending(baseline, header->sequence))
        return false;

    const orr_receipt *newer = orr_baseline_pending(baseline, header->base);
    coder->failed |= !newer && header->base != baseline->sequence;
    header->included =
        code_included(coder, header->included, newer ? orr_receipt_span(newer) : baseline->span);
    header->base_checksum = (uint16_t)orr_code_bits(coder, header->base_checksum, 16);

    orr_tick base_tick = newer ? newer->tick : baseline->tick;
    header->tick =
        base_tick + orr_code_number(coder, &(orr_number_model){0}, header->tick - base_tick);
    header->precision = baseline->precision;
    if (header->base == 0)
        code_precision(coder, &header->precision);
    return true;
}
