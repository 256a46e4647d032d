#include "link/director.h"

#include "base/math.h"

#include <string.h>

#define LATEST_SOUND 0.5 // seconds after its cue, past which a sound is not worth playing

// Time that goes back by less than this many ticks is a clock being corrected, and is waited out.
#define SMALLEST_REWIND 0.9

void orr_director_free(orr_director *director) {
    orr_score_free(&director->score);
    orr_arena_free(&director->arena);
    orr_array_free(&director->effects);
    orr_array_free(&director->sounds);
    *director = (orr_director){0};
}

bool orr_director_read_clock(orr_value property, orr_score_clock *clock) {
    return property.type == ORR_VALUE_TEXT && orr_score_clock_parse(property.text, clock);
}

bool orr_director_has(const orr_director *director, orr_asset score) {
    return memcmp(&director->asset, &score, sizeof score) == 0;
}

bool orr_director_load(orr_director *director, orr_asset score, orr_bytes bytes, orr_error *error) {
    orr_director_free(director);
    director->asset = score;
    bool decoded = orr_score_decode(&director->score, bytes, &director->arena, error);
    if (!decoded)
        orr_score_free(&director->score);
    orr_array_resize(&director->effects, director->score.effects.count);
    orr_array_reserve(&director->sounds, director->score.cues.count);
    return decoded;
}

// How far a cue's change has come at `time`, from 0 to 1.
static float progress(const orr_cue *cue, double time) {
    if (time >= cue->time + cue->duration || cue->duration <= 0)
        return 1;
    float t = (float)(fmax(time - cue->time, 0) / cue->duration);
    switch (cue->curve) {
    case ORR_CURVE_LINEAR:
        return t;
    case ORR_CURVE_IN:
        return t * t;
    case ORR_CURVE_OUT:
        return t * (2 - t);
    default:
        return t * t * (3 - 2 * t);
    }
}

// Never outside its two ends, which may be the limits of a parameter.
static float blend(float from, float to, float share) {
    float blended = from * (1 - share) + to * share;
    return orr_max(orr_min(from, to), orr_min(blended, orr_max(from, to)));
}

static orr_effect_value setting_at(const orr_director *director, uint32_t effect, uint32_t setting,
                                   double time) {
    const orr_setting_change *change = &director->effects.items[effect].settings[setting];
    if (!change->cue)
        return director->score.effects.items[effect].settings[setting].value;
    orr_effect_value value = change->cue->value;
    float share = progress(change->cue, time);
    for (size_t i = 0; i < ORR_COUNT(value.numbers); i++)
        value.numbers[i] = blend(change->from[i], value.numbers[i], share);
    return value;
}

static orr_camera_shot shot_at(const orr_director *director, double time) {
    const orr_camera_shot *from = &director->camera_from, *to = &director->camera->shot;
    float share = progress(director->camera, time);
    return (orr_camera_shot){orr_vec3_lerp(from->position, to->position, share),
                             orr_vec3_lerp(from->look_at, to->look_at, share),
                             blend(from->field_of_view, to->field_of_view, share)};
}

static void take_effect_cue(orr_director *director, const orr_cue *cue) {
    orr_effect_state *effect = &director->effects.items[cue->effect];
    if (cue->type == ORR_CUE_SET) {
        orr_effect_value from = setting_at(director, cue->effect, cue->setting, cue->time);
        effect->settings[cue->setting].cue = cue;
        memcpy(effect->settings[cue->setting].from, from.numbers, sizeof from.numbers);
        return;
    }
    effect->prepared = cue->type != ORR_CUE_END;
    effect->layer = cue->layer;
    if (cue->type != ORR_CUE_MOVE)
        effect->start = cue->type == ORR_CUE_START ? cue : NULL;
}

// Takes the cues up to `until`. Sounds from before `heard_from` are passed over.
static void take_cues(orr_director *director, double until, double heard_from) {
    for (; director->next_cue < director->score.cues.count; director->next_cue++) {
        const orr_cue *cue = &director->score.cues.items[director->next_cue];
        if (cue->time > until)
            return;
        switch (cue->type) {
        case ORR_CUE_SHOW:
        case ORR_CUE_HIDE:
            director->hidden[cue->layer] = cue->type == ORR_CUE_HIDE;
            break;
        case ORR_CUE_CAMERA:
            director->camera_from = director->camera ? shot_at(director, cue->time) : cue->shot;
            director->camera = cue;
            break;
        case ORR_CUE_FREE_CAMERA:
            director->camera = NULL;
            break;
        case ORR_CUE_SOUND:
            if (cue->time >= heard_from)
                orr_array_push(&director->sounds, cue);
            break;
        case ORR_CUE_MUSIC:
        case ORR_CUE_STOP_MUSIC:
            director->music = cue->type == ORR_CUE_MUSIC ? cue : NULL;
            break;
        default:
            take_effect_cue(director, cue);
        }
    }
}

static void clear_state(orr_director *director) {
    ORR_EACH (effect, &director->effects)
        *effect = (orr_effect_state){0};
    memset(director->hidden, 0, sizeof director->hidden);
    director->music = director->camera = NULL;
}

static void rewind_score(orr_director *director) {
    clear_state(director);
    director->next_cue = 0;
    director->finished = false;
}

void orr_director_advance(orr_director *director, orr_score_clock clock, orr_moment moment,
                          uint32_t tick_rate) {
    const orr_score *score = &director->score;
    double elapsed = fmax(0, clock.elapsed + orr_moment_after(moment, clock.tick) / tick_rate);
    if ((director->elapsed - elapsed) * tick_rate > SMALLEST_REWIND)
        rewind_score(director);
    else
        elapsed = fmax(elapsed, director->elapsed);

    // The clock's own time is that of the last seek, and what a seek passed over is not heard.
    double heard_from = director->following ? fmax(elapsed - LATEST_SOUND, clock.elapsed) : elapsed;
    heard_from -= ORR_CUE_TOLERANCE;
    double laps, period = score->length - score->loop_to;
    director->position = orr_score_position(score, elapsed, &laps);
    director->sounds.count = 0;
    if (laps > director->laps) {
        take_cues(director, score->length, heard_from - director->laps * period);
        rewind_score(director);
    }
    heard_from = fmax(heard_from - laps * period, laps > 0 ? score->loop_to : 0);
    take_cues(director, director->position + ORR_CUE_TOLERANCE, heard_from);
    if (score->ending == ORR_ENDING_FINISH && elapsed >= score->length && !director->finished) {
        clear_state(director);
        director->finished = true;
    }
    director->elapsed = elapsed;
    director->laps = laps;
    director->following = true;
}

double orr_director_age(const orr_director *director, const orr_cue *cue) {
    return fmax(0, director->position - fmax(cue->time, 0));
}

orr_effect_value orr_director_setting(const orr_director *director, uint32_t effect,
                                      uint32_t setting) {
    return setting_at(director, effect, setting, director->position);
}

bool orr_director_shot(const orr_director *director, orr_camera_shot *shot) {
    if (director->camera)
        *shot = shot_at(director, director->position);
    return director->camera != NULL;
}
