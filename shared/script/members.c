// The members of the API's tables and handles, and the places in which each may be used.
#include "script/binding.h"

#include <string.h>

// The upvalues of __index and __newindex.
enum {
    METHODS = 1, // by name; for a table, the table itself
    FIELDS,      // each orr_lua_member by name, and the method `set` at SETTER
    OWNER,       // its name
    KIND,        // NO_KIND for a table
    CLASS,       // NULL for a table
    UPVALUE_COUNT = CLASS,

    SETTER = 1,
    NO_KIND = ORR_LUA_KIND_COUNT,
};

void orr_lua_expect_place(lua_State *lua, const char *prefix, const char *name,
                          orr_script_place places) {
    orr_script_place place = orr_script_of(lua)->place;
    if (!(place & places))
        luaL_error(lua, "%s%s belongs in %s, not in %s", prefix, name,
                   orr_script_place_name(places), orr_script_place_name(place));
}

void orr_lua_use_handle(lua_State *lua, orr_lua_kind kind, bool changes) {
    const orr_script_host *host = &orr_script_of(lua)->host;
    if (host->use_handle)
        host->use_handle(lua, kind, orr_lua_check_handle(lua, 1, kind), changes);
}

// For the running closure, which has the upvalues OWNER and KIND.
static void admit(lua_State *lua, const char *format, const char *name, orr_script_place places,
                  bool changes) {
    if (!(orr_script_of(lua)->place & places)) {
        const char *owner = lua_tostring(lua, lua_upvalueindex(OWNER));
        orr_lua_expect_place(lua, lua_pushfstring(lua, format, owner), name, places);
    }
    lua_Integer kind = lua_tointeger(lua, lua_upvalueindex(KIND));
    if (kind != NO_KIND)
        orr_lua_use_handle(lua, (orr_lua_kind)kind, changes);
}

static int call_checked(lua_State *lua) {
    const orr_lua_member *member = lua_touserdata(lua, lua_upvalueindex(METHODS));
    bool is_method = lua_tointeger(lua, lua_upvalueindex(KIND)) != NO_KIND;
    admit(lua, is_method ? "%s:" : "%s.", member->name, member->places, member->changes);
    return member->function(lua);
}

static void push_function(lua_State *lua, const orr_lua_member *member, const char *owner,
                          int kind) {
    const orr_script *script = orr_script_of(lua);
    if (script->place & member->places && (kind == NO_KIND || !script->host.use_handle)) {
        lua_pushcfunction(lua, member->function);
        return;
    }
    lua_pushlightuserdata(lua, (void *)member);
    lua_pushnil(lua);
    lua_pushstring(lua, owner);
    lua_pushinteger(lua, kind);
    lua_pushcclosure(lua, call_checked, KIND);
}

static const orr_lua_member *find_field(lua_State *lua) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(FIELDS));
    const orr_lua_member *field = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return field;
}

static void offer_names(lua_State *lua, int table, orr_suggestion *suggestion) {
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            orr_suggestion_offer(suggestion, lua_tostring(lua, -2));
}

static int get_member(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 2);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(METHODS)) != LUA_TNIL)
        return 1;
    const orr_lua_member *field = find_field(lua);
    admit(lua, "%s.", name, field ? field->places : ORR_ANYWHERE, false);
    if (field)
        return field->function(lua);
    const orr_lua_class *class = lua_touserdata(lua, lua_upvalueindex(CLASS));
    if (class && class->push_key(lua, name))
        return 1;

    orr_suggestion suggestion = {.typed = name};
    offer_names(lua, lua_upvalueindex(METHODS), &suggestion);
    offer_names(lua, lua_upvalueindex(FIELDS), &suggestion);
    if (class)
        orr_keys_offer(class->keys, &suggestion);
    const char *owner = lua_tostring(lua, lua_upvalueindex(OWNER));
    return orr_lua_refuse_name(lua, lua_pushfstring(lua, class ? "a %s" : "the %s", owner),
                               &suggestion);
}

// Calls the method `set` with a table of the one key and its value.
static int assign_key(lua_State *lua, const char *name) {
    lua_rawgeti(lua, lua_upvalueindex(FIELDS), SETTER);
    const orr_lua_member *set = lua_touserdata(lua, -1);
    admit(lua, "setting %s.", name, set->places, true);
    lua_settop(lua, 3);
    if (lua_isnil(lua, 3)) {
        lua_pushlightuserdata(lua, NULL);
        lua_replace(lua, 3);
    }
    lua_createtable(lua, 0, 1);
    lua_insert(lua, 2);
    lua_rawset(lua, 2);
    return set->function(lua);
}

