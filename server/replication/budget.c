#include "replication/budget.h"

#include "base/math.h"

#define SHARE 0.95f       // of the budget; the rest is for acknowledgements
#define SAVED_TURNS 1.25f // of credit at most, so that there are no bursts
#define QUEUE_SECONDS 0.15f
#define HEAVY_LOSS 0.4f // radio links lose less than this without being congested
#define CUT 0.7f
#define LOWEST_RATE 2000.0f // bytes a second
#define RECOVERY_SECONDS 10 // from nothing to the whole budget
#define PERIOD_SECONDS 5
#define LONGEST_LOAN 0.25f // seconds of the reliable half
#define PROBE_GAP 25       // hundredths of a second between datagrams while the window is full

void orr_budget_init(orr_budget *budget, float bytes_per_second) {
    *budget = (orr_budget){.limit = bytes_per_second * SHARE,
                           .rate = bytes_per_second * SHARE,
                           .shortest = INFINITY,
                           .shortest_before = INFINITY,
                           .period_left = PERIOD_SECONDS};
}

static uint16_t age(const orr_budget *budget, uint64_t sequence) {
    return (uint16_t)(budget->clock - budget->sent_at[sequence % ORR_WINDOW]);
}

static uint32_t count_losses(orr_budget *budget, const orr_progress *progress) {
    uint32_t settled = (uint32_t)ORR_MIN(progress->settled - budget->settled, ORR_WINDOW), lost = 0;
    for (uint32_t back = settled; back-- > 0;) {
        bool missing = !(progress->delivered >> back & 1);
        budget->loss += ((float)missing - budget->loss) / 64;
        lost += missing;
    }
    budget->settled = progress->settled;
    return lost;
}

// By how much the newest acknowledged datagram took longer than the quickest of late.
static float queueing(orr_budget *budget, float wait) {
    if (budget->period_left <= 0) {
        budget->shortest_before = budget->shortest;
        budget->shortest = INFINITY;
        budget->period_left = PERIOD_SECONDS;
    }
    budget->shortest = orr_min(budget->shortest, wait);
    return wait - orr_min(budget->shortest, budget->shortest_before);
}

static void pass_time(orr_budget *budget, float seconds) {
    budget->clock_fraction += seconds * 100;
    uint32_t whole = (uint32_t)budget->clock_fraction;
    budget->clock = (uint16_t)(budget->clock + whole);
    budget->clock_fraction -= (float)whole;
    budget->period_left -= seconds;
    budget->calm_left = orr_max(budget->calm_left - seconds, 0);
    budget->used *= orr_max(1 - seconds, 0);
}

orr_budget_news orr_budget_update(orr_budget *budget, const orr_progress *progress, float seconds) {
    pass_time(budget, seconds);
    orr_budget_news news = {0};
    if (progress->settled != budget->settled) {
        news.lost = count_losses(budget, progress);
        float wait = (float)age(budget, progress->settled) / 100;
        // An acknowledgement is read up to a turn after it came.
        bool congested =
            queueing(budget, wait) > QUEUE_SECONDS + seconds || budget->loss > HEAVY_LOSS;
        news.backed_off = congested && budget->calm_left == 0;
        if (news.backed_off) {
            budget->rate = orr_max(orr_min(budget->rate, budget->used) * CUT,
                                   orr_min(LOWEST_RATE, budget->limit));
            budget->calm_left = orr_min(wait, 0.5f);
        } else if (!congested) {
            budget->rate += budget->limit * seconds / RECOVERY_SECONDS;
            budget->rate = orr_min(budget->rate, budget->limit);
        }
    }
    float earned = budget->rate * seconds;
    float repaid = orr_min(budget->owed, earned / 2);
    budget->owed -= repaid;
    budget->used += repaid;
    budget->credit = orr_min(budget->credit + earned, earned * SAVED_TURNS) - repaid;
    budget->reserve = orr_min(budget->reserve + earned / 2, earned / 2) - repaid;
    return news;
}

// An acknowledgement that comes after the window has moved past its datagram is of no use, so the
// later datagrams of a turn leave half of the window to the leading ones.
bool orr_budget_allows(const orr_budget *budget, const orr_progress *progress, bool leads) {
    uint64_t in_flight = progress->sent - progress->settled;
    if (budget->credit <= 0)
        return false;
    if (!leads)
        return in_flight < ORR_WINDOW / 2;
    return in_flight < ORR_WINDOW || age(budget, progress->sent) >= PROBE_GAP;
}

void orr_budget_spend(orr_budget *budget, uint64_t sequence, size_t bytes) {
    budget->credit -= (float)bytes;
    budget->used += (float)bytes;
    budget->sent_at[sequence % ORR_WINDOW] = budget->clock;
}

float orr_budget_allowance(const orr_budget *budget) {
    return budget->reserve + orr_max(budget->credit, 0);
}

void orr_budget_charge(orr_budget *budget, float bytes) {
    budget->reserve -= orr_max(bytes - orr_max(budget->credit, 0), 0);
    budget->credit -= bytes;
    budget->used += bytes;
}

bool orr_budget_borrow(orr_budget *budget, float bytes) {
    if (budget->owed + bytes > budget->rate / 2 * LONGEST_LOAN)
        return false;
    budget->owed += bytes;
    return true;
}
