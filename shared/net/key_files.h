// The files in which keys are kept: an identity, a token key, and a client's pinned servers.
#pragma once

#include "base/error.h"
#include "proto/secure/keys.h"
#include "proto/secure/token.h"

// Reads the identity at `path`, or makes one there that only this user can read. The folder must
// exist. A damaged file is an error, and is left alone.
bool orr_keypair_load_or_create(const char *path, orr_keypair *identity, orr_error *error);

// The file's bytes, exactly, are the key.
bool orr_token_key_load(const char *path, orr_token_key *key, orr_error *error);

// The pins file has a line "HOST:PORT KEY" for each server; a missing file has none.
bool orr_pins_find(const char *path, const char *address, orr_key *key, bool *found,
                   orr_error *error);
bool orr_pins_add(const char *path, const char *address, const orr_key *key, orr_error *error);
