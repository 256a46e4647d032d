#include "app/config/settings.h"

#include "base/log.h"
#include "base/math.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const char *const qualities[] = {"low", "medium", "high", "auto", NULL};
static const char *const vsyncs[] = {"on", "off", "adaptive", NULL};
static const char *const smoothings[] = {"interpolate", "extrapolate", "off", NULL};

#define SETTING(field, kind, shown, meaning)                                                       \
    .name = #field, .label = (shown), .help = (meaning), .offset = offsetof(orr_settings, field),  \
    .type = ORR_VARIABLE_##kind

static const orr_setting table[] = {
    {SETTING(quality, CHOICE, "Quality", "The picture's preset"), .choices = qualities},
    {SETTING(fullscreen, BOOL, "Full screen", "Fills the screen")},
    {SETTING(vsync, CHOICE, "VSync", "Whether flips wait for the display"), .choices = vsyncs},
    {SETTING(max_fps, FLOAT, "Frame cap", "Frames a second; 0 for no cap"), 0, 1000, 30},
    {SETTING(stable_fps, BOOL, "Stable FPS",
             "Pads short frames, so that frame time does not jump")},
    {SETTING(lock_to_physics, BOOL, "Lock to physics", "Draws one frame a tick")},
    {SETTING(field_of_view, FLOAT, "Field of view", "Degrees, from top to bottom"), 30, 110, 5},
    {SETTING(interface_scale, FLOAT, "Interface size", "Scales text and panels"), 0.5f, 3, 0.25f},
    {SETTING(volume, FLOAT, "Volume", "Of music and sounds"), 0, 1, 0.1f},
    {SETTING(sensitivity, FLOAT, "Sensitivity", "Scales the mouse and the right stick"), 0.1f, 5,
     0.1f},
    {SETTING(invert_look, BOOL, "Invert look", "Pushing forward looks down")},
    {SETTING(smoothing, CHOICE, "Smoothing", "How other bodies move between snapshots"),
     .choices = smoothings},
    {SETTING(predict, BOOL, "Prediction", "Simulates the own body ahead of the daemon")},
    {SETTING(name_tags, BOOL, "Name tags", "Shows the names of players nearby")},
    {SETTING(hints, BOOL, "Key hints", "Lists the keys along the bottom")},

    {SETTING(frame_graph, BOOL, NULL, "Shows where each frame's time goes")},
    {SETTING(net_graph, BOOL, NULL, "Shows round trip, loss, delay, bandwidth and corrections")},
    {SETTING(ghosts, BOOL, NULL, "Shows the daemon's latest pose of each moving body")},
    {SETTING(insides, BOOL, NULL, "Shows joints, and resting bodies in grey")},
    {SETTING(contacts, BOOL, NULL, "Shows where the nearest bodies touch")},
    {SETTING(latency, FLOAT, NULL, "Simulated link: ms added to the round trip"), .max = 10000},
    {SETTING(jitter, FLOAT, NULL, "Simulated link: ms over which each trip varies"), .max = 10000},
    {SETTING(loss, FLOAT, NULL, "Simulated link: percent lost each way"), .max = 100},
    {SETTING(loss_burst, FLOAT, NULL, "Simulated link: mean length of a run of losses"),
     .max = 1000},
    {SETTING(duplicate, FLOAT, NULL, "Simulated link: percent sent twice"), .max = 100},
    {SETTING(reorder, FLOAT, NULL, "Simulated link: percent overtaken"), .max = 100},
    {SETTING(bandwidth, FLOAT, NULL, "Simulated link: kbit/s each way; 0 for no cap"), .max = 1e7f},
};

orr_settings orr_settings_default(void) {
    return (orr_settings){.quality = ORR_QUALITY_AUTO,
                          .predict = true,
                          .name_tags = true,
                          .hints = true,
                          .stable_fps = true,
                          .field_of_view = 60,
                          .sensitivity = 1,
                          .volume = 0.8f,
                          .interface_scale = 1};
}

const orr_setting *orr_setting_at(size_t index) {
    return index < ORR_COUNT(table) ? &table[index] : NULL;
}

const orr_setting *orr_setting_named(const char *name) {
    for (size_t i = 0; i < ORR_COUNT(table); i++)
        if (strcmp(table[i].name, name) == 0)
            return &table[i];
    return NULL;
}

