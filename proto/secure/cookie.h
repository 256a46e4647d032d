// A cookie shows that a client can receive at the address that it claims, while the server
// remembers nothing. It is a keyed hash of the address and the time, as wide as the data field of
// ENet's connect command, and as hard to guess as a TCP sequence number.
#pragma once

#include "proto/secure/keys.h"

// A cookie is good for at least this long, and at most twice as long.
#define ORR_COOKIE_LIFETIME (15 * ORR_SECOND)

uint32_t orr_cookie_make(const orr_key *secret, uint32_t host, uint16_t port, orr_time now);
bool orr_cookie_check(const orr_key *secret, uint32_t host, uint16_t port, orr_time now,
                      uint32_t cookie);
