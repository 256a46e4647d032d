// The input is tried as a whole token, and as the claims of a correctly signed one.
#include "proto/secure/token.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const orr_token_key key = {.size = crypto_auth_hmacsha256_KEYBYTES};

static void append(char *token, const uint8_t *bytes, size_t size) {
    size_t at = strlen(token);
    token[at++] = '.';
    sodium_bin2base64(token + at, ORR_TOKEN_SIZE - at, bytes, size,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

// Whatever is accepted can be minted again, and then names the same player.
static void check(const char *token) {
    orr_token_claims claims, again;
    orr_token_peek(token, &claims, NULL);
    if (!orr_token_verify(token, &key, "a", 1, &claims, NULL))
        return;
    char minted[ORR_TOKEN_SIZE];
    if (!orr_token_mint(&claims, &key, minted, NULL) ||
        !orr_token_verify(minted, &key, "a", 1, &again, NULL) ||
        strcmp(claims.subject, again.subject) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *raw = strndup((const char *)data, size);
    check(raw);
    free(raw);
    if (size > ORR_TOKEN_SIZE / 2)
        return 0;

    char token[ORR_TOKEN_SIZE] = "eyJhbGciOiJIUzI1NiJ9"; // {"alg":"HS256"}
    append(token, data, size);
    uint8_t signature[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256(signature, (const uint8_t *)token, strlen(token), key.bytes);
    append(token, signature, sizeof signature);
    check(token);
    return 0;
}
