// Runs the own body and its surroundings ahead of the daemon, on the inputs that are on their way.
// Each tick is saved. When a snapshot disagrees with the tick that it is of, that tick is put right
// and those since are run again.
#pragma once

#include "link/inputs.h"
#include "link/prediction/cue_ledger.h"
#include "link/prediction/prediction_world.h"

#define ORR_PREDICTION_HORIZON 128 // ticks; and at most about a second

// Both are optional.
typedef struct orr_predictor_hooks {
    void *context;
    orr_player_updater *update; // the world's shared logic, which is to act on prediction.world
    void (*cue)(void *context, orr_tick tick,
                const orr_cue *cue); // once each; the daemon's handles
} orr_predictor_hooks;

// All zeros is stopped.
typedef struct orr_predictor {
    // These two outlast a stop.
    orr_predictor_hooks hooks;
    orr_cue_ledger cues;

    bool running;
    orr_prediction_world prediction;
    ORR_ARRAY(orr_node) marked; // the scene's bodies that are `predicted`

    orr_tick base, head;  // the last snapshot's tick, and the newest that has been run on its input
    orr_input late_press; // which is taken to come in the tick after the base
    ORR_ARRAY(orr_saved_tick) ticks; // a ring

    // The world stands one tick past the head, on an input that may yet change.
    bool is_peeking;
    orr_tick_input peeked;
    bool peek_has_effects; // a cue or a projectile
    bool is_replaying;
} orr_predictor;

typedef struct orr_reconciliation {
    bool compared;    // there was a prediction to hold against the snapshot
    float correction; // metres by which the own body moved at the head
    uint32_t replayed_ticks;
    char misprediction[ORR_MISPREDICTION_SIZE]; // the own player's first; empty if there was none
} orr_reconciliation;

// Takes in the scene's newest snapshot. Starts predicting if there is a body to predict, and stops
// if there is none.
orr_reconciliation orr_predictor_reconcile(orr_predictor *predictor, orr_scene *scene,
                                           const orr_downloads *assets, const orr_inputs *inputs);

// Runs the ticks that have been given an input since the last call.
void orr_predictor_advance(orr_predictor *predictor, const orr_inputs *inputs);

// Tells the scene where the predicted bodies are at `moment`, which lies between the head and the
// next tick. That tick is run on `pending`, so a new input shows before it is even sent. Returns
// whether the tick raised a cue or spawned a node, after which its actions should not change.
bool orr_predictor_show(orr_predictor *predictor, orr_scene *scene, orr_moment moment,
                        orr_tick_input pending);

// Takes a cue that the daemon raised for the own player. Returns whether it has yet to be shown.
bool orr_predictor_confirm_cue(orr_predictor *predictor, const orr_scene *scene, orr_tick tick,
                               const char *name);

uint32_t orr_predictor_count(const orr_predictor *predictor);

// Hands the bodies back to the scene's own smoothing, and frees the prediction.
void orr_predictor_stop(orr_predictor *predictor, orr_scene *scene);
// The same, and forgets the cues too: for the end of a world.
void orr_predictor_free(orr_predictor *predictor, orr_scene *scene);
