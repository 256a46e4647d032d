// Two daemons that share an SQLite store, and real links, on virtual time.
#include <stdio.h>
#include <string.h>

#include "rig/rig.h"
#include "support/test.h"

#define THERE "127.0.0.1:7450"

static const orr_token_key fleet_key = {"thirty-two bytes that a fleet has", 32};

static const char *const rules =
    "function on.player_joined(player)\n"
    "  local arrival = player.arrival\n"
    "  player.store.visits = (player.store.visits or 0) + 1\n"
    "  if arrival then player.store.arrivals = (player.store.arrivals or 0) + 1 end\n"
    "  world.properties.joined = ('%s %d %s %s'):format(player.name, player.store.visits,\n"
    "    arrival and arrival.from, arrival and arrival.data.at)\n"
    "end\n"
    "function go(to, key)\n"
    "  local player = world.players()[1]\n"
    "  player:travel({to = to, key = key, data = {at = vec(1, 2, 3)}}, function(gone, problem)\n"
    "    world.properties.outcome = gone and 'gone' or problem\n"
    "    if player.exists and not gone then player.store.refunded = true end\n"
    "  end)\n"
    "  world.properties.frozen = player.travelling and not pcall(function() player.store.x = 1 "
    "end)\n"
    "end";

typedef struct fleet {
    rig *here;
    orr_host *there; // NULL while it is down
    rig_player *ann;
} fleet;

static const char *world_called(const char *name) {
    char file[32], text[256];
    snprintf(file, sizeof file, "%s.yaml", name);
    snprintf(text, sizeof text,
             "name: %s\nlogic: rules.lua\nbodies: [{box: [99, 1, 99], motion: static}]", name);
    test_file("rules.lua", rules);
    return test_file(file, text);
}

static void run_there(rig *here) {
    fleet *self = here->context;
    if (self->there)
        orr_host_frame(self->there, here->now);
}

static orr_host_desc usual(const char *world) {
    return (orr_host_desc){
        .world = world_called(world), .store = test_path("store"), .travel_key = &fleet_key};
}

static fleet *fleet_start_with(orr_host_desc here, orr_host_desc there, orr_link_desc link) {
    fleet *self = ORR_NEW(fleet);
    self->here = rig_create(&here, 0);
    self->here->context = self;
    self->here->after_frame = run_there;
    there.listen.address = THERE;
    there.log = &self->here->log;
    orr_error error;
    self->there = orr_host_create(&there, self->here->now, &error);
    ck_assert_msg(self->there, "%s", error.text);
    link.name = "ann";
    link.draws = link.predicts = true;
    self->ann = rig_join(self->here, &link);
    return self;
}

static fleet *fleet_start(void) {
    return fleet_start_with(usual("lobby"), usual("game"), (orr_link_desc){0});
}

static void fleet_stop(fleet *self) {
    orr_host_destroy(self->there);
    rig_destroy(self->here);
    free(self);
}

static const char *property(orr_host *host, const char *name) {
    orr_value value = orr_property_get(orr_host_world(host), (orr_node){0}, name);
    return value.type == ORR_VALUE_TEXT ? value.text : value.boolean ? "true" : "";
}

static uint32_t players(orr_host *host) {
    return orr_world_count(orr_host_world(host)).players;
}

static void assert_stayed(fleet *self, const char *problem) {
    orr_host *here = self->here->host;
    assert_contains(property(here, "outcome"), problem);
    ck_assert(players(here) == 1 && (!self->there || players(self->there) == 0));
    orr_link_stats stats = orr_link_get_stats(self->ann->link);
    ck_assert(orr_link_can_play(self->ann->link) && stats.joins == 1 && stats.drops == 0);
    rig_run(self->here, 0.6);
    ck_assert_str_eq(orr_player_store_get(self->here->world, rig_player_id(self->ann), "refunded"),
                     "true");
}

