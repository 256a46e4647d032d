#include "proto/secure/cipher.h"

#include <sodium.h>

typedef struct nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

// Four zero bytes, then the counter with its low byte first.
static nonce expand(uint64_t counter) {
    nonce result = {0};
    for (int i = 0; i < 8; i++)
        result.bytes[4 + i] = (uint8_t)(counter >> (8 * i));
    return result;
}

void orr_cipher_seal(orr_cipher_context context, const uint8_t *plain, size_t size,
                     uint8_t *sealed) {
    nonce once = expand(context.nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, context.associated,
                                              context.associated_size, NULL, once.bytes,
                                              context.key->bytes);
}

bool orr_cipher_open(orr_cipher_context context, const uint8_t *sealed, size_t size,
                     uint8_t *plain) {
    nonce once = expand(context.nonce);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size,
                                                     context.associated, context.associated_size,
                                                     once.bytes, context.key->bytes) == 0;
}
