#include "admin/overload.h"

#include "base/clock.h"
#include "base/memory.h"
#include "replication/replicator.h"

#include <inttypes.h>

#define STALL (100 * ORR_MILLISECOND)
#define WINDOW ORR_SECOND
#define CALM_BEFORE_RECOVERY (10 * ORR_SECOND)
#define MOST_LATE_SHARE 0.1

// Shares of the time. Far bodies give way while single frames are in danger, and the snapshot rate
// only when the tick is.
#define BUSY_FOR_FAR_BODIES 0.7
#define BUSY_FOR_THE_RATE 0.92
#define LEAST_WORTH_SHEDDING 0.1
#define RECOVERY_MARGIN 0.05
#define COST_OF_A_STEP_BACK 0.35 // as a share of the sending
#define CALM_WINDOWS 3
#define PRESSED_WINDOWS 3 // before far bodies wait longer, and again before the rate falls

static orr_overload_counts since(orr_overload_counts now, orr_overload_counts before) {
    return (orr_overload_counts){
        now.frames - before.frames,       now.late_frames - before.late_frames,
        now.stalls - before.stalls,       now.ticks_dropped - before.ticks_dropped,
        now.snapshots - before.snapshots, now.working - before.working,
        now.sending - before.sending};
}

static void note_overload(orr_overload *overload, orr_overload_counts window,
                          const orr_frame_timing *timing, const orr_log *log) {
    if (!overload->is_overloaded) {
        overload->overloaded_at = overload->window_began;
        overload->before_overload = overload->before_window;
        orr_log_warning(log,
                        "overloaded: %" PRIu64 " of the last %" PRIu64 " frames were late, with "
                        "%" PRIu64 " stalls and %.0f of %.0f snapshots a second",
                        window.late_frames, window.frames, window.stalls, overload->snapshot_rate,
                        timing->snapshot_rate);
    }
    if (window.ticks_dropped &&
        overload->before_window.ticks_dropped == overload->before_overload.ticks_dropped)
        orr_log_warning(log, "dropped %" PRIu64 " ticks: the world runs slower than real time",
                        window.ticks_dropped);
    overload->is_overloaded = true;
    overload->last_overloaded = timing->finished;
}

static void note_recovery(orr_overload *overload, const orr_log *log) {
    orr_overload_counts all = since(overload->total, overload->before_overload);
    overload->is_overloaded = false;
    orr_log_info(log,
                 "no longer overloaded, after %.0f s with %" PRIu64 " late frames, %" PRIu64
                 " stalls and %" PRIu64 " ticks dropped",
                 orr_time_to_seconds(overload->last_overloaded - overload->overloaded_at),
                 all.late_frames, all.stalls, all.ticks_dropped);
}

static double busy_limit(uint32_t step) {
    return step <= ORR_LAST_FAR_SHEDDING ? BUSY_FOR_FAR_BODIES : BUSY_FOR_THE_RATE;
}

static void log_shedding(uint32_t before, uint32_t step, const orr_log *log) {
    if (before < step && step == 1)
        orr_log_info(log, "busy: far bodies are sent less often");
    if (before < step && step == ORR_LAST_FAR_SHEDDING + 1)
        orr_log_warning(log, "too busy for the snapshot rate, which is lowered to keep the tick");
    if (before > step && step == ORR_LAST_FAR_SHEDDING)
        orr_log_info(log, "the snapshot rate is the world's again");
    if (before > step && step == 0)
        orr_log_info(log, "far bodies are sent as usual again");
}

static void steer_shedding(orr_overload *overload, double busy, double sending,
                           const orr_log *log) {
    uint32_t before = overload->shedding;
    bool helps = sending >= LEAST_WORTH_SHEDDING;
    bool is_calm = sending < LEAST_WORTH_SHEDDING / 2 ||
                   busy + sending * COST_OF_A_STEP_BACK < busy_limit(before) - RECOVERY_MARGIN;
    overload->calm_windows = before && is_calm ? overload->calm_windows + 1 : 0;
    // A hard second or two, as when a crowd joins, costs the players nothing but bytes.
    bool is_pressed = helps && before < ORR_MOST_SHEDDING && busy > busy_limit(before + 1);
    bool must_wait = before == 1 || before == ORR_LAST_FAR_SHEDDING;
    overload->pressed_windows = is_pressed && must_wait ? overload->pressed_windows + 1 : 0;
    if (is_pressed && (!must_wait || overload->pressed_windows >= PRESSED_WINDOWS))
        overload->shedding++;
    else if (overload->calm_windows >= CALM_WINDOWS)
        overload->shedding--;
    log_shedding(before, overload->shedding, log);
}

static void close_window(orr_overload *overload, const orr_frame_timing *timing,
                         const orr_log *log) {
    orr_overload_counts window = since(overload->total, overload->before_window);
    overload->snapshot_rate =
        (float)(window.snapshots / orr_time_to_seconds(timing->finished - overload->window_began));
    double length = (double)(timing->finished - overload->window_began);
    steer_shedding(overload, (double)window.working / length, (double)window.sending / length, log);
    if (window.ticks_dropped || window.stalls ||
        (double)window.late_frames > MOST_LATE_SHARE * (double)window.frames)
        note_overload(overload, window, timing, log);
    else if (overload->is_overloaded &&
             timing->finished - overload->last_overloaded >= CALM_BEFORE_RECOVERY)
        note_recovery(overload, log);
    overload->before_window = overload->total;
    overload->window_began = timing->finished;
}

void orr_overload_add_frame(orr_overload *overload, const orr_frame_timing *timing,
                            const orr_log *log) {
    orr_overload_counts *total = &overload->total;
    if (!total->frames++)
        overload->window_began = overload->last_finished = timing->due;
    orr_time tick = ORR_SECOND / timing->tick_rate;
    orr_time taken = timing->finished - ORR_MAX(timing->due, overload->last_finished);
    overload->last_finished = timing->finished;
    total->late_frames += taken > tick;
    total->stalls += taken > ORR_MAX(STALL, 2 * tick);
    total->working += taken + timing->receiving;
    total->sending += timing->sending;
    total->ticks_dropped = timing->ticks_dropped;

    // However many ticks a frame runs, it sends a client at most one snapshot.
    double due = (double)ORR_MAX(timing->ticks, 1) * timing->snapshot_rate / timing->tick_rate;
    total->snapshots += ORR_MIN(due * orr_shedding_rate_share(overload->shedding), 1);
    if (timing->finished - overload->window_began >= WINDOW)
        close_window(overload, timing, log);
}
