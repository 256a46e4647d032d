// `player.store`: a table that mirrors a lease's data. It and the tables in it are proxies, whose
// writes mark a key of the top level as changed, so saving costs what has changed and two scripts,
// or a script and a module, can each keep their own keys.
#include "server_script/daemon_api.h"
#include "server_script/json_values.h"
#include "server_script/saved/proxy.h"
#include "server_script/saved/saved.h"
#include "store/lease.h"

// It lives in the registry, and its user value has an entry under the address of each lease.
typedef struct mirror {
    orr_store_mirror base;
    orr_script *script;
    orr_store *store; // NULL unless it has been added there
} mirror;

static const char mirror_key;

typedef struct entry {
    orr_lease *lease;  // NULL once the player has gone
    uint64_t revision; // of the lease's data, when the table last had all of it
    bool has_changes;
} entry;

// An entry's user values, which also follow it on the stack in this order.
enum {
    TABLE = 1,
    CHANGED,  // a set of the table's keys
    WATCHERS, // by key, for those whose values are tables
};

// Watches an entry's table, or else all the tables under one of its keys. Its user values are the
// entry and that key. A table has one watcher, so a key that loses a table to another is marked as
// changed, and takes it back when it is next saved: what is shared is thereby looked at every time.
typedef struct watcher {
    orr_proxy_watcher base;
    bool is_top, is_retired;
} watcher;

// These take the entry at `at`, followed by its user values.
static void mark(lua_State *lua, int at, int key, bool is_changed) {
    lua_pushvalue(lua, key);
    if (is_changed)
        lua_pushboolean(lua, true);
    else
        lua_pushnil(lua);
    lua_rawset(lua, at + CHANGED);
    ((entry *)lua_touserdata(lua, at))->has_changes |= is_changed;
}

static bool is_marked(lua_State *lua, int at, int key) {
    lua_pushvalue(lua, key);
    bool is_changed = lua_rawget(lua, at + CHANGED) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_changed;
}

// Takes the entry on top, and gives its place.
static int push_user_values(lua_State *lua) {
    int at = lua_gettop(lua);
    for (int value = TABLE; value <= WATCHERS; value++)
        lua_getiuservalue(lua, at, value);
    return at;
}

// Pushes the entry of the watcher on top, unless that no longer matters, and gives its place or 0.
static int push_watched(lua_State *lua) {
    if (((const watcher *)lua_touserdata(lua, -1))->is_retired)
        return 0;
    lua_getiuservalue(lua, -1, 1);
    return ((const entry *)lua_touserdata(lua, -1))->lease ? push_user_values(lua) : 0;
}

static void note_write(lua_State *lua) {
    const watcher *self = lua_touserdata(lua, -1);
    int at = push_watched(lua);
    if (!at)
        return;
    if (orr_lease_get_state(((const entry *)lua_touserdata(lua, at))->lease) != ORR_LEASE_HELD)
        luaL_error(lua,
                   "player.store cannot change once the player has set out for another server");
    lua_getiuservalue(lua, at - 1, 2);
    mark(lua, at, self->is_top ? 2 : lua_gettop(lua), true);
}

static watcher *push_watcher(lua_State *lua, int at) {
    watcher *made = lua_newuserdatauv(lua, sizeof *made, 2);
    *made = (watcher){.base = {note_write}};
    lua_pushvalue(lua, at);
    lua_setiuservalue(lua, -2, 1);
    return made;
}

// Gives the table on top, and those in it, to the watcher at `by`. The table has just been
// converted from or to JSON, so it is of a bounded size. False if one is a player's whole store.
static bool watch(lua_State *lua, int by) {
    int table = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    orr_saved_make_proxy(lua, table);
    const watcher *before = (watcher *)orr_lua_push_watcher(lua, table);
    int loser = before && !lua_rawequal(lua, -1, by) ? push_watched(lua) : 0;
    if (loser && before->is_top) {
        lua_settop(lua, table);
        return false;
    }
    if (loser) {
        lua_getiuservalue(lua, table + 1, 2);
        mark(lua, loser, lua_gettop(lua), true);
    }
    lua_settop(lua, table);
    lua_pushvalue(lua, by);
    orr_lua_set_watcher(lua, table);

    bool is_watched = true;
    orr_lua_push_contents(lua, table);
    for (lua_pushnil(lua); lua_next(lua, table + 1); lua_pop(lua, 1))
        is_watched &= !lua_istable(lua, -1) || watch(lua, by);
    lua_settop(lua, table);
    return is_watched;
}

