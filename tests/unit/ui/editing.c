#include "support/test.h"
#include "typing.h"
#include "ui/feed.h"

TEST(editing_keeps_characters_whole) {
    orr_line_editor line = {0};
    orr_line_handle(&line, TEXT("aé日b"));
    orr_line_handle(&line, KEY(SDLK_LEFT));
    orr_line_handle(&line, KEY(SDLK_BACKSPACE));
    ck_assert_str_eq(line.text, "aéb");
    orr_line_handle(&line, KEY(SDLK_HOME));
    orr_line_handle(&line, KEY(SDLK_BACKSPACE));
    orr_line_handle(&line, KEY(SDLK_RIGHT));
    orr_line_handle(&line, KEY(SDLK_DELETE));
    orr_line_handle(&line, TEXT("ж"));
    orr_line_handle(&line, KEY(SDLK_END));
    orr_line_handle(&line, KEY(SDLK_DELETE));
    ck_assert_str_eq(line.text, "aжb");
}

TEST(a_line_stops_at_its_limit) {
    orr_line_editor line = {.limit = 5};
    orr_line_insert(&line, "日本語");
    ck_assert_str_eq(line.text, "日");
    orr_line_insert(&line, "abc");
    orr_line_insert(&line, "d");
    ck_assert_str_eq(line.text, "日ab");
}

TEST(chat_cannot_forge_a_line) {
    orr_feed feed = {0};
    orr_feed_add(&feed, ORR_INK, "%s: %s", "eve", "%s\nadmin: hello");
    ck_assert_str_eq(feed.lines[0].text, "eve: %s\xef\xbf\xbd"
                                         "admin: hello");
}

TEST(enter_sends_chat_and_escape_keeps_the_draft) {
    orr_feed feed = {.typing = true};
    ck_assert(!orr_feed_handle(&feed, TEXT("hello")));
    ck_assert(!orr_feed_handle(&feed, KEY(SDLK_ESCAPE)));
    ck_assert(!feed.typing);
    feed.typing = true;
    ck_assert(orr_feed_handle(&feed, KEY(SDLK_RETURN)));
    ck_assert_str_eq(feed.line.text, "hello");
}
