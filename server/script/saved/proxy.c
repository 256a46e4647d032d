#include "server_script/saved/proxy.h"

#include <string.h>

#include "base/memory.h"

// Keys in a proxy, and in the registry.
static const char data_key, watcher_key, exposed_key, writer_key, metatables_key;

// The start of a table in Lua 5.4, whose API has no way to hand one table's entries to another. A
// copy would double their memory, and change their order under a coroutine that is in a `pairs`.
#if LUA_VERSION_NUM != 504
#error "table_header is Lua 5.4's"
#endif
typedef struct table_header {
    void *next_object;
    uint8_t type, marks;
    uint8_t flags, hash_size;
    unsigned array_size;
    void *array, *hash, *last_free;
} table_header;

enum {
    WHITE_MARKS = 3 << 3
};

static table_header *header_of(lua_State *lua, int index) {
    return (table_header *)lua_topointer(lua, index);
}

static void exchange_entries(table_header *a, table_header *b) {
    ORR_SWAP(a->flags, b->flags);
    ORR_SWAP(a->hash_size, b->hash_size);
    ORR_SWAP(a->array_size, b->array_size);
    ORR_SWAP(a->array, b->array);
    ORR_SWAP(a->hash, b->hash);
    ORR_SWAP(a->last_free, b->last_free);
}

// One that the collector has yet to visit, so that it will see what is moved there behind its back.
static void push_white_table(lua_State *lua) {
    for (lua_createtable(lua, 0, 2); !(header_of(lua, -1)->marks & WHITE_MARKS);) {
        lua_pop(lua, 1);
        lua_createtable(lua, 0, 2);
    }
}

static bool is_metamethod_name(lua_State *lua, int key) {
    return lua_type(lua, key) == LUA_TSTRING && strncmp(lua_tostring(lua, key), "__", 2) == 0;
}

static bool is_metamethod(lua_State *lua, int key, int value) {
    if (!is_metamethod_name(lua, key))
        return false;
    const char *name = lua_tostring(lua, key);
    bool takes_table = strcmp(name, "__index") == 0 || strcmp(name, "__newindex") == 0;
    return lua_isfunction(lua, value) || (takes_table && lua_istable(lua, value));
}

static void copy_entry(lua_State *lua, int table, int key, int value) {
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, value);
    lua_rawset(lua, table);
}

// Pushes what each metamethod of a proxy was when it was last exposed, or false once it is no more.
// The registry has the same tables, by proxy.
static void push_exposed(lua_State *lua, int proxy) {
    if (lua_rawgetp(lua, proxy, &exposed_key) != LUA_TNIL)
        return;
    lua_newtable(lua);
    lua_replace(lua, -2);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &exposed_key);
    copy_entry(lua, lua_gettop(lua), proxy, lua_gettop(lua) - 1);
    lua_copy(lua, -2, -1);
    lua_rawsetp(lua, proxy, &exposed_key);
}

// A proxy may itself be a metatable, in which Lua looks for metamethods raw. Lua then writes to
// such a key raw too, which only redo_raw_writes finds out, so nothing else may be put there.
static void expose_metamethod(lua_State *lua, int proxy, int key, int value) {
    if (!is_metamethod_name(lua, key))
        return;
    int top = lua_gettop(lua), exposed = top + 1;
    if (is_metamethod(lua, key, value)) {
        push_exposed(lua, proxy);
        copy_entry(lua, exposed, key, value);
        copy_entry(lua, proxy, key, value);
    } else if (lua_rawgetp(lua, proxy, &exposed_key) != LUA_TNIL) {
        lua_pushvalue(lua, key);
        if (lua_rawget(lua, exposed) != LUA_TNIL) {
            lua_pushboolean(lua, false);
            lua_pushnil(lua);
            copy_entry(lua, exposed, key, exposed + 2);
            copy_entry(lua, proxy, key, exposed + 3);
        }
    }
    lua_settop(lua, top);
}

// Takes back each write to an exposed key, and makes it again through the barrier.
static void redo_raw_writes(lua_State *lua, int proxy) {
    int exposed = lua_gettop(lua) + 1, key = exposed + 1, before = key + 1, now = before + 1;
    if (lua_rawgetp(lua, proxy, &exposed_key) != LUA_TNIL) {
        for (lua_pushnil(lua); lua_next(lua, exposed); lua_settop(lua, key)) {
            lua_pushvalue(lua, key);
            lua_rawget(lua, proxy);
            if (!lua_toboolean(lua, before) || lua_rawequal(lua, before, now))
                continue;
            copy_entry(lua, proxy, key, before);
            lua_pushvalue(lua, key);
            lua_insert(lua, now);
            orr_lua_raw_set(lua, proxy);
        }
    }
    lua_settop(lua, exposed - 1);
}

