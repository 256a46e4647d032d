#include <stdio.h>

#include "link/downloads.h"
#include "proto/model.h"
#include "support/test.h"

#define CONTENTS ((const uint8_t *)"0123456789")

static orr_asset_part part(uint32_t offset, uint32_t size) {
    return (orr_asset_part){orr_model_hash(CONTENTS, 10), false, offset, size, CONTENTS + offset};
}

// Gives the offset from which the asset is needed, which is its size if it is not.
static uint32_t offer(orr_downloads *store) {
    orr_asset_part whole = part(0, 10);
    uint32_t offset = 10;
    orr_downloads_begin_world(store);
    ck_assert_int_ne(orr_downloads_offer(store, &whole, &offset, NULL), ORR_ASSET_INVALID);
    return offset;
}

static orr_asset_progress receive(orr_downloads *store, orr_asset_part piece) {
    return orr_downloads_receive(store, &piece, NULL);
}

TEST(a_download_goes_on_where_it_broke_off) {
    orr_downloads store = {0};
    ck_assert_uint_eq(offer(&store), 0);
    ck_assert_int_eq(receive(&store, part(0, 4)), ORR_ASSET_PARTIAL);
    ck_assert_ptr_null(orr_downloads_find(&store, part(0, 0).asset));
    ck_assert_uint_eq(offer(&store), 4);
    ck_assert(store.download_done == 4 && store.download_total == 10);
    ck_assert_int_eq(receive(&store, part(4, 6)), ORR_ASSET_COMPLETE);
    ck_assert_mem_eq(orr_downloads_find(&store, part(0, 0).asset)->bytes.data, CONTENTS, 10);
    orr_downloads_free(&store);
}

TEST(the_cache_is_used_unless_it_is_damaged) {
    const char *folder = test_path("cache");
    orr_downloads first = {.folder = folder}, second = {.folder = folder},
                  third = {.folder = folder};
    offer(&first);
    receive(&first, part(0, 10));
    ck_assert_uint_eq(offer(&second), 10);

    char name[40] = "cache/";
    for (size_t i = 0; i < 16; i++)
        snprintf(name + 6 + 2 * i, 3, "%02x", part(0, 0).asset.hash[i]);
    test_file(name, "0123456780");
    ck_assert_uint_eq(offer(&third), 0);
    orr_downloads_free(&first);
    orr_downloads_free(&second);
    orr_downloads_free(&third);
}

TEST(bytes_that_are_not_the_asset_are_refused) {
    orr_downloads store = {0};
    offer(&store);
    ck_assert_int_eq(receive(&store, part(0, 11)), ORR_ASSET_INVALID);
    orr_asset_part wrong = part(0, 10);
    wrong.data = (const uint8_t *)"9876543210";
    ck_assert_int_eq(receive(&store, wrong), ORR_ASSET_INVALID);
    ck_assert_ptr_null(orr_downloads_find(&store, wrong.asset));
    orr_downloads_free(&store);
}
