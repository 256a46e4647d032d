// A frozen table keeps its identity. Its entries move to another table, which it reads through
// __index, so that every assignment to it reaches __newindex.
#include "script/predicted/freeze.h"

#include "script/binding.h"

#include <math.h>
#include <string.h>

#define ADVICE "which would not roll back; keep what changes in player.state"

// The registry has a list under this address, with three values for each upvalue: a function that
// has it, its number there, and what it held when the top level ended.
static const char upvalues_key = 0;

// The stack of orr_lua_freeze.
enum {
    SEEN = 1, // tables, functions and upvalues' ids
    FOUND,    // a list of those tables and functions
    UPVALUES,
    CURRENT,
};

static int refuse_assignment(lua_State *lua) {
    lua_pushglobaltable(lua);
    if (lua_rawequal(lua, 1, -1))
        return luaL_error(lua, "this sets the global \"%s\", " ADVICE,
                          luaL_tolstring(lua, 2, NULL));
    return luaL_error(lua, "this sets \"%s\" in a table that the top level made, " ADVICE,
                      luaL_tolstring(lua, 2, NULL));
}

static int raw_set(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    if (lua_rawgetp(lua, 1, &orr_lua_contents_key) != LUA_TNIL)
        return refuse_assignment(lua);
    lua_pop(lua, 1);
    lua_rawset(lua, 1);
    return 1;
}

static int raw_get(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    orr_lua_unwrap(lua, 1);
    lua_rawget(lua, 1);
    return 1;
}

static int raw_length(lua_State *lua) {
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_type(lua, 1) == LUA_TSTRING, 1,
                     "table or string");
    if (lua_istable(lua, 1))
        orr_lua_unwrap(lua, 1);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, 1));
    return 1;
}

// Its upvalue is the real `require`, until the top level has ended.
static int require_early(lua_State *lua) {
    lua_pushglobaltable(lua);
    if (lua_rawgetp(lua, -1, &orr_lua_contents_key) != LUA_TNIL)
        return luaL_error(lua, "shared logic must require its files at the top level");
    lua_settop(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

void orr_lua_prepare_freeze(lua_State *lua) {
    lua_register(lua, "rawset", raw_set);
    lua_register(lua, "rawget", raw_get);
    lua_register(lua, "rawlen", raw_length);
    lua_getglobal(lua, "require");
    lua_pushcclosure(lua, require_early, 1);
    lua_setglobal(lua, "require");
}

static void append(lua_State *lua, int list) {
    lua_rawseti(lua, list, (lua_Integer)lua_rawlen(lua, list) + 1);
}

static bool is_first_sight(lua_State *lua, const void *address) {
    bool is_first = lua_rawgetp(lua, SEEN, address) == LUA_TNIL;
    lua_pushboolean(lua, true);
    lua_rawsetp(lua, SEEN, address);
    lua_pop(lua, 1);
    return is_first;
}

// An iterator or a wrapped coroutine has its progress in a userdata or a thread among its upvalues.
static bool holds_progress(lua_State *lua, int index) {
    bool holds = lua_isthread(lua, index);
    for (int i = 1; !holds && lua_iscfunction(lua, index) && lua_getupvalue(lua, index, i); i++) {
        holds = lua_isthread(lua, -1) || lua_type(lua, -1) == LUA_TUSERDATA;
        lua_pop(lua, 1);
    }
    return holds;
}

static void find(lua_State *lua, int index) {
    orr_lua_spend(lua, 1);
    if (holds_progress(lua, index))
        luaL_error(lua, "%s: the top level keeps a coroutine or an iterator, " ADVICE,
                   orr_script_of(lua)->name);
    bool may_change =
        lua_istable(lua, index) || (lua_isfunction(lua, index) && !lua_iscfunction(lua, index));
    if (may_change && is_first_sight(lua, lua_topointer(lua, index))) {
        lua_pushvalue(lua, index);
        append(lua, FOUND);
    }
}

static void search_entries(lua_State *lua, int table) {
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        find(lua, -2);
        find(lua, -1);
    }
}

// Its metatable is the sandbox's own copy, which leads to the script's.
static void search_table(lua_State *lua) {
    search_entries(lua, CURRENT);
    if (lua_getmetatable(lua, CURRENT))
        search_entries(lua, CURRENT + 1);
}

static void search_function(lua_State *lua) {
    lua_Integer count = (lua_Integer)lua_rawlen(lua, UPVALUES) / 3;
    for (int number = 1; lua_getupvalue(lua, CURRENT, number); number++, lua_settop(lua, CURRENT)) {
        if (!is_first_sight(lua, lua_upvalueid(lua, CURRENT, number)))
            continue;
        find(lua, -1);
        // The list itself stands for nil, so that it has no gaps.
        if (lua_isnil(lua, -1))
            lua_copy(lua, UPVALUES, -1);
        lua_pushvalue(lua, CURRENT);
        lua_rawseti(lua, UPVALUES, 3 * count + 1);
        lua_pushinteger(lua, number);
        lua_rawseti(lua, UPVALUES, 3 * count + 2);
        lua_rawseti(lua, UPVALUES, 3 * ++count);
    }
}

static bool is_metamethod(lua_State *lua, int key) {
    return lua_type(lua, key) == LUA_TSTRING && strncmp(lua_tostring(lua, key), "__", 2) == 0;
}

// Lua looks metamethods up raw, so they stay behind too, in case the table is a metatable.
static void move_entries(lua_State *lua, int contents) {
    for (lua_pushnil(lua); lua_next(lua, CURRENT);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, contents);
        if (!is_metamethod(lua, -1)) {
            lua_pushvalue(lua, -1);
            lua_pushnil(lua);
            lua_rawset(lua, CURRENT);
        }
    }
}

