// Keeps a log of what a script does to `saved`, so that saving costs what has changed and not what
// the table holds. That begins with the first save to disk. From then on each table that `saved`
// reaches is a proxy, whose writes are logged as they happen.
#include "server_script/saved/saved.h"

#include "base/array.h"
#include "server_script/saved/proxy.h"
#include "server_script/saved/values.h"

enum {
    PROXY_SIZE = 208,    // of Lua's memory, which is not held against the script
    SPARE_WRITES = 8,    // in a frame, beyond one for each entry, before a table is logged whole
    KEPT_ROOM = 4 << 20, // by the log
    SAVES_BETWEEN_TRIES = 20, // at a table that was too large, each of which is a stall
};

// What goes with each proxy.
typedef struct table_note {
    uint64_t number;
    uint32_t size;          // in entries
    uint32_t frame, writes; // the last in which it was written to, and how often
    bool is_waiting;        // to be logged whole, which covers any write until then
} table_note;

typedef struct change_log {
    // Unless it is sound, the log lacks something, and must start again before it is used.
    bool is_sound, appends;
    orr_writer bytes;
    ORR_ARRAY(uint64_t) dropped;
    uint64_t first_number, next_number, root; // tables numbered before the first are not in it
    uint32_t frame, waiting;
    size_t proxies, most_proxies;
    uint32_t saves_until_try;
    orr_error failure;
} change_log;

// Keys in the registry.
static const char log_key, waiting_key, note_metatable_key;

static change_log *log_of(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &log_key);
    change_log *log = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return log;
}

static int free_log(lua_State *lua) {
    change_log *log = lua_touserdata(lua, 1);
    orr_writer_free(&log->bytes);
    orr_array_free(&log->dropped);
    return 0;
}

// The collector may call this in the middle of a change, so it cannot write to the log itself.
static int drop_table(lua_State *lua) {
    table_note *note = lua_touserdata(lua, 1);
    change_log *log = log_of(lua);
    if (note->number >= log->first_number)
        orr_array_push(&log->dropped, note->number);
    note->number = 0;
    log->proxies--;
    return 0;
}

static table_note *make_proxy(lua_State *lua, change_log *log, int table) {
    if (++log->proxies > log->most_proxies) {
        log->most_proxies++;
        orr_script_of(lua)->options.memory_limit += PROXY_SIZE;
    }
    table_note *note = lua_newuserdatauv(lua, sizeof *note, 0);
    *note = (table_note){0};
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &note_metatable_key);
    lua_setmetatable(lua, -2);
    orr_lua_make_proxy(lua, table);
    return note;
}

void orr_saved_make_proxy(lua_State *lua, int index) {
    if (!orr_lua_proxy_data(lua, index))
        make_proxy(lua, log_of(lua), lua_absindex(lua, index));
}

static void log_whole_later(lua_State *lua, change_log *log, int table, table_note *note) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &waiting_key);
    lua_pushvalue(lua, table);
    lua_rawseti(lua, -2, ++log->waiting);
    lua_pop(lua, 1);
    note->is_waiting = true;
}

static uint64_t number_table(lua_State *lua, change_log *log, int table) {
    table_note *note = orr_lua_proxy_data(lua, table);
    if (!note)
        note = make_proxy(lua, log, table);
    if (note->number < log->first_number) {
        note->number = log->next_number++;
        log_whole_later(lua, log, table, note);
    }
    return note->number;
}

static void log_value(lua_State *lua, change_log *log, int index, orr_saved_tag tag) {
    orr_saved_write_value(lua, &log->bytes, index, tag,
                          tag == ORR_SAVED_TABLE ? number_table(lua, log, index) : 0);
}

