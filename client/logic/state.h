// The inside of the host, and what the files of this folder offer one another.
#pragma once

#include "link/replica/table.h"
#include "logic/host.h"
#include "script/binding.h"

typedef struct orr_local_node {
    orr_node node;
    orr_node anchor; // as the script gave them, which counts only for a node without a parent
    bool held;
    bool is_placed;
    orr_local_place place;
} orr_local_node;

struct orr_client_logic {
    orr_client_logic_desc desc;
    orr_client_frame frame;
    uint32_t earlier_actions;

    orr_asset bundle;    // that was last tried
    orr_script *script;  // NULL if there is none, or it failed
    orr_world *world;    // the local one, while there is a script
    orr_time spent;      // of processor time, in this frame
    orr_time next_start; // by the clock: a script that was slow to start holds the next one back
    bool awaits_body;
    double awaited_since; // in the world's time

    ORR_TABLE(orr_local_node) nodes;
    orr_elements unseen; // the interface, if nobody draws it
    orr_camera_settings camera;
    orr_vec3 turn; // zero once it has been taken
};

static inline orr_client_logic *orr_client_logic_of(lua_State *lua) {
    return orr_lua_host(lua);
}

static inline const orr_view *orr_lua_view(lua_State *lua) {
    return orr_client_logic_of(lua)->desc.shown->view;
}

// Raises an error in the top level, as the world does.
static inline const orr_scene *orr_lua_scene(lua_State *lua) {
    orr_lua_world(lua);
    return orr_client_logic_of(lua)->frame.scene;
}

// Each adds its part of the API.
void orr_lua_open_camera(lua_State *lua);
void orr_lua_open_local_nodes(lua_State *lua);
void orr_lua_open_shown_players(lua_State *lua);
void orr_lua_open_shown_world(lua_State *lua);

// Puts a reader before a kind of handle's members. It pushes the one called `name` of the handle at
// index 1, or returns false to leave that to them. The kind cannot be extended afterwards.
typedef bool orr_member_reader(lua_State *lua, const char *name);
void orr_lua_read_first(lua_State *lua, orr_lua_kind kind, orr_member_reader *const *reader);

// For the script's host.
orr_value orr_lua_shown_state(lua_State *lua, orr_player player, const char *name);

// local_nodes.c. The first takes a node that the script made, and raises an error for any other.
orr_local_node *orr_lua_local_node(lua_State *lua, int index);
void orr_local_nodes_add(void *logic, orr_node node);
void orr_local_nodes_place(orr_client_logic *logic);
void orr_local_nodes_remove(orr_client_logic *logic);
