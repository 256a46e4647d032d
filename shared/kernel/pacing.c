#include "kernel/pacing.h"

#include "base/memory.h"

// A hitch or two in the window is not a pattern, and must not slow the frames that follow it.
#define HITCHES_IGNORED 2
#define SLOWEST_STABLE_FRAME (100 * ORR_MILLISECOND)

static orr_time usual_long_frame(const orr_pacer *pacer) {
    orr_time longest[HITCHES_IGNORED + 1] = {0};
    for (size_t i = 0; i < ORR_PACER_WINDOW; i++) {
        orr_time cost = pacer->costs[i];
        for (size_t rank = 0; rank < ORR_COUNT(longest); rank++) {
            orr_time shorter = ORR_MIN(cost, longest[rank]);
            longest[rank] = ORR_MAX(cost, longest[rank]);
            cost = shorter;
        }
    }
    return ORR_MIN(longest[HITCHES_IGNORED], SLOWEST_STABLE_FRAME);
}

static orr_time stable_due(const orr_pacer *pacer, const orr_pacing *pacing, orr_frame_cost cost) {
    orr_time length = usual_long_frame(pacer);
    if (!pacing->refresh)
        return pacer->last_due + cost.waiting_gpu + length;
    // The flip itself waits for a retrace, and the last one returned at a retrace. So it is enough
    // to let pass those that a long frame would miss.
    orr_time missed = length / pacing->refresh;
    return missed ? cost.began + missed * pacing->refresh + pacing->refresh / 8 : 0;
}

static orr_time shortest_frame(const orr_pacing *pacing) {
    double rate = pacing->max_fps;
    if (pacing->lock_to_physics && pacing->tick_rate && (rate <= 0 || pacing->tick_rate < rate))
        rate = pacing->tick_rate;
    return rate > 0 ? (orr_time)(ORR_SECOND / ORR_MAX(rate, 1) + 0.5) : 0;
}

// A flip that waited for the GPU shows that the GPU needed all of that frame, padding included. A
// little less is noted, so that the next such frame waits too, and the need stays in sight.
static orr_time need_of(const orr_pacer *pacer, orr_frame_cost cost) {
    orr_time cpu = cost.finished - cost.began;
    if (cost.waiting_gpu <= 0 || !pacer->frames)
        return cpu;
    orr_time gpu = pacer->last_due - pacer->last_began + cost.waiting_gpu;
    return ORR_MAX(cpu, gpu - gpu / 64);
}

orr_time orr_pacer_due(orr_pacer *pacer, const orr_pacing *pacing, orr_frame_cost cost) {
    pacer->costs[pacer->frames % ORR_PACER_WINDOW] = need_of(pacer, cost);
    pacer->frames++;
    pacer->last_began = cost.began;
    // Counting from when the last flip was due, and not from when it came, keeps a late wake-up
    // from lowering the rate.
    orr_time due = pacer->frames > 1 ? pacer->last_due + shortest_frame(pacing) : cost.finished;
    if (pacing->stable_fps && pacer->frames > 1) {
        orr_time stable = stable_due(pacer, pacing, cost);
        due = ORR_MAX(due, stable);
    }
    return pacer->last_due = ORR_MAX(due, cost.finished);
}