// The stack is as an orr_proxy_writer has it.
static void log_write(lua_State *lua, change_log *log, table_note *note) {
    int is_whole_number = false;
    lua_Integer number =
        lua_type(lua, 2) == LUA_TNUMBER ? lua_tointegerx(lua, 2, &is_whole_number) : 0;
    if (is_whole_number) { // the key 1.0 is the key 1
        lua_pushinteger(lua, number);
        lua_replace(lua, 2);
    }
    orr_saved_tag key = orr_saved_tag_of(lua, 2), value = orr_saved_tag_of(lua, 3);
    if ((key == ORR_SAVED_END || value == ORR_SAVED_END) && !lua_isnil(lua, 3))
        orr_saved_leave_out(lua, 2);
    note->writes = note->frame == log->frame ? note->writes + 1 : 1;
    note->frame = log->frame;

    // Equal vectors are different keys, which the log could not tell apart.
    if (key == ORR_SAVED_VECTOR || key == ORR_SAVED_QUAT ||
        note->writes > note->size + SPARE_WRITES) {
        log_whole_later(lua, log, 1, note);
    } else if (key != ORR_SAVED_END) {
        orr_write_u8(&log->bytes, ORR_SAVED_SET);
        orr_write_varint(&log->bytes, note->number);
        log_value(lua, log, 2, key);
        log_value(lua, log, 3, value);
    }
}

static void write_entry(lua_State *lua) {
    lua_pushvalue(lua, 2);
    bool was_there = lua_rawget(lua, 4) != LUA_TNIL,
         is_same = lua_rawequal(lua, 3, -1) && lua_isinteger(lua, 3) == lua_isinteger(lua, -1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_rawset(lua, 4);
    change_log *log = log_of(lua);
    table_note *note = orr_lua_proxy_data(lua, 1);
    if (is_same || !log->is_sound || note->number < log->first_number || note->is_waiting)
        return;
    note->size += (uint32_t)(!lua_isnil(lua, 3) - was_there);
    log->is_sound = false; // until it is known that there was memory enough
    log_write(lua, log, note);
    log->is_sound = log->bytes.size <= ORR_MAX_SAVED_BYTES;
}

static void log_whole(lua_State *lua, change_log *log, int table) {
    table_note *note = orr_lua_proxy_data(lua, table);
    size_t start = orr_saved_begin_filling(&log->bytes, note->number);
    orr_lua_push_contents(lua, table);
    int key = lua_gettop(lua) + 1;
    *note = (table_note){.number = note->number};
    for (lua_pushnil(lua); lua_next(lua, key - 1); lua_pop(lua, 1), note->size++) {
        orr_saved_tag key_tag = orr_saved_tag_of(lua, key),
                      value_tag = orr_saved_tag_of(lua, key + 1);
        if (key_tag == ORR_SAVED_END || value_tag == ORR_SAVED_END) {
            orr_saved_leave_out(lua, key);
            continue;
        }
        log_value(lua, log, key, key_tag);
        log_value(lua, log, key + 1, value_tag);
        orr_saved_check_size(lua, log->bytes.size);
    }
    lua_pop(lua, 1);
    orr_saved_end_filling(&log->bytes, start);
}

static void clear_waiting(lua_State *lua, change_log *log) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &waiting_key);
    log->waiting = 0;
}

static void log_waiting(lua_State *lua, change_log *log) {
    if (!log->waiting)
        return;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &waiting_key);
    for (uint32_t i = 1; i <= log->waiting; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        log_whole(lua, log, lua_gettop(lua));
    }
    clear_waiting(lua, log);
}

static void start_again(lua_State *lua, change_log *log) {
    clear_waiting(lua, log);
    log->first_number = log->next_number;
    log->appends = false;
    log->dropped.count = 0;
    log->bytes.size = 0;
    orr_write_u8(&log->bytes, ORR_SAVED_LOG);
}

