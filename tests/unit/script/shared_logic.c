#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/random.h"
#include "base/text.h"
#include "script/bundle.h"
#include "script/predicted/elementary.h"
#include "script/predicted/shared_logic.h"
#include "support/rig.h"
#include "world/players/player_state.h"

// One player on the ground beside a crate, and what the last tick's update_player said.
typedef struct trial {
    rig *rig;
    orr_player player;
    orr_shared_logic logic;
    orr_log log;
    char failure[512];
} trial;

static void keep_failure(void *context, const char *message) {
    trial *self = context;
    orr_text_copy(self->failure, sizeof self->failure, message);
}

static void update_player(void *context, orr_player player, float seconds) {
    trial *self = context;
    orr_shared_logic_update(&self->logic, self->rig->world, player, seconds);
}

static void update_physics(orr_world *world, void *state) {
    trial *self = state;
    if (self->logic.script)
        orr_world_update_players(world, update_player, self);
}

static trial *begin(const char *source, uint32_t iterations) {
    static trial self;
    self = (trial){rig_start(), .log.level = ORR_LOG_ERROR + 1};
    self.logic = (orr_shared_logic){&self.log, keep_failure, .context = &self};
    orr_world *world = self.rig->world;
    orr_world_settings settings = orr_world_default_settings();
    settings.iterations = iterations;
    settings.player.controller.kind = ORR_CONTROLLER_CUSTOM;
    settings.player.spawn_points[0].y = 0.35f;
    settings.state[0] = (orr_state_field){"count", {ORR_VALUE_NUMBER, .number = 0}};
    settings.state[1] = (orr_state_field){"push", {ORR_VALUE_VECTOR, .vector = {1, 2, 3}}};
    settings.state[2] = (orr_state_field){"target", {.type = ORR_VALUE_NODE}};
    settings.state_count = 3;
    ck_assert(orr_world_clear(world, &settings, NULL));
    rig_ground(world);
    rig_crate(world, "crate", 5, 0.5f, 0);
    orr_world_seal(world);
    self.player = rig_join(world, "ann");
    orr_kernel_add_system(
        self.rig->kernel,
        &(orr_logic){.hooks = {.name = "trial", .update_physics = update_physics}, .state = &self});

    orr_writer bundle = {0};
    orr_bundle_of_source(&bundle, "moves.lua", source);
    orr_shared_logic_follow(&self.logic, (orr_asset){{1}}, orr_writer_bytes(&bundle));
    orr_writer_free(&bundle);
    return &self;
}

static void end(trial *self) {
    orr_script_destroy(self->logic.script);
    rig_stop(self->rig);
}

// Gives the error of a few ticks, or "".
static const char *run(const char *top, const char *body) {
    char source[2048];
    snprintf(source, sizeof source, "%s\nfunction update_player(player, seconds) %s end", top,
             body);
    trial *self = begin(source, 1);
    rig_run(self->rig, 3);
    end(self);
    return self->failure;
}

