// The input's first line is a player's token, and the rest is an identity provider's set of keys.
#include "backend/jwks.h"
#include "memory_file.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *end = memchr(data, '\n', size);
    if (!end)
        return 0;
    size_t length = (size_t)(end - data);
    memory_file_set("keys.json", (orr_bytes){end, size - length});
    orr_error error;
    orr_jwks *jwks = orr_jwks_open("keys.json", NULL, &error);
    char *token = strndup((const char *)data, length);
    orr_token_header header;
    if (orr_token_read_header(token, &header, &error) && jwks)
        orr_jwks_check(jwks, token, &header, &error);
    orr_token_check_claims(token, "game", "https://id.test", 1, &(orr_token_claims){0}, &error);
    free(token);
    orr_jwks_close(jwks);
    return 0;
}
