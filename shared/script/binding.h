// What the files of the Lua API share. Every function here may raise a Lua error, and so is only
// for use under orr_script_call.
#pragma once

#include "script/watchdog.h"
#include "world/components/camera.h"

#define ORR_LUA_WORLD "world" // that table's name, as a global and in the registry
#define ORR_LUA_VECTOR "vec"
#define ORR_LUA_QUAT "quat"

// Each adds its part of the API to a new interpreter.
void orr_lua_open_sandbox(lua_State *lua);
void orr_lua_open_handles(lua_State *lua);
void orr_lua_open_vectors(lua_State *lua);
void orr_lua_open_nodes(lua_State *lua);
void orr_lua_open_characters(lua_State *lua);
void orr_lua_open_joints(lua_State *lua);
void orr_lua_open_paint(lua_State *lua);
void orr_lua_open_players(lua_State *lua);
void orr_lua_open_player_state(lua_State *lua);
void orr_lua_open_properties(lua_State *lua);
void orr_lua_open_world(lua_State *lua);
void orr_lua_open_presentation(lua_State *lua);
void orr_lua_open_events(lua_State *lua);

// A function, a method or a field of the API, in a list that ends with a NULL name. Used in any
// other place, it raises an error that says where it belongs.
typedef struct orr_lua_member {
    const char *name;
    lua_CFunction function; // a field's is called with its owner, and gives the value
    orr_script_place places;
    bool changes;         // a method that changes its handle's thing
    lua_CFunction assign; // for a field that can be set; the value is at index 3
    orr_script_place assigned_in;
} orr_lua_member;

// Makes the global table `name`, or adds to it. A member replaces one of the same name. Either list
// may be NULL, and both must last for good. A table with fields refuses names that it lacks.
void orr_lua_add_table(lua_State *lua, const char *name, const orr_lua_member *functions,
                       const orr_lua_member *fields);
// The same for a kind of handle.
void orr_lua_extend(lua_State *lua, orr_lua_kind kind, const orr_lua_member *methods,
                    const orr_lua_member *fields);
// Pops a table, in which the table with fields at `table` then finds its functions.
void orr_lua_move_functions(lua_State *lua, int table);

// What members get by themselves, for a metamethod: the check of its place, and the host's leave to
// use the handle at index 1.
void orr_lua_expect_place(lua_State *lua, const char *prefix, const char *name,
                          orr_script_place places);
void orr_lua_use_handle(lua_State *lua, orr_lua_kind kind, bool changes);

// Each pushes the script's function and returns true, or else pushes nothing: a global one, and one
// in the table `on`, whose name must be among the handlers in api/events.c.
bool orr_lua_push_hook(lua_State *lua, const char *name);
bool orr_lua_push_handler(lua_State *lua, const char *name);

static inline void *orr_lua_host(lua_State *lua) {
    return orr_script_of(lua)->host.context;
}

// Functions of `world` that live beside their subjects.
int orr_lua_spawn(lua_State *lua);
int orr_lua_join(lua_State *lua);
int orr_lua_cast(lua_State *lua);
int orr_lua_overlap(lua_State *lua);
int orr_lua_explode(lua_State *lua);

// A function of the API starts by taking the world, and ends with orr_lua_done, which raises the
// world's error if any call in between has failed, and otherwise returns `results`.
orr_world *orr_lua_world(lua_State *lua);
int orr_lua_done(lua_State *lua, int results);

// Starts reading tables, and forgets the trees of earlier calls. orr_lua_expect raises the
// reading's error unless `succeeded`.
orr_reading *orr_lua_reading(lua_State *lua);
void orr_lua_expect(lua_State *lua, bool succeeded);

// A table within `saved` is a proxy, which keeps its entries in another table under this key. So
// before lua_next or any raw read of a script's table, push its contents, or put them in its place.
// Those of any other table are itself. Write only through lua_settable and its like.
extern const char orr_lua_contents_key;
void orr_lua_push_contents(lua_State *lua, int index);
void orr_lua_unwrap(lua_State *lua, int index);

// Whether the value at the absolute `index` is the table `world`.
bool orr_lua_is_world(lua_State *lua, int index);

// The value at `index` as a tree, whose text is good while that value is on the stack.
const orr_tree *orr_lua_tree(lua_State *lua, int index);

