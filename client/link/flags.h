// The link simulator's command-line flags, which the client and the bots share.
#pragma once

#include "base/flags.h"
#include "net/conditions.h"

// In the units that people type. All zeros is a perfect link.
typedef struct orr_link_flags {
    double latency_ms, jitter_ms;
    double loss_percent, loss_burst, duplicate_percent, reorder_percent;
    uint32_t bandwidth_kbit;
    uint32_t seed;
} orr_link_flags;

// Rows for a table of orr_flag, which fill the orr_link_flags at `into`.
// clang-format off
#define ORR_LINK_FLAGS(into)                                                                       \
    {"latency", "MS", "add this much to the round trip",                                           \
     .number = &(into)->latency_ms, .max = 10000},                                                 \
    {"jitter", "MS", "vary each datagram's trip over a range this wide",                           \
     .number = &(into)->jitter_ms, .max = 10000},                                                  \
    {"loss", "PERCENT", "lose this share of the datagrams, each way",                              \
     .number = &(into)->loss_percent, .max = 100},                                                 \
    {"loss-burst", "N", "lose them in runs of this mean length",                                   \
     .number = &(into)->loss_burst, .max = 1000},                                                  \
    {"duplicate", "PERCENT", "deliver this share twice",                                           \
     .number = &(into)->duplicate_percent, .max = 100},                                            \
    {"reorder", "PERCENT", "let later datagrams overtake this share",                              \
     .number = &(into)->reorder_percent, .max = 100},                                              \
    {"bandwidth", "KBIT", "carry at most this much a second, each way",                            \
     .count = &(into)->bandwidth_kbit, .max = 10000000},                                           \
    {"link-seed", "N", "seed for the simulated link's chances",                                    \
     .count = &(into)->seed, .max = UINT32_MAX}
// clang-format on

static inline orr_link_conditions orr_link_flags_conditions(const orr_link_flags *flags) {
    return (orr_link_conditions){.latency = (orr_time)(flags->latency_ms * ORR_MILLISECOND),
                                 .jitter = (orr_time)(flags->jitter_ms * ORR_MILLISECOND),
                                 .loss_percent = (float)flags->loss_percent,
                                 .loss_burst = (float)flags->loss_burst,
                                 .duplicate_percent = (float)flags->duplicate_percent,
                                 .reorder_percent = (float)flags->reorder_percent,
                                 .bandwidth_kbit = flags->bandwidth_kbit,
                                 .seed = flags->seed};
}
