// liborrery-client against a real daemon, through its public header alone.
#include <orrery/client.h>

#include <signal.h>
#include <string.h>

#include "base/clock.h"
#include "support/process.h"
#include "support/test.h"

#define PATIENCE (60 * ORR_SECOND)

#define ADVANCE_UNTIL(client, condition)                                                           \
    for (orr_time deadline = orr_clock_now() + PATIENCE; !(condition); advance(client))            \
    ck_assert_msg(orr_clock_now() < deadline, "never: %s (%s)", #condition,                        \
                  orr_client_status(client))

static orr_client_state advance(orr_client *client) {
    orr_clock_sleep_until(orr_clock_now() + 5 * ORR_MILLISECOND);
    return orr_client_advance(client, orr_clock_now());
}

static test_daemon start_yard(void) {
    test_file("rules.lua", "function on.message(player, name, value)\n"
                           "    player:send(name .. ' back', 2 * value)\n"
                           "    player:hud('top', 'heard ' .. name)\n"
                           "    world.properties.last = name\n"
                           "end\n"
                           "function update()\n"
                           "    for _, player in ipairs(world.players()) do\n"
                           "        if player:pressed 'fire' then player:send 'bang' end\n"
                           "    end\n"
                           "end\n");
    return test_start_daemon(test_file(
        "yard.yaml",
        "name: yard\n"
        "logic: rules.lua\n"
        "player: {spawn: [0, 1, 0], actions: {fire: Mouse1}}\n"
        "bodies:\n"
        "  - {box: [900, 1, 900], position: [0, -0.5, 0], motion: static}\n"
        "  - {name: rock, hull: [[0,0,0], [1,0,0], [0,1,0], [0,0,1]], position: [5, 0, 0]}\n"
        "  - {name: far, sphere: 0.5, position: [400, 0.5, 0]}\n"));
}

static orr_client *join(const test_daemon *daemon, const char *option, const char *value) {
    orr_client *client = orr_client_create();
    ck_assert(orr_client_set_option(client, option, value));
    ck_assert(orr_client_connect(client, daemon->address, orr_clock_now()));
    ADVANCE_UNTIL(client, advance(client) == ORR_CLIENT_PLAYING);
    return client;
}

// Passes over the events before it.
static const orr_client_event *find_event(orr_client *client, orr_client_event_type type) {
    const orr_client_event *event;
    while ((event = orr_client_next_event(client)) && event->type != type)
        continue;
    return event;
}

static const orr_client_event *await_event(orr_client *client, orr_client_event_type type) {
    const orr_client_event *event;
    ADVANCE_UNTIL(client, (event = find_event(client, type)));
    return event;
}

static const orr_client_node *find_node(const orr_client *client, const char *name) {
    for (size_t i = 0; i < orr_client_node_count(client); i++)
        if (strcmp(orr_client_node_at(client, i)->name, name) == 0)
            return orr_client_node_at(client, i);
    return NULL;
}

TEST(a_player_moves_acts_and_talks_to_the_logic) {
    test_daemon daemon = start_yard();
    orr_client *client = join(&daemon, "name", "Ada");
    ck_assert_str_eq(await_event(client, ORR_CLIENT_EVENT_WORLD)->name, "yard");
    ck_assert_str_eq(orr_client_settings(client)->actions[1].name, "fire");
    ck_assert_uint_eq(orr_client_action(client, "duck"), 0);

    ADVANCE_UNTIL(client, orr_client_own_node(client) && orr_client_own_node(client)->predicted);
    orr_client_set_input(client,
                         &(orr_input){.forward = 1, .actions = orr_client_action(client, "fire")});
    ck_assert_str_eq(await_event(client, ORR_CLIENT_EVENT_MESSAGE)->name, "bang");
    ADVANCE_UNTIL(client, orr_client_own_node(client)->pose.position.z < -2);
    ck_assert_str_eq(orr_client_own_node(client)->player_name, "Ada");

    ck_assert(orr_client_send(client, "ping", &(orr_value){ORR_VALUE_NUMBER, .number = 21}));
    const orr_client_event *event = await_event(client, ORR_CLIENT_EVENT_MESSAGE);
    ck_assert_str_eq(event->name, "ping back");
    ck_assert(event->value.number == 42);
    ADVANCE_UNTIL(client, strcmp(orr_client_hud(client, ORR_HUD_TOP), "heard ping") == 0);

    orr_client *later = join(&daemon, "name", "Bo");
    event = await_event(later, ORR_CLIENT_EVENT_PROPERTY);
    ck_assert(strcmp(event->name, "last") == 0 && strcmp(event->value.text, "ping") == 0);
    ck_assert(orr_client_say(later, "hello"));
    advance(later);
    event = await_event(client, ORR_CLIENT_EVENT_CHAT);
    ck_assert(strcmp(event->name, "Bo") == 0 && strcmp(event->value.text, "hello") == 0);
    orr_client_destroy(later);
    orr_client_destroy(client);
}

TEST(a_spectator_gets_geometry_and_what_is_near_its_viewpoint) {
    test_daemon daemon = start_yard();
    orr_client *client = join(&daemon, "spectate", "true");
    orr_client_set_viewpoint(client, &(orr_vec3){0});
    ADVANCE_UNTIL(client, find_node(client, "rock"));
    orr_asset hull = find_node(client, "rock")->form->shapes[0].geometry;
    size_t size = 0;
    ADVANCE_UNTIL(client, orr_client_asset(client, &hull, &size));
    ck_assert_uint_ge(size, 4 * sizeof(orr_vec3));
    ck_assert(!find_node(client, "far") && !orr_client_own_node(client));

    orr_client_set_viewpoint(client, &(orr_vec3){.x = 400});
    ADVANCE_UNTIL(client, find_node(client, "far") && !find_node(client, "rock"));
    test_stop(&daemon.process, SIGTERM);
    ADVANCE_UNTIL(client, advance(client) != ORR_CLIENT_PLAYING);
    assert_contains(orr_client_status(client), "shutting down");
    orr_client_destroy(client);
}

TEST(a_client_outside_a_world_says_what_is_wrong) {
    orr_client *client = orr_client_create();
    ck_assert(!orr_client_set_option(client, "smoothing", "lots"));
    assert_contains(orr_client_error(client), "interpolate|extrapolate|off");
    ck_assert(!orr_client_send(client, "ping", NULL));
    assert_contains(orr_client_error(client), "not connected");
    ck_assert(orr_client_set_option(client, "server_key", "abc"));
    ck_assert(!orr_client_connect(client, "127.0.0.1", 0));
    assert_contains(orr_client_status(client), "64 hexadecimal digits");
    ck_assert(orr_client_advance(client, 0) == ORR_CLIENT_CLOSED && !orr_client_settings(client));
    ck_assert(!orr_client_next_event(client) && !*orr_client_hud(client, ORR_HUD_TOP));
    orr_client_destroy(client);
}
