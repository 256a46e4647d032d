#include "app/view/timeline_view.h"

#include "base/heading.h"
#include "base/log.h"
#include "base/math.h"

#include <string.h>

#define STEEPEST_PITCH 1.57f // straight up or down, a camera has no right-hand side

void orr_timeline_view_free(orr_timeline_view *view) {
    orr_timeline_player_free(&view->player);
    orr_array_free(&view->applied);
    *view = (orr_timeline_view){0};
}

void orr_timeline_view_set_time(orr_timeline_view *view, const orr_timeline_clock *clock,
                                orr_moment moment, uint32_t tick_rate) {
    view->has_time = clock != NULL;
    if (clock)
        view->clock = *clock;
    view->moment = moment;
    view->tick_rate = tick_rate;
}

// Shaders and sounds are made ready now, so that no event waits for them.
static void take_timeline(orr_timeline_view *view, const orr_timeline_view_host *host,
                          orr_bytes bytes) {
    const orr_timeline *timeline = &view->player.timeline;
    orr_error error;
    if (!orr_timeline_player_load(&view->player, view->clock.timeline, bytes, &error))
        orr_log_warning(NULL, "%s, so it is not played", error.text);
    orr_compositor_clear(host->compositor);
    memset(view->hidden, 0, sizeof view->hidden);
    view->applied.count = 0;
    orr_array_resize(&view->applied, timeline->effects.count);
    ORR_EACH (effect, &timeline->effects)
        orr_compositor_expect(host->compositor, effect->kind);
    ORR_EACH (event, &timeline->events)
        if (event->type == ORR_TIMELINE_SOUND || event->type == ORR_TIMELINE_MUSIC)
            orr_audio_prepare(host->audio, event->sound.source);
}

static bool find_timeline(orr_timeline_view *view, const orr_timeline_view_host *host) {
    if (orr_timeline_player_has(&view->player, view->clock.timeline))
        return true;
    orr_writer bytes = {0};
    bool found = host->read_asset(host->context, view->clock.timeline, &bytes);
    if (found)
        take_timeline(view, host, orr_writer_bytes(&bytes));
    orr_writer_free(&bytes);
    return found;
}

static void prepare(orr_timeline_view *view, orr_compositor *compositor, uint32_t index) {
    const orr_timeline_effect *effect = &view->player.timeline.effects.items[index];
    orr_timeline_view_effect *applied = &view->applied.items[index];
    orr_effect_setting settings[ORR_MAX_EFFECT_PARAMETERS] = {0};
    *applied = (orr_timeline_view_effect){.prepared = true};
    for (uint32_t i = 0; i < effect->setting_count; i++) {
        applied->values[i] = orr_timeline_player_setting(&view->player, index, i);
        settings[i] = (orr_effect_setting){effect->settings[i].name, applied->values[i]};
    }
    orr_compositor_prepare(compositor, index, effect->kind, settings, effect->setting_count);
}

static bool differ(const orr_effect_value *a, const orr_effect_value *b) {
    bool differs = a->text != b->text;
    for (size_t i = 0; i < ORR_COUNT(a->numbers); i++)
        differs |= a->numbers[i] != b->numbers[i];
    return differs;
}

static void set_values(orr_timeline_view *view, orr_compositor *compositor, uint32_t index) {
    const orr_timeline_effect *effect = &view->player.timeline.effects.items[index];
    orr_effect_value *values = view->applied.items[index].values;
    for (uint32_t i = 0; i < effect->setting_count; i++) {
        orr_effect_value value = orr_timeline_player_setting(&view->player, index, i);
        if (differ(&value, &values[i]))
            orr_compositor_set(compositor, index, effect->settings[i].name, value);
        values[i] = value;
    }
}

static void apply_effect(orr_timeline_view *view, orr_compositor *compositor, uint32_t index) {
    const orr_effect_state *wanted = &view->player.effects.items[index];
    orr_timeline_view_effect *applied = &view->applied.items[index];
    if (!wanted->prepared) {
        if (applied->prepared)
            orr_compositor_end(compositor, index);
        applied->prepared = false;
        return;
    }
    if (!applied->prepared)
        prepare(view, compositor, index);
    set_values(view, compositor, index);

    // An effect whose age has gone back starts anew, as it does for another start.
    double age = wanted->start ? orr_timeline_player_age(&view->player, wanted->start) : 0;
    if (applied->start && (applied->start != wanted->start || age < applied->age))
        orr_compositor_stop(compositor, index);
    if (wanted->start)
        orr_compositor_start(compositor, index, wanted->layer, age);
    applied->start = wanted->start;
    applied->age = age;
}

static void apply_layers(orr_timeline_view *view, orr_compositor *compositor) {
    for (uint32_t layer = 0; layer < ORR_EFFECT_LAYERS; layer++) {
        bool hidden = view->player.hidden[layer];
        if (hidden != view->hidden[layer])
            orr_compositor_show_layer(compositor, layer, !hidden);
        view->hidden[layer] = hidden;
    }
}

static void play_sounds(const orr_timeline_player *player, orr_audio *audio) {
    const orr_timeline_event *music = player->music;
    if (music)
        orr_audio_music(audio, music->sound.source, orr_timeline_player_age(player, music),
                        music->sound.volume);
    ORR_EACH (event, &player->sounds)
        orr_audio_perform(audio, &(*event)->sound);
}

void orr_timeline_view_update(orr_timeline_view *view, const orr_timeline_view_host *host) {
    bool has_time = view->has_time;
    view->has_time = false;
    if (!has_time || !find_timeline(view, host))
        return;
    orr_timeline_player_advance(&view->player, view->clock, view->moment, view->tick_rate);
    for (uint32_t i = 0; i < view->applied.count; i++)
        apply_effect(view, host->compositor, i);
    apply_layers(view, host->compositor);
    play_sounds(&view->player, host->audio);
}

orr_camera orr_timeline_view_camera(const orr_timeline_view *view, orr_camera own) {
    orr_camera_shot shot;
    if (!orr_timeline_player_shot(&view->player, &shot))
        return own;
    orr_vec3 ahead = orr_vec3_sub(shot.look_at, shot.position);
    float pitch = orr_clamp(orr_pitch_toward(ahead), -STEEPEST_PITCH, STEEPEST_PITCH);
    return (orr_camera){shot.position, orr_yaw_toward(ahead), pitch, shot.field_of_view};
}
