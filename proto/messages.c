// A reliable message is
//
//     varint(type) varint(tick) record [data]
//
// where the record is that of describe.h, and only ASSET_DATA has data after it.
#include "proto/messages.h"

#include "base/math.h"

#define MAX_TICK_RATE 10000
#define MAX_ITERATIONS 64
#define MAX_SOUND_DISTANCE 1e9f
#define MAX_SPEED 1000

static const orr_field hello_fields[] = {
    {ORR_FIELD(1, STRING, orr_hello, name), .limit = ORR_MAX_NAME},
    {ORR_FIELD(2, STRING, orr_hello, password), .limit = ORR_MAX_PASSWORD},
    {ORR_FIELD(3, STRING, orr_hello, token), .limit = ORR_MAX_TOKEN},
    {ORR_FIELD(4, BOOL, orr_hello, spectator)},
    {ORR_FIELD(5, BOOL, orr_hello, wants_scene)},
    {ORR_FIELD(6, BOOL, orr_hello, predicts)},
    {ORR_FIELD(7, BOOL, orr_hello, brief)},
};

static const orr_field welcome_fields[] = {
    {ORR_FIELD(1, U32, orr_welcome, epoch), .limit = UINT8_MAX},
    {ORR_FIELD(2, U64, orr_welcome, player)},
    {ORR_FIELD(3, BOOL, orr_welcome, resumed)},
    {ORR_FIELD(4, RECORD, orr_welcome, settings), .schema = &orr_settings_schema},
};

static const orr_field pace_fields[] = {
    {ORR_FIELD(1, FLOATS, orr_pace, speed)},
};

static const orr_field node_fields[] = {
    {ORR_FIELD(1, U64, orr_static_node, node)},
    {ORR_FIELD(2, FLOATS, orr_static_node, pose)},
    {ORR_FIELD(3, RECORD, orr_static_node, description), .schema = &orr_description_schema},
};

static const orr_field player_fields[] = {
    {ORR_FIELD(1, U64, orr_player_entry, player)},
    {ORR_FIELD(2, STRING, orr_player_entry, name), .limit = ORR_MAX_NAME},
    {ORR_FIELD(3, U64, orr_player_entry, node)},
    {ORR_FIELD(4, BOOL, orr_player_entry, spectator)},
    {ORR_FIELD(5, RECORD, orr_player_entry, controller), .schema = &orr_controller_schema},
};

static const orr_field joint_fields[] = {
    {ORR_FIELD(1, U64, orr_joint_entry, joint)},
    {ORR_FIELD(2, U64, orr_joint_entry, a)},
    {ORR_FIELD(3, U64, orr_joint_entry, b)},
    {ORR_FIELD(4, RECORD, orr_joint_entry, desc), .schema = &orr_joint_schema},
};

static const orr_field property_fields[] = {
    {ORR_FIELD(1, U64, orr_property_entry, node)},
    {ORR_FIELD(2, STRING, orr_property_entry, name), .limit = ORR_MAX_NAME},
    {ORR_FIELD(3, VALUE, orr_property_entry, value)},
};

static const orr_field chat_fields[] = {
    {ORR_FIELD(1, U64, orr_chat, player)},
    {ORR_FIELD(2, STRING, orr_chat, name), .limit = ORR_MAX_NAME},
    {ORR_FIELD(3, STRING, orr_chat, text), .limit = ORR_MAX_CHAT},
};

static const orr_field hud_fields[] = {
    {ORR_FIELD(1, U32, orr_hud_entry, slot), .limit = ORR_HUD_SLOT_COUNT - 1},
    {ORR_FIELD(2, STRING, orr_hud_entry, text), .limit = ORR_MAX_TEXT},
    {ORR_FIELD(3, FLOATS, orr_hud_entry, seconds)},
};

static const orr_field asset_fields[] = {
    {ORR_FIELD(1, BYTES, orr_asset_part, asset)},
    {ORR_FIELD(2, BOOL, orr_asset_part, is_geometry)},
    {ORR_FIELD(3, U32, orr_asset_part, offset), .limit = ORR_MAX_ASSET_SIZE},
    {ORR_FIELD(4, U32, orr_asset_part, size), .limit = ORR_MAX_ASSET_SIZE},
};

static const orr_field paint_fields[] = {
    {ORR_FIELD(1, U64, orr_paint_entry, node)},
    {ORR_LIST_FIELD(2, BYTES_POINTER, orr_paint_entry, steps, size, ORR_MAX_MESSAGE_SIZE)},
};

static const orr_field sound_fields[] = {
    {ORR_FIELD(1, STRING, orr_played_sound, source.name), .limit = ORR_MAX_NAME},
    {ORR_FIELD(2, BYTES, orr_played_sound, source.asset)},
    {ORR_FIELD(3, FLOATS, orr_played_sound, volume)},
    {ORR_FIELD(4, BOOL, orr_played_sound, placed)},
    {ORR_FIELD(5, FLOATS, orr_played_sound, position)},
};