// Every kind of value fits a float: a bool as 0 or 1, and a choice as its index.
static float get(const orr_setting *setting, const orr_settings *settings) {
    const void *field = (const char *)settings + setting->offset;
    if (setting->type == ORR_VARIABLE_FLOAT)
        return *(const float *)field;
    return setting->choices ? (float)*(const int *)field : *(const bool *)field;
}

static void set(const orr_setting *setting, orr_settings *settings, float value) {
    void *field = (char *)settings + setting->offset;
    if (setting->type == ORR_VARIABLE_FLOAT)
        *(float *)field = value;
    else if (setting->choices)
        *(int *)field = (int)value;
    else
        *(bool *)field = value != 0;
}

orr_variable_desc orr_setting_variable(const orr_setting *setting, orr_settings *settings) {
    return (orr_variable_desc){.name = setting->name,
                               .help = setting->help,
                               .type = setting->type,
                               .value = (char *)settings + setting->offset,
                               .min = setting->min,
                               .max = setting->max,
                               .choices = setting->choices};
}

void orr_setting_step(const orr_setting *setting, orr_settings *settings, int direction) {
    float value = get(setting, settings);
    if (setting->type == ORR_VARIABLE_FLOAT) {
        value = (roundf(value / setting->step) + (float)direction) * setting->step;
        set(setting, settings, orr_clamp(value, setting->min, setting->max));
        return;
    }
    int count = 2;
    while (setting->choices && setting->choices[count])
        count++;
    set(setting, settings, (float)(((int)value + count + direction) % count));
}

const char *orr_setting_format(const orr_setting *setting, const orr_settings *settings,
                               char text[ORR_SETTING_TEXT_SIZE]) {
    float value = get(setting, settings);
    if (setting->choices)
        return setting->choices[(int)value];
    if (setting->type == ORR_VARIABLE_BOOL || value == 0)
        return value != 0 ? "on" : "off";
    snprintf(text, ORR_SETTING_TEXT_SIZE, "%g", value);
    return text;
}

// Gives NaN for what the setting cannot hold.
static float from_json(const orr_setting *setting, const json_t *json) {
    if (setting->type == ORR_VARIABLE_BOOL)
        return json_is_boolean(json) ? (float)json_is_true(json) : NAN;
    for (int i = 0; setting->choices && json_is_string(json) && setting->choices[i]; i++)
        if (orr_text_equal_folded(setting->choices[i], json_string_value(json)))
            return (float)i;
    if (setting->choices || !json_is_number(json))
        return NAN;
    float number = (float)json_number_value(json);
    return number >= setting->min && number <= setting->max ? number : NAN;
}

// Any other unknown name may be a later release's.
static void warn_of_misspellings(const json_t *file, const char *path) {
    const char *name;
    const json_t *value;
    json_object_foreach ((json_t *)file, name, value) {
        orr_suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < ORR_COUNT(table); i++)
            orr_suggestion_offer(&suggestion, table[i].name);
        if (suggestion.best && !orr_setting_named(name))
            orr_log_warning(NULL, "%s: there is no setting \"%s\"; did you mean \"%s\"?", path,
                            name, suggestion.best);
    }
}

void orr_settings_read(orr_settings *settings, const json_t *file, const char *path) {
    warn_of_misspellings(file, path);
    for (const orr_setting *setting = table; setting < table + ORR_COUNT(table); setting++) {
        const json_t *json = json_object_get(file, setting->name);
        float value = from_json(setting, json);
        if (!isnan(value))
            set(setting, settings, value);
        else if (json)
            orr_log_warning(
                NULL,
                "%s: \"%s\" cannot have that value; \"help %s\" in the console says what it takes",
                path, setting->name, setting->name);
    }
}

void orr_settings_write(const orr_settings *settings, const orr_settings *before, json_t *file) {
    for (const orr_setting *setting = table; setting < table + ORR_COUNT(table); setting++) {
        float value = get(setting, settings);
        if (!setting->label || value == get(setting, before))
            continue;
        json_t *json = setting->choices ? json_string(setting->choices[(int)value])
                       : setting->type == ORR_VARIABLE_BOOL ? json_boolean(value != 0)
                                                            : json_real(value);
        json_object_set_new(file, setting->name, json);
    }
}
