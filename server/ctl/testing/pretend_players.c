// What a test can have a player do, and what that player's client has been told.
#include "base/heading.h"
#include "base/math.h"
#include "script/sandbox/sandbox.h"
#include "test_api.h"

#include <string.h>

#define JOINING_TIME (60 * ORR_SECOND)

typedef struct join_draft {
    float latency, jitter, loss;
    bool spectator;
} join_draft;

static const orr_field link_keys[] = {
    {ORR_KEY("latency", FLOAT, join_draft, latency), ORR_RANGE(0, 10000)},
    {ORR_KEY("jitter", FLOAT, join_draft, jitter), ORR_RANGE(0, 10000)},
    {ORR_KEY("loss", FLOAT, join_draft, loss), ORR_RANGE(0, 100)},
    {0},
};

static const orr_field join_keys[] = {
    {.type = ORR_FIELD_INCLUDE, .fields = link_keys},
    {ORR_KEY("spectator", BOOL, join_draft, spectator)},
    {0},
};

// From the table at index 2, over what the command line gave.
static orr_link_desc read_link(lua_State *lua, const orr_field *keys) {
    orr_link_conditions link = ((const orr_test_file *)orr_lua_host(lua))->link;
    join_draft draft = {(float)link.latency / ORR_MILLISECOND, (float)link.jitter / ORR_MILLISECOND,
                        .loss = link.loss_percent};
    orr_reading *reading = orr_lua_reading(lua);
    orr_lua_expect(lua, orr_keys_read(reading, orr_lua_tree(lua, 2), "a link", keys, &draft));
    link.latency = (orr_time)((double)draft.latency * ORR_MILLISECOND);
    link.jitter = (orr_time)((double)draft.jitter * ORR_MILLISECOND);
    link.loss_percent = draft.loss;
    return (orr_link_desc){.transport.conditions = link, .spectator = draft.spectator};
}

// Its client has the world, and shows the player's body if there is one.
static bool has_joined(const orr_playtest *test, const orr_pretend_client *player) {
    return orr_link_can_play(player->link) && player->is_ready &&
           (player->view->own || orr_player_is_spectator(test->world, player->player));
}

static int join(lua_State *lua) {
    orr_playtest *test = orr_lua_playtest(lua);
    orr_link_desc desc = read_link(lua, join_keys);
    desc.name = luaL_checkstring(lua, 1);
    orr_pretend_client *player = orr_playtest_connect(test, desc, &orr_script_of(lua)->error);
    orr_lua_expect(lua, player);
    for (orr_time end = test->now + JOINING_TIME; !has_joined(test, player);
         orr_lua_run_frame(lua)) {
        orr_link_status status = orr_link_get_status(player->link);
        if (status.state == ORR_LINK_CLOSED || test->now > end)
            return luaL_error(lua, "%s could not join: %s", desc.name, status.sentence);
    }
    orr_lua_push_handle(lua, ORR_LUA_PLAYER, player->player.id);
    return 1;
}

// The latest to have been that player.
static orr_pretend_client *self(lua_State *lua) {
    orr_playtest *test = orr_lua_playtest(lua);
    uint64_t id = orr_lua_check_handle(lua, 1, ORR_LUA_PLAYER);
    uint32_t count = test->player_count;
    while (count > 1 && test->players[count - 1].player.id != id)
        count--;
    return &test->players[count - 1];
}

static orr_link *link_of_self(lua_State *lua) {
    orr_link *link = self(lua)->link;
    if (!link)
        luaL_error(lua, "that player has left");
    return link;
}

static uint32_t action(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 2);
    uint32_t bit = orr_link_action(link_of_self(lua), name);
    if (!bit)
        luaL_error(lua, "the world has no action \"%s\"", name);
    return bit;
}

static int give_input(lua_State *lua) {
    orr_link_set_input(link_of_self(lua), self(lua)->input);
    return 0;
}

static int hold(lua_State *lua) {
    self(lua)->input.actions |= action(lua);
    return give_input(lua);
}

static int release(lua_State *lua) {
    self(lua)->input.actions &= ~action(lua);
    return give_input(lua);
}

static int press(lua_State *lua) {
    hold(lua);
    return release(lua);
}

static int move(lua_State *lua) {
    self(lua)->input.right = (float)luaL_checknumber(lua, 2);
    self(lua)->input.forward = (float)luaL_checknumber(lua, 3);
    return give_input(lua);
}

static int turn(lua_State *lua, orr_vec3 direction) {
    luaL_argcheck(lua, orr_vec3_is_finite(direction) && orr_vec3_length(direction) > 0, 2,
                  "that is no direction");
    self(lua)->input.yaw = orr_yaw_toward(direction);
    self(lua)->input.pitch = orr_pitch_toward(direction);
    return give_input(lua);
}

static int look(lua_State *lua) {
    return turn(lua, orr_lua_vector(lua, 2));
}

