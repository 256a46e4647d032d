// Noise_XX_25519_ChaChaPoly_SHA256, as Trevor Perrin's Noise Protocol Framework defines it:
//
//     -> e
//     <- e, ee, s, es
//     -> s, se
//
// The two ends take turns to write and read. After any failure the state is useless.
#pragma once

#include "proto/secure/cipher.h"

typedef struct orr_noise {
    bool is_initiator;
    bool has_key;
    uint8_t messages_done;
    uint64_t nonce;
    orr_key key, chaining_key, transcript;
    orr_keypair own_static, own_ephemeral;
    orr_key remote_static, remote_ephemeral;
} orr_noise;

// `ephemeral` must be fresh for every handshake. Both ends must give the same prologue.
void orr_noise_start(orr_noise *noise, bool is_initiator, const orr_keypair *identity,
                     const orr_keypair *ephemeral, const char *prologue);

// Returns the size of the message, or 0 if the other end's key is unusable.
size_t orr_noise_write(orr_noise *noise, const uint8_t *payload, size_t size, uint8_t *message);
// `payload` needs room for `size` bytes.
bool orr_noise_read(orr_noise *noise, const uint8_t *message, size_t size, uint8_t *payload,
                    size_t *payload_size);

// After the third message: derives a key for each direction and wipes the state.
void orr_noise_split(orr_noise *noise, orr_key *sending, orr_key *receiving);