TEST_EACH(a_player_goes_there_and_back_with_their_store_and_a_table, 2) {
    orr_link_desc link = {0};
    if (_i)
        link.transport.conditions = (orr_link_conditions)RIG_BAD_LINK;
    fleet *self = fleet_start_with(usual("lobby"), usual("game"), link);
    rig_command(self->here, _i ? "lua go '" THERE "'" : "lua go ':7450'");
    rig_run(self->here, _i ? 5 : 0.5);
    ck_assert_str_eq(property(self->there, "joined"), "ann 2 lobby vec(1, 2, 3)");
    ck_assert_str_eq(property(self->here->host, "outcome"), "gone");
    ck_assert_str_eq(property(self->here->host, "frozen"), "true");
    ck_assert(players(self->here->host) == 0 && orr_link_can_play(self->ann->link));
    assert_contains(orr_link_get_status(self->ann->link).sentence, THERE);

    ck_assert(orr_command_run(orr_host_world(self->there), "travel ann :7440"));
    rig_run(self->here, _i ? 5 : 0.5);
    ck_assert_str_eq(property(self->here->host, "joined"), "ann 3 game nil");
    orr_link_stats stats = orr_link_get_stats(self->ann->link);
    ck_assert(players(self->there) == 0 && stats.joins == 3 && stats.drops == 0);
    ck_assert(stats.decode_errors == 0 && stats.state_mismatches == 0);
    fleet_stop(self);
}

TEST(a_change_of_map_carries_the_store_over_and_the_arrival_does_not_come_twice) {
    fleet *self = fleet_start();
    rig_command(self->here, "lua go ':7450'");
    rig_run(self->here, 0.5);
    world_called("next");
    ck_assert(orr_command_run(orr_host_world(self->there), "lua console.run 'load next.yaml'"));
    rig_run(self->here, 0.5);
    ck_assert_str_eq(orr_world_get_settings(orr_host_world(self->there))->name, "next");
    ck_assert_str_eq(property(self->there, "joined"), "ann 3 nil nil");
    fleet_stop(self);
}

TEST_EACH(an_arrival_is_heard_once_in_whichever_frame_the_map_changes, 16) {
    fleet *self = fleet_start();
    world_called("next");
    rig_command(self->here, "lua go ':7450'");
    rig_run(self->here, _i / 60.0);
    orr_world *there = orr_host_world(self->there);
    ck_assert(_i < 15 || players(self->there) == 1); // or the frames stop short of the arrival
    ck_assert(orr_command_run(there, "lua console.run 'load next.yaml'"));
    rig_run(self->here, 0.5);
    ck_assert_str_eq(orr_world_get_settings(there)->name, "next");
    ck_assert_pstr_eq(
        orr_player_store_get(there, orr_player_next(there, (orr_player){0}), "arrivals"), "1");
    fleet_stop(self);
}

TEST_EACH(if_the_other_end_refuses_the_player_stays_and_logic_is_told, 6) {
    static const orr_token_key other_key = {"thirty-two bytes of another fleet", 32};
    static const char *const problems[] = {"not signed with",      "without --travel-key",
                                           "do not share a store", "--public-address is",
                                           "The server is full.",  "without --travel-key"};
    orr_host_desc here = usual("lobby"), there = usual("game");
    there.travel_key = _i == 0 ? &other_key : _i == 1 ? NULL : &fleet_key;
    there.store = _i == 2 ? NULL : there.store;
    there.public_address = _i == 3 ? "games.example:7450" : NULL;
    there.max_clients = 1;
    here.travel_key = _i == 5 ? NULL : &fleet_key;
    fleet *self = fleet_start_with(here, there, (orr_link_desc){0});
    orr_link *bob = NULL;
    if (_i == 4)
        bob = orr_link_create(&(orr_link_desc){.transport.address = THERE}, self->here->now, NULL);
    for (; bob && !orr_link_can_play(bob); rig_run(self->here, 0.01))
        orr_link_service(bob, self->here->now);
    rig_command(self->here, "lua go '" THERE "'");
    rig_run(self->here, 0.5);
    orr_link_destroy(bob);
    rig_run(self->here, 0.1);
    assert_stayed(self, problems[_i]);
    fleet_stop(self);
}

TEST(if_the_other_end_is_gone_or_has_another_key_the_player_stays) {
    fleet *self = fleet_start();
    rig_command(self->here, "lua go(':7450', ('ab'):rep(32))");
    rig_run(self->here, 0.5);
    assert_stayed(self, "key is not the one expected");
    orr_host_destroy(self->there);
    self->there = NULL;
    rig_command(self->here, "lua go ':7450'");
    rig_run(self->here, 3.5);
    assert_stayed(self, "did not answer");
    fleet_stop(self);
}

TEST(a_client_that_says_nothing_is_given_up_on_and_its_ticket_is_void) {
    fleet *self = fleet_start();
    self->here->host_desc.listen.timeout = 60 * ORR_SECOND;
    rig_stop_host(self->here);
    rig_start_host(self->here);
    self->ann = rig_join(self->here, &(orr_link_desc){.name = "bob", .draws = true});
    self->ann->stalled = true;
    rig_command(self->here, "lua go ':7450'");
    rig_run(self->here, 10.5);
    assert_contains(property(self->here->host, "outcome"), "did not get there in time");
    self->ann->stalled = false;
    rig_run(self->here, 1);
    ck_assert(players(self->there) == 0 && players(self->here->host) == 1);
    fleet_stop(self);
}

