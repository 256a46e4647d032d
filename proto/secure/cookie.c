#include "proto/secure/cookie.h"

#include <sodium.h>
#include <string.h>

uint32_t orr_cookie_make(const orr_key *secret, uint32_t host, uint16_t port, orr_time now) {
    uint64_t subject[] = {(uint64_t)host << 16 | port, (uint64_t)(now / ORR_COOKIE_LIFETIME)};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)subject, sizeof subject, secret->bytes);
    uint32_t cookie = 0;
    memcpy(&cookie, hash, sizeof cookie);
    return cookie;
}

bool orr_cookie_check(const orr_key *secret, uint32_t host, uint16_t port, orr_time now,
                      uint32_t cookie) {
    return cookie == orr_cookie_make(secret, host, port, now) ||
           cookie == orr_cookie_make(secret, host, port, now - ORR_COOKIE_LIFETIME);
}
