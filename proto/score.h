// The score: the part of a world's timeline that is seen and heard. Clients download it as an
// asset, and one property of the world tells them which score is playing and where it stands.
// Nothing else about a timeline crosses the wire. Any thread may call these functions.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "proto/effects.h"
#include "proto/sound.h"

#define ORR_MAX_CUES 65536u
#define ORR_MAX_CUE_TIME 1e6  // seconds, either side of zero
#define ORR_SHORTEST_LOOP 0.1 // seconds

// Sixty sixtieths fall just short of one, and a cue at one second must not wait a tick for that.
#define ORR_CUE_TOLERANCE 1e-5

typedef struct orr_score_setting {
    const char *name;
    orr_effect_value value;
} orr_score_setting;

// One for each `prepare`, with the first value of every parameter that it has.
typedef struct orr_score_effect {
    const char *kind;
    orr_score_setting settings[ORR_MAX_EFFECT_PARAMETERS];
    uint32_t setting_count;
} orr_score_effect;

typedef enum orr_curve {
    ORR_CURVE_SMOOTH,
    ORR_CURVE_LINEAR,
    ORR_CURVE_IN,
    ORR_CURVE_OUT,
    ORR_CURVE_COUNT,
} orr_curve;

typedef struct orr_camera_shot {
    orr_vec3 position, look_at;
    float field_of_view; // vertical, in radians
} orr_camera_shot;

// Beside each type are the fields that it uses.
typedef enum orr_cue_type {
    ORR_CUE_PREPARE,     // effect
    ORR_CUE_START,       // effect, layer
    ORR_CUE_MOVE,        // effect, layer
    ORR_CUE_STOP,        // effect
    ORR_CUE_END,         // effect
    ORR_CUE_SET,         // effect, setting, value, duration, curve
    ORR_CUE_SHOW,        // layer
    ORR_CUE_HIDE,        // layer
    ORR_CUE_CAMERA,      // shot, duration, curve
    ORR_CUE_FREE_CAMERA, // back to the player's own
    ORR_CUE_SOUND,       // sound
    ORR_CUE_MUSIC,       // sound
    ORR_CUE_STOP_MUSIC,
    ORR_CUE_TYPE_COUNT,
} orr_cue_type;

typedef struct orr_cue {
    double time;
    orr_cue_type type;
    uint32_t effect, layer, setting;
    float duration;
    orr_curve curve;
    union {
        orr_effect_value value;
        orr_camera_shot shot;
        orr_played_sound sound;
    };
} orr_cue;

typedef enum orr_ending {
    ORR_ENDING_NONE,   // time runs on, and things stay as the last cue left them
    ORR_ENDING_FINISH, // everything ends at `length`
    ORR_ENDING_LOOP,   // at `length`, time goes back to `loop_to`
    ORR_ENDING_COUNT,
} orr_ending;

// All zeros is an empty score. Its texts belong to an arena of the caller's.
typedef struct orr_score {
    ORR_ARRAY(orr_score_effect) effects;
    ORR_ARRAY(orr_cue) cues; // in the order in which they run
    orr_ending ending;
    double length, loop_to;
} orr_score;

void orr_score_free(orr_score *score);
void orr_score_encode(const orr_score *score, orr_writer *writer);
// Fills an empty score, which needs freeing even after a failure.
bool orr_score_decode(orr_score *score, orr_bytes bytes, orr_arena *arena, orr_error *error);

// Where the score stands after playing for `elapsed` seconds, and how often it has looped by then.
double orr_score_position(const orr_score *score, double elapsed, double *laps);

#define ORR_SCORE_PROPERTY "timeline.clock"

// At `tick`, the score had played for `elapsed` seconds. It holds until a seek or a resume.
typedef struct orr_score_clock {
    orr_asset score;
    orr_tick tick;
    double elapsed;
} orr_score_clock;

// The property's value, which is the three fields in hexadecimal.
typedef struct orr_score_clock_text {
    char text[2 * sizeof(orr_score_clock) + 1];
} orr_score_clock_text;

orr_score_clock_text orr_score_clock_format(orr_score_clock clock);
bool orr_score_clock_parse(const char *text, orr_score_clock *clock);
