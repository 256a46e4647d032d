//     score    "ORRS" version:u8 ending length:f64 loop_to:f64 count effect… count cue…
//     effect   kind:text count (name:text value)…
//     cue      time:f64 type, then the fields that the type uses
//     value    type, then four f32, or a text, or a hash and a text
//
// What has no size beside it is a varint.
#include "proto/score.h"

#include <math.h>
#include <sodium.h>
#include <string.h>

static const uint8_t magic[] = {'O', 'R', 'R', 'S', 1};

enum {
    EFFECT = 1,
    LAYER = 2,
    VALUE = 4,
    EASE = 8,
    SHOT = 16,
    SOUND = 32,
};

static const uint8_t fields_of[ORR_CUE_TYPE_COUNT] = {
    [ORR_CUE_PREPARE] = EFFECT,      [ORR_CUE_START] = EFFECT | LAYER,
    [ORR_CUE_MOVE] = EFFECT | LAYER, [ORR_CUE_STOP] = EFFECT,
    [ORR_CUE_END] = EFFECT,          [ORR_CUE_SET] = EFFECT | VALUE | EASE,
    [ORR_CUE_SHOW] = LAYER,          [ORR_CUE_HIDE] = LAYER,
    [ORR_CUE_CAMERA] = SHOT | EASE,  [ORR_CUE_SOUND] = SOUND,
    [ORR_CUE_MUSIC] = SOUND,
};

void orr_score_free(orr_score *score) {
    orr_array_free(&score->effects);
    orr_array_free(&score->cues);
    *score = (orr_score){0};
}

static void write_value(orr_writer *writer, const orr_effect_value *value) {
    orr_write_varint(writer, value->type);
    if (value->type == ORR_PARAMETER_ASSET)
        orr_write_raw(writer, &value->asset, sizeof value->asset);
    if (value->type >= ORR_PARAMETER_TEXT)
        orr_write_text(writer, value->text);
    else
        for (size_t i = 0; i < ORR_COUNT(value->numbers); i++)
            orr_write_f32(writer, value->numbers[i]);
}

static void write_cue(orr_writer *writer, const orr_cue *cue) {
    uint8_t fields = fields_of[cue->type];
    orr_write_f64(writer, cue->time);
    orr_write_varint(writer, cue->type);
    if (fields & EFFECT)
        orr_write_varint(writer, cue->effect);
    if (fields & LAYER)
        orr_write_varint(writer, cue->layer);
    if (fields & VALUE) {
        orr_write_varint(writer, cue->setting);
        write_value(writer, &cue->value);
    }
    if (fields & EASE) {
        orr_write_f32(writer, cue->duration);
        orr_write_varint(writer, cue->curve);
    }
    if (fields & SHOT) {
        orr_write_vec3(writer, cue->shot.position);
        orr_write_vec3(writer, cue->shot.look_at);
        orr_write_f32(writer, cue->shot.field_of_view);
    }
    if (fields & SOUND) {
        orr_write_raw(writer, &cue->sound.source.asset, sizeof cue->sound.source.asset);
        orr_write_text(writer, cue->sound.source.name);
        orr_write_f32(writer, cue->sound.volume);
        orr_write_varint(writer, cue->sound.placed);
        orr_write_vec3(writer, cue->sound.position);
    }
}

void orr_score_encode(const orr_score *score, orr_writer *writer) {
    orr_write_raw(writer, magic, sizeof magic);
    orr_write_varint(writer, score->ending);
    orr_write_f64(writer, score->length);
    orr_write_f64(writer, score->loop_to);
    orr_write_varint(writer, score->effects.count);
    ORR_EACH (effect, &score->effects) {
        orr_write_text(writer, effect->kind);
        orr_write_varint(writer, effect->setting_count);
        for (uint32_t i = 0; i < effect->setting_count; i++) {
            orr_write_text(writer, effect->settings[i].name);
            write_value(writer, &effect->settings[i].value);
        }
    }
    orr_write_varint(writer, score->cues.count);
    ORR_EACH (cue, &score->cues)
        write_cue(writer, cue);
}

static const char *read_text(orr_reader *reader, orr_arena *arena, size_t limit) {
    char text[ORR_MAX_EFFECT_TEXT + 1] = "";
    orr_read_text(reader, text, limit + 1);
    return reader->failed ? "" : orr_arena_copy(arena, text, strlen(text));
}

static uint32_t read_index(orr_reader *reader, uint32_t count) {
    reader->failed |= count == 0;
    return orr_read_count(reader, count - 1);
}

static orr_effect_value read_value(orr_reader *reader, orr_arena *arena) {
    orr_effect_value value = {.type = orr_read_count(reader, ORR_PARAMETER_ASSET)};
    if (value.type == ORR_PARAMETER_ASSET)
        orr_read_raw(reader, &value.asset, sizeof value.asset);
    if (value.type >= ORR_PARAMETER_TEXT)
        value.text = read_text(reader, arena, ORR_MAX_EFFECT_TEXT);
    else
        for (size_t i = 0; i < ORR_COUNT(value.numbers); i++)
            value.numbers[i] = orr_read_f32(reader);
    return value;
}

