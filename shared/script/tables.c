// Lua values as trees, so that the readers of world files read them too.
#include "base/text.h"
#include "script/binding.h"

enum {
    MOST_VALUES = 1 << 22,
    MOST_SENT_VALUES = 1 << 16, // since a tree is outside the limit on memory
};

typedef struct conversion {
    lua_State *lua;
    orr_arena *arena;
    uint32_t values;
} conversion;

const char orr_lua_contents_key = 0;

void orr_lua_push_contents(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_rawgetp(lua, index, &orr_lua_contents_key) == LUA_TNIL)
        lua_copy(lua, index, -1);
}

void orr_lua_unwrap(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    orr_lua_push_contents(lua, index);
    lua_replace(lua, index);
}

static orr_tree convert(conversion *c, int index, uint32_t depth);

static orr_tree *new_items(conversion *c, size_t count) {
    uint32_t most = orr_script_is_sent(orr_script_of(c->lua)) ? MOST_SENT_VALUES : MOST_VALUES;
    if (count > most - c->values)
        luaL_error(c->lua, "the table holds more than %d values", (int)most);
    c->values += (uint32_t)count;
    return ORR_ARENA_NEW(c->arena, orr_tree, count);
}

static orr_tree list_of(conversion *c, const float *numbers, uint32_t count) {
    orr_tree *items = new_items(c, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (orr_tree){ORR_TREE_NUMBER, .number = numbers[i]};
    return (orr_tree){ORR_TREE_LIST, .count = count, .items = items};
}

const orr_vec3 *orr_lua_test_vector(lua_State *lua, int index) {
    return luaL_testudata(lua, index, ORR_LUA_VECTOR);
}

const orr_quat *orr_lua_test_quat(lua_State *lua, int index) {
    return luaL_testudata(lua, index, ORR_LUA_QUAT);
}

static orr_tree convert_userdata(conversion *c, int index) {
    const orr_vec3 *v = orr_lua_test_vector(c->lua, index);
    if (v)
        return list_of(c, (float[]){v->x, v->y, v->z}, 3);
    const orr_quat *q = orr_lua_test_quat(c->lua, index);
    if (q)
        return list_of(c, (float[]){q->x, q->y, q->z, q->w}, 4);
    const uint64_t *node = orr_lua_test_handle(c->lua, index, ORR_LUA_NODE);
    const uint64_t *player = orr_lua_test_handle(c->lua, index, ORR_LUA_PLAYER);
    if (node)
        return (orr_tree){ORR_TREE_NODE, .handle = *node};
    if (player)
        return (orr_tree){ORR_TREE_PLAYER, .handle = *player};
    luaL_error(c->lua, "%s cannot be used here", luaL_tolstring(c->lua, index, NULL));
    return (orr_tree){0};
}

bool orr_lua_is_world(lua_State *lua, int index) {
    lua_getfield(lua, LUA_REGISTRYINDEX, ORR_LUA_WORLD);
    bool same = lua_rawequal(lua, index, -1);
    lua_pop(lua, 1);
    return same;
}

static orr_tree convert_table(conversion *c, int index, uint32_t depth) {
    lua_State *lua = c->lua;
    if (depth == ORR_TREE_MAX_DEPTH)
        luaL_error(lua, "tables nest more than %d deep, or one holds itself", ORR_TREE_MAX_DEPTH);
    luaL_checkstack(lua, 6, NULL);
    if (depth == 0 && orr_lua_is_world(lua, index))
        luaL_error(lua, "call the world's functions with a dot, not a colon");
    orr_lua_push_contents(lua, index);
    index = lua_gettop(lua);
    size_t count = 0;
    size_t named = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1), count++)
        named += lua_type(lua, -2) == LUA_TSTRING;
    if (named != count && (named > 0 || lua_rawlen(lua, index) != count))
        luaL_error(lua, "a table here must be a list without gaps, or have only names as keys");

    orr_tree *items = new_items(c, count + named);
    orr_tree *item = items;
    if (named > 0) {
        for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
            *item++ = convert(c, lua_gettop(lua) - 1, depth + 1);
            *item++ = convert(c, lua_gettop(lua), depth + 1);
        }
    }
    for (size_t i = named; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, index, (lua_Integer)i + 1);
        *item++ = convert(c, lua_gettop(lua), depth + 1);
    }
    lua_pop(lua, 1);
    return (orr_tree){named ? ORR_TREE_MAP : ORR_TREE_LIST, .count = (uint32_t)count,
                      .items = items};
}

