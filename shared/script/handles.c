// Nodes, joints and players as Lua values.
#include "script/binding.h"

// The registry has each kind's metatable under its name, and under the address of that name a weak
// table of the values that stand for its ids.
static const char *const kind_names[] = {"node", "joint", "player", "properties", "state"};

// Scripts go through their players in every tick, so each player's value is kept from the collector
// in a table under this address, by index. Its user value keeps that of its node.
static const char kept_players;

const char *orr_lua_kind_name(orr_lua_kind kind) {
    return kind_names[kind];
}

static int handle_to_string(lua_State *lua) {
    orr_lua_kind kind = (orr_lua_kind)lua_tointeger(lua, lua_upvalueindex(1));
    uint64_t id = orr_lua_check_handle(lua, 1, kind);
    lua_pushfstring(lua, "%s %I.%I", kind_names[kind], (lua_Integer)(uint32_t)id,
                    (lua_Integer)(id >> 32));
    return 1;
}

void orr_lua_open_handles(lua_State *lua) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &kept_players);
    for (orr_lua_kind kind = 0; kind < ORR_LUA_KIND_COUNT; kind++) {
        luaL_newmetatable(lua, kind_names[kind]);
        orr_script_of(lua)->handle_metatables[kind] = lua_topointer(lua, -1);
        lua_pushstring(lua, kind_names[kind]);
        lua_setfield(lua, -2, "__metatable");
        lua_pushinteger(lua, kind);
        lua_pushcclosure(lua, handle_to_string, 1);
        lua_setfield(lua, -2, "__tostring");
        lua_pop(lua, 1);

        lua_newtable(lua);
        lua_createtable(lua, 0, 1);
        lua_pushliteral(lua, "v");
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &kind_names[kind]);
    }
}

static void push_new_handle(lua_State *lua, orr_lua_kind kind, uint64_t id) {
    *(uint64_t *)lua_newuserdatauv(lua, sizeof id, kind == ORR_LUA_PLAYER) = id;
    luaL_setmetatable(lua, kind_names[kind]);
    if (kind != ORR_LUA_PLAYER)
        return;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &kept_players);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, 1 + (lua_Integer)(uint32_t)id);
    lua_pop(lua, 1);
}

void orr_lua_push_handle(lua_State *lua, orr_lua_kind kind, uint64_t id) {
    if (id == 0 && kind != ORR_LUA_PROPERTIES) {
        lua_pushnil(lua);
        return;
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &kind_names[kind]);
    if (lua_rawgeti(lua, -1, (lua_Integer)id) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_new_handle(lua, kind, id);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)id);
    }
    lua_remove(lua, -2);
}

void orr_lua_push_players_node(lua_State *lua, int player, uint64_t id) {
    if (lua_getiuservalue(lua, player, 1) == LUA_TUSERDATA &&
        *(const uint64_t *)lua_touserdata(lua, -1) == id)
        return;
    lua_pop(lua, 1);
    orr_lua_push_handle(lua, ORR_LUA_NODE, id);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, player, 1);
}

// As luaL_testudata, without its search of the registry for the kind's name.
const uint64_t *orr_lua_test_handle(lua_State *lua, int index, orr_lua_kind kind) {
    const uint64_t *id = lua_touserdata(lua, index);
    if (!id || !lua_getmetatable(lua, index))
        return NULL;
    bool is_kind = lua_topointer(lua, -1) == orr_script_of(lua)->handle_metatables[kind];
    lua_pop(lua, 1);
    return is_kind ? id : NULL;
}

uint64_t orr_lua_check_handle(lua_State *lua, int index, orr_lua_kind kind) {
    const uint64_t *id = orr_lua_test_handle(lua, index, kind);
    return id ? *id : *(const uint64_t *)luaL_checkudata(lua, index, kind_names[kind]);
}
