#include "proto/recording_news.h"

#include <string.h>

#include "base/text.h"

static const orr_field recorded_news_fields[] = {
    {ORR_FIELD(1, U32, orr_recorded_news, type)},
    {ORR_FIELD(2, U64, orr_recorded_news, joint.joint)},
    {ORR_FIELD(3, U64, orr_recorded_news, joint.a)},
    {ORR_FIELD(4, U64, orr_recorded_news, joint.b)},
    {ORR_FIELD(5, U32, orr_recorded_news, joint.type), .limit = ORR_JOINT_WHEEL},
    {ORR_FIELD(6, FLOATS, orr_recorded_news, joint.anchor_a)},
    {ORR_FIELD(7, FLOATS, orr_recorded_news, joint.anchor_b)},
    {ORR_FIELD(8, STRING, orr_recorded_news, name), .limit = ORR_MAX_NAME},
    {ORR_FIELD(9, VALUE, orr_recorded_news, value)},
    {ORR_FIELD(10, U32, orr_recorded_news, slot), .limit = ORR_HUD_SLOT_COUNT - 1},
    {ORR_FIELD(11, FLOATS, orr_recorded_news, seconds)},
};
const orr_schema orr_recorded_news_schema = ORR_SCHEMA(orr_recorded_news, recorded_news_fields);

static bool post_joint(orr_news_board *board, const orr_recorded_news *news) {
    uint32_t index = (uint32_t)news->joint.joint.id;
    if (index >= ORR_MAX_JOINTS)
        return false;
    if (index >= board->joints.count)
        orr_array_resize(&board->joints, index + 1);
    board->joints.items[index] =
        news->type == ORR_NEWS_JOINT ? news->joint : (orr_recorded_joint){0};
    return true;
}

static orr_recorded_property *find(const orr_news_board *board, const char *name) {
    ORR_EACH (property, &board->properties)
        if (strcmp(property->name, name) == 0)
            return property;
    return NULL;
}

static const char *text_of(orr_value value) {
    return value.type == ORR_VALUE_TEXT ? value.text : "";
}

static bool post_property(orr_news_board *board, const orr_recorded_news *news) {
    orr_recorded_property *property = find(board, news->name);
    if (news->value.type == ORR_VALUE_NONE) {
        if (property)
            orr_array_remove_swap(&board->properties, property - board->properties.items);
        return true;
    }
    if (!property && board->properties.count == ORR_MAX_PROPERTIES)
        return false;
    if (!property)
        property = orr_array_add(&board->properties);
    orr_text_copy(property->name, sizeof property->name, news->name);
    orr_text_copy(property->text, sizeof property->text, text_of(news->value));
    property->value = news->value;
    return true;
}

void orr_news_board_read(orr_news_board *board, orr_reader *reader, orr_tick tick) {
    orr_recorded_news news;
    orr_arena_reset(&board->scratch);
    if (!orr_describe_read(reader, &orr_recorded_news_schema, &news, &board->scratch))
        return;
    if (news.type == ORR_NEWS_JOINT || news.type == ORR_NEWS_JOINT_REMOVED) {
        reader->failed = !post_joint(board, &news);
    } else if (news.type == ORR_NEWS_PROPERTY) {
        reader->failed = !post_property(board, &news);
    } else if (news.type == ORR_NEWS_HUD) {
        orr_recorded_text *line = &board->hud[news.slot];
        orr_text_copy(line->text, sizeof line->text, text_of(news.value));
        line->since = tick;
        line->seconds = news.seconds;
    }
}

orr_value orr_news_board_property(const orr_news_board *board, const char *name) {
    const orr_recorded_property *property = find(board, name);
    if (!property)
        return (orr_value){0};
    return property->value.type == ORR_VALUE_TEXT
               ? (orr_value){ORR_VALUE_TEXT, .text = property->text}
               : property->value;
}

void orr_news_board_free(orr_news_board *board) {
    orr_array_free(&board->joints);
    orr_array_free(&board->properties);
    orr_arena_free(&board->scratch);
}
