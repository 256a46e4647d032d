// Players: who they are, what they ask for, and how they move.
#include "script/binding.h"
#include "world/control/controller.h"
#include "world/players/actions.h"

typedef struct controller_draft {
    orr_controller_desc desc;
    const orr_tree *dashes;
} controller_draft;

static const orr_field controller_keys[] = {
    {ORR_KEYS_OF(controller_draft, desc, orr_controller_fields)},
    {ORR_KEY("dashes", TREE, controller_draft, dashes)},
    {0},
};

static orr_controller_desc controller_of_self(lua_State *lua) {
    const orr_controller_desc *desc =
        orr_player_controller(orr_lua_world(lua), orr_lua_check_player(lua, 1));
    orr_lua_done(lua, 0);
    return *desc;
}

static const orr_identity *identity_of_self(lua_State *lua) {
    const orr_identity *identity =
        orr_player_identity(orr_lua_world(lua), orr_lua_check_player(lua, 1));
    orr_lua_done(lua, 0);
    return identity;
}

// One kind's speed and mass make no sense for another, so naming a controller starts afresh.
static int set(lua_State *lua) {
    controller_draft draft = {.desc = controller_of_self(lua)};
    orr_world *world = orr_lua_world(lua);
    orr_reading *reading = orr_lua_reading(lua);
    const orr_tree *tree =
        orr_lua_take_defaults(lua, orr_lua_tree(lua, 2), orr_controller_fields, &draft.desc);
    if (orr_tree_find(tree, "controller"))
        draft.desc = (orr_controller_desc){0};
    orr_lua_expect(lua, orr_keys_read(reading, tree, "a controller", controller_keys, &draft) &&
                            orr_tree_to_dashes(reading, draft.dashes, orr_world_get_settings(world),
                                               &draft.desc));
    orr_player_set_controller(world, orr_lua_check_player(lua, 1), &draft.desc);
    return orr_lua_done(lua, 0);
}

static int ask_action(lua_State *lua,
                      bool (*ask)(const orr_world *world, orr_player player, const char *action)) {
    lua_pushboolean(
        lua, ask(orr_lua_world(lua), orr_lua_check_player(lua, 1), luaL_checkstring(lua, 2)));
    return orr_lua_done(lua, 1);
}

static int held(lua_State *lua) {
    return ask_action(lua, orr_player_held);
}

static int pressed(lua_State *lua) {
    return ask_action(lua, orr_player_pressed);
}

static int released(lua_State *lua) {
    return ask_action(lua, orr_player_released);
}

static int amount(lua_State *lua) {
    lua_pushnumber(lua, orr_player_amount(orr_lua_world(lua), orr_lua_check_player(lua, 1),
                                          luaL_checkstring(lua, 2)));
    return orr_lua_done(lua, 1);
}

static int respawn(lua_State *lua) {
    bool is_placed = !lua_isnoneornil(lua, 2);
    orr_vec3 position = is_placed ? orr_lua_vector(lua, 2) : (orr_vec3){0};
    orr_player_respawn(orr_lua_world(lua), orr_lua_check_player(lua, 1),
                       is_placed ? &position : NULL);
    return orr_lua_done(lua, 0);
}

static int face(lua_State *lua) {
    orr_player_face(orr_lua_world(lua), orr_lua_check_player(lua, 1), orr_lua_vector(lua, 2));
    return orr_lua_done(lua, 0);
}

static int spectate(lua_State *lua) {
    orr_player_spectate(orr_lua_world(lua), orr_lua_check_player(lua, 1));
    return orr_lua_done(lua, 0);
}

static int set_groups(lua_State *lua) {
    uint32_t groups = 0;
    orr_reading *reading = orr_lua_reading(lua);
    orr_lua_expect(lua, orr_tree_to_bits(reading, orr_lua_tree(lua, 2), "groups", &groups));
    orr_player_set_groups(orr_lua_world(lua), orr_lua_check_player(lua, 1), groups);
    return orr_lua_done(lua, 0);
}

static int kick(lua_State *lua) {
    orr_player_kick(orr_lua_world(lua), orr_lua_check_player(lua, 1), luaL_checkstring(lua, 2));
    return orr_lua_done(lua, 0);
}

static int send_message(lua_State *lua) {
    return orr_lua_send(lua, orr_lua_check_player(lua, 1), 2);
}

static int tell(lua_State *lua) {
    orr_chat_send(orr_lua_world(lua), orr_lua_check_player(lua, 1), luaL_checkstring(lua, 2));
    return orr_lua_done(lua, 0);
}

static int play_sound(lua_State *lua) {
    return orr_lua_play_sound(lua, orr_lua_check_player(lua, 1), 2);
}

static int hud(lua_State *lua) {
    return orr_lua_hud(lua, orr_lua_check_player(lua, 1), 2);
}