// Takes a key and its value on top, which the lease now has too.
static void settle(lua_State *lua, int at) {
    int value = lua_gettop(lua), key = value - 1;
    mark(lua, at, key, true); // in case memory runs out
    lua_pushvalue(lua, key);
    if (lua_rawget(lua, at + WATCHERS) != LUA_TNIL)
        ((watcher *)lua_touserdata(lua, -1))->is_retired = true;
    lua_pushvalue(lua, key);
    bool is_watched = true;
    if (lua_istable(lua, value)) {
        push_watcher(lua, at);
        lua_pushvalue(lua, key);
        lua_setiuservalue(lua, -2, 2);
        lua_pushvalue(lua, value);
        is_watched = watch(lua, lua_gettop(lua) - 1);
        lua_pop(lua, 1);
    } else {
        lua_pushnil(lua);
    }
    lua_rawset(lua, at + WATCHERS);
    mark(lua, at, key, !is_watched);
    lua_settop(lua, value);
}

// Likewise. One bad key must not cost the others, so a failure is only logged, and left in `error`.
static bool give_key(lua_State *lua, orr_lease *lease, orr_error *error) {
    char *key = orr_lua_to_stored_key(lua, -2, error);
    json_t *value = key ? orr_lua_to_json(lua, -1, ORR_JSON_STORED, error) : NULL;
    bool is_given = value && orr_lease_set(lease, key, value, error);
    if (!is_given) {
        orr_fail_within(error, "player.store.%.64s is not saved", key ? key : "?");
        orr_interpreter_warn_once(orr_script_of(lua), error->text, error->text);
    }
    free(key);
    return is_given;
}

// Settling one key can mark another, so they are listed first. Pushes the list, and gives its
// length.
static int push_marked(lua_State *lua, int at) {
    lua_newtable(lua);
    int keys = lua_gettop(lua), count = 0;
    for (lua_pushnil(lua); lua_next(lua, at + CHANGED); lua_rawseti(lua, keys, ++count))
        lua_copy(lua, -2, -1);
    return count;
}

// Removals go first, to make room.
static bool give_changes(lua_State *lua, int at, orr_error *error) {
    entry *self = lua_touserdata(lua, at);
    orr_lua_push_contents(lua, at + TABLE);
    int count = push_marked(lua, at), keys = lua_gettop(lua);
    bool is_whole = true;
    for (int step = 0; step < 2 * count; step++, lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, step % count + 1);
        lua_pushvalue(lua, -1);
        if ((lua_rawget(lua, keys - 1) == LUA_TNIL) != (step < count))
            continue;
        if (give_key(lua, self->lease, error))
            settle(lua, at);
        else
            is_whole = false;
    }
    lua_pushnil(lua);
    self->has_changes = lua_next(lua, at + CHANGED);
    lua_settop(lua, at + WATCHERS);
    return is_whole;
}

// Gives the key on top the value that the lease has.
static void take_key(lua_State *lua, int at, const json_t *value) {
    orr_lua_push_json(lua, value, ORR_JSON_STORED);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -2);
    orr_lua_raw_set(lua, at + TABLE);
    settle(lua, at);
}

// Keys that other logic has not changed keep their tables, which the script may be holding.
static void take_changes(lua_State *lua, int at) {
    const entry *self = lua_touserdata(lua, at);
    const json_t *data = orr_lease_data(self->lease);
    const char *key;
    json_t *revision;
    json_object_foreach ((json_t *)orr_lease_revisions(self->lease), key, revision) {
        if ((uint64_t)json_integer_value(revision) <= self->revision)
            continue;
        orr_lua_push_stored_key(lua, key);
        if (!is_marked(lua, at, lua_gettop(lua)))
            take_key(lua, at, json_object_get(data, key));
        lua_settop(lua, at + WATCHERS);
    }
}

