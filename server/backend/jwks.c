#include "backend/jwks.h"

#include <rhonabwy.h>
#include <string.h>

#include "backend/allowed_hosts.h"
#include "backend/http.h"
#include "base/file.h"
#include "base/text.h"

#define REFRESH_INTERVAL (300 * ORR_SECOND)
// So that tokens with made-up key ids cannot have the provider called again and again.
#define SHORTEST_INTERVAL (5 * ORR_SECOND)

enum {
    MOST_KEYS = 32,
    FEWEST_RSA_BITS = 2048,
};

static const struct {
    const char *name, *key_type, *curve;
} algorithms[] = {{"RS256", "RSA", NULL}, {"ES256", "EC", "P-256"}, {"EdDSA", "OKP", "Ed25519"}};

typedef struct public_key {
    const char *algorithm;
    jwk_t *jwk;
} public_key;

typedef ORR_ARRAY(public_key) public_keys;

struct orr_jwks {
    const char *source;
    const orr_log *log;
    orr_http *http; // NULL for a file
    orr_http_call *call;
    public_keys keys;
    orr_time now, may_fetch_at, must_fetch_at;
    bool is_failing;
};

static bool has(const json_t *key, const char *name, const char *text) {
    const char *value = json_string_value(json_object_get(key, name));
    return value && strcmp(value, text) == 0;
}

static bool allows(const json_t *key, const char *name, const char *text) {
    return !json_object_get(key, name) || has(key, name, text);
}

// Each key serves one algorithm, whatever a token's header asks for.
static const char *algorithm_of(const json_t *key) {
    for (size_t i = 0; i < ORR_COUNT(algorithms); i++)
        if (has(key, "kty", algorithms[i].key_type) && allows(key, "use", "sig") &&
            allows(key, "alg", algorithms[i].name) &&
            (!algorithms[i].curve || has(key, "crv", algorithms[i].curve)))
            return algorithms[i].name;
    return NULL;
}

// Only the key's own numbers are taken, so that the library follows no link to a certificate.
static jwk_t *import(const json_t *key) {
    static const char *const kept[] = {"kty", "kid", "crv", "n", "e", "x", "y"};
    json_t *bare = json_object();
    for (size_t i = 0; i < ORR_COUNT(kept); i++)
        json_object_set(bare, kept[i], json_object_get(key, kept[i]));
    jwk_t *jwk = NULL;
    unsigned bits = 0;
    bool is_good = r_jwk_init(&jwk) == RHN_OK && r_jwk_import_from_json_t(jwk, bare) == RHN_OK &&
                   r_jwk_key_type(jwk, &bits, R_FLAG_IGNORE_REMOTE) & R_KEY_TYPE_PUBLIC &&
                   (!has(key, "kty", "RSA") || bits >= FEWEST_RSA_BITS);
    json_decref(bare);
    if (!is_good)
        r_jwk_free(jwk);
    return is_good ? jwk : NULL;
}

static void free_keys(public_keys *keys) {
    ORR_EACH (key, keys)
        r_jwk_free(key->jwk);
    orr_array_free(keys);
}

static bool take_set(orr_jwks *jwks, orr_bytes text, orr_error *error) {
    size_t mark = orr_text_mark_size(text.data, text.size);
    json_t *set = json_loadb((const char *)text.data + mark, text.size - mark, 0, NULL);
    const json_t *list = json_object_get(set, "keys");
    bool is_set = json_is_array(list) && json_array_size(list) <= MOST_KEYS;
    public_keys keys = {0};
    for (size_t i = 0; is_set && i < json_array_size(list); i++) {
        public_key key = {.algorithm = algorithm_of(json_array_get(list, i))};
        if (key.algorithm && (key.jwk = import(json_array_get(list, i))))
            orr_array_push(&keys, key);
    }
    json_decref(set);
    if (!is_set)
        return orr_fail(error, "expected JSON with a list \"keys\" of up to %d", MOST_KEYS);
    free_keys(&jwks->keys);
    jwks->keys = keys;
    return keys.count ||
           orr_fail(error, "it has no key for RS256 (%d bits or more), ES256 or EdDSA",
                    FEWEST_RSA_BITS);
}

static bool read_file(orr_jwks *jwks, orr_error *error) {
    orr_writer text = {0};
    bool is_read = orr_file_read(jwks->source, ORR_MAX_HTTP_BODY, &text, error) &&
                   take_set(jwks, orr_writer_bytes(&text), error);
    orr_writer_free(&text);
    return is_read;
}

static void note_outcome(orr_jwks *jwks, bool succeeded, const orr_error *error) {
    if (!succeeded && !jwks->is_failing)
        orr_log_error(jwks->log, "cannot get the keys of --token-jwks: %s", error->text);
    else if (succeeded && jwks->is_failing)
        orr_log_info(jwks->log, "the keys of --token-jwks have come");
    jwks->is_failing = !succeeded;
    jwks->may_fetch_at = jwks->now + SHORTEST_INTERVAL;
    jwks->must_fetch_at = succeeded ? jwks->now + REFRESH_INTERVAL : jwks->may_fetch_at;
}