// Pushes a member of the struct at `base` as the value that `key` would read it from.
void orr_lua_push_member(lua_State *lua, const orr_field *key, const void *member);
// Adds to the table on top every member that is not at its default.
void orr_lua_add_members(lua_State *lua, const orr_field *keys, const void *base);
// Pushes the member called `name`, or returns false if `keys` has none.
bool orr_lua_push_named(lua_State *lua, const orr_field *keys, const void *base, const char *name);
// Adds the keys that give a form its shapes, model and volume.
void orr_lua_add_shapes(lua_State *lua, const orr_form *form, const orr_collision_desc *collision);
// Pushes one of those keys, or one such as `box` for a form of one shape; nil if the form lacks it.
// Returns false if `name` is none of them.
bool orr_lua_push_of_shapes(lua_State *lua, const orr_form *form,
                            const orr_collision_desc *collision, const char *name);
void orr_lua_push_asset(lua_State *lua, orr_asset asset);

// Gives its default to each member of `base` that `changes` assigns nil, and returns the rest of
// the changes. There, a nil for a key that has no default has become false.
const orr_tree *orr_lua_take_defaults(lua_State *lua, const orr_tree *changes,
                                      const orr_field *keys, void *base);

// A kind of handle. A name is looked up among the methods, then the fields, then by `describe`.
typedef struct orr_lua_class {
    const orr_lua_member *methods, *fields; // assigning to a key calls the method `set`
    const orr_field *keys;
    bool (*push_key)(lua_State *lua, const char *name); // one of `keys`, for the handle at index 1
} orr_lua_class;

// The class must last for good.
void orr_lua_define(lua_State *lua, orr_lua_kind kind, const orr_lua_class *class);
const char *orr_lua_kind_name(orr_lua_kind kind);

// One id is always the same Lua value, so handles compare with == and serve as keys. Zero is nil,
// except for the world's properties.
void orr_lua_push_handle(lua_State *lua, orr_lua_kind kind, uint64_t id);
// The same for the node of the player at an absolute index, but faster.
void orr_lua_push_players_node(lua_State *lua, int player, uint64_t id);
// NULL if the value is not such a handle.
const uint64_t *orr_lua_test_handle(lua_State *lua, int index, orr_lua_kind kind);
uint64_t orr_lua_check_handle(lua_State *lua, int index, orr_lua_kind kind);

static inline orr_node orr_lua_node(lua_State *lua, int index) {
    return (orr_node){orr_lua_check_handle(lua, index, ORR_LUA_NODE)};
}

static inline orr_player orr_lua_check_player(lua_State *lua, int index) {
    return (orr_player){orr_lua_check_handle(lua, index, ORR_LUA_PLAYER)};
}

void orr_lua_push_vector(lua_State *lua, orr_vec3 vector);
void orr_lua_push_quat(lua_State *lua, orr_quat quat);
const orr_vec3 *orr_lua_test_vector(lua_State *lua, int index);
const orr_quat *orr_lua_test_quat(lua_State *lua, int index);
// Takes a vector or a list of three numbers.
orr_vec3 orr_lua_vector(lua_State *lua, int index);

void orr_lua_push_value(lua_State *lua, orr_value value);
// What a message can carry, a table included. Both start a reading.
orr_value orr_lua_message_value(lua_State *lua, int index);
orr_value orr_lua_message_table(lua_State *lua, int index);
// It must be valid.
void orr_lua_push_message_table(lua_State *lua, orr_value_table table);

// The asset that the world file calls `name`, on either end. Raises an error if there is none.
orr_asset orr_lua_asset(lua_State *lua, const char *name);

// Both start a reading.
orr_camera_settings orr_lua_camera(lua_State *lua, int index);
orr_cast orr_lua_read_cast(lua_State *lua, int index);

// Nil for NULL. `world` is the one that has the node.
void orr_lua_push_hit(lua_State *lua, const orr_world *world, const orr_hit *hit);
// Nil if the shape has none, or the node has gone.
void orr_lua_push_surface(lua_State *lua, const orr_world *world, orr_node node, uint32_t shape);
void orr_lua_push_input(lua_State *lua, orr_input input);
// Returns an iterator over a copy of a node's or a world's properties; over none if `world` is
// NULL.
int orr_lua_walk_properties(lua_State *lua, const orr_world *world, orr_node node);

// For `world` and for a player, whose other arguments start at `first`.
int orr_lua_send(lua_State *lua, orr_player player, int first);
int orr_lua_hud(lua_State *lua, orr_player player, int first);
int orr_lua_play_sound(lua_State *lua, orr_player player, int first);
int orr_lua_panel(lua_State *lua, orr_player player, int first);
orr_hud_slot orr_lua_hud_slot(lua_State *lua, int index);

// Raises an error about a name that `owner` lacks, with the suggestion if it has one.
int orr_lua_refuse_name(lua_State *lua, const char *owner, const orr_suggestion *suggestion);