static int look_at(lua_State *lua) {
    const orr_world *world = orr_lua_world(lua);
    orr_vec3 from = orr_node_pose(world, orr_player_node(world, self(lua)->player)).position;
    orr_lua_done(lua, 0);
    return turn(lua, orr_vec3_sub(orr_lua_vector(lua, 2), from));
}

static int say(lua_State *lua) {
    orr_lua_expect(lua, orr_link_send_chat(link_of_self(lua), luaL_checkstring(lua, 2),
                                           &orr_script_of(lua)->error));
    return 0;
}

static int request(lua_State *lua) {
    orr_lua_expect(lua, orr_link_send_message(link_of_self(lua), luaL_checkstring(lua, 2),
                                              orr_lua_message_value(lua, 3),
                                              &orr_script_of(lua)->error));
    return 0;
}

static int set_link(lua_State *lua) {
    orr_link_desc desc = read_link(lua, link_keys);
    orr_link_set_conditions(link_of_self(lua), &desc.transport.conditions);
    return 0;
}

static int leave(lua_State *lua) {
    orr_pretend_client_stop(self(lua));
    return 0;
}

static int read_hud(lua_State *lua) {
    orr_hud_slot slot = orr_lua_hud_slot(lua, 2);
    link_of_self(lua);
    lua_pushstring(lua, self(lua)->view->hud[slot]);
    return 1;
}

static bool has_text(const orr_element *element) {
    return element->text && *element->text;
}

static int get_screen(lua_State *lua) {
    lua_Integer count = 0;
    lua_newtable(lua);
    ORR_EACH (element, &self(lua)->elements.all) {
        if (has_text(element)) {
            lua_pushstring(lua, element->text);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static bool is_labelled(const orr_elements *elements, const orr_element *button, const char *text) {
    for (const orr_element *part = button; part < elements->all.items + button->end; part++)
        if (has_text(part) && strcmp(part->text, text) == 0)
            return true;
    return false;
}

static int click(lua_State *lua) {
    const char *text = luaL_checkstring(lua, 2);
    orr_elements *elements = &self(lua)->elements;
    for (uint32_t i = elements->finished; i-- > 0;) {
        const orr_element *element = &elements->all.items[i];
        if (element->kind == ORR_ELEMENT_BUTTON && is_labelled(elements, element, text)) {
            orr_elements_answer(elements, element->id)->pressed = true;
            return 0;
        }
    }
    get_screen(lua);
    return luaL_error(lua, "no button says \"%s\"; the screen has %s", text,
                      orr_lua_inspect(lua, lua_gettop(lua), lua_gettop(lua)));
}

static int get_chat(lua_State *lua) {
    orr_lua_push_heard(lua, self(lua), ORR_LINK_EVENT_CHAT);
    return 1;
}

static int get_messages(lua_State *lua) {
    orr_lua_push_heard(lua, self(lua), ORR_LINK_EVENT_MESSAGE);
    return 1;
}

static int get_cues(lua_State *lua) {
    orr_lua_push_heard(lua, self(lua), ORR_LINK_EVENT_CUE);
    return 1;
}

static int get_misprediction(lua_State *lua) {
    orr_link_stats stats = orr_link_get_stats(link_of_self(lua));
    lua_pushstring(lua, stats.mispredictions ? stats.misprediction : NULL);
    return 1;
}

static int get_correction(lua_State *lua) {
    lua_pushnumber(lua, self(lua)->correction);
    return 1;
}

static int set_correction(lua_State *lua) {
    self(lua)->correction = luaL_checknumber(lua, 3);
    return 0;
}

void orr_lua_open_pretend_players(lua_State *lua) {
    static const orr_lua_member methods[] = {
        {"press", press, .places = ORR_IN_LOGIC},
        {"hold", hold, .places = ORR_IN_LOGIC},
        {"release", release, .places = ORR_IN_LOGIC},
        {"move", move, .places = ORR_IN_LOGIC},
        {"look", look, .places = ORR_IN_LOGIC},
        {"look_at", look_at, .places = ORR_IN_LOGIC},
        {"say", say, .places = ORR_IN_LOGIC},
        {"request", request, .places = ORR_IN_LOGIC},
        {"click", click, .places = ORR_IN_LOGIC},
        {"set_link", set_link, .places = ORR_IN_LOGIC},
        {"leave", leave, .places = ORR_IN_LOGIC},
        {"read_hud", read_hud, .places = ORR_IN_LOGIC},
        {0},
    };
    static const orr_lua_member fields[] = {
        {"screen", get_screen, .places = ORR_IN_LOGIC},
        {"chat", get_chat, .places = ORR_IN_LOGIC},
        {"messages", get_messages, .places = ORR_IN_LOGIC},
        {"cues", get_cues, .places = ORR_IN_LOGIC},
        {"misprediction", get_misprediction, .places = ORR_IN_LOGIC},
        {"correction", get_correction, .places = ORR_IN_LOGIC, .assign = set_correction},
        {0},
    };
    orr_lua_extend(lua, ORR_LUA_PLAYER, methods, fields);
    lua_register(lua, "join", join);
}