static const orr_schema empty_schema = {0};
static const orr_schema hello_schema = ORR_SCHEMA(orr_hello, hello_fields);
static const orr_schema welcome_schema = ORR_SCHEMA(orr_welcome, welcome_fields);
static const orr_schema pace_schema = ORR_SCHEMA(orr_pace, pace_fields);
static const orr_schema node_schema = ORR_SCHEMA(orr_static_node, node_fields);
static const orr_schema player_schema = ORR_SCHEMA(orr_player_entry, player_fields);
static const orr_schema joint_schema = ORR_SCHEMA(orr_joint_entry, joint_fields);
static const orr_schema property_schema = ORR_SCHEMA(orr_property_entry, property_fields);
static const orr_schema chat_schema = ORR_SCHEMA(orr_chat, chat_fields);
static const orr_schema hud_schema = ORR_SCHEMA(orr_hud_entry, hud_fields);
static const orr_schema asset_schema = ORR_SCHEMA(orr_asset_part, asset_fields);
static const orr_schema paint_schema = ORR_SCHEMA(orr_paint_entry, paint_fields);
static const orr_schema sound_schema = ORR_SCHEMA(orr_played_sound, sound_fields);

static const orr_schema *const schemas[ORR_MESSAGE_TYPE_COUNT] = {
    [ORR_MESSAGE_UNKNOWN] = &empty_schema,
    [ORR_MESSAGE_HELLO] = &hello_schema,
    [ORR_MESSAGE_WELCOME] = &welcome_schema,
    [ORR_MESSAGE_READY] = &empty_schema,
    [ORR_MESSAGE_SETTINGS] = &orr_settings_schema,
    [ORR_MESSAGE_PACE] = &pace_schema,
    [ORR_MESSAGE_STATIC] = &node_schema,
    [ORR_MESSAGE_STATIC_GONE] = &node_schema,
    [ORR_MESSAGE_PLAYER] = &player_schema,
    [ORR_MESSAGE_PLAYER_GONE] = &player_schema,
    [ORR_MESSAGE_JOINT] = &joint_schema,
    [ORR_MESSAGE_JOINT_GONE] = &joint_schema,
    [ORR_MESSAGE_PROPERTY] = &property_schema,
    [ORR_MESSAGE_NODE_GONE] = &node_schema,
    [ORR_MESSAGE_MESSAGE] = &property_schema,
    [ORR_MESSAGE_CHAT] = &chat_schema,
    [ORR_MESSAGE_HUD] = &hud_schema,
    [ORR_MESSAGE_ASSET] = &asset_schema,
    [ORR_MESSAGE_ASSET_REQUEST] = &asset_schema,
    [ORR_MESSAGE_ASSET_DATA] = &asset_schema,
    [ORR_MESSAGE_PAINT] = &paint_schema,
    [ORR_MESSAGE_SOUND] = &sound_schema,
};

// Every member of the union starts where `hello` does, so its address serves for any body.

void orr_message_write(orr_writer *writer, const orr_message *message) {
    orr_write_varint(writer, message->type);
    orr_write_varint(writer, message->tick);
    orr_describe_write(writer, schemas[message->type], &message->hello);
    if (message->type == ORR_MESSAGE_ASSET_DATA)
        orr_write_raw(writer, message->asset.data, message->asset.size);
}

static bool can_drive_a_clock(const orr_world_settings *settings) {
    return settings->tick_rate >= 1 && settings->tick_rate <= MAX_TICK_RATE &&
           settings->iterations <= MAX_ITERATIONS && settings->network.snapshot_rate > 0;
}

static bool finish_reading(orr_reader *reader, orr_message *message) {
    switch (message->type) {
    case ORR_MESSAGE_WELCOME:
        return can_drive_a_clock(&message->welcome.settings);
    case ORR_MESSAGE_SETTINGS:
        return can_drive_a_clock(&message->settings);
    case ORR_MESSAGE_PACE:
        return message->pace.speed >= 0 && message->pace.speed <= MAX_SPEED;
    case ORR_MESSAGE_SOUND:
        return message->sound.volume >= 0 && message->sound.volume <= 1 &&
               orr_vec3_length(message->sound.position) <= MAX_SOUND_DISTANCE;
    case ORR_MESSAGE_ASSET_DATA:
        message->asset.data = orr_read_span(reader, message->asset.size);
        return !reader->failed && message->asset.size <= ORR_MAX_ASSET_CHUNK;
    default:
        return true;
    }
}

bool orr_message_read(orr_reader *reader, orr_message *message, orr_arena *arena) {
    uint64_t type = orr_read_varint(reader);
    message->type = type < ORR_MESSAGE_TYPE_COUNT ? (orr_message_type)type : ORR_MESSAGE_UNKNOWN;
    message->tick = orr_read_varint(reader);
    return !reader->failed &&
           orr_describe_read(reader, schemas[message->type], &message->hello, arena) &&
           finish_reading(reader, message);
}
