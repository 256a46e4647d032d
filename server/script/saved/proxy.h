// A write barrier for Lua tables. A table is made a proxy in place: its entries move to another,
// its contents, and it keeps its identity, its order and its own metatable's behaviour. A script
// cannot tell, since the standard functions that pass metamethods by are replaced.
//
// Each function may raise a Lua error.
#pragma once

#include "script/binding.h"

// Sets the key at index 2 to the value at index 3 in the contents, at index 4, of the proxy at
// index 1.
typedef void orr_proxy_writer(lua_State *lua);

// Call it before a script's top level. `write` must last for good.
void orr_lua_open_proxies(lua_State *lua, orr_proxy_writer *const *write);

// Makes the table at `index` a proxy, and pops a userdata to go with it. The table is unchanged
// unless that is done.
void orr_lua_make_proxy(lua_State *lua, int index);
// That userdata's memory, or NULL for a table that is no proxy.
void *orr_lua_proxy_data(lua_State *lua, int index);

// Hears of each write to a proxy before it is made, and may refuse it. It is the start of a
// userdata, which is on top of a stack that is otherwise as the writer's.
typedef struct orr_proxy_watcher {
    void (*hear)(lua_State *lua);
} orr_proxy_watcher;

// A proxy has one at most. The first pops it, and the second pushes it or nil.
void orr_lua_set_watcher(lua_State *lua, int index);
orr_proxy_watcher *orr_lua_push_watcher(lua_State *lua, int index);

// Lua writes past the barrier to a key that holds a metamethod. The second makes those writes again
// through it. The first raises no error.
bool orr_lua_may_have_raw_writes(lua_State *lua);
int orr_lua_redo_raw_writes(lua_State *lua);

// lua_rawset, for a table that may be a proxy.
void orr_lua_raw_set(lua_State *lua, int index);
