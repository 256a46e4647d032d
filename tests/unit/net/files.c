#include "base/file.h"
#include "net/address.h"
#include "net/key_files.h"
#include "support/process.h"
#include "support/test.h"

#include <sys/stat.h>

#define KEY_A "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"

TEST(an_identity_is_private_and_lasts) {
    const char *path = test_path("key");
    orr_keypair made, loaded;
    ck_assert(orr_keypair_load_or_create(path, &made, NULL));
    ck_assert(orr_keypair_load_or_create(path, &loaded, NULL));
    ck_assert(orr_key_equal(&made.public_key, &loaded.public_key));
    struct stat found;
    ck_assert_int_eq(stat(path, &found), 0);
    ck_assert_int_eq(found.st_mode & 0777, 0600);
}

TEST(a_damaged_identity_is_refused_and_kept) {
    const char *path = test_file("key", "abcd\n");
    orr_keypair identity;
    orr_error error;
    ck_assert(!orr_keypair_load_or_create(path, &identity, &error));
    assert_contains(error.text, path);
    ck_assert_str_eq(test_read(path), "abcd\n");
}

TEST(a_token_key_is_the_files_bytes_and_cannot_be_empty) {
    orr_token_key key;
    ck_assert(orr_token_key_load(test_file("key", " secret\n"), &key, NULL));
    ck_assert_uint_eq(key.size, 8);
    ck_assert_mem_eq(key.bytes, " secret\n", 8);
    orr_error error;
    ck_assert(!orr_token_key_load(test_file("empty", ""), &key, &error));
    assert_contains(error.text, "is empty");
}

TEST(pins_survive_editing_by_hand) {
    const char *path = test_file("pins", "# mine\r\n\r\n Play.Example:1\t" KEY_A "\r\nbad:1 xyz");
    orr_key added = {{5}}, key;
    bool found = false;
    ck_assert(orr_pins_add(path, "new:2", &added, NULL));
    ck_assert(orr_pins_find(path, "new:2", &key, &found, NULL) && found);
    ck_assert(orr_key_equal(&key, &added));
    ck_assert(orr_pins_find(path, "play.example:1", &key, &found, NULL) && found);
    ck_assert_uint_eq(key.bytes[31], 0xaa);
    ck_assert(orr_pins_find(path, "play.example:11", &key, &found, NULL) && !found);
    orr_error error;
    ck_assert(!orr_pins_find(path, "bad:1", &key, &found, &error));
    assert_contains(error.text, "pins:4: ");
}

TEST(no_editors_encoding_hides_a_pin) {
    orr_key key;
    bool found = false;
    const char *path = test_file("pins", "\xef\xbb\xbf"
                                         "host:1 " KEY_A "\n");
    ck_assert(orr_pins_find(path, "host:1", &key, &found, NULL) && found);
    static const uint8_t utf16[] = {0xff, 0xfe, 'h', 0, 'o', 0};
    ck_assert(orr_file_replace(path, (orr_bytes){utf16, sizeof utf16}, 0600, NULL));
    orr_error error;
    ck_assert(!orr_pins_find(path, "host:1", &key, &found, &error));
    assert_contains(error.text, "save it as UTF-8");
    ck_assert(orr_pins_find(test_file("pins", ""), "host:1", &key, &found, NULL) && !found);
}

TEST(an_address_may_leave_out_either_part_but_not_garble_it) {
    orr_address address;
    ck_assert(orr_address_parse("host", 7, &address, NULL));
    ck_assert_str_eq(address.host, "host");
    ck_assert_uint_eq(address.port, 7);
    ck_assert(orr_address_parse(":65535", 7, &address, NULL));
    ck_assert_str_eq(address.host, "127.0.0.1");
    ck_assert_uint_eq(address.port, 65535);
    const char *const garbled[] = {"h:65536", "h:", "h:-1", "h:1x", "[::1]:5", "two words", "a\nb"};
    for (size_t i = 0; i < sizeof garbled / sizeof *garbled; i++)
        ck_assert_msg(!orr_address_parse(garbled[i], 7, &address, NULL), "%s", garbled[i]);
}