static const struct {
    const char *top, *body, *error;
} mistakes[] = {
    {"", "shots = 1", "moves.lua:2: this sets the global \"shots\", which would not roll back"},
    {"shots = 0", "shots = shots + 1", "the global \"shots\""},
    {"", "rawset(_G, 'shots', 1)", "the global \"shots\""},
    {"local shots = 0", "shots = shots + 1", "assigned to \"shots\", a local of the top level"},
    {"local last", "last = player", "assigned to \"last\""},
    {"local n = 0 local function add() n = n + 1 end", "add()", "assigned to \"n\""},
    {"local gun = {ammo = 3}", "gun.ammo = 2", "moves.lua:2: this sets \"ammo\" in a table"},
    {"local all = {guns = {{}}}", "table.insert(all.guns[1], 4)", "in a table that the top level"},
    {"local a = setmetatable({}, {__index = {b = {}}})", "a.b.c = 1", "this sets \"c\""},
    {"", "world = nil", "the global \"world\""},
    {"", "world.cast = print", "world.cast cannot be set"},
    {"", "rawset(world, 'shots', 1)", "this sets \"shots\""},
    {"local n = 0 function world.find() n = n + 1 end", "world.find()", "assigned to \"n\""},
    {"", "world.cats {}", "did you mean \"cast\"?"},
    {"", "math.tau = 6.28", "this sets \"tau\""},
    {"local task = coroutine.create(print)", "coroutine.resume(task)", "keeps a coroutine"},
    {"local task = coroutine.wrap(print)", "task()", "keeps a coroutine"},
    {"local word = ('a b'):gmatch '%a'", "word()", "or an iterator"},
    {"local key = pairs {a = 1}", "key()", "or an iterator"},
    {"", "world.find('crate'):set {paint = false}", "paint would not roll back"},
    {"", "require 'guns'", "at the top level"},
    {"function init() end", "", "init belongs in logic or client_logic"},
    {"", "local _ = os.clock()", "os.clock would differ"},
    {"", "for _ in pairs {[player] = 1} do end", "no order that both ends would agree on"},
    {"", "world.players()", "belongs in logic or client_logic"},
    {"", "world.find('crate').position = vec(0, 9, 0)", "would not roll back"},
    {"", "world.find('crate'):destroy()", "would not roll back"},
    {"", "player.node.disabled = true", "would not roll back"},
    {"", "player.node:set {properties = {score = 1}}", "keep the value in player.state"},
    {"", "world.spawn {box = {1, 1, 1}, motion = 'static'}", "only a body that moves"},
    {"", "world.spawn {sphere = 1, bursts = true}", "bursts must be the name of a cue"},
    {"", "player.state.cuont = 1", "has no \"cuont\"; did you mean \"count\"?"},
    {"", "player.state.count = true", "state.count must be a number"},
    {"", "player.state.count = 0 / 0", "not finite"},
    {"", "player:cue('a', 1, 2, 3, 4, 5, 6, 7, 8, 9)", "at most 8 values"},
    {"", "local _ = nil ^ 2", "arithmetic on a nil value"},
};

TEST(what_would_not_roll_back_is_an_error_that_says_so) {
    for (size_t i = 0; i < ORR_COUNT(mistakes); i++)
        assert_contains(run(mistakes[i].top, mistakes[i].body), mistakes[i].error);
}

TEST(a_script_without_the_hook_is_refused) {
    orr_writer bundle = {0};
    orr_error error;
    orr_bundle_of_source(&bundle, "moves.lua", "function update_players() end");
    ck_assert(!orr_shared_logic_check(orr_writer_bytes(&bundle), &error));
    assert_contains(error.text, "must define the function update_player");
    orr_writer_free(&bundle);
}

TEST(constants_and_classes_of_the_top_level_work_as_ever) {
    ck_assert_str_eq(
        run("local Gun = {rate = 2, __len = function() return 7 end}\n"
            "Gun.__index = Gun\n"
            "function Gun:shots() return self.ammo * self.rate end\n"
            "local pistol, list, nan = setmetatable({ammo = 3}, Gun), {10, 20, 30}, 0 / 0\n"
            "local echo = setmetatable({}, {__index = function(_, key) return key end})\n"
            "local BALL = {sphere = 0.1, position = {0, 9, 0}, bursts = 'pop'}",
            "local rifle = setmetatable({ammo = 5}, Gun)\n"
            "rifle.ammo = 6\n"
            "assert(pistol:shots() == 6 and rifle:shots() == 12 and #pistol == 7 and nan ~= nan)\n"
            "assert(getmetatable(pistol) == Gun and getmetatable(list) == nil and echo.a == 'a')\n"
            "assert(#list == 3 and rawlen(list) == 3 and rawget(list, 2) == 20)\n"
            "assert(table.concat(list, ' ') == '10 20 30' and vec(list).z == 30)\n"
            "assert(world.spawn(BALL).owner == player and ('a'):upper() == 'A')"),
        "");
}

TEST(tables_are_walked_in_the_order_of_their_keys) {
    ck_assert_str_eq(
        run("local mixed = {b = 1, a = 1, ab = 1, [2] = 1, [-1.5] = 1, [true] = 1}",
            "local by_pairs, by_next, fields = '', '', ''\n"
            "for key in pairs(mixed) do by_pairs = by_pairs .. tostring(key) .. ' ' end\n"
            "for key in next, mixed do by_next = by_next .. tostring(key) .. ' ' end\n"
            "assert(by_pairs == 'true -1.5 2 a ab b ' and by_next == by_pairs, by_pairs)\n"
            "for key in pairs(player.state) do fields = fields .. key end\n"
            "assert(fields == 'countpush', fields)"),
        "");
}

