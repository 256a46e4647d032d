#include "crew.h"

#include <sched.h>
#include <stdatomic.h>
#include <uv.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/task.h"

// Sockets are looked at this often and never waited on, so the daemon's sends wake nobody.
#define PASS_INTERVAL (2 * ORR_MILLISECOND)

typedef struct seat {
    orr_bot bot;     // without a link while the seat is empty
    uv_poll_t *poll; // NULL if the bot is serviced by time alone
    orr_time due;
} seat;

struct orr_crew {
    const orr_bot_plan *plan;
    uint32_t index;
    orr_time began;
    orr_task *thread;
    atomic_bool stopping;

    uv_mutex_t mutex; // held during a pass, and guards all below
    uv_loop_t loop;
    seat *seats;
    uint32_t seat_count, seated, alive;
    uint64_t replaced;
    orr_time now;
    orr_tally tally;
};

// A simulated link moves its datagrams only when serviced, and a player gives input every tick. A
// plain bot needs nothing but its snapshots, and a look at its timers now and then.
static orr_time service_interval(const orr_crew *crew, const seat *place) {
    const orr_bots_options *options = crew->plan->options;
    const orr_link_conditions *link = &options->conditions;
    if (link->latency || link->jitter || link->bandwidth_kbit || link->reorder_percent > 0)
        return 0;
    bool busy = options->predict || options->full || crew->plan->script || !place->bot.has_played ||
                !place->poll;
    return (busy ? 8 : 100) * ORR_MILLISECOND;
}

static void free_poll(uv_handle_t *poll) {
    free(poll);
}

static void vacate(orr_crew *crew, seat *place) {
    if (place->poll)
        uv_close((uv_handle_t *)place->poll, free_poll);
    place->poll = NULL;
    orr_bot_finish(&place->bot, crew->now);
    crew->alive--;
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    ((seat *)poll->data)->due = 0;
}

static void watch(orr_crew *crew, seat *place) {
    const orr_transport *transport = orr_link_transport(place->bot.link);
    place->poll = ORR_NEW(uv_poll_t);
    place->poll->data = place;
    if (uv_poll_init_socket(&crew->loop, place->poll,
                            (uv_os_sock_t)orr_transport_descriptor(transport)) == 0) {
        uv_poll_start(place->poll, UV_READABLE, on_readable);
    } else {
        free(place->poll);
        place->poll = NULL;
    }
}

static void occupy(orr_crew *crew, seat *place, uint32_t number) {
    if (!orr_bot_start(&place->bot, crew->plan, &crew->tally, number, crew->now))
        return;
    crew->alive++;
    place->due = 0;
    if (service_interval(crew, place))
        watch(crew, place);
}

static void follow_ramp(orr_crew *crew, double elapsed) {
    const orr_bots_options *options = crew->plan->options;
    for (; crew->seated < crew->seat_count; crew->seated++) {
        uint32_t number = crew->seated * options->threads + crew->index;
        if (elapsed < options->ramp * number / options->count)
            return;
        occupy(crew, &crew->seats[crew->seated], number);
    }
}

// Replaces bots in turn, so that each stays about as long. One that has yet to play is left be.
static void follow_churn(orr_crew *crew, double elapsed) {
    const orr_bots_options *options = crew->plan->options;
    double rate = options->churn * crew->seat_count / options->count;
    for (; (double)crew->replaced + 1 <= (elapsed - options->ramp) * rate; crew->replaced++) {
        seat *place = &crew->seats[crew->replaced % crew->seat_count];
        if (!place->bot.link || !place->bot.has_played)
            continue;
        vacate(crew, place);
        occupy(crew, place,
               options->count + (uint32_t)(crew->replaced * options->threads) + crew->index);
    }
}

static void run_pass(orr_crew *crew) {
    double elapsed = orr_time_to_seconds(crew->now - crew->began);
    follow_ramp(crew, elapsed);
    follow_churn(crew, elapsed);
    uv_run(&crew->loop, UV_RUN_NOWAIT);
    for (seat *place = crew->seats; place < crew->seats + crew->seated; place++) {
        if (!place->bot.link || place->due > crew->now)
            continue;
        crew->now = orr_clock_now();
        if (orr_bot_service(&place->bot, crew->now))
            place->due = crew->now + service_interval(crew, place);
        else
            vacate(crew, place);
    }
}

// Bots that share a machine with the daemon should not interrupt its frames when they wake. They
// keep their full share of the processor, without which they would time out on a busy machine.
static void give_way(void) {
#ifdef SCHED_BATCH
    if (sched_getscheduler(0) == SCHED_OTHER) // and not one that the user chose
        sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
#endif
}

static void run(void *context) {
    orr_crew *crew = context;
    give_way();
    orr_time worked = 0;
    while (!crew->stopping) {
        uv_mutex_lock(&crew->mutex);
        orr_time began = crew->now = orr_clock_now();
        run_pass(crew);
        orr_time ended = orr_clock_now();
        worked += ended - began;
        orr_distribution_add(&crew->tally.pass_ms, orr_time_to_milliseconds(ended - began));
        crew->tally.busiest = (double)worked / (double)(ended - crew->began);
        uv_mutex_unlock(&crew->mutex);
        // Always a moment's rest, in which the mutex can be had.
        orr_clock_sleep_until(ORR_MAX(began + PASS_INTERVAL, ended + 50 * ORR_MICROSECOND));
    }
}

orr_crew *orr_crew_start(const orr_bot_plan *plan, uint32_t index, orr_time began) {
    orr_crew *crew = ORR_NEW(orr_crew);
    crew->plan = plan;
    crew->index = index;
    crew->began = began;
    crew->seat_count = (plan->options->count - index - 1) / plan->options->threads + 1;
    crew->seats = ORR_NEW_ARRAY(seat, crew->seat_count);
    uv_mutex_init(&crew->mutex);
    uv_loop_init(&crew->loop);
    crew->thread = orr_task_create("bots");
    orr_task_start(crew->thread, run, crew);
    return crew;
}

bool orr_crew_sample(orr_crew *crew, orr_bot_totals *totals) {
    uv_mutex_lock(&crew->mutex);
    orr_bot_totals_add(totals, &crew->tally.totals);
    for (uint32_t i = 0; i < crew->seated; i++)
        if (crew->seats[i].bot.link)
            orr_bot_totals_add_link(totals, crew->seats[i].bot.link);
    bool active = crew->alive || crew->seated < crew->seat_count;
    uv_mutex_unlock(&crew->mutex);
    return active;
}

void orr_crew_stop(orr_crew *crew, orr_tally *tally) {
    crew->stopping = true;
    orr_task_destroy(crew->thread);
    for (uint32_t i = 0; i < crew->seated; i++)
        if (crew->seats[i].bot.link)
            vacate(crew, &crew->seats[i]);
    orr_tally_merge(tally, &crew->tally);
    uv_run(&crew->loop, UV_RUN_DEFAULT);
    uv_loop_close(&crew->loop);
    uv_mutex_destroy(&crew->mutex);
    free(crew->seats);
    free(crew);
}
