// How many bytes a client may be sent. The allowance is its budget until the link shows congestion,
// by a queue that builds up or by heavy loss; then it falls fast, and climbs back slowly.
#pragma once

#include "proto/snapshot/encoder.h"

typedef struct orr_budget {
    float limit, rate; // bytes a second: the budget, and what is allowed now
    float credit;      // bytes that may be sent; below zero after an overshoot
    float reserve;     // of which reliable messages may have so much, whatever snapshots take
    float owed;        // by reliable messages, out of the reserves of the turns to come
    float used;        // bytes a second lately
    float loss;        // the share of datagrams lost lately

    // The shortest waits for an acknowledgement, in this period and in the one before.
    float shortest, shortest_before, period_left;
    float calm_left; // until the last cut can have shown its effect
    uint16_t clock;  // in hundredths of a second; wraps
    float clock_fraction;
    uint64_t settled;
    uint16_t sent_at[ORR_WINDOW];
} orr_budget;

typedef struct orr_budget_news {
    uint32_t lost; // datagrams
    bool backed_off;
} orr_budget_news;

void orr_budget_init(orr_budget *budget, float bytes_per_second);

// Begins a turn, `seconds` after the last.
orr_budget_news orr_budget_update(orr_budget *budget, const orr_progress *progress, float seconds);

// Whether there is credit for another datagram, and room for it in the window.
bool orr_budget_allows(const orr_budget *budget, const orr_progress *progress, bool leads);

void orr_budget_spend(orr_budget *budget, uint64_t sequence, size_t bytes);

// For reliable messages: half of the budget, and whatever snapshots have left.
float orr_budget_allowance(const orr_budget *budget);
void orr_budget_charge(orr_budget *budget, float bytes);
// Puts bytes ahead of the other reliable messages of the next turns. False if they are too many.
bool orr_budget_borrow(orr_budget *budget, float bytes);