// Brings the entry and its lease into line. A table that is frozen takes nothing.
static bool merge(lua_State *lua, int at, orr_error *error) {
    entry *self = lua_touserdata(lua, at);
    bool is_current = self->revision == orr_lease_revision(self->lease);
    bool may_take = orr_lease_get_state(self->lease) == ORR_LEASE_HELD;
    if (!is_current && may_take)
        take_changes(lua, at);
    bool is_whole = !self->has_changes || give_changes(lua, at, error);
    if (is_current || may_take)
        self->revision = orr_lease_revision(self->lease);
    return is_whole;
}

static mirror *push_mirror(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &mirror_key);
    return lua_touserdata(lua, -1);
}

// Pushes the mirror, its entries, and the lease's entry or nil.
static entry *find_entry(lua_State *lua, const orr_lease *lease) {
    push_mirror(lua);
    lua_getiuservalue(lua, -1, 1);
    lua_rawgetp(lua, -1, lease);
    return lua_touserdata(lua, -1);
}

static int merge_entry(lua_State *lua) {
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    find_entry(lua, lua_touserdata(lua, 1));
    merge(lua, push_user_values(lua), &orr_script_of(lua)->error);
    return 0;
}

static void collect(orr_store_mirror *base, orr_lease *lease, bool is_last) {
    orr_script *script = ((mirror *)base)->script;
    lua_State *lua = script->lua;
    if (is_last)
        orr_saved_redo_raw_writes(script);
    entry *found = find_entry(lua, lease);
    if (found && (found->has_changes || found->revision != orr_lease_revision(lease)))
        orr_script_call(script, &(orr_script_entry){merge_entry, .context = lease}, NULL);
    if (found && is_last) {
        found->lease = NULL;
        lua_pushnil(lua);
        lua_rawsetp(lua, -3, lease);
    }
    lua_pop(lua, 3);
}

// Takes the entries on top, and pushes the new one.
static void add_entry(lua_State *lua, orr_lease *lease) {
    *(entry *)lua_newuserdatauv(lua, sizeof(entry), WATCHERS) =
        (entry){lease, .revision = orr_lease_revision(lease)};
    int at = lua_gettop(lua);
    orr_lua_push_json(lua, orr_lease_data(lease), ORR_JSON_STORED);
    luaL_checktype(lua, -1, LUA_TTABLE);
    lua_newtable(lua);
    lua_newtable(lua);
    for (int value = TABLE; value <= WATCHERS; value++) {
        lua_pushvalue(lua, at + value);
        lua_setiuservalue(lua, at, value);
    }
    for (lua_pushnil(lua); lua_next(lua, at + TABLE); lua_pop(lua, 1))
        if (lua_istable(lua, -1))
            settle(lua, at);
    orr_saved_make_proxy(lua, at + TABLE);
    push_watcher(lua, at)->is_top = true;
    orr_lua_set_watcher(lua, at + TABLE);
    lua_settop(lua, at);
    lua_pushvalue(lua, at);
    lua_rawsetp(lua, at - 1, lease);
}

// Pushes the entry of the player at `index`, with what other logic has changed, and gives its
// place.
static int push_entry(lua_State *lua, int index) {
    orr_store *store = orr_store_of(orr_lua_world(lua));
    orr_player player = orr_lua_check_player(lua, index);
    orr_lease *lease = store ? orr_lease_of(store, player) : NULL;
    orr_lua_done(lua, 0);
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    mirror *own = push_mirror(lua);
    if (!own->store)
        orr_store_add_mirror(own->store = store, &own->base);
    orr_lease_collect(lease, &own->base);
    if (!find_entry(lua, lease)) {
        lua_pop(lua, 1);
        add_entry(lua, lease);
    }
    int at = push_user_values(lua);
    if (((const entry *)lua_touserdata(lua, at))->revision != orr_lease_revision(lease))
        merge(lua, at, &orr_script_of(lua)->error);
    return at;
}

static int get_store(lua_State *lua) {
    lua_settop(lua, push_entry(lua, 1) + TABLE);
    return 1;
}

