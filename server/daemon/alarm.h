// Calls a function from a libuv loop at a given time. libuv's own timers count whole milliseconds
// and fire over half of one late, so where there is a timerfd this uses that.
#pragma once

#include <uv.h>

#include <orrery/types.h>

typedef struct orr_alarm {
    void (*ring)(void *context);
    void *context;
    int descriptor; // negative if libuv's timer is used
    union {
        uv_handle_t handle;
        uv_poll_t poll;
        uv_timer_t timer;
    };
} orr_alarm;

// The alarm must not move until the loop has run after its closing.
void orr_alarm_open(orr_alarm *alarm, uv_loop_t *loop, void (*ring)(void *context), void *context);
void orr_alarm_close(orr_alarm *alarm);

// Rings once, at `time` on orr_clock_now or as soon after as can be, in place of any earlier
// setting.
void orr_alarm_set(orr_alarm *alarm, orr_time time);