TEST(the_power_operator_keeps_its_grammar_and_is_the_portable_one) {
    char body[512];
    snprintf(body, sizeof body,
             "assert(2^3^2 == 512 and -2^2 == -4 and 2^-1 == 0.5 and 3 * 2^2 == 12) -- x^y\n"
             "assert(#'a^b' == 3 and #[[^]] == 1 and math.log(1000, 10) == 3)\n"
             "assert(123.456 ^ 7.89 == %a and math.sin(2) == %a)",
             orr_portable_pow(123.456, 7.89), orr_portable_sin(2));
    ck_assert(orr_portable_pow(123.456, 7.89) != pow(123.456, 7.89)); // or this shows nothing
    ck_assert_str_eq(run("", body), "");
}

TEST(the_portable_functions_are_accurate_and_give_these_bits_everywhere) {
    orr_random random = {1};
    uint64_t hash = 0;
    for (int i = 0; i < 2000; i++) {
        double x = orr_random_between(&random, -40, 40), unit = orr_random_between(&random, -1, 1);
        const double pairs[][2] = {
            {orr_portable_sin(x), sin(x)},
            {orr_portable_cos(x * 1000), cos(x * 1000)},
            {orr_portable_tan(unit), tan(unit)},
            {orr_portable_asin(unit), asin(unit)},
            {orr_portable_acos(unit), acos(unit)},
            {orr_portable_atan2(x, unit * 30), atan2(x, unit * 30)},
            {orr_portable_exp(x), exp(x)},
            {orr_portable_log(fabs(x)), log(fabs(x))},
            {orr_portable_pow(fabs(x), unit * 5), pow(fabs(x), unit * 5)},
            {orr_portable_pow(unit, 65 + i % 2), pow(unit, 65 + i % 2)},
        };
        for (size_t f = 0; f < ORR_COUNT(pairs); f++) {
            if (!(fabs(pairs[f][0] - pairs[f][1]) <= 2e-14 * fmax(fabs(pairs[f][1]), 1)))
                ck_abort_msg("function %zu gives %.17g for %.17g", f, pairs[f][0], pairs[f][1]);
            hash = orr_hash_bytes(hash, &pairs[f][0], sizeof(double));
        }
    }
    ck_assert_uint_eq(hash, UINT64_C(15664955195416391545));
    ck_assert(isnan(orr_portable_pow(-1, 0.3)) && orr_portable_pow(0, 0.3) == 0 &&
              isinf(orr_portable_exp(1000)) && isinf(orr_portable_log(0)));
}

TEST_EACH(a_force_lasts_the_whole_tick_and_the_hook_runs_once, 2) {
    trial *self = begin("function update_player(player)\n"
                        "  player.state.count = player.state.count + 1\n"
                        "  player.node:add_force(vec(0, 19.81, 0) * player.mass)\n"
                        "end",
                        _i ? 3 : 1);
    rig_run(self->rig, 60);
    orr_world *world = self->rig->world;
    ck_assert_double_eq(orr_player_get_state(world, self->player, "count").number, 60);
    assert_vec3_near(orr_body_velocity(world, orr_player_node(world, self->player)), 0.01f, 0, 10,
                     0);
    ck_assert(!orr_player_is_grounded(world, self->player));
    end(self);
}

TEST(a_custom_controller_knows_its_ground_and_ignores_the_input) {
    trial *self = begin("function update_player(player)\n"
                        "  player.state.target = player.ground and player.ground.node\n"
                        "end",
                        1);
    orr_world *world = self->rig->world;
    orr_world_set_input(world, self->player, (orr_input){.forward = 1, .actions = ORR_ACTION_JUMP});
    rig_run(self->rig, 30);
    orr_hit ground;
    ck_assert(orr_player_ground(world, self->player, &ground));
    assert_vec3_near(ground.point, 0.01f, 0, 0, 0);
    ck_assert_uint_eq(orr_player_get_state(world, self->player, "target").node.id, ground.node.id);
    end(self);
}

TEST(random_numbers_are_the_player_s_own) {
    trial *self = begin("function update_player(p) p.state.count = math.random() end", 1);
    rig_run(self->rig, 2);
    double drawn = orr_player_get_state(self->rig->world, self->player, "count").number;
    double next = orr_world_random(self->rig->world);
    end(self);
    self = begin("function update_player() end", 1);
    rig_run(self->rig, 2);
    ck_assert(drawn > 0 && orr_world_random(self->rig->world) == next);
    end(self);
}
