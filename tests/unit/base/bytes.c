#include <math.h>

#include "base/bytes.h"
#include "support/test.h"

TEST(values_come_back_as_written) {
    orr_writer writer = {0};
    orr_write_u16(&writer, 0x1234);
    orr_write_varint(&writer, UINT64_MAX);
    orr_write_signed(&writer, INT64_MIN);
    orr_write_text(&writer, "naïve");
    ck_assert_uint_eq(writer.data[0], 0x34);

    orr_reader reader = orr_reader_of(writer.data, writer.size);
    char text[7];
    ck_assert_uint_eq(orr_read_u16(&reader), 0x1234);
    ck_assert_uint_eq(orr_read_varint(&reader), UINT64_MAX);
    ck_assert_int_eq(orr_read_signed(&reader), INT64_MIN);
    orr_read_text(&reader, text, sizeof text);
    ck_assert_str_eq(text, "naïve");
    ck_assert(!reader.failed && orr_reader_left(&reader) == 0);
    orr_writer_free(&writer);
}

TEST(failure_is_sticky) {
    uint8_t buffer[3] = {0};
    orr_writer writer = orr_writer_over(buffer, sizeof buffer);
    orr_write_u32(&writer, 1);
    orr_write_u8(&writer, 1);
    ck_assert(writer.failed && writer.size == 0);

    orr_reader reader = orr_reader_of("\1\2\3", 3);
    ck_assert_uint_eq(orr_read_u32(&reader), 0);
    ck_assert_uint_eq(orr_read_u8(&reader), 0);
    ck_assert(reader.failed);
}

TEST(a_number_that_is_not_finite_is_refused) {
    uint8_t buffer[4];
    orr_writer writer = orr_writer_over(buffer, sizeof buffer);
    orr_write_f32(&writer, NAN);
    orr_reader reader = orr_reader_of(buffer, sizeof buffer);
    ck_assert(orr_read_f32(&reader) == 0 && reader.failed);
}

TEST_EACH(text_that_is_broken_or_too_long_is_refused, 4) {
    const char *encoded[] = {"\2\xc0\x80", "\3\xed\xa0\x80", "\2z\0", "\4long"};
    orr_reader reader = orr_reader_of(encoded[_i], (size_t)encoded[_i][0] + 1);
    char text[4];
    orr_read_text(&reader, text, sizeof text);
    ck_assert(reader.failed && !text[0]);
}
