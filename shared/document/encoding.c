#include "document/encoding.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_COUNT = 0x400,
    ESCAPE_SIZE = sizeof "\\ud83d" - 1,
    PAIR_SIZE = 2 * ESCAPE_SIZE,
    LAST_CHARACTER = 0x10ffff,
    END_OF_FILE_MARK = 0x1a, // some DOS tools still append it
};

typedef struct encoding {
    size_t unit_size;
    bool big_endian;
} encoding;

static uint32_t unit_at(orr_bytes bytes, size_t at, encoding form) {
    uint32_t unit = 0;
    for (size_t i = 0; i < form.unit_size; i++)
        unit = unit << 8 | bytes.data[at + (form.big_endian ? i : form.unit_size - 1 - i)];
    return unit;
}

// A document starts with a byte order mark or with ASCII (YAML 1.2, section 5.2).
static encoding detect(orr_bytes bytes) {
    static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < ORR_COUNT(wide); i++) {
        uint32_t first = bytes.size >= wide[i].unit_size ? unit_at(bytes, 0, wide[i]) : 0;
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80))
            return wide[i];
    }
    return (encoding){1, false};
}

static bool is_surrogate(uint32_t unit, uint32_t half) {
    return unit - half < SURROGATE_COUNT;
}

static uint32_t join(uint32_t high, uint32_t low) {
    return 0x10000 + (high - HIGH_SURROGATES) * SURROGATE_COUNT + (low - LOW_SURROGATES);
}

// Gives the number of bytes that the character at `at` has, or 0 if there is none.
static size_t decode(orr_bytes bytes, size_t at, encoding form, uint32_t *character) {
    size_t left = bytes.size - at;
    if (form.unit_size == 1)
        return orr_text_decode((const char *)bytes.data + at, left, character);
    if (left < form.unit_size)
        return 0;
    *character = unit_at(bytes, at, form);
    if (is_surrogate(*character, HIGH_SURROGATES)) {
        uint32_t low = left >= 2 * form.unit_size ? unit_at(bytes, at + form.unit_size, form) : 0;
        *character = join(*character, low);
        return is_surrogate(low, LOW_SURROGATES) ? 2 * form.unit_size : 0;
    }
    bool valid = *character <= LAST_CHARACTER && !is_surrogate(*character, LOW_SURROGATES);
    return valid ? form.unit_size : 0;
}

static void write_character(orr_writer *utf8, uint32_t character) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int trailing = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    uint8_t *bytes = orr_write_space(utf8, (size_t)trailing + 1);
    for (int i = trailing; i > 0; i--, character >>= 6)
        bytes[i] = 0x80 | (character & 0x3f);
    bytes[0] = (uint8_t)(leads[trailing] | character);
}

bool orr_encoding_to_utf8(orr_bytes bytes, orr_writer *utf8) {
    encoding form = detect(bytes);
    for (size_t at = 0, length; at < bytes.size; at += length) {
        uint32_t character;
        length = decode(bytes, at, form, &character);
        if (length == 0)
            return false;
        bool is_mark = (character == BYTE_ORDER_MARK && utf8->size == 0) ||
                       (character == END_OF_FILE_MARK && at + length == bytes.size);
        if (!is_mark)
            write_character(utf8, character);
    }
    return true;
}

// The value of an escape such as \ud83d, or 0 if there is none.
static uint32_t escaped_unit(const uint8_t *text) {
    char digits[5] = {0};
    memcpy(digits, text + 2, 4);
    bool is_escape = text[0] == '\\' && text[1] == 'u';
    return is_escape ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

static void join_surrogates(orr_writer *utf8) {
    uint8_t *text = utf8->data;
    size_t to = 0;
    for (size_t from = 0; from < utf8->size;) {
        bool may_be_pair = text[from] == '\\' && utf8->size - from >= PAIR_SIZE;
        uint32_t high = may_be_pair ? escaped_unit(text + from) : 0;
        uint32_t low = may_be_pair ? escaped_unit(text + from + ESCAPE_SIZE) : 0;
        if (is_surrogate(high, HIGH_SURROGATES) && is_surrogate(low, LOW_SURROGATES)) {
            to += (size_t)snprintf((char *)text + to, PAIR_SIZE, "\\U%08x", join(high, low));
            from += PAIR_SIZE;
            continue;
        }
        if (text[from] == '\\' && from + 1 < utf8->size)
            text[to++] = text[from++];
        text[to++] = text[from++];
    }
    utf8->size = to;
}

static void rewrite_comments(orr_writer *utf8) {
    uint8_t *text = utf8->data;
    bool in_string = false;
    for (size_t i = 0; i + 1 < utf8->size; i++) {
        if (in_string && text[i] == '\\')
            i++;
        else if (text[i] == '"' || text[i] == '\n')
            in_string = text[i] == '"' && !in_string;
        else if (!in_string && text[i] == '/' && text[i + 1] == '/' &&
                 (i == 0 || isspace(text[i - 1]) || text[i - 1] == ','))
            text[i] = '#';
    }
}

void orr_encoding_json_to_yaml(orr_writer *utf8) {
    size_t first = 0;
    while (first < utf8->size && isspace(utf8->data[first]))
        first++;
    if (first < utf8->size && (utf8->data[first] == '{' || utf8->data[first] == '/')) {
        rewrite_comments(utf8);
        join_surrogates(utf8);
    }
}

orr_place orr_encoding_place(orr_bytes utf8, size_t offset) {
    orr_place place = {1, 1};
    for (size_t i = 0; i < ORR_MIN(offset, utf8.size); i++) {
        uint8_t byte = utf8.data[i];
        if (byte == '\n' || (byte == '\r' && (i + 1 == utf8.size || utf8.data[i + 1] != '\n')))
            place = (orr_place){place.line + 1, 1};
        else if ((byte & 0xc0) != 0x80)
            place.column++;
    }
    return place;
}