static int panel(lua_State *lua) {
    return orr_lua_panel(lua, orr_lua_check_player(lua, 1), 2);
}

static int get_exists(lua_State *lua) {
    lua_pushboolean(lua, orr_player_exists(orr_lua_world(lua), orr_lua_check_player(lua, 1)));
    return 1;
}

static int get_name(lua_State *lua) {
    lua_pushstring(lua, identity_of_self(lua)->name);
    return 1;
}

static int get_key(lua_State *lua) {
    lua_pushstring(lua, identity_of_self(lua)->key);
    return 1;
}

static int get_subject(lua_State *lua) {
    const char *subject = identity_of_self(lua)->subject;
    lua_pushstring(lua, *subject ? subject : NULL);
    return 1;
}

static int get_node(lua_State *lua) {
    orr_lua_push_players_node(lua, 1,
                              orr_player_node(orr_lua_world(lua), orr_lua_check_player(lua, 1)).id);
    return orr_lua_done(lua, 1);
}

static int get_properties(lua_State *lua) {
    orr_lua_push_handle(lua, ORR_LUA_PROPERTIES,
                        orr_player_node(orr_lua_world(lua), orr_lua_check_player(lua, 1)).id);
    return orr_lua_done(lua, 1);
}

static int get_aim(lua_State *lua) {
    orr_lua_push_vector(lua, orr_player_aim(orr_lua_world(lua), orr_lua_check_player(lua, 1)));
    return orr_lua_done(lua, 1);
}

void orr_lua_push_input(lua_State *lua, orr_input input) {
    static const orr_field keys[] = {
        {ORR_KEY("right", FLOAT, orr_input, right)},
        {ORR_KEY("forward", FLOAT, orr_input, forward)},
        {ORR_KEY("yaw", FLOAT, orr_input, yaw)},
        {ORR_KEY("pitch", FLOAT, orr_input, pitch)},
        {0},
    };
    lua_createtable(lua, 0, ORR_COUNT(keys) - 1);
    orr_lua_add_members(lua, keys, &input);
}

static int get_input(lua_State *lua) {
    orr_lua_push_input(lua, orr_player_input(orr_lua_world(lua), orr_lua_check_player(lua, 1)));
    return orr_lua_done(lua, 1);
}

static int get_spectator(lua_State *lua) {
    lua_pushboolean(lua, orr_player_is_spectator(orr_lua_world(lua), orr_lua_check_player(lua, 1)));
    return orr_lua_done(lua, 1);
}

static bool push_key(lua_State *lua, const char *name) {
    orr_controller_desc desc = controller_of_self(lua);
    desc = orr_controller_resolve(&desc);
    return orr_lua_push_named(lua, orr_controller_fields, &desc, name);
}

void orr_lua_open_players(lua_State *lua) {
    static const orr_lua_member methods[] = {
        {"set", set, .places = ORR_IN_LOGIC | ORR_IN_SHARED, .changes = true},
        {"held", held, .places = ORR_ANYWHERE},
        {"pressed", pressed, .places = ORR_ANYWHERE},
        {"released", released, .places = ORR_ANYWHERE},
        {"amount", amount, .places = ORR_ANYWHERE},
        {"respawn", respawn, .places = ORR_IN_LOGIC, .changes = true},
        {"face", face, .places = ORR_IN_LOGIC, .changes = true},
        {"spectate", spectate, .places = ORR_IN_LOGIC, .changes = true},
        {"set_groups", set_groups, .places = ORR_IN_LOGIC, .changes = true},
        {"kick", kick, .places = ORR_IN_LOGIC, .changes = true},
        {"send", send_message, .places = ORR_IN_LOGIC},
        {"tell", tell, .places = ORR_IN_LOGIC},
        {"play_sound", play_sound, .places = ORR_IN_LOGIC},
        {"hud", hud, .places = ORR_IN_LOGIC},
        {"panel", panel, .places = ORR_IN_LOGIC},
        {0},
    };
    static const orr_lua_member fields[] = {
        {"exists", get_exists, .places = ORR_ANYWHERE},
        {"name", get_name, .places = ORR_ANYWHERE},
        {"key", get_key, .places = ORR_IN_LOGIC},
        {"subject", get_subject, .places = ORR_IN_LOGIC},
        {"node", get_node, .places = ORR_ANYWHERE},
        {"properties", get_properties, .places = ORR_ANYWHERE},
        {"aim", get_aim, .places = ORR_ANYWHERE},
        {"input", get_input, .places = ORR_ANYWHERE},
        {"spectator", get_spectator, .places = ORR_ANYWHERE},
        {0},
    };
    static const orr_lua_class class = {methods, fields, orr_controller_fields, push_key};
    orr_lua_define(lua, ORR_LUA_PLAYER, &class);
}