static int catch_up(lua_State *lua) {
    change_log *log = log_of(lua);
    orr_saved_push(lua);
    if (!log->is_sound)
        start_again(lua, log);
    log->is_sound = false;
    uint64_t root = number_table(lua, log, lua_gettop(lua));
    if (root != log->root) {
        orr_write_u8(&log->bytes, ORR_SAVED_ROOT);
        orr_write_varint(&log->bytes, log->root = root);
    }
    log_waiting(lua, log);
    log->is_sound = true;
    return 0;
}

void orr_saved_redo_raw_writes(orr_script *script) {
    if (orr_lua_may_have_raw_writes(script->lua))
        orr_script_call(script, &(orr_script_entry){.function = orr_lua_redo_raw_writes}, NULL);
}

void orr_saved_end_frame(orr_script *script) {
    orr_saved_redo_raw_writes(script);
    change_log *log = log_of(script->lua);
    log->frame++;
    if (log->is_sound)
        orr_script_call(script, &(orr_script_entry){catch_up, .quiet = true}, NULL);
}

static void hand_over(change_log *log, orr_writer *writer) {
    ORR_EACH (number, &log->dropped) {
        orr_write_u8(&log->bytes, ORR_SAVED_DROP);
        orr_write_varint(&log->bytes, *number);
    }
    if (log->bytes.size)
        orr_write_raw(writer, log->bytes.data, log->bytes.size);
    if (log->bytes.capacity > KEPT_ROOM)
        orr_writer_free(&log->bytes);
    log->dropped.count = 0;
    log->bytes.size = 0;
    log->appends = true;
}

bool orr_saved_save_changes(void *script, orr_writer *writer, bool *appends, orr_error *error) {
    orr_saved_redo_raw_writes(script);
    change_log *log = log_of(((orr_script *)script)->lua);
    if (log->saves_until_try) {
        log->saves_until_try--;
    } else if (orr_script_call(script, &(orr_script_entry){.function = catch_up}, &log->failure)) {
        *appends = log->appends;
        hand_over(log, writer);
        return true;
    } else if (!log->is_sound && log->bytes.size > KEPT_ROOM) {
        orr_writer_free(&log->bytes);
        log->saves_until_try = SAVES_BETWEEN_TRIES;
    }
    return orr_fail(error, "%s", log->failure.text);
}

bool orr_saved_save(void *script, orr_writer *writer, orr_error *error) {
    orr_saved_redo_raw_writes(script);
    return orr_script_call(script, &(orr_script_entry){orr_saved_write_whole, .context = writer},
                           error);
}

bool orr_saved_restore(void *script, const uint8_t *bytes, size_t size, orr_error *error) {
    if (!size) // it has never been possible to save it
        return true;
    orr_writer whole = {0};
    bool is_log = bytes[0] == ORR_SAVED_LOG;
    bool restored = !is_log || orr_saved_log_to_whole((orr_bytes){bytes, size}, &whole) ||
                    orr_fail(error, "its saved table is damaged");
    orr_reader reader = is_log ? orr_reader_of(whole.data, whole.size) : orr_reader_of(bytes, size);
    orr_script_entry entry = {orr_saved_read_whole, &reader, .slow = true, .quiet = true};
    restored = restored && orr_script_call(script, &entry, error);
    orr_writer_free(&whole);
    return restored;
}

static void push_finaliser(lua_State *lua, lua_CFunction finalise) {
    lua_newtable(lua);
    lua_pushcfunction(lua, finalise);
    lua_setfield(lua, -2, "__gc");
}

void orr_lua_open_saved(lua_State *lua) {
    static orr_proxy_writer *const writer = write_entry;
    orr_lua_open_proxies(lua, &writer);
    // Lua finalises in reverse order, so the log outlasts every note.
    change_log *log = lua_newuserdatauv(lua, sizeof *log, 0);
    *log = (change_log){.first_number = 1, .next_number = 1};
    push_finaliser(lua, free_log);
    lua_setmetatable(lua, -2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &log_key);
    push_finaliser(lua, drop_table);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &note_metatable_key);
    lua_newtable(lua);
    lua_setglobal(lua, "saved");
}