static void read_effect(orr_reader *reader, orr_arena *arena, orr_score_effect *effect) {
    effect->kind = read_text(reader, arena, ORR_MAX_EFFECT_NAME);
    effect->setting_count = orr_read_count(reader, ORR_MAX_EFFECT_PARAMETERS);
    for (uint32_t i = 0; i < effect->setting_count; i++) {
        effect->settings[i].name = read_text(reader, arena, ORR_MAX_EFFECT_NAME);
        effect->settings[i].value = read_value(reader, arena);
    }
}

static void read_sound(orr_reader *reader, orr_arena *arena, orr_played_sound *sound) {
    orr_read_raw(reader, &sound->source.asset, sizeof sound->source.asset);
    sound->source.name = read_text(reader, arena, ORR_MAX_EFFECT_TEXT);
    sound->volume = orr_read_f32(reader);
    sound->placed = orr_read_count(reader, 1);
    sound->position = orr_read_vec3(reader);
    reader->failed |= sound->volume < 0 || sound->volume > 1;
}

static void read_cue(orr_reader *reader, orr_arena *arena, const orr_score *score, orr_cue *cue) {
    cue->time = orr_read_f64(reader);
    cue->type = read_index(reader, ORR_CUE_TYPE_COUNT);
    uint8_t fields = fields_of[cue->type];
    if (fields & EFFECT)
        cue->effect = read_index(reader, score->effects.count);
    if (fields & LAYER)
        cue->layer = read_index(reader, ORR_EFFECT_LAYERS);
    if (fields & VALUE && !reader->failed) {
        const orr_score_effect *effect = &score->effects.items[cue->effect];
        cue->setting = read_index(reader, effect->setting_count);
        cue->value = read_value(reader, arena);
        reader->failed |= cue->value.type != effect->settings[cue->setting].value.type;
    }
    if (fields & EASE) {
        cue->duration = orr_read_f32(reader);
        cue->curve = read_index(reader, ORR_CURVE_COUNT);
    }
    if (fields & SHOT) {
        cue->shot.position = orr_read_vec3(reader);
        cue->shot.look_at = orr_read_vec3(reader);
        cue->shot.field_of_view = orr_read_f32(reader);
        reader->failed |= cue->shot.field_of_view < 0.01f || cue->shot.field_of_view > 3;
    }
    if (fields & SOUND)
        read_sound(reader, arena, &cue->sound);
}

static bool is_in_order(const orr_score *score) {
    double time = -ORR_MAX_CUE_TIME;
    ORR_EACH (cue, &score->cues) {
        if (cue->time < time)
            return false;
        time = cue->time;
    }
    return score->ending != ORR_ENDING_LOOP ||
           (score->loop_to >= 0 && score->length <= ORR_MAX_CUE_TIME &&
            score->length - score->loop_to >= ORR_SHORTEST_LOOP);
}

bool orr_score_decode(orr_score *score, orr_bytes bytes, orr_arena *arena, orr_error *error) {
    orr_reader reader = orr_reader_of(bytes.data, bytes.size);
    const uint8_t *start = orr_read_span(&reader, sizeof magic);
    if (!start || memcmp(start, magic, sizeof magic) != 0)
        return orr_fail(error, "the timeline is not in a format that this release reads");
    score->ending = read_index(&reader, ORR_ENDING_COUNT);
    score->length = orr_read_f64(&reader);
    score->loop_to = orr_read_f64(&reader);
    for (uint32_t left = orr_read_count(&reader, ORR_MAX_EFFECTS); left && !reader.failed; left--)
        read_effect(&reader, arena, orr_array_add(&score->effects));
    for (uint32_t left = orr_read_count(&reader, ORR_MAX_CUES); left && !reader.failed; left--)
        read_cue(&reader, arena, score, orr_array_add(&score->cues));
    return (!reader.failed && !orr_reader_left(&reader) && is_in_order(score)) ||
           orr_fail(error, "the timeline is damaged");
}

double orr_score_position(const orr_score *score, double elapsed, double *laps) {
    *laps = 0;
    if (score->ending != ORR_ENDING_LOOP || elapsed < score->length)
        return elapsed;
    double period = score->length - score->loop_to;
    *laps = floor((elapsed - score->loop_to) / period);
    return elapsed - *laps * period;
}

orr_score_clock_text orr_score_clock_format(orr_score_clock clock) {
    uint8_t bytes[sizeof clock];
    orr_writer writer = orr_writer_over(bytes, sizeof bytes);
    orr_write_raw(&writer, &clock.score, sizeof clock.score);
    orr_write_u64(&writer, clock.tick);
    orr_write_f64(&writer, clock.elapsed);
    orr_score_clock_text result;
    sodium_bin2hex(result.text, sizeof result.text, bytes, writer.size);
    return result;
}

bool orr_score_clock_parse(const char *text, orr_score_clock *clock) {
    uint8_t bytes[sizeof *clock];
    size_t size;
    if (sodium_hex2bin(bytes, sizeof bytes, text, strlen(text), NULL, &size, NULL) != 0)
        return false;
    orr_reader reader = orr_reader_of(bytes, size);
    orr_read_raw(&reader, &clock->score, sizeof clock->score);
    clock->tick = orr_read_u64(&reader);
    clock->elapsed = orr_read_f64(&reader);
    return !reader.failed;
}
