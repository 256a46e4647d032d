#include "alarm.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"

#ifdef __linux__
#include <sys/timerfd.h>

static int open_timerfd(void) {
    return timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
}

static void set_timerfd(int descriptor, orr_time time) {
    struct itimerspec when = {.it_value = {time / ORR_SECOND, time % ORR_SECOND}};
    timerfd_settime(descriptor, TFD_TIMER_ABSTIME, &when, NULL);
}
#else
#define open_timerfd() (-1)
#define set_timerfd(descriptor, time) ((void)0)
#endif

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    orr_alarm *alarm = poll->data;
    uint64_t expirations;
    if (read(alarm->descriptor, &expirations, sizeof expirations) > 0)
        alarm->ring(alarm->context);
}

static void on_timer(uv_timer_t *timer) {
    orr_alarm *alarm = timer->data;
    alarm->ring(alarm->context);
}

void orr_alarm_open(orr_alarm *alarm, uv_loop_t *loop, void (*ring)(void *context), void *context) {
    *alarm = (orr_alarm){.ring = ring, .context = context, .descriptor = open_timerfd()};
    if (alarm->descriptor >= 0) {
        uv_poll_init(loop, &alarm->poll, alarm->descriptor);
        uv_poll_start(&alarm->poll, UV_READABLE, on_readable);
    } else {
        uv_timer_init(loop, &alarm->timer);
    }
    alarm->handle.data = alarm;
}

void orr_alarm_close(orr_alarm *alarm) {
    uv_close(&alarm->handle, NULL);
    if (alarm->descriptor >= 0)
        close(alarm->descriptor);
}

void orr_alarm_set(orr_alarm *alarm, orr_time time) {
    if (alarm->descriptor >= 0) {
        set_timerfd(alarm->descriptor, time);
        return;
    }
    // Never zero: libuv would run such a timer again and again without polling for signals.
    uv_update_time(alarm->handle.loop);
    orr_time wait = ORR_MAX(0, time - orr_clock_now());
    uv_timer_start(&alarm->timer, on_timer, (uint64_t)(wait / ORR_MILLISECOND) + 1, 0);
}
