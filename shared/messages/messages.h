// The one vocabulary for what is said reliably: a world posts these messages, and they go as they
// are onto the wire and into recordings. docs/internals/protocol.md gives the bytes. Any thread may
// call these functions.
//
// TICKS. "Tick N" is the world after its Nth tick. The input for tick N is the one that the
// controller reads during the tick that turns N-1 into N. The snapshot of tick N shows the world
// after that tick, so it includes the effect of input N and of no later one.
//
// JOINING. Once the transport is connected:
//
//     client                        daemon
//     HELLO                ------>  checks it, or closes the connection with the reason. A key that
//                                   has a player, connected or lately lost, takes that player back.
//                          <------  WELCOME, with an epoch; snapshots of that epoch start at once
//                          <------  PACE, unless the speed is 1
//                          <------  ASSET for each asset, the level among them if it is wanted
//     LEVEL_REQUEST        ------>  if a level was offered
//                          <------  ASSET_DATA for what the client lacks of it, then LEVEL
//                          <------  STATIC for each static node that is not in the level
//                          <------  PLAYER, JOINT, PROPERTY, COMPONENT and HUD for what is in view
//                          <------  READY: that was the whole state
//     ASSET_REQUEST        ------>  at any time after the ASSET, for what is not in the cache
//                          <------  ASSET_DATA, in order, paced by what is still queued
//
// A change of world is the same again from WELCOME, with the next epoch and a new snapshot stream;
// the client then forgets all that it knew. A client whose hello lacks `wants_scene` is sent no
// ASSET, STATIC, JOINT, SOUND or EFFECT, nothing about a node, and no PLAYER but its own.
//
// PLAYING. The daemon sends the latest value of whatever has changed in the player's view, stamped
// with the first tick whose state shows it, and unreliable snapshots: the epoch's byte, then the
// replicator's datagram. The client sends MESSAGE and CHAT reliably, and input packets unreliably,
// once a tick at most.
//
// The client runs its inputs ahead of the daemon, so that each arrives a little before its tick,
// and repeats them until a snapshot reports them received. The daemon
//   - ignores a packet of another epoch, and otherwise passes on its `ack`, even with no inputs;
//   - keeps each input that is at most ORR_INPUT_HORIZON ticks ahead, and applies it at its tick;
//   - repeats the last input for a tick that has none, and stops moving after a second of that;
//   - adds the actions of a late input that it has not seen to the next tick's, with its aim and
//     view lag, so that no tap is lost or misses;
//   - fills orr_input_report from the highest tick that has ever arrived, even one that was too
//     late or too early to keep: `received` is that tick, and `early` is the time from its first
//     arrival to when it is due to be simulated (negative if late). The client steers its clock by
//     it. `applied` is the last tick that was simulated with its own input.
//
// LAG COMPENSATION. When the player gave the input for tick N, other bodies were drawn as they were
// at tick N - view_lag, which has a fraction. A cast "as the player saw it" takes the input that
// is being applied, clamps the lag to the daemon's limit, and interpolates the history.
#pragma once

#include "model/sound.h"
#include "schema/descriptors.h"
#include "timeline/effects.h"

#define ORR_MAX_PASSWORD 255 // bytes
#define ORR_MAX_TOKEN 4095
#define ORR_MAX_TICKET (6u << 10)
#define ORR_MAX_ADDRESS 255
#define ORR_MAX_TRAVEL_PROBLEM 400
#define ORR_MAX_SCRIPT_ERROR 511
#define ORR_MAX_CUE_VALUES 8
#define ORR_MAX_ASSET_CHUNK (16u << 10)
#define ORR_MAX_LEFT_OUT_SIZE (24u << 10)
#define ORR_MAX_MESSAGE_SIZE (48u << 10) // no message encodes to more

// Reliable messages. A payload holds one or more, back to back.