// It takes a copy, so that one table of first values can serve every player.
static int set_store(lua_State *lua) {
    luaL_argexpected(lua, lua_istable(lua, 3), 3, "a table");
    int table = push_entry(lua, 1) + TABLE;
    if (lua_rawequal(lua, 3, table))
        return 0;
    const char *text = orr_lua_encode(lua, 3, ORR_JSON_STORED);
    if (!orr_lua_decode(lua, text, lua_rawlen(lua, -1), ORR_JSON_STORED))
        return lua_error(lua);
    int copy = lua_gettop(lua);
    orr_lua_push_contents(lua, table);
    for (lua_pushnil(lua); lua_next(lua, copy + 1); orr_lua_raw_set(lua, table)) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
    }
    for (lua_pushnil(lua); lua_next(lua, copy); orr_lua_raw_set(lua, table)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    return 0;
}

// Raises an error unless the lease has taken all of the table of the player at `index`.
static orr_lease *collect_whole(lua_State *lua, int index) {
    orr_lua_redo_raw_writes(lua);
    int top = lua_gettop(lua), at = push_entry(lua, index);
    orr_lease *lease = ((const entry *)lua_touserdata(lua, at))->lease;
    orr_lua_expect(lua, merge(lua, at, &orr_script_of(lua)->error));
    lua_settop(lua, top);
    return lease;
}

void orr_lua_collect_store(lua_State *lua) {
    collect_whole(lua, 1);
}

// Makes the lease's table as the lease is.
static void discard_changes(lua_State *lua, const orr_lease *lease) {
    orr_lua_redo_raw_writes(lua);
    int top = lua_gettop(lua);
    find_entry(lua, lease);
    int at = push_user_values(lua);
    const json_t *data = orr_lease_data(lease);
    take_changes(lua, at);
    int count = push_marked(lua, at), keys = lua_gettop(lua);
    for (int i = 1; i <= count; i++, lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, i);
        char *key = orr_lua_to_stored_key(lua, -1, &(orr_error){0});
        const json_t *value = key ? json_object_get(data, key) : NULL;
        free(key);
        take_key(lua, at, value);
    }
    lua_settop(lua, top);
}

static int run_trade(lua_State *lua) {
    lua_call(lua, 0, 0);
    collect_whole(lua, 1);
    collect_whole(lua, 2);
    return 0;
}

int orr_lua_trade(lua_State *lua) {
    luaL_checktype(lua, 3, LUA_TFUNCTION);
    orr_lease *leases[] = {collect_whole(lua, 1), collect_whole(lua, 2)};
    for (int i = 0; i < 2; i++)
        luaL_argcheck(lua, orr_lease_get_state(leases[i]) == ORR_LEASE_HELD, i + 1,
                      "the player has set out for another server");
    json_t *before[2];
    for (int i = 0; i < 2; i++)
        before[i] = json_copy((json_t *)orr_lease_data(leases[i]));
    lua_pushcfunction(lua, run_trade);
    for (int argument = 1; argument <= 3; argument++)
        lua_pushvalue(lua, argument);
    bool is_made = lua_pcall(lua, 3, 0, 0) == LUA_OK;
    for (int i = 0; i < 2; i++) {
        if (!is_made)
            orr_lease_revert(leases[i], before[i]);
        json_decref(before[i]);
    }
    if (is_made) {
        orr_lease_tie(leases[0], leases[1]);
        return 0;
    }
    discard_changes(lua, leases[0]);
    discard_changes(lua, leases[1]);
    return lua_error(lua);
}

void orr_lua_open_player_store(lua_State *lua) {
    static const orr_lua_member fields[] = {
        {"store", get_store, .places = ORR_IN_LOGIC, .assign = set_store}, {0}};
    orr_lua_extend(lua, ORR_LUA_PLAYER, NULL, fields);
    *(mirror *)lua_newuserdatauv(lua, sizeof(mirror), 1) =
        (mirror){{collect}, .script = orr_script_of(lua)};
    lua_newtable(lua);
    lua_setiuservalue(lua, -2, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &mirror_key);
}

void orr_script_leave_store(orr_script *script) {
    mirror *own = push_mirror(script->lua);
    lua_pop(script->lua, 1);
    if (own->store)
        orr_store_remove_mirror(own->store, &own->base);
    own->store = NULL;
}