bool orr_lua_may_have_raw_writes(lua_State *lua) {
    int top = lua_gettop(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &exposed_key);
    lua_pushnil(lua);
    bool has_any = lua_next(lua, -2);
    lua_settop(lua, top);
    return has_any;
}

int orr_lua_redo_raw_writes(lua_State *lua) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    // A write may make more proxies, so they are listed first.
    int list = lua_gettop(lua) + 1;
    lua_Integer count = 0;
    lua_newtable(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &exposed_key);
    for (lua_pushnil(lua); lua_next(lua, list + 1); lua_rawseti(lua, list, ++count))
        lua_copy(lua, -2, -1);
    for (; count; count--, lua_pop(lua, 1)) {
        lua_rawgeti(lua, list, count);
        redo_raw_writes(lua, lua_gettop(lua));
    }
    lua_settop(lua, list - 1);
    return 0;
}

void orr_lua_set_watcher(lua_State *lua, int index) {
    lua_rawsetp(lua, index, &watcher_key);
}

orr_proxy_watcher *orr_lua_push_watcher(lua_State *lua, int index) {
    lua_rawgetp(lua, index, &watcher_key);
    return lua_touserdata(lua, -1);
}

static void write_entry(lua_State *lua) {
    lua_settop(lua, 4);
    const orr_proxy_watcher *watcher = orr_lua_push_watcher(lua, 1);
    if (watcher)
        watcher->hear(lua);
    lua_settop(lua, 4);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &writer_key);
    orr_proxy_writer *const *write = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    (*write)(lua);
    expose_metamethod(lua, 1, 2, 3);
}

static int give_top(lua_State *lua, int status, lua_KContext results) {
    (void)lua;
    (void)status;
    return (int)results;
}

// Calls the function on top with the first arguments of the running one.
static int hand_on(lua_State *lua, int arguments, int results) {
    for (int i = 1; i <= arguments; i++)
        lua_pushvalue(lua, i);
    lua_callk(lua, arguments, results, results, give_top);
    return results;
}

// The contents have the script's own metatable, which the next three obey as Lua would.
static int get(lua_State *lua) {
    lua_rawgetp(lua, 1, &orr_lua_contents_key);
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, 3);
    // Lua would have found a metamethod raw, had it not just been removed.
    if ((type == LUA_TTABLE || type == LUA_TFUNCTION) && is_metamethod(lua, 2, 4)) {
        redo_raw_writes(lua, 1);
        lua_pushvalue(lua, 2);
        type = lua_rawget(lua, 3);
    }
    if (type != LUA_TNIL || luaL_getmetafield(lua, 3, "__index") == LUA_TNIL)
        return 1;
    if (lua_isfunction(lua, -1))
        return hand_on(lua, 2, 1);
    lua_pushvalue(lua, 2);
    lua_gettable(lua, -2);
    return 1;
}

static int set(lua_State *lua) {
    lua_rawgetp(lua, 1, &orr_lua_contents_key);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, 4) != LUA_TNIL || luaL_getmetafield(lua, 4, "__newindex") == LUA_TNIL) {
        write_entry(lua);
        return 0;
    }
    if (lua_isfunction(lua, -1))
        return hand_on(lua, 3, 0);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_settable(lua, -3);
    return 0;
}

static int length(lua_State *lua) {
    lua_settop(lua, 1);
    lua_rawgetp(lua, 1, &orr_lua_contents_key);
    if (luaL_getmetafield(lua, 2, "__len") != LUA_TNIL)
        return hand_on(lua, 1, 1);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, 2));
    return 1;
}

static void copy_metamethods(lua_State *lua, int from, int to) {
    orr_lua_push_contents(lua, from);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (!is_metamethod_name(lua, -2) || strcmp(lua_tostring(lua, -2), "__mode") == 0 ||
            strcmp(lua_tostring(lua, -2), "__gc") == 0)
            continue;
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, to);
    }
    lua_pop(lua, 1);
}

// Pushes the metatable for a proxy of the table at `index`, which is the same for all that share
// their own.
static void push_proxy_metatable(lua_State *lua, int index) {
    static const luaL_Reg barrier[] = {
        {"__index", get}, {"__newindex", set}, {"__len", length}, {0}};
    int made = lua_gettop(lua) + 1, known = made + 1, own = made + 2;
    lua_pushnil(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatables_key);
    if (!lua_getmetatable(lua, index))
        lua_pushboolean(lua, false);
    lua_pushvalue(lua, own);
    if (lua_rawget(lua, known) == LUA_TNIL) {
        lua_newtable(lua);
        if (lua_istable(lua, own))
            copy_metamethods(lua, own, lua_gettop(lua));
        luaL_setfuncs(lua, barrier, 0);
        lua_pushvalue(lua, own);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, known);
    }
    lua_replace(lua, made);
    lua_settop(lua, made);
}

