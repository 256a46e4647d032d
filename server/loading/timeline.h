// A world file's `timeline`, read and checked: a score for the clients, and deeds for the daemon.
#pragma once

#include "loading/blueprint.h"
#include "loading/library.h"
#include "proto/score.h"

typedef enum orr_deed_type {
    ORR_DEED_SPAWN, // bodies
    ORR_DEED_PUSH,  // name, impulse
    ORR_DEED_CALL,  // name
} orr_deed_type;

// A timed event that changes the world. Clients see only what comes of it.
typedef struct orr_deed {
    double time;
    orr_deed_type type;
    orr_place place;
    const char *name;
    orr_vec3 impulse;
    orr_blueprint bodies;
} orr_deed;

// All zeros is no timeline. What it points to lives in the arena of the reading that filled it.
typedef struct orr_timeline_plan {
    orr_score score;
    orr_writer encoded;        // the score; empty if there is no timeline
    ORR_ARRAY(orr_deed) deeds; // in the order in which they run
} orr_timeline_plan;

// What a timeline needs to know of the rest of its file.
typedef struct orr_timeline_context {
    const orr_blueprint *bodies;
    bool has_logic;
    orr_library *library;
} orr_timeline_context;

bool orr_timeline_plan_read(orr_timeline_plan *plan, orr_reading *reading, const orr_tree *list,
                            const orr_timeline_context *context);
void orr_timeline_plan_free(orr_timeline_plan *plan);
