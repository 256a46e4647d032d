// Any bytes as JSON that reaches Lua: from an HTTP answer, and from the store or a ticket. What is
// written from that must read back, and then be written the same.
#include "script/bundle.h"
#include "server_script/daemon_api.h"
#include "server_script/json_values.h"

#include <string.h>

static void round_trip(lua_State *lua, orr_bytes text, orr_json_style style) {
    if (!orr_lua_decode(lua, (const char *)text.data, text.size, style))
        return;
    json_t *value = orr_lua_to_json(lua, -1, style, &(orr_error){0});
    json_decref(value);
    if (!value)
        return;
    const char *first = orr_lua_encode(lua, -1, style);
    if (!orr_lua_decode(lua, first, strlen(first), style) ||
        strcmp(first, orr_lua_encode(lua, -1, style)) != 0)
        abort();
}

static int try_both_styles(lua_State *lua) {
    const orr_bytes *text = lua_touserdata(lua, 1);
    orr_lua_open_json(lua);
    round_trip(lua, *text, ORR_JSON_PLAIN);
    round_trip(lua, *text, ORR_JSON_STORED);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    orr_writer bundle = {0};
    orr_bundle_of_source(&bundle, "empty.lua", "");
    orr_script *script = orr_script_create(
        &(orr_script_desc){ORR_IN_CLIENT, .bundle = orr_writer_bytes(&bundle)}, NULL);
    orr_script_entry entry = {try_both_styles, &(orr_bytes){data, size}, .slow = true};
    if (!orr_script_call(script, &entry, NULL))
        abort();
    orr_script_destroy(script);
    orr_writer_free(&bundle);
    return 0;
}