TEST(if_the_other_end_takes_the_data_and_fails_the_client_comes_back) {
    fleet *self =
        fleet_start_with(usual("lobby"), usual("game"), (orr_link_desc){.reconnects = true});
    rig_command(self->here, "lua go ':7450'");
    self->here->after_frame = NULL;
    for (; !players(self->there); rig_run(self->here, 0.01))
        orr_host_receive(self->there, self->here->now); // and no frame, which would welcome
    orr_host_destroy(self->there);
    self->there = NULL;
    rig_run(self->here, 3);
    ck_assert_str_eq(property(self->here->host, "joined"), "ann 2 nil nil");
    ck_assert(orr_link_can_play(self->ann->link));
    fleet_stop(self);
}

TEST(a_ticket_stands_in_for_a_password_and_so_does_the_key_afterwards) {
    orr_host_desc there = usual("game");
    there.password = "nobody knows it";
    fleet *self = fleet_start_with(usual("lobby"), there, (orr_link_desc){.reconnects = true});
    rig_command(self->here, "lua go ':7450'");
    rig_run(self->here, 0.5);
    orr_link_set_conditions(self->ann->link, &(orr_link_conditions){.loss_percent = 100});
    rig_run(self->here, 4);
    orr_link_set_conditions(self->ann->link, &(orr_link_conditions){0});
    rig_run(self->here, 5);
    ck_assert(orr_link_can_play(self->ann->link) && orr_link_get_stats(self->ann->link).drops == 1);
    ck_assert_str_eq(property(self->there, "joined"), "ann 2 lobby vec(1, 2, 3)");
    fleet_stop(self);
}

static void keep_answer(void *answer, bool succeeded, const char *text) {
    snprintf(answer, 300, "%s%s", succeeded ? "" : "!", text);
}

TEST(a_wrong_journey_is_an_error_and_leaves_the_player_alone) {
    static const char *const wrong[][2] = {
        {"{}", "\"to\" must be an address"},
        {"{to = 'host:port'}", "port"},
        {"{too = 'host'}", "did you mean \"to\""},
        {"{to = 'host', key = 'abc'}", "64 hexadecimal digits"},
        {"{to = 'host', data = 3}", "must be a table"},
        {"{to = 'host', data = {('x'):rep(5000)}}", "carries 4096 bytes"},
        {"{to = 'host', data = {print}}", "function"},
    };
    fleet *self = fleet_start();
    for (size_t i = 0; i < ORR_COUNT(wrong); i++) {
        char line[200], answer[300] = "";
        snprintf(line, sizeof line, "lua world.players()[1]:travel %s", wrong[i][0]);
        orr_console_submit(orr_kernel_console(orr_host_kernel(self->here->host)), line, keep_answer,
                           answer, NULL);
        rig_run(self->here, 0.05);
        ck_assert_int_eq(answer[0], '!');
        assert_contains(answer, wrong[i][1]);
    }
    ck_assert(orr_player_store_set(self->here->world, rig_player_id(self->ann), "x", "1"));
    fleet_stop(self);
}

// A bare client, which keeps the ticket that it is sent and shows whichever it is told to.
typedef struct bare {
    orr_transport *transport;
    orr_hello hello;
    orr_writer ticket;
    char outcome[400];
} bare;

static void hear(bare *client, const orr_transport_event *event) {
    orr_arena arena = {0};
    orr_message message;
    for (orr_reader reader = orr_reader_of(event->data, event->size);
         orr_reader_left(&reader) && orr_message_read(&reader, &message, &arena);) {
        if (message.type == ORR_MESSAGE_WELCOME)
            strcpy(client->outcome, "welcome");
        if (message.type == ORR_MESSAGE_TRAVEL)
            orr_write_raw(&client->ticket, message.travel.ticket, message.travel.ticket_size);
    }
    orr_arena_free(&arena);
}