static int set_member(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 2);
    const orr_lua_member *field = find_field(lua);
    if (field && field->assign) {
        admit(lua, "setting %s.", name, field->assigned_in ? field->assigned_in : field->places,
              true);
        return field->assign(lua);
    }
    if (lua_touserdata(lua, lua_upvalueindex(CLASS)))
        return assign_key(lua, name);
    const char *owner = lua_tostring(lua, lua_upvalueindex(OWNER));
    return luaL_error(
        lua, "%s.%s cannot be set%s", owner, name,
        strcmp(owner, ORR_LUA_WORLD) == 0 ? "; keep your own values in world.properties" : "");
}

// Takes a metatable and, above it, a table for the methods. Pops that.
static void set_accessors(lua_State *lua, const char *owner, int kind, const orr_lua_class *class) {
    static const luaL_Reg accessors[] = {{"__index", get_member}, {"__newindex", set_member}, {0}};
    lua_newtable(lua);
    lua_pushstring(lua, owner);
    lua_pushinteger(lua, kind);
    lua_pushlightuserdata(lua, (void *)class);
    luaL_setfuncs(lua, accessors, UPVALUE_COUNT);
}

// Pushes an upvalue of the accessors in the metatable at `index`.
static void push_upvalue(lua_State *lua, int index, int upvalue) {
    lua_getfield(lua, index, "__index");
    lua_getupvalue(lua, -1, upvalue);
    lua_remove(lua, -2);
}

// Both add to the table on top.
static void add_functions(lua_State *lua, const orr_lua_member *functions, const char *owner,
                          int kind) {
    for (; functions && functions->name; functions++) {
        lua_pushstring(lua, functions->name);
        push_function(lua, functions, owner, kind);
        lua_rawset(lua, -3);
    }
}

static void add_fields(lua_State *lua, const orr_lua_member *fields) {
    for (; fields && fields->name; fields++) {
        lua_pushlightuserdata(lua, (void *)fields);
        lua_setfield(lua, -2, fields->name);
    }
}

void orr_lua_add_table(lua_State *lua, const char *name, const orr_lua_member *functions,
                       const orr_lua_member *fields) {
    int top = lua_gettop(lua);
    lua_pushglobaltable(lua);
    luaL_getsubtable(lua, -1, name);
    add_functions(lua, functions, name, NO_KIND);
    if (fields && !lua_getmetatable(lua, -1)) {
        lua_newtable(lua);
        lua_pushvalue(lua, -2);
        set_accessors(lua, name, NO_KIND, NULL);
        lua_pushvalue(lua, -1);
        lua_setmetatable(lua, -3);
    }
    if (fields) {
        push_upvalue(lua, -1, FIELDS);
        add_fields(lua, fields);
    }
    lua_settop(lua, top);
}

void orr_lua_move_functions(lua_State *lua, int table) {
    luaL_getmetafield(lua, table, "__index");
    lua_insert(lua, -2);
    lua_setupvalue(lua, -2, METHODS);
    lua_pop(lua, 1);
}

void orr_lua_extend(lua_State *lua, orr_lua_kind kind, const orr_lua_member *methods,
                    const orr_lua_member *fields) {
    luaL_getmetatable(lua, orr_lua_kind_name(kind));
    push_upvalue(lua, -1, METHODS);
    add_functions(lua, methods, orr_lua_kind_name(kind), (int)kind);
    push_upvalue(lua, -2, FIELDS);
    add_fields(lua, fields);
    for (; methods && methods->name; methods++) {
        if (strcmp(methods->name, "set") == 0) {
            lua_pushlightuserdata(lua, (void *)methods);
            lua_rawseti(lua, -2, SETTER);
        }
    }
    lua_pop(lua, 3);
}

void orr_lua_define(lua_State *lua, orr_lua_kind kind, const orr_lua_class *class) {
    luaL_getmetatable(lua, orr_lua_kind_name(kind));
    lua_newtable(lua);
    set_accessors(lua, orr_lua_kind_name(kind), (int)kind, class);
    lua_pop(lua, 1);
    orr_lua_extend(lua, kind, class->methods, class->fields);
}
