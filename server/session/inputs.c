#include "session/inputs.h"

// Far enough to say "much too early" or "much too late", and near enough not to overflow.
#define FARTHEST_TICKS INT64_C(100000)

static int64_t ticks_between(orr_tick from, orr_tick to) {
    return (int64_t)(to - from);
}

// Never zero, and differs between the ticks that share a place in the ring.
static uint32_t mark_of(orr_tick tick) {
    return (uint32_t)tick | 1;
}

static void note_late_press(orr_input_buffer *buffer, orr_tick tick, orr_tick_input input) {
    uint32_t known = buffer->late_press.input.actions;
    uint32_t pressed = input.input.actions & ~buffer->current.input.actions & ~known;
    if (!pressed)
        return;
    buffer->late_press = input;
    buffer->late_press.input.actions = known | pressed;
    buffer->late_press_tick = tick;
}

static void keep(orr_input_buffer *buffer, orr_tick tick, orr_tick_input input, int64_t ahead) {
    uint32_t *mark = &buffer->marks[tick % ORR_COUNT(buffer->marks)];
    if (ahead >= ORR_INPUT_HORIZON || ahead < -ORR_INPUT_HORIZON || *mark == mark_of(tick))
        return;
    *mark = mark_of(tick);
    if (ahead >= 0) {
        buffer->coming[tick % ORR_COUNT(buffer->coming)] = input;
        return;
    }

    // A late input is the best guess at the ticks that still have none, unless a newer one is
    // known.
    note_late_press(buffer, tick, input);
    if (!buffer->report.any || ticks_between(buffer->report.received, tick) > 0) {
        buffer->current = input;
        buffer->ticks_starved = 0;
    }
}

void orr_input_buffer_receive(orr_input_buffer *buffer, const orr_input_packet *packet,
                              const orr_input_schedule *schedule) {
    for (uint32_t i = 0; i < packet->count; i++) {
        orr_tick tick = packet->first_tick + i;
        int64_t ahead = ticks_between(schedule->next_tick, tick);
        keep(buffer, tick, packet->inputs[i], ahead);

        orr_input_report *report = &buffer->report;
        if (!report->any || ticks_between(report->received, tick) > 0) {
            ahead = ORR_MAX(-FARTHEST_TICKS, ORR_MIN(ahead, FARTHEST_TICKS));
            report->any = true;
            report->received = tick;
            report->early = schedule->until_next_tick + ahead * schedule->tick_length;
        }
    }
}

orr_input orr_input_buffer_take(orr_input_buffer *buffer, orr_tick tick, uint32_t patience) {
    if (buffer->marks[tick % ORR_COUNT(buffer->marks)] == mark_of(tick)) {
        buffer->current = buffer->coming[tick % ORR_COUNT(buffer->coming)];
        buffer->ticks_starved = 0;
        buffer->report.applied = tick;
    } else if (++buffer->ticks_starved > patience) {
        orr_input *held = &buffer->current.input;
        *held = (orr_input){.yaw = held->yaw, .pitch = held->pitch};
        buffer->current.triggers = (orr_triggers){0};
    }
    orr_input input = buffer->current.input;
    buffer->view_lag = buffer->current.view_lag;

    // A late shot keeps the aim and the view that it was fired with.
    orr_tick_input *late = &buffer->late_press;
    if (late->input.actions) {
        input.actions |= late->input.actions;
        input.yaw = late->input.yaw;
        input.pitch = late->input.pitch;
        buffer->view_lag = late->view_lag + (float)(tick - buffer->late_press_tick);
        late->input.actions = 0;
    }
    return input;
}