static void run_bare(fleet *self, bare *client) {
    for (int i = 0; i < 40; i++, rig_run(self->here, 0.01)) {
        orr_transport_update(client->transport, self->here->now);
        for (orr_transport_event event; orr_transport_next(client->transport, &event);) {
            orr_writer hello = {0};
            orr_message_write(&hello, &(orr_message){ORR_MESSAGE_HELLO, .hello = client->hello});
            if (event.type == ORR_TRANSPORT_CONNECTED)
                orr_transport_send(client->transport, 0, ORR_RELIABLE, hello.data, hello.size);
            else if (event.type == ORR_TRANSPORT_CLOSED)
                snprintf(client->outcome, sizeof client->outcome, "%s", event.message);
            else if (event.delivery == ORR_RELIABLE)
                hear(client, &event);
            orr_writer_free(&hello);
        }
    }
}

static bare call(fleet *self, const char *address, const orr_keypair *identity, orr_hello hello) {
    bare client = {.hello = hello};
    client.transport = orr_transport_connect(
        &(orr_connect_desc){.address = address, .identity = identity}, self->here->now, NULL);
    run_bare(self, &client);
    return client;
}

static void show_ticket(fleet *self, const char *address, const orr_keypair *identity,
                        const orr_writer *ticket, const char *outcome) {
    bare client = call(self, address, identity,
                       (orr_hello){.ticket = ticket->data, .ticket_size = (uint32_t)ticket->size});
    assert_contains(client.outcome, outcome);
    orr_transport_destroy(client.transport);
    rig_run(self->here, 0.1);
}

TEST(a_ticket_works_once_unchanged_for_its_own_player_and_server) {
    fleet *self = fleet_start();
    rig_command(self->here, "kick ann");
    orr_keypair own = orr_keypair_generate(), other = orr_keypair_generate();
    bare bob = call(self, "127.0.0.1", &own, (orr_hello){.travels = true});
    rig_command(self->here, "lua go ':7450'");
    run_bare(self, &bob);
    orr_writer *ticket = &bob.ticket;
    show_ticket(self, THERE, &other, ticket, "another player's");
    show_ticket(self, "127.0.0.1", &own, ticket, "It is for :7450");
    ticket->data[ticket->size - 50] ^= 1;
    show_ticket(self, THERE, &own, ticket, "not signed");
    ticket->data[ticket->size - 50] ^= 1;
    show_ticket(self, THERE, &own, ticket, "welcome");
    show_ticket(self, THERE, &own, ticket, "used or withdrawn");
    orr_writer_free(ticket);
    orr_transport_destroy(bob.transport);
    fleet_stop(self);
}

TEST(a_token_for_another_subject_does_not_get_a_travellers_store) {
    orr_host_desc there = usual("game");
    there.token_key = &fleet_key;
    orr_keypair shared = orr_keypair_generate();
    fleet *self =
        fleet_start_with(usual("lobby"), there, (orr_link_desc){.transport.identity = &shared});
    rig_command(self->here, "lua go ':7450'");
    rig_run(self->here, 0.5);
    assert_contains(property(self->there, "joined"), "ann 2 lobby");
    char token[ORR_TOKEN_SIZE];
    orr_token_mint(&(orr_token_claims){"bob", .expires = INT64_C(1) << 36}, &fleet_key, token,
                   NULL);
    bare bob = call(self, THERE, &shared, (orr_hello){.name = "bob", .token = token});
    ck_assert_str_eq(property(self->there, "joined"), "bob 1 nil nil");
    orr_transport_destroy(bob.transport);
    fleet_stop(self);
}

TEST(of_a_party_that_does_not_all_fit_the_rest_stay) {
    orr_host_desc there = usual("game");
    there.max_clients = 1;
    fleet *self = fleet_start_with(usual("lobby"), there, (orr_link_desc){0});
    rig_join(self->here, &(orr_link_desc){.name = "bob"});
    rig_run(self->here, 0.5);
    rig_command(self->here,
                "lua for _, player in ipairs(world.players()) do "
                "player:travel({to = ':7450'}, function(gone, problem) "
                "world.properties.outcome = problem or world.properties.outcome end) end");
    rig_run(self->here, 1);
    ck_assert(players(self->here->host) == 1 && players(self->there) == 1);
    assert_contains(property(self->here->host, "outcome"), "The server is full.");
    fleet_stop(self);
}

TEST(a_client_from_before_travel_stays) {
    fleet *self = fleet_start();
    rig_command(self->here, "kick ann");
    bare old = call(self, "127.0.0.1", NULL, (orr_hello){0});
    rig_command(self->here, "lua go ':7450'");
    run_bare(self, &old);
    assert_contains(property(self->here->host, "outcome"), "too old to travel");
    orr_transport_destroy(old.transport);
    fleet_stop(self);
}
