// ChaCha20-Poly1305 with Noise's layout of the nonce. A key must never seal twice with one nonce.
#pragma once

#include "proto/secure/keys.h"

#define ORR_TAG_SIZE 16

typedef struct orr_cipher_context {
    const orr_key *key;
    uint64_t nonce;
    const uint8_t *associated; // authenticated but not sent; may be NULL
    size_t associated_size;
} orr_cipher_context;

// Writes size + ORR_TAG_SIZE bytes. `sealed` may be `plain` itself.
void orr_cipher_seal(orr_cipher_context context, const uint8_t *plain, size_t size,
                     uint8_t *sealed);
// Writes size - ORR_TAG_SIZE bytes, or returns false if they were not sealed in this context.
bool orr_cipher_open(orr_cipher_context context, const uint8_t *sealed, size_t size,
                     uint8_t *plain);
