// Tokens that an identity provider signed.
#include <sched.h>
#include <string.h>

#include "../host/hosted_world.h"
#include "mock.h"
#include "support/process.h"

#define ISSUER "https://id.test"

static const json_t *sample(const char *name) {
    return json_object_get(test_json(test_read(SOURCE_DIR "/tests/unit/backend/tokens.json")),
                           name);
}

static const char *text_of(const char *name) {
    char *text = json_dumps(sample(name), 0);
    const char *kept = test_read(test_file(name, text));
    free(text);
    return kept;
}

static bool admits(const orr_admission *admission, const char *token, orr_refusal *refusal) {
    orr_identity identity;
    bool admitted = orr_admit(admission, &(orr_hello){.name = "", .token = token}, &(orr_key){0},
                              1000, &identity, refusal);
    ck_assert(!admitted || strcmp(identity.subject, "ann") == 0);
    return admitted;
}

TEST(each_algorithm_admits_and_each_fault_is_named) {
    orr_admission admission = {.token_audience = "game", .token_issuer = ISSUER};
    admission.jwks = orr_jwks_open(test_file("keys", text_of("set")), NULL, NULL);
    orr_jwks_update(admission.jwks, 0);
    orr_refusal refusal;
    size_t i;
    const json_t *each, *good = sample("admitted"), *bad = sample("refused");
    json_array_foreach (good, i, each) {
        char token[ORR_TOKEN_SIZE];
        snprintf(token, sizeof token, "%s", json_string_value(each));
        ck_assert_msg(admits(&admission, token, &refusal), "%zu: %s", i, refusal.detail.text);
        char *signature = strrchr(token, '.') + 1;
        *signature = *signature == 'A' ? 'B' : 'A';
        ck_assert(!admits(&admission, token, &refusal));
        for (size_t size = 8; size-- > 0;) {
            signature[size] = 0;
            ck_assert(!admits(&admission, token, &refusal));
        }
    }
    ck_assert_uint_eq(i, 4);
    json_array_foreach (bad, i, each) {
        ck_assert(!admits(&admission, json_string_value(json_object_get(each, "token")), &refusal));
        ck_assert(refusal.reason == ORR_CLOSE_BAD_TOKEN && !refusal.is_pending);
        assert_contains(refusal.detail.text, json_string_value(json_object_get(each, "says")));
    }

    char own[ORR_TOKEN_SIZE];
    admission.token_key = &(orr_token_key){"key", 3};
    orr_token_mint(&(orr_token_claims){"ann", .expires = 2000}, admission.token_key, own, NULL);
    ck_assert(admits(&admission, own, &refusal));
    orr_jwks_close(admission.jwks);

    orr_error error; // past a byte order mark
    ck_assert(!orr_jwks_open(test_file("keys", "\xef\xbb\xbf{\"keys\": [{\"kty\": \"RSA\"}, 1]}"),
                             NULL, &error));
    assert_contains(error.text, "has no key for");
}

// Virtual time stands still while the provider is being called.
static orr_refusal settle(const orr_admission *admission, const char *token, orr_time now) {
    orr_refusal refusal;
    do {
        orr_jwks_update(admission->jwks, now);
        sched_yield();
        if (admits(admission, token, &refusal))
            return (orr_refusal){0};
    } while (refusal.is_pending);
    return refusal;
}

TEST(keys_are_fetched_again_when_they_change_but_not_for_every_stranger) {
    mock *provider = mock_start(false);
    char url[96];
    snprintf(url, sizeof url, "%s/document", provider->url);
    orr_log quiet = {.level = ORR_LOG_ERROR + 1};
    orr_admission admission = {.token_audience = "game", .jwks = orr_jwks_open(url, &quiet, NULL)};
    const char *old = json_string_value(json_array_get(sample("admitted"), 0));
    const char *new = json_string_value(sample("next_token"));
    ck_assert_int_eq(settle(&admission, old, 0).reason, ORR_CLOSE_UNAVAILABLE);
    provider->document = text_of("set");
    ck_assert_int_eq(settle(&admission, old, 6 * ORR_SECOND).reason, 0);
    ck_assert_int_eq(settle(&admission, new, 7 * ORR_SECOND).reason, ORR_CLOSE_BAD_TOKEN);
    ck_assert_int_eq(provider->requests, 2);

    provider->document = "broken";
    ck_assert_int_eq(settle(&admission, new, 12 * ORR_SECOND).reason, ORR_CLOSE_BAD_TOKEN);
    ck_assert_int_eq(settle(&admission, old, 12 * ORR_SECOND).reason, 0);
    provider->document = text_of("next_set");
    ck_assert_int_eq(settle(&admission, new, 18 * ORR_SECOND).reason, 0);
    ck_assert_int_eq(settle(&admission, old, 18 * ORR_SECOND).reason, ORR_CLOSE_BAD_TOKEN);
    orr_jwks_close(admission.jwks);
    mock_stop(provider);
}

TEST(a_client_with_a_new_key_waits_for_it_and_joins) {
    hosted_world *server =
        host_open(FLOOR, (orr_host_desc){.token_jwks = test_file("keys", text_of("set")),
                                         .token_audience = "game"});
    test_file("keys", text_of("next_set"));
    host_run(server, 6 * 60);
    guest *ann =
        host_join(server, &(guest){.keypair = orr_keypair_generate(),
                                   .hello.token = json_string_value(sample("next_token"))});
    ck_assert_str_eq(orr_player_identity(server->world, ann->welcome.player)->subject, "ann");
    ck_assert_int_eq(host_join(server, NULL)->reason, ORR_CLOSE_BAD_TOKEN);
    host_close(server);
}
