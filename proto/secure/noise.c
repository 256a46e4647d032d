#include "proto/secure/noise.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

typedef enum token {
    END,
    EPHEMERAL,
    STATIC,
    MIX_EE,
    MIX_ES,
    MIX_SE,
} token;

enum {
    MESSAGE_COUNT = 3
};

static const token pattern[MESSAGE_COUNT][5] = {
    {EPHEMERAL},
    {EPHEMERAL, MIX_EE, STATIC, MIX_ES},
    {STATIC, MIX_SE},
};

// Exactly as long as a hash, so it is the first transcript as it stands.
static const char protocol_name[] = "Noise_XX_25519_ChaChaPoly_SHA256";
static_assert(sizeof protocol_name - 1 == sizeof(orr_key), "a shorter name would need padding");

static void mix_hash(orr_noise *noise, const uint8_t *data, size_t size) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->transcript.bytes, ORR_KEY_SIZE);
    crypto_hash_sha256_update(&state, data, size);
    crypto_hash_sha256_final(&state, noise->transcript.bytes);
}

// The specification's HKDF with two outputs. `first` may be `salt` itself.
static void derive(const orr_key *salt, const uint8_t *secret, size_t size, orr_key *first,
                   orr_key *second) {
    uint8_t extracted[ORR_KEY_SIZE];
    uint8_t block[ORR_KEY_SIZE + 1] = {1};
    crypto_auth_hmacsha256(extracted, secret, size, salt->bytes);
    crypto_auth_hmacsha256(first->bytes, block, 1, extracted);
    memcpy(block, first->bytes, ORR_KEY_SIZE);
    block[ORR_KEY_SIZE] = 2;
    crypto_auth_hmacsha256(second->bytes, block, sizeof block, extracted);
    sodium_memzero(extracted, sizeof extracted);
    sodium_memzero(block, sizeof block);
}

// A token's first letter names the initiator's key, and its second the responder's.
static bool mix_shared_secret(orr_noise *noise, token mix) {
    bool own_is_static = mix == (noise->is_initiator ? MIX_SE : MIX_ES);
    bool remote_is_static = mix == (noise->is_initiator ? MIX_ES : MIX_SE);
    const orr_keypair *own = own_is_static ? &noise->own_static : &noise->own_ephemeral;
    const orr_key *remote = remote_is_static ? &noise->remote_static : &noise->remote_ephemeral;

    uint8_t secret[crypto_scalarmult_BYTES];
    if (crypto_scalarmult(secret, own->secret_key.bytes, remote->bytes) != 0)
        return false;
    derive(&noise->chaining_key, secret, sizeof secret, &noise->chaining_key, &noise->key);
    sodium_memzero(secret, sizeof secret);
    noise->has_key = true;
    noise->nonce = 0;
    return true;
}

static size_t tag_size(const orr_noise *noise) {
    return noise->has_key ? ORR_TAG_SIZE : 0;
}

static orr_cipher_context next_context(orr_noise *noise) {
    return (orr_cipher_context){&noise->key, noise->nonce++, noise->transcript.bytes, ORR_KEY_SIZE};
}

static size_t encrypt_and_hash(orr_noise *noise, const uint8_t *plain, size_t size, uint8_t *out) {
    if (noise->has_key)
        orr_cipher_seal(next_context(noise), plain, size, out);
    else
        memcpy(out, plain, size);
    mix_hash(noise, out, size + tag_size(noise));
    return size + tag_size(noise);
}

static bool decrypt_and_hash(orr_noise *noise, const uint8_t *sealed, size_t size, uint8_t *out) {
    if (!noise->has_key)
        memcpy(out, sealed, size);
    else if (!orr_cipher_open(next_context(noise), sealed, size, out))
        return false;
    mix_hash(noise, sealed, size);
    return true;
}

void orr_noise_start(orr_noise *noise, bool is_initiator, const orr_keypair *identity,
                     const orr_keypair *ephemeral, const char *prologue) {
    *noise = (orr_noise){
        .is_initiator = is_initiator,
        .own_static = *identity,
        .own_ephemeral = *ephemeral,
    };
    memcpy(noise->transcript.bytes, protocol_name, ORR_KEY_SIZE);
    noise->chaining_key = noise->transcript;
    mix_hash(noise, (const uint8_t *)prologue, strlen(prologue));
}

// In XX no cipher key exists yet when an ephemeral key is sent, so it passes through
// encrypt_and_hash and decrypt_and_hash in the clear, as the specification asks.
size_t orr_noise_write(orr_noise *noise, const uint8_t *payload, size_t size, uint8_t *message) {
    assert(noise->messages_done < MESSAGE_COUNT);
    size_t written = 0;
    for (const token *next = pattern[noise->messages_done++]; *next != END; next++) {
        if (*next == EPHEMERAL || *next == STATIC) {
            const orr_keypair *own = *next == STATIC ? &noise->own_static : &noise->own_ephemeral;
            written +=
                encrypt_and_hash(noise, own->public_key.bytes, ORR_KEY_SIZE, message + written);
        } else if (!mix_shared_secret(noise, *next)) {
            return 0;
        }
    }
    return written + encrypt_and_hash(noise, payload, size, message + written);
}

bool orr_noise_read(orr_noise *noise, const uint8_t *message, size_t size, uint8_t *payload,
                    size_t *payload_size) {
    assert(noise->messages_done < MESSAGE_COUNT);
    for (const token *next = pattern[noise->messages_done++]; *next != END; next++) {
        if (*next == EPHEMERAL || *next == STATIC) {
            orr_key *remote = *next == STATIC ? &noise->remote_static : &noise->remote_ephemeral;
            size_t field = ORR_KEY_SIZE + tag_size(noise);
            if (size < field || !decrypt_and_hash(noise, message, field, remote->bytes))
                return false;
            message += field;
            size -= field;
        } else if (!mix_shared_secret(noise, *next)) {
            return false;
        }
    }
    if (size < tag_size(noise))
        return false;
    *payload_size = size - tag_size(noise);
    return decrypt_and_hash(noise, message, size, payload);
}

void orr_noise_split(orr_noise *noise, orr_key *sending, orr_key *receiving) {
    assert(noise->messages_done == MESSAGE_COUNT);
    orr_key *from_initiator = noise->is_initiator ? sending : receiving;
    orr_key *from_responder = noise->is_initiator ? receiving : sending;
    derive(&noise->chaining_key, (const uint8_t *)"", 0, from_initiator, from_responder);
    sodium_memzero(noise, sizeof *noise);
}
