// X25519 keys: what a server is recognised by, and a player's lasting id. Safe on any thread.
#pragma once

#include <orrery/types.h>

#define ORR_KEY_SIZE 32
#define ORR_KEY_TEXT_SIZE (2 * ORR_KEY_SIZE + 1)

typedef struct orr_key {
    uint8_t bytes[ORR_KEY_SIZE];
} orr_key;

typedef struct orr_keypair {
    orr_key public_key;
    orr_key secret_key;
} orr_keypair;

orr_key orr_key_random(void);
orr_keypair orr_keypair_generate(void);
orr_keypair orr_keypair_from_secret(const orr_key *secret_key);

bool orr_key_equal(const orr_key *a, const orr_key *b);
// A key is written as 64 hexadecimal digits.
void orr_key_format(const orr_key *key, char text[ORR_KEY_TEXT_SIZE]);
bool orr_key_parse(const char *text, orr_key *key);

// Compares passwords in a time that reveals nothing about where they differ.
bool orr_password_equal(const char *a, const char *b);