static void link_proxy(lua_State *lua, int proxy, int contents, int data) {
    lua_pushvalue(lua, contents);
    lua_rawsetp(lua, proxy, &orr_lua_contents_key);
    lua_pushvalue(lua, data);
    lua_rawsetp(lua, proxy, &data_key);
}

void orr_lua_make_proxy(lua_State *lua, int index) {
    int proxy = lua_absindex(lua, index), data = lua_gettop(lua), contents = data + 2;
    luaL_checkstack(lua, 12, NULL);
    push_proxy_metatable(lua, proxy);
    push_white_table(lua);
    link_proxy(lua, contents, contents, data);
    exchange_entries(header_of(lua, proxy), header_of(lua, contents));
    link_proxy(lua, proxy, contents, data); // again, to tell the collector
    if (lua_getmetatable(lua, proxy))
        lua_setmetatable(lua, contents);
    lua_pushvalue(lua, data + 1);
    lua_setmetatable(lua, proxy);
    for (lua_pushnil(lua); lua_next(lua, contents); lua_pop(lua, 1))
        expose_metamethod(lua, proxy, contents + 1, contents + 2);
    lua_settop(lua, data - 1);
}

void *orr_lua_proxy_data(lua_State *lua, int index) {
    lua_rawgetp(lua, index, &data_key);
    void *data = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return data;
}

// The rest stand in for standard functions, which are their upvalues. This runs one in the caller's
// own frame, so that its errors name it.
static int run_standard(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static bool is_given_proxy(lua_State *lua) {
    return lua_istable(lua, 1) && orr_lua_proxy_data(lua, 1);
}

static int run_on_contents(lua_State *lua) {
    if (lua_istable(lua, 1)) {
        redo_raw_writes(lua, 1);
        orr_lua_unwrap(lua, 1);
    }
    return run_standard(lua);
}

// Its second upvalue is `next`.
static int pairs(lua_State *lua) {
    bool has_own = lua_gettop(lua) && luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL;
    int results = run_standard(lua);
    if (!has_own)
        lua_copy(lua, lua_upvalueindex(2), -results);
    return results;
}

static int raw_set(lua_State *lua) {
    if (!is_given_proxy(lua) || lua_gettop(lua) < 3)
        return run_standard(lua);
    lua_settop(lua, 3);
    orr_lua_push_contents(lua, 1);
    write_entry(lua);
    lua_settop(lua, 1);
    return 1;
}

void orr_lua_raw_set(lua_State *lua, int index) {
    if (!orr_lua_proxy_data(lua, index)) {
        lua_rawset(lua, index);
        return;
    }
    lua_pushvalue(lua, index);
    lua_pushcfunction(lua, raw_set);
    lua_insert(lua, -4);
    lua_insert(lua, -3);
    lua_call(lua, 3, 0);
}

// The sandbox has wrapped this one already, and so it needs a frame of its own.
static int set_metatable(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    lua_pushvalue(lua, lua_upvalueindex(1));
    orr_lua_push_contents(lua, 1);
    lua_pushvalue(lua, 2);
    lua_call(lua, 2, 1);
    if (is_given_proxy(lua)) {
        push_proxy_metatable(lua, 3);
        lua_setmetatable(lua, 1);
    }
    lua_settop(lua, 1);
    return 1;
}

static void register_weak_table(lua_State *lua, const void *key) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
}

void orr_lua_open_proxies(lua_State *lua, orr_proxy_writer *const *write) {
    static const luaL_Reg replacements[] = {
        {"next", run_on_contents},      {"pairs", pairs},    {"rawget", run_on_contents},
        {"rawlen", run_on_contents},    {"rawset", raw_set}, {"getmetatable", run_on_contents},
        {"setmetatable", set_metatable}};
    for (size_t i = 0; i < ORR_COUNT(replacements); i++) {
        lua_getglobal(lua, replacements[i].name);
        lua_getglobal(lua, "next");
        lua_pushcclosure(lua, replacements[i].func, 2);
        lua_setglobal(lua, replacements[i].name);
    }
    lua_pushlightuserdata(lua, (void *)write);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &writer_key);
    register_weak_table(lua, &metatables_key);
    register_weak_table(lua, &exposed_key);
}
