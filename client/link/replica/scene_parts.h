// The inside of a scene, for the files that fill it, predict in it and view it.
#pragma once

#include "link/replica/appearance.h"
#include "link/replica/description_cache.h"
#include "link/replica/interpolation_buffer.h"
#include "link/replica/table.h"
#include "link/scene.h"
#include "world/copies.h"
#include "world/players/player_state.h"

#define ORR_MAX_SCENE_PLAYERS 65536
#define ORR_MAX_SCENE_PROPERTIES (1u << 20)

typedef struct orr_scene_body {
    orr_node node;
    orr_cached_description *cached;
    orr_slot slot; // ORR_NO_SLOT once it has left; it is drawn until the view gets to `left`
    orr_tick entered, left;
    bool copied; // into the replica
    orr_interpolation_buffer buffer;

    bool has_precise;
    orr_tick precise_tick;
    orr_precise_state precise;

    uint32_t serial; // of a projectile of the own player's
    bool has_burst;  // in the prediction, as of `burst_tick`
    orr_tick burst_tick;
    bool is_spent; // the daemon has destroyed it, and it was being drawn ahead

    bool predicted;
    orr_body_sample prediction; // for the next view
    orr_appearance appearance;
    orr_pose drawn; // but for any parent
} orr_scene_body;

// What a search by distance needs of a body, which is too large to be read for that.
typedef struct orr_scene_slot {
    orr_node node; // zero if the slot is free
    orr_cached_description *cached;
    orr_vec3 position; // of its newest state
} orr_scene_slot;

// The picture of a projectile that the daemon has not confirmed.
typedef struct orr_provisional {
    orr_scene_body body; // which has no slot and no states
    orr_tick born, tick;
    orr_body_state state; // as of `tick`, the last in which the prediction had it
} orr_provisional;

// Its index is one that no world gives out.
static inline orr_node orr_provisional_node(uint32_t serial) {
    return (orr_node){(uint64_t)serial << 32 | ORR_MAX_NODES};
}

typedef struct orr_static_entry {
    orr_node node;
    orr_cached_description *cached; // NULL if the slot holds no static node
    orr_vec3 position; // as in the replica; here too, since prediction scans all of them
} orr_static_entry;

typedef struct orr_roster_entry {
    orr_player player;
    orr_player_entry *entry;
    uint64_t born, revision;
} orr_roster_entry;

typedef struct orr_hud_text {
    char text[ORR_MAX_TEXT + 1];
    orr_tick since;
    float seconds;
} orr_hud_text;

// What the last view points to.
typedef struct orr_view_store {
    orr_view view;
    orr_smoothing smoothing;
    uint64_t settings_revision, statics_revision;
    orr_world_settings settings;
    orr_player_entry own_player; // with the predicted controller
    char hud[ORR_HUD_SLOT_COUNT][ORR_MAX_TEXT + 1];
    ORR_ARRAY(orr_view_node) nodes; // static nodes first, which are filled in only when they change
    uint32_t static_count;
    ORR_ARRAY(orr_view_joint) joints;
} orr_view_store;

struct orr_scene {
    orr_world *replica;
    uint32_t world_serial;
    orr_tick welcome_tick;
    double welcome_time; // the daemon's world's, at that tick
    orr_interpolation_rules rules;
    float position_step; // metres, to which ordinary states are rounded
    orr_player player;
    orr_tick tick;                   // of the newest snapshot that led
    orr_node own;                    // zero without a body
    orr_controller_state controller; // as of the own body's precise state
    orr_moment predicted_moment;     // at which predicted bodies are shown
    orr_controller_state predicted_controller;

    // While shared logic runs: the own player as the daemon last had it, and as it is predicted.
    bool has_player_state, has_predicted_state;
    orr_tick player_state_tick;
    orr_player_state player_state, predicted_state;
    orr_cached_description *predicted_description;
    ORR_TABLE(orr_provisional) provisional;

    // Each is taken from one counter, so no revision is ever mistaken for an older one.
    uint64_t revisions, settings_revision, statics_revision, joints_revision;

    ORR_TABLE(orr_scene_body) bodies;
    ORR_ARRAY(orr_scene_slot) slots;
    uint32_t leaving;                    // bodies that have left and are still drawn
    ORR_ARRAY(orr_static_entry) statics; // by node index
    ORR_TABLE(orr_roster_entry) players;
    uint32_t properties_set;
    orr_hud_text hud[ORR_HUD_SLOT_COUNT];

    orr_description_cache descriptions;
    orr_retired retired;
    orr_view_store store;
};

static inline double orr_scene_time(const orr_scene *scene, orr_tick tick) {
    return scene->welcome_time + (double)orr_ticks_after(tick, scene->welcome_tick) /
                                     orr_world_get_settings(scene->replica)->tick_rate;
}

// replica.c; those that return bool set the replica's error

bool orr_scene_put_static(orr_scene *scene, const orr_static_node *node);
bool orr_scene_put_joint(orr_scene *scene, const orr_joint_entry *entry);
bool orr_scene_put_property(orr_scene *scene, const orr_property_entry *entry);
bool orr_scene_put_component(orr_scene *scene, const orr_component_entry *entry);
void orr_scene_remove_static(orr_scene *scene, orr_node node);
void orr_scene_drop_statics(orr_scene *scene);
// The first is for a new description, and the second for a new state.
void orr_scene_copy_body(orr_scene *scene, orr_scene_body *body);
void orr_scene_move_body(orr_scene *scene, const orr_scene_body *body);

// NULL unless the node is static.
const orr_cached_description *orr_scene_static(const orr_scene *scene, orr_node node);
// The body that an attached one hangs from in the end, and its pose on that. NULL if there is none.
const orr_scene_body *orr_scene_root(const orr_scene *scene, const orr_scene_body *body,
                                     orr_pose *local_pose);

// predicted.c

// Returns false if the snapshot's player state is malformed.
bool orr_scene_take_player_state(orr_scene *scene, const orr_snapshot *snapshot);
// Zero unless the last player state lists the node.
uint32_t orr_scene_serial_of(const orr_scene *scene, orr_node node);
// Replaces a cached description, or NULL. It leaves NULL if the cache is full.
void orr_scene_redescribe(orr_scene *scene, orr_cached_description **cached,
                          const orr_node_description *description);
void orr_scene_drop_provisional(orr_scene *scene, orr_provisional *provisional);
void orr_scene_forget_prediction(orr_scene *scene);

// snapshots.c

// Forgets the bodies that left at or before `tick`.
void orr_scene_drop_departed(orr_scene *scene, orr_tick tick);
void orr_scene_drop_bodies(orr_scene *scene);
