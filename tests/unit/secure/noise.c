// The vector is that of Noise_XX_25519_ChaChaPoly_SHA256 in the public-domain set published with
// the Cacophony library: github.com/haskell-cryptography/cacophony, vectors/cacophony.txt.
#include "proto/secure/noise.h"
#include "support/test.h"

#include <sodium.h>
#include <string.h>

static const char *const static_keys[] = {
    "e61ef9919cde45dd5f82166404bd08e38bceb5dfdfded0a34c8df7ed542214d1",
    "4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893",
};
static const char *const ephemeral_keys[] = {
    "893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a",
    "bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b",
};
static const char handshake_hash[] =
    "c8e5f64e846193be2a834104c2a009868d6c9f3bd3c186299888b488b2f1f58e";
static const struct {
    const char *payload, *ciphertext;
} vector[] = {
    {"4c756477696720766f6e204d69736573",
     "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c79444c756477696720766f6e204d"
     "69736573"},
    {"4d757272617920526f746862617264",
     "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f14480884381cbad1f276e038c48378ffc"
     "e2b65285e08d6b68aaa3629a5a8639392490e5b9bd5269c2f1e4f488ed8831161f19b7815528f8982ffe09be"
     "9b5c412f8a0db50f8814c7194e83f23dbd8d162c9326ad"},
    {"462e20412e20486179656b",
     "c7195ffacac1307ff99046f219750fc47693e23c3cb08b89c2af808b444850a80ae475b9df0f169ae80a89be"
     "0865b57f58c9fea0d4ec82a286427402f113e4b6ae769a1d95941d49b25030"},
    {"4361726c204d656e676572", "96763ed773f8e47bb3712f0e29b3060ffc956ffc146cee53d5e1df"},
    {"4a65616e2d426170746973746520536179",
     "3e40f15f6f3a46ae446b253bf8b1d9ffb6ed9b174d272328ff91a7e2e5c79c07f5"},
    {"457567656e2042f6686d20766f6e2042617765726b",
     "eb3f3515110702e047a6c9da4478b6ead94873c11c0f2d710ddb3f09fce024b3a58502ae3f"},
};

typedef struct buffer {
    uint8_t bytes[160];
    size_t size;
} buffer;

static buffer from_hex(const char *text) {
    buffer result = {0};
    sodium_hex2bin(result.bytes, sizeof result.bytes, text, strlen(text), NULL, &result.size, NULL);
    return result;
}

static void assert_hex(const uint8_t *bytes, size_t size, const char *expected) {
    char text[2 * sizeof(buffer)];
    ck_assert_str_eq(sodium_bin2hex(text, sizeof text, bytes, size), expected);
}

static orr_keypair keypair(const char *secret) {
    orr_key key;
    ck_assert(orr_key_parse(secret, &key));
    return orr_keypair_from_secret(&key);
}

// Runs the first `count` messages of the handshake. The initiator is ends[0].
static void shake(orr_noise ends[2], int count) {
    for (int i = 0; i < 2; i++) {
        orr_keypair identity = keypair(static_keys[i]), ephemeral = keypair(ephemeral_keys[i]);
        orr_noise_start(&ends[i], i == 0, &identity, &ephemeral, "John Galt");
    }
    for (int i = 0; i < count; i++) {
        buffer payload = from_hex(vector[i].payload), message, opened;
        message.size = orr_noise_write(&ends[i % 2], payload.bytes, payload.size, message.bytes);
        assert_hex(message.bytes, message.size, vector[i].ciphertext);
        ck_assert(orr_noise_read(&ends[1 - i % 2], message.bytes, message.size, opened.bytes,
                                 &opened.size));
        assert_hex(opened.bytes, opened.size, vector[i].payload);
    }
}

TEST(the_published_vector_is_reproduced) {
    orr_noise ends[2];
    shake(ends, 3);
    orr_key sending[2], receiving[2];
    for (int i = 0; i < 2; i++) {
        assert_hex(ends[i].transcript.bytes, ORR_KEY_SIZE, handshake_hash);
        orr_noise_split(&ends[i], &sending[i], &receiving[i]);
        ck_assert(sodium_is_zero((const uint8_t *)&ends[i], sizeof ends[i]));
    }
    uint64_t nonces[2] = {0};
    for (int i = 3; i < 6; i++) {
        buffer text = from_hex(vector[i].payload);
        orr_cipher_context context = {.key = &sending[i % 2], .nonce = nonces[i % 2]++};
        orr_cipher_seal(context, text.bytes, text.size, text.bytes);
        assert_hex(text.bytes, text.size + ORR_TAG_SIZE, vector[i].ciphertext);
        ck_assert(orr_key_equal(&sending[i % 2], &receiving[1 - i % 2]));
    }
}

TEST_EACH(a_reply_or_proof_that_is_changed_or_cut_anywhere_is_refused, 2) {
    int index = _i + 1;
    orr_noise ends[2];
    shake(ends, index);
    const buffer message = from_hex(vector[index].ciphertext);
    for (size_t at = 0; at < message.size; at++) {
        buffer changed = message, opened;
        changed.bytes[at] ^= 1;
        orr_noise reader = ends[1 - index % 2];
        ck_assert(
            !orr_noise_read(&reader, changed.bytes, changed.size, opened.bytes, &opened.size));
        reader = ends[1 - index % 2];
        ck_assert(!orr_noise_read(&reader, message.bytes, at, opened.bytes, &opened.size));
    }
}

TEST(a_key_of_low_order_is_refused) {
    orr_noise ends[2];
    shake(ends, 0);
    buffer zeros = {.size = ORR_KEY_SIZE}, out;
    ck_assert(orr_noise_read(&ends[1], zeros.bytes, zeros.size, out.bytes, &out.size));
    ck_assert_uint_eq(orr_noise_write(&ends[1], zeros.bytes, 0, out.bytes), 0);
}
