#include "base/text.h"
#include "support/test.h"

TEST(a_cut_never_splits_a_character) {
    char text[6];
    ck_assert(!orr_text_copy(text, sizeof text, "日本語"));
    ck_assert_str_eq(text, "日");
}

TEST(cleaning_replaces_what_could_disguise_a_line) {
    char text[32];
    ck_assert(orr_text_clean(text, sizeof text, "a\n\033[é\xff"));
    ck_assert_str_eq(text, "a��[é�");
}

TEST(only_plain_finite_numbers_are_numbers) {
    double number;
    ck_assert(orr_text_to_number("-1.5e2", &number) && number == -150);
    const char *wrong[] = {"", "1,5", "nan", "inf", "1e999", "0x10", " 1", "1 m"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        ck_assert_msg(!orr_text_to_number(wrong[i], &number), "%s", wrong[i]);
}

TEST(the_nearest_word_is_suggested_only_if_it_is_near) {
    orr_suggestion near = {.typed = "postion"}, far = {.typed = "weight"};
    const char *words[] = {"rotation", "position", "motion"};
    for (size_t i = 0; i < 3; i++) {
        orr_suggestion_offer(&near, words[i]);
        orr_suggestion_offer(&far, words[i]);
    }
    ck_assert_str_eq(near.best, "position");
    ck_assert_ptr_null(far.best);
}