static orr_tree convert_text(lua_State *lua, int index) {
    size_t size;
    const char *text = lua_tolstring(lua, index, &size);
    if (!orr_text_is_valid(text, size))
        luaL_error(lua, "text must be UTF-8 with no zero byte");
    return (orr_tree){ORR_TREE_TEXT, .quoted = true, .text = text};
}

static orr_tree convert(conversion *c, int index, uint32_t depth) {
    orr_lua_spend(c->lua, 1);
    switch (lua_type(c->lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
    case LUA_TLIGHTUSERDATA: // an assigned nil
        return (orr_tree){.kind = ORR_TREE_NOTHING};
    case LUA_TBOOLEAN:
        return (orr_tree){ORR_TREE_BOOL, .boolean = lua_toboolean(c->lua, index)};
    case LUA_TNUMBER:
        return (orr_tree){ORR_TREE_NUMBER, .number = lua_tonumber(c->lua, index)};
    case LUA_TSTRING:
        return convert_text(c->lua, index);
    case LUA_TTABLE:
        return convert_table(c, index, depth);
    default:
        return convert_userdata(c, index);
    }
}

const orr_tree *orr_lua_tree(lua_State *lua, int index) {
    conversion c = {.lua = lua, .arena = &orr_script_of(lua)->arena};
    orr_tree *root = new_items(&c, 1);
    *root = convert(&c, lua_absindex(lua, index), 0);
    return root;
}

// In a descriptor, zero is the default.
static bool give_default(const orr_field *key, void *member) {
    switch (key->type) {
    case ORR_FIELD_BOOL:
        *(bool *)member = false;
        return true;
    case ORR_FIELD_FLOAT:
        *(float *)member = 0;
        return true;
    case ORR_FIELD_OPTIONAL:
        *(orr_optional *)member = (orr_optional){0};
        return true;
    case ORR_FIELD_STRING:
        *(const char **)member = NULL;
        return true;
    case ORR_FIELD_U32:
    case ORR_FIELD_COLOR:
    case ORR_FIELD_BITS:
        *(uint32_t *)member = 0;
        return true;
    case ORR_FIELD_RECORD:
        ORR_EACH_FIELD (inner, key->fields)
            give_default(inner, (char *)member + inner->offset);
        return true;
    default:
        return false;
    }
}

const orr_tree *orr_lua_take_defaults(lua_State *lua, const orr_tree *changes,
                                      const orr_field *keys, void *base) {
    // Only an assignment can hold a nil, and it has one key.
    if (changes->kind != ORR_TREE_MAP || orr_tree_value(changes, 0)->kind != ORR_TREE_NOTHING)
        return changes;
    size_t offset = 0;
    const orr_field *key = orr_keys_find(keys, orr_tree_key(changes, 0)->text, &offset);
    bool taken = key && give_default(key, (char *)base + offset);
    orr_tree *rest = ORR_ARENA_NEW(&orr_script_of(lua)->arena, orr_tree, 3);
    rest[0] = (orr_tree){ORR_TREE_MAP, .count = taken ? 0 : 1, .items = rest + 1};
    rest[1] = *orr_tree_key(changes, 0);
    rest[2] = (orr_tree){ORR_TREE_BOOL, .boolean = false};
    return rest;
}
