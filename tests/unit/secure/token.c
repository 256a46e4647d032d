#include "proto/secure/token.h"
#include "base/memory.h"
#include "support/test.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define NOW 1000

static const orr_token_key key = {"0123456789abcdef0123456789abcdef\n", 33};

TEST(a_token_from_an_ordinary_library_is_accepted) {
    // Made by PyJWT 2.6.0.
    const char *token =
        "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJzdWIiOiJwbGF5ZXItNyIsImV4cCI6MjAwMCwibmFtZSI6Ilp"
        "vXHUwMGViIiwiYXVkIjpbImV1LTEiLCJldS0yIl0sImlhdCI6OTAwfQ.MraOowlqUw4h3pzznxclRfyiP6LgnMWm"
        "5XPxtaoHcUE";
    orr_token_claims claims;
    orr_error error = {0};
    ck_assert_msg(orr_token_verify(token, &key, "eu-2", NOW, &claims, &error), "%s", error.text);
    ck_assert_str_eq(claims.subject, "player-7");
    ck_assert_str_eq(claims.name, "Zoë");
    ck_assert_int_eq(claims.expires, 2000);
}

TEST(the_longest_claims_survive_minting) {
    orr_token_claims given = {.expires = 2000, .has_server_key = true, .server_key = {{7}}}, read;
    memset(given.subject, '"', ORR_CLAIM_SIZE - 1);
    memset(given.name, '\\', ORR_CLAIM_SIZE - 1);
    memset(given.audience, '"', ORR_CLAIM_SIZE - 1);
    char token[ORR_TOKEN_SIZE];
    ck_assert(orr_token_mint(&given, &key, token, NULL));
    ck_assert(orr_token_verify(token, &key, given.audience, NOW, &read, NULL));
    ck_assert_str_eq(read.subject, given.subject);
    ck_assert_str_eq(read.name, given.name);
    ck_assert(orr_token_peek(token, &read, NULL));
    ck_assert(read.has_server_key && orr_key_equal(&read.server_key, &given.server_key));
}

TEST(a_token_that_is_changed_or_cut_anywhere_is_refused) {
    orr_token_claims claims = {.subject = "ada", .expires = 2000}, read;
    char token[ORR_TOKEN_SIZE];
    ck_assert(orr_token_mint(&claims, &key, token, NULL));
    for (char *at = token; *at; at++) {
        char original = *at;
        *at = original == 'A' ? 'B' : 'A';
        ck_assert(!orr_token_verify(token, &key, NULL, NOW, &read, NULL));
        *at = '\0';
        ck_assert(!orr_token_verify(token, &key, NULL, NOW, &read, NULL));
        *at = original;
    }
    orr_token_key without_line_break = key;
    without_line_break.size--;
    orr_error error;
    ck_assert(!orr_token_verify(token, &without_line_break, NULL, NOW, &read, &error));
    assert_contains(error.text, "not signed with this server's key");
}

static void append(char *token, const void *bytes, size_t size) {
    size_t at = strlen(token);
    if (at)
        token[at++] = '.';
    sodium_bin2base64(token + at, ORR_TOKEN_SIZE - at, bytes, size,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

#define HS256 "{\"alg\":\"HS256\"}"

// Each is correctly signed. No complaint means that it is accepted.
static const struct {
    const char *header, *claims, *complaint;
} cases[] = {
    {HS256, "{\"sub\":\"a\",\"exp\":1001}", NULL},
    {HS256, "{\"sub\":\"a\",\"exp\":1001.5,\"nbf\":1010,\"name\":null}", NULL},
    {HS256, "{\"sub\":\"a\",\"exp\":1e300,\"aud\":\"here\"}", NULL},
    {HS256, "{\"sub\":\"a\",\"exp\":1000}", "expired"},
    {HS256, "{\"sub\":\"a\",\"exp\":5000,\"nbf\":2000}", "not valid yet"},
    {HS256, "{\"sub\":\"a\",\"exp\":2000,\"aud\":\"there\"}", "another server"},
    {HS256, "{\"sub\":\"a\",\"exp\":2000,\"aud\":[\"there\"]}", "another server"},
    {HS256, "{\"sub\":\"a\",\"exp\":2000,\"aud\":[\"\",\"there\"]}", "another server"},
    {HS256, "{\"sub\":\"a\",\"exp\":2000,\"aud\":[]}", "another server"},
    {HS256, "{\"sub\":\"a\"}", "no \"exp\""},
    {HS256, "{\"sub\":\"a\",\"exp\":\"2000\"}", "no \"exp\""},
    {HS256, "{\"exp\":2000}", "no \"sub\""},
    {HS256, "{\"sub\":7,\"exp\":2000}", "\"sub\" must be text"},
    {HS256, "{\"sub\":\"a\",\"exp\":2000,\"name\":\"x\\ny\"}", "\"name\" must be text"},
    {HS256, "{\"sub\":\"a\\u0000b\",\"exp\":2000}", "not a JSON Web Token"},
    {HS256, "{\"sub\":\"a\",\"sub\":\"b\",\"exp\":2000}", "not a JSON Web Token"},
    {HS256, "{\"sub\":\"a\",\"exp\":2000,\"server_key\":\"00\"}", "64 hexadecimal"},
    {HS256, "[]", "not a JSON Web Token"},
    {"{\"alg\":\"none\"}", "{\"sub\":\"a\",\"exp\":2000}", "HS256"},
    {"{\"alg\":\"HS256\",\"crit\":[\"b64\"]}", "{\"sub\":\"a\",\"exp\":2000}", "extension"},
};

TEST_EACH(claims_are_judged_as_the_standard_says, ORR_COUNT(cases)) {
    char token[ORR_TOKEN_SIZE] = "";
    append(token, cases[_i].header, strlen(cases[_i].header));
    append(token, cases[_i].claims, strlen(cases[_i].claims));
    uint8_t signature[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256(signature, (const uint8_t *)token, strlen(token), key.bytes);
    append(token, signature, sizeof signature);

    orr_token_key short_key = key;
    short_key.size = crypto_auth_hmacsha256_KEYBYTES;
    orr_token_claims claims;
    orr_error error = {0};
    bool accepted = orr_token_verify(token, &short_key, "here", NOW, &claims, &error);
    ck_assert_msg(accepted == !cases[_i].complaint, "%s: %s", cases[_i].claims, error.text);
    if (!accepted)
        assert_contains(error.text, cases[_i].complaint);
}