// The numbers are the wire's: add at the end. A reader skips a type that it does not know.
typedef enum orr_message_type {
    ORR_MESSAGE_UNKNOWN,
    ORR_MESSAGE_HELLO,         // hello; from the client, first and once
    ORR_MESSAGE_WELCOME,       // welcome; `tick` is the last that has finished
    ORR_MESSAGE_READY,         // no body
    ORR_MESSAGE_SETTINGS,      // settings, when they change
    ORR_MESSAGE_PACE,          // pace, on a pause or a change of time scale
    ORR_MESSAGE_STATIC,        // node: added, placed or changed
    ORR_MESSAGE_STATIC_GONE,   // node.node: deleted, hidden or no longer static
    ORR_MESSAGE_PLAYER,        // player: joined or changed
    ORR_MESSAGE_PLAYER_GONE,   // player.player
    ORR_MESSAGE_JOINT,         // joint: made or changed
    ORR_MESSAGE_JOINT_GONE,    // joint.joint
    ORR_MESSAGE_PROPERTY,      // property
    ORR_MESSAGE_NODE_GONE,     // node.node: forget that node's properties and components
    ORR_MESSAGE_MESSAGE,       // property.name and .value; either way, to and from world logic
    ORR_MESSAGE_CHAT,          // chat; the client fills only the text
    ORR_MESSAGE_HUD,           // hud
    ORR_MESSAGE_ASSET,         // asset.asset, .size and .is_geometry: the world has this one
    ORR_MESSAGE_ASSET_REQUEST, // asset.asset and .offset; from the client, which has the rest
    ORR_MESSAGE_ASSET_DATA,    // asset.asset, .offset, and .size bytes at .data
    ORR_MESSAGE_PAINT,         // paint
    ORR_MESSAGE_SOUND,         // sound
    ORR_MESSAGE_LEVEL_REQUEST, // level_request; from the client, once it is offered a level
    ORR_MESSAGE_LEVEL,         // level: in place of a STATIC for each of the asset's nodes
    ORR_MESSAGE_COMPONENT,     // component
    ORR_MESSAGE_SCRIPT_ERROR,  // script_error; from the client
    ORR_MESSAGE_EFFECT,        // effect
    ORR_MESSAGE_TRAVEL,        // travel; from the client, if it did not get there
    ORR_MESSAGE_CUE,           // cue
    ORR_MESSAGE_BULLETIN,      // bulletin: in place of a PROPERTY for each of its rows
    ORR_MESSAGE_TYPE_COUNT,
} orr_message_type;

typedef struct orr_hello {
    const char *name; // at most ORR_MAX_NAME bytes
    const char *password;
    const char *token;
    bool spectator;
    bool wants_scene;      // it draws or predicts; a plain bot does neither
    bool predicts;         // it wants precise states
    bool brief;            // it decodes only brief snapshots
    bool wants_level;      // it takes static nodes as an asset
    bool wants_components; // in place of a PROPERTY for each of their fields
    bool knows_scripts;    // it is of a release that has shared_logic and client_logic
    bool travels;          // it can follow a TRAVEL
    bool takes_bulletins;
    const uint8_t *ticket; // from another daemon, in place of a password and a token
    uint32_t ticket_size;
} orr_hello;

typedef struct orr_welcome {
    uint32_t epoch; // below 256, and not that of the WELCOME before it on this connection
    orr_player player;
    bool resumed;                // the player was there already, and kept its body
    orr_world_settings settings; // those in force; clear `seed`, which clients must not know
    double time;                 // the world's, at the message's tick
    bool takes_triggers;         // input packets may say how far the triggers are pulled
} orr_welcome;

typedef struct orr_pace {
    float speed; // simulated seconds in a real one; 0 while paused
} orr_pace;

typedef struct orr_static_node {
    orr_node node;
    orr_pose pose;
    orr_node_description description;
} orr_static_node;

typedef struct orr_player_entry {
    orr_player player;
    const char *name;
    orr_node node;
    bool spectator;
    orr_controller_desc controller;
    bool body_hidden; // from this player, whose own client does not draw it
} orr_player_entry;