// Its upvalues are a function that was a table's __index, and that table.
static int index_as_before(lua_State *lua) {
    lua_copy(lua, lua_upvalueindex(2), 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
    return 1;
}

static void inherit_index(lua_State *lua, int contents) {
    int type = luaL_getmetafield(lua, CURRENT, "__index");
    if (type == LUA_TNIL)
        return;
    if (type == LUA_TFUNCTION) {
        lua_pushvalue(lua, CURRENT);
        lua_pushcclosure(lua, index_as_before, 2);
    }
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, contents);
}

// Pushes a metatable with the metamethods of the present one.
static void push_guard(lua_State *lua) {
    lua_newtable(lua);
    int guard = lua_gettop(lua), before = guard + 1;
    lua_pushcfunction(lua, raw_length);
    lua_setfield(lua, guard, "__len");
    bool has_one = lua_getmetatable(lua, CURRENT);
    for (lua_pushnil(lua); has_one && lua_next(lua, before); lua_pop(lua, 1)) {
        orr_lua_spend(lua, 1);
        if (is_metamethod(lua, -2)) {
            lua_pushvalue(lua, -1);
            lua_setfield(lua, guard, lua_tostring(lua, -3));
        }
    }
    lua_settop(lua, guard);
    lua_pushcfunction(lua, refuse_assignment);
    lua_setfield(lua, guard, "__newindex");
}

static void freeze_table(lua_State *lua) {
    lua_newtable(lua);
    int contents = lua_gettop(lua);
    move_entries(lua, contents);
    if (orr_lua_is_world(lua, CURRENT)) { // which refuses to set what it lacks, in its own words
        lua_pushvalue(lua, contents);
        orr_lua_move_functions(lua, CURRENT);
    } else {
        inherit_index(lua, contents);
        push_guard(lua);
        lua_pushvalue(lua, contents);
        lua_setfield(lua, -2, "__index");
        lua_setmetatable(lua, CURRENT);
    }
    lua_rawsetp(lua, CURRENT, &orr_lua_contents_key);
}

void orr_lua_freeze(lua_State *lua) {
    lua_settop(lua, 0);
    for (int i = SEEN; i < CURRENT; i++)
        lua_newtable(lua);
    lua_pushglobaltable(lua);
    find(lua, -1);
    for (int i = 1; lua_settop(lua, UPVALUES), lua_rawgeti(lua, FOUND, i) != LUA_TNIL; i++)
        (lua_istable(lua, CURRENT) ? search_table : search_function)(lua);
    for (int i = 1; lua_settop(lua, UPVALUES), lua_rawgeti(lua, FOUND, i) != LUA_TNIL; i++)
        if (lua_istable(lua, CURRENT))
            freeze_table(lua);
    lua_settop(lua, UPVALUES);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &upvalues_key);
}

static bool is_nan(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER && isnan(lua_tonumber(lua, index));
}

void orr_lua_check_upvalues(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &upvalues_key);
    int list = lua_gettop(lua), function = list + 1, before = list + 3, now = list + 4;
    const char *changed = NULL;
    orr_lua_spend(lua, (int)lua_rawlen(lua, list));
    for (lua_Integer i = 1; lua_rawgeti(lua, list, i) != LUA_TNIL; i += 3, lua_settop(lua, list)) {
        lua_rawgeti(lua, list, i + 1);
        int number = (int)lua_tointeger(lua, -1);
        lua_rawgeti(lua, list, i + 2);
        const char *name = lua_getupvalue(lua, function, number);
        if (lua_rawequal(lua, before, now) || (is_nan(lua, before) && is_nan(lua, now)))
            continue;
        bool was_nil = lua_rawequal(lua, before, list);
        if (was_nil && lua_isnil(lua, now))
            continue;
        if (was_nil)
            lua_pushnil(lua);
        else
            lua_pushvalue(lua, before);
        lua_setupvalue(lua, function, number);
        changed = name;
    }
    if (changed)
        luaL_error(lua,
                   "%s: update_player has assigned to \"%s\", a local of the top level, " ADVICE,
                   orr_script_of(lua)->name, changed);
}