static void fetch(orr_jwks *jwks) {
    orr_error error;
    if (jwks->http)
        jwks->call = orr_http_send(jwks->http, &(orr_http_request){.url = jwks->source});
    else
        note_outcome(jwks, read_file(jwks, &error), &error);
}

static bool take_response(orr_jwks *jwks, const orr_http_response *response, orr_error *error) {
    if (response->error)
        return orr_fail(error, "%s", response->error);
    return response->status == 200 ? take_set(jwks, response->body, error)
                                   : orr_fail(error, "the status was %ld", response->status);
}

void orr_jwks_update(orr_jwks *jwks, orr_time now) {
    jwks->now = now;
    const orr_http_response *response = jwks->call ? orr_http_poll(jwks->call) : NULL;
    if (response) {
        orr_error error;
        note_outcome(jwks, take_response(jwks, response, &error), &error);
        orr_http_release(jwks->call);
        jwks->call = NULL;
    }
    if (!jwks->call && now >= jwks->must_fetch_at)
        fetch(jwks);
}

static bool open_url(orr_jwks *jwks, orr_error *error) {
    CURLU *url = curl_url();
    orr_origin origin;
    curl_url_set(url, CURLUPART_URL, jwks->source, 0);
    bool is_url = orr_origin_of(url, &origin, error);
    curl_url_cleanup(url);
    if (!is_url)
        return false;
    if (!origin.is_secure)
        orr_log_warning(jwks->log, "--token-jwks is plain http: whoever can change its answer can "
                                   "join as anyone");
    char host[sizeof origin.host + 24];
    snprintf(host, sizeof host, "%s:%ld", origin.host, origin.port);
    jwks->http = orr_http_create(&(const char *){host}, 1, error);
    if (jwks->http)
        fetch(jwks);
    return jwks->http;
}

orr_jwks *orr_jwks_open(const char *source, const orr_log *log, orr_error *error) {
    orr_jwks *jwks = ORR_NEW(orr_jwks);
    *jwks = (orr_jwks){.source = source, .log = log};
    if (strstr(source, "://") ? open_url(jwks, error) : read_file(jwks, error))
        return jwks;
    orr_fail_within(error, "--token-jwks");
    orr_jwks_close(jwks);
    return NULL;
}

void orr_jwks_close(orr_jwks *jwks) {
    if (!jwks)
        return;
    orr_http_release(jwks->call);
    orr_http_destroy(jwks->http);
    free_keys(&jwks->keys);
    free(jwks);
}

static bool is_signed_by(const char *token, jwk_t *key) {
    jws_t *jws = NULL;
    bool is_signed =
        r_jws_init(&jws) == RHN_OK &&
        r_jws_advanced_compact_parse(jws, token, R_PARSE_NONE, R_FLAG_IGNORE_REMOTE) == RHN_OK &&
        r_jws_verify_signature(jws, key, R_FLAG_IGNORE_REMOTE) == RHN_OK;
    r_jws_free(jws);
    return is_signed;
}

static bool is_candidate(const public_key *key, const orr_token_header *header) {
    const char *id = r_jwk_get_property_str(key->jwk, "kid");
    return strcmp(key->algorithm, header->algorithm) == 0 &&
           (!id || !*header->key_id || strcmp(id, header->key_id) == 0);
}

static bool is_known_algorithm(const char *name) {
    for (size_t i = 0; i < ORR_COUNT(algorithms); i++)
        if (strcmp(algorithms[i].name, name) == 0)
            return true;
    return false;
}

orr_jwks_verdict orr_jwks_check(orr_jwks *jwks, const char *token, const orr_token_header *header,
                                orr_error *error) {
    if (!is_known_algorithm(header->algorithm)) {
        orr_fail(error, "It must be signed with RS256, ES256 or EdDSA.");
        return ORR_JWKS_REFUSED;
    }
    orr_fail(error, "It was not signed with a key of this server's identity provider.");
    bool has_candidate = false;
    ORR_EACH (key, &jwks->keys) {
        if (!is_candidate(key, header))
            continue;
        if (is_signed_by(token, key->jwk))
            return ORR_JWKS_SIGNED;
        has_candidate = true;
    }
    if (has_candidate)
        return ORR_JWKS_REFUSED;
    if (jwks->call || jwks->now >= jwks->may_fetch_at) {
        jwks->must_fetch_at = jwks->now;
        return ORR_JWKS_FETCHING;
    }
    if (jwks->keys.count)
        return ORR_JWKS_REFUSED;
    orr_fail(error, "Its identity provider is not answering; try again soon.");
    return ORR_JWKS_UNAVAILABLE;
}
