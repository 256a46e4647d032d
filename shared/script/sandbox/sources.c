// Compiling a script's files, which must be source text.
#include "base/text.h"
#include "script/binding.h"
#include "script/sandbox/sandbox.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXTENSION ".lua"
#define PIECE_SIZE 256u

bool orr_source_name(orr_bytes name, char file[ORR_MAX_SCRIPT_FILE_NAME + 1], orr_error *error) {
    bool is_good = name.size && name.size + strlen(EXTENSION) <= ORR_MAX_SCRIPT_FILE_NAME;
    for (size_t i = 0; is_good && i < name.size; i++) {
        char each = (char)name.data[i];
        is_good = !strchr("/\\", each) && (each != '.' || (i > 0 && file[i - 1] != '/'));
        file[i] = (char)(each == '.' ? '/' : each);
    }
    if (is_good)
        memcpy(file + name.size, EXTENSION, sizeof EXTENSION);
    return is_good || orr_fail(error, "require expected a name such as \"rules.teams\"");
}

typedef struct feed {
    orr_reader source;
    orr_script *script; // whose time it takes, or NULL
} feed;

// Some sources take the compiler quadratic time, so it is fed only while there is time.
static const char *next_piece(lua_State *lua, void *context, size_t *size) {
    (void)lua;
    feed *from = context;
    *size = ORR_MIN(orr_reader_left(&from->source), PIECE_SIZE);
    bool has_more = *size && (!from->script || orr_watchdog_has_time(from->script));
    return has_more ? (const char *)orr_read_span(&from->source, *size) : NULL;
}

// Lua names the first byte of such a character by its number: near '<\194>'.
static const char *advice_for(const char *message) {
    const char *byte = strstr(message, "near '<\\");
    return byte && strtol(strchr(byte, '\\') + 1, NULL, 10) > SCHAR_MAX
               ? "; outside strings and comments Lua takes only ASCII, so look for a no-break "
                 "space, a curly quote or an accent"
               : "";
}

// Pushes the function, or else leaves the reason in `error`. Raises nothing.
static int compile(lua_State *lua, orr_script *script, const char *file, orr_bytes source,
                   orr_error *error) {
    if (source.size && source.data[0] == LUA_SIGNATURE[0]) {
        orr_fail(error, "%s is compiled Lua, and only source can be run", file);
        return LUA_ERRSYNTAX;
    }
    char chunk_name[LUA_IDSIZE] = "@";
    orr_text_clean(chunk_name + 1, sizeof chunk_name - 1, file);
    feed from = {orr_reader_of(source.data, source.size), script};
    int status = lua_load(lua, next_piece, &from, chunk_name, "t");
    if (status != LUA_OK)
        orr_fail(error, "%s%s", lua_tostring(lua, -1), advice_for(lua_tostring(lua, -1)));
    return status;
}

bool orr_source_check(const char *file, orr_bytes source, orr_error *error) {
    lua_State *lua = luaL_newstate();
    if (!lua)
        return orr_fail(error, "%s: not enough memory to start Lua", file);
    int status = compile(lua, NULL, file, source, error);
    lua_close(lua);
    return status == LUA_OK;
}

static bool read_source(const orr_script *script, const char *file, orr_writer *source,
                        orr_error *error) {
    if (script->host.read)
        return script->host.read(script->host.context, file, source, error);
    orr_bundle_file sent;
    if (!orr_bundle_find_file(orr_writer_bytes(&script->bundle), file, &sent))
        return orr_fail(
            error,
            "%s was not sent with the script; write its name in quotes, straight after require",
            file);
    orr_write_raw(source, sent.source.data, sent.source.size);
    return true;
}

void orr_lua_load_file(lua_State *lua, const char *file) {
    orr_script *script = orr_script_of(lua);
    orr_writer source = {0};
    bool is_read = read_source(script, file, &source, &script->error);
    if (is_read && script->host.rewrite)
        script->host.rewrite(&source);
    int status = is_read ? compile(lua, script, file, orr_writer_bytes(&source), &script->error)
                         : LUA_ERRFILE;
    orr_writer_free(&source);
    orr_lua_check_time(lua);
    orr_lua_expect(lua, status != LUA_ERRFILE);
    if (status == LUA_ERRSYNTAX)
        lua_pushstring(lua, script->error.text); // which has its own line
    if (status != LUA_OK)
        lua_error(lua);
}

int orr_lua_require(lua_State *lua) {
    size_t size;
    const char *name = luaL_checklstring(lua, 1, &size);
    char file[ORR_MAX_SCRIPT_FILE_NAME + 1];
    orr_lua_expect(lua, orr_source_name((orr_bytes){(const uint8_t *)name, size}, file,
                                        &orr_script_of(lua)->error));
    lua_settop(lua, 1);
    if (lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL)
        return 1;
    orr_lua_load_file(lua, file);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, lua_upvalueindex(1), name);
    return 1;
}