typedef struct orr_joint_entry {
    orr_joint joint;
    orr_node a, b;       // zero for the world
    orr_joint_desc desc; // with a distance joint's length filled in
} orr_joint_entry;

typedef struct orr_property_entry {
    orr_node node; // zero for the world
    const char *name;
    orr_value value; // ORR_VALUE_NONE removes the property
} orr_property_entry;

typedef struct orr_bulletin_entry {
    const char *name;    // of a property
    const uint8_t *rows; // of proto/bulletin.h
    uint32_t size;
} orr_bulletin_entry;

typedef struct orr_component_entry {
    orr_node node;         // zero for the world
    uint32_t kind;         // an orr_component_kind; a reader skips one that it does not know
    const uint8_t *record; // by the kind's table of fields
    uint32_t size;         // zero removes the component
} orr_component_entry;

typedef struct orr_chat {
    orr_player player;
    const char *name;
    const char *text; // at most ORR_MAX_CHAT bytes
} orr_chat;

// A one-off event that a player's shared logic raised.
typedef struct orr_cue {
    orr_player player;
    const char *name;
    const orr_value *values;
    uint32_t value_count;
} orr_cue;

typedef struct orr_hud_entry {
    orr_hud_slot slot;
    const char *text;
    float seconds; // until replaced if zero
} orr_hud_entry;

typedef struct orr_asset_part {
    orr_asset asset;
    bool is_geometry; // needed to predict, and not only to draw
    uint32_t offset, size;
    const uint8_t *data;
    bool is_level;  // to be answered with LEVEL_REQUEST, even if it is cached
    bool is_script; // needed to predict, too
} orr_asset_part;

typedef struct orr_script_error {
    const char *text; // at most ORR_MAX_SCRIPT_ERROR bytes
} orr_script_error;

typedef struct orr_travel {
    uint32_t number; // which the client's answer repeats
    const char *to;  // "HOST[:PORT]", or ":PORT" on the same host
    const char *web; // the same for a browser: a page's URL, ":PORT", or empty if there is none
    uint8_t key[32]; // to expect there, unless it is all zeros
    const uint8_t *ticket;
    uint32_t ticket_size;
    const char *problem; // the client's answer
} orr_travel;

typedef struct orr_level_request {
    uint32_t epoch;
    uint32_t offset; // how much of the asset the client has
} orr_level_request;

typedef struct orr_level_entry {
    orr_asset asset;         // of proto/level.h; all of it has been sent
    orr_node first;          // the handle of its first node
    const uint8_t *left_out; // the indices, as varints, of nodes that have changed since
    uint32_t left_out_size;
} orr_level_entry;

typedef struct orr_paint_entry {
    orr_node node;
    const uint8_t *steps; // of paint/steps.h
    uint32_t size;
} orr_paint_entry;

// Text is UTF-8. NULL is written as "", and what is read is never NULL.
typedef struct orr_message {
    orr_message_type type;
    orr_tick tick; // zero from the client
    union {
        orr_hello hello;
        orr_welcome welcome;
        orr_world_settings settings;
        orr_pace pace;
        orr_static_node node;
        orr_player_entry player;
        orr_joint_entry joint;
        orr_property_entry property;
        orr_component_entry component;
        orr_chat chat;
        orr_cue cue;
        orr_hud_entry hud;
        orr_asset_part asset;
        orr_paint_entry paint;
        orr_played_sound sound;
        orr_played_effect effect;
        orr_level_request level_request;
        orr_level_entry level;
        orr_script_error script_error;
        orr_travel travel;
        orr_bulletin_entry bulletin;
    };
} orr_message;

void orr_message_write(orr_writer *writer, const orr_message *message);

// Reads the next message of untrusted bytes. Its text and shapes then lie in `arena`, and its
// `data` in the reader's bytes. Limits and finiteness are checked, and that settings can drive a
// clock, but not whether this end should be sent this type.
bool orr_message_read(orr_reader *reader, orr_message *message, orr_arena *arena);
