// The players who may not join, kept in a JSON file so that a ban outlasts the daemon.
#pragma once

#include <orrery/player.h>

#include "base/error.h"

#define ORR_MAX_BANS 10000

typedef struct orr_bans orr_bans;

// With a NULL `path` nothing is kept. A missing file has no bans; a damaged one is an error.
orr_bans *orr_bans_open(const char *path, orr_error *error);
void orr_bans_close(orr_bans *bans); // NULL is allowed

// Why the identity's key or token subject is banned, or NULL if neither is.
const char *orr_bans_reason(const orr_bans *bans, const orr_identity *identity);

// Both change nothing if the file cannot be written. `who` is a key, a subject or a name.
bool orr_bans_add(orr_bans *bans, const orr_identity *identity, const char *reason,
                  orr_error *error);
bool orr_bans_remove(orr_bans *bans, const char *who, orr_error *error);

typedef struct orr_ban {
    const char *name, *key, *subject, *reason; // good until the bans change
} orr_ban;

// False past the last.
bool orr_bans_at(const orr_bans *bans, size_t index, orr_ban *ban);
