#include "logic/state.h"

#include "base/clock.h"
#include "base/math.h"
#include "logic/interface.h"
#include "model/asset.h"
#include "world/copies.h"

#include <string.h>

#define CALL_BUDGET (100 * ORR_MILLISECOND)
#define CALLS_IN_A_FRAME 5      // at the full budget; more, and the player could not use the menu
#define REST_AFTER_SLOW_START 4 // times as long, for the same reason
#define SECONDS_FOR_OWN_BODY 2

orr_client_logic *orr_client_logic_create(const orr_client_logic_desc *desc) {
    orr_client_logic *logic = ORR_NEW(orr_client_logic);
    logic->desc = *desc;
    if (!desc->elements)
        logic->desc.elements = &logic->unseen;
    if (!desc->options.hook_budget)
        logic->desc.options.hook_budget = CALL_BUDGET;
    return logic;
}

static bool lock(const orr_client_logic *logic) {
    return !logic->desc.lock || logic->desc.lock(logic->desc.context);
}

static void unlock(const orr_client_logic *logic) {
    if (logic->desc.unlock)
        logic->desc.unlock(logic->desc.context);
}

static void report(void *context, const char *message) {
    const orr_client_logic *logic = context;
    logic->desc.failed(logic->desc.context, message);
}

static void clear_away(const orr_client_logic *logic) {
    orr_elements_free(logic->desc.elements);
    if (logic->desc.stopped)
        logic->desc.stopped(logic->desc.context);
}

static void discard(orr_client_logic *logic) {
    if (!logic->script)
        return;
    orr_script_destroy(logic->script);
    logic->script = NULL;
    clear_away(logic);
    logic->camera = (orr_camera_settings){0};
    logic->turn = (orr_vec3){0};
}

void orr_client_logic_destroy(orr_client_logic *logic) {
    if (!logic)
        return;
    discard(logic);
    orr_elements_free(&logic->unseen);
    orr_table_free(&logic->nodes);
    free(logic);
}

static bool is_over_budget(const orr_client_logic *logic) {
    return logic->spent > CALLS_IN_A_FRAME * logic->desc.options.hook_budget;
}

// Every call goes between these two. Gives when it began, or a negative time if there can be none.
static orr_time enter(orr_client_logic *logic) {
    return logic->script && !is_over_budget(logic) && lock(logic) ? orr_clock_thread() : -1;
}

static void leave(orr_client_logic *logic, orr_time began) {
    logic->spent += orr_clock_thread() - began;
    unlock(logic);
}

static void run_hook(orr_client_logic *logic, const char *hook) {
    orr_time began = enter(logic);
    if (began < 0)
        return;
    orr_script_run_hook(logic->script, hook, orr_world_delta(logic->world));
    leave(logic, began);
}

static void update(orr_world *world, void *state) {
    (void)world;
    run_hook(state, "update");
}

static void post_update(orr_world *world, void *state) {
    (void)world;
    run_hook(state, "post_update");
    orr_local_nodes_place(state);
}

static void update_physics(orr_world *world, void *state) {
    (void)world;
    run_hook(state, "update_physics");
}

static void swap(orr_world *world, void *state) {
    (void)world;
    run_hook(state, "swap");
}

static void deliver(orr_client_logic *logic, const orr_event *event) {
    orr_time began = enter(logic);
    if (began < 0)
        return;
    orr_script_deliver(logic->script, event);
    leave(logic, began);
}

// The daemon's messages come through here too, for modules, but the script has had them.
static void take_event(orr_world *world, void *state, const orr_event *event) {
    (void)world;
    if (event->type != ORR_EVENT_MESSAGE)
        deliver(state, event);
}

static uint32_t take_errors(void *state) {
    orr_client_logic *logic = state;
    return logic->script ? orr_script_take_errors(logic->script) : 0;
}

orr_logic orr_client_logic_hooks(orr_client_logic *logic) {
    return (orr_logic){.hooks = {.name = "client logic",
                                 .update = update,
                                 .event = take_event,
                                 .post_update = post_update,
                                 .update_physics = update_physics,
                                 .swap = swap},
                       .state = logic,
                       .take_errors = take_errors};
}

static void open_api(lua_State *lua) {
    orr_lua_open_ui(lua, orr_client_logic_of(lua)->desc.elements);
    orr_lua_open_camera(lua);
    orr_lua_open_local_nodes(lua);
    orr_lua_open_shown_players(lua);
    orr_lua_open_shown_world(lua);
}

static void use_handle(lua_State *lua, orr_lua_kind kind, uint64_t id, bool changes) {
    if (kind == ORR_LUA_NODE && !orr_node_is_local((orr_node){id}))
        luaL_error(lua, changes ? "client_logic cannot change a node of the daemon's; send it a "
                                  "message, or spawn a local node"
                                : "client_logic can read only the keys, pose, velocity, parent, "
                                  "player and properties of a node of the daemon's");
}

static void end_script(orr_client_logic *logic) {
    run_hook(logic, "shutdown");
    orr_local_nodes_remove(logic);
    discard(logic);
}

void orr_client_logic_stop(orr_client_logic *logic) {
    end_script(logic);
    logic->bundle = (orr_asset){0};
}

// The daemon has only compiled it, so its top level may fail here. The player then has none.
static void start(orr_client_logic *logic, orr_bytes bundle) {
    const char *why = logic->script ? "reload" : "fresh";
    end_script(logic);
    orr_error error;
    logic->script = orr_script_create(
        &(orr_script_desc){
            ORR_IN_CLIENT, bundle, .log = logic->desc.log, .options = logic->desc.options,
            .host = {logic, open_api, use_handle, .failed = report,
                     .player_state = orr_lua_shown_state, .spawned = orr_local_nodes_add}},
        &error);
    if (!logic->script) {
        clear_away(logic);
        orr_log_error(logic->desc.log, "%s", error.text);
        report(logic, error.text);
        return;
    }
    logic->world = logic->desc.local_world(logic->desc.context);
    orr_script_set_world(logic->script, logic->world);
    orr_script_init(logic->script, why);
}

// It comes a moment after the world, unless logic has disabled it.
static bool awaits_own_body(orr_client_logic *logic) {
    const orr_view *view = logic->desc.shown->view;
    bool is_missing = !logic->script && view->player.id && !view->spectator && !view->own;
    if (!is_missing || !logic->awaits_body)
        logic->awaited_since = view->time;
    logic->awaits_body = is_missing;
    return is_missing && fabs(view->time - logic->awaited_since) < SECONDS_FOR_OWN_BODY;
}

static bool follow_scene(orr_client_logic *logic) {
    orr_asset wanted = orr_world_scripts(orr_scene_world(logic->frame.scene)).client;
    if (memcmp(&wanted, &logic->bundle, sizeof wanted) == 0)
        return true;
    if (orr_asset_is_none(&wanted)) {
        orr_client_logic_stop(logic);
        return true;
    }
    orr_writer bytes = {0};
    bool is_here = !awaits_own_body(logic) && orr_clock_now() >= logic->next_start &&
                   logic->desc.read_asset(logic->desc.context, wanted, &bytes);
    if (is_here) {
        logic->bundle = wanted;
        orr_time began = orr_clock_thread();
        start(logic, orr_writer_bytes(&bytes));
        orr_time took = orr_clock_thread() - began;
        if (took > CALLS_IN_A_FRAME * logic->desc.options.hook_budget)
            logic->next_start = orr_clock_now() + REST_AFTER_SLOW_START * took;
    }
    orr_writer_free(&bytes);
    return is_here || logic->script;
}

static void stop_if_too_slow(orr_client_logic *logic) {
    if (logic->script && is_over_budget(logic)) {
        orr_error error;
        orr_fail(&error, "%s: took %.0f ms in one frame, and is off until a reload",
                 logic->script->name, orr_time_to_milliseconds(logic->spent));
        orr_log_error(logic->desc.log, "%s", error.text);
        report(logic, error.text);
        end_script(logic);
    }
    logic->spent = 0;
}

bool orr_client_logic_begin_frame(orr_client_logic *logic, const orr_client_frame *frame) {
    logic->earlier_actions = logic->frame.input.actions;
    logic->frame = *frame;
    stop_if_too_slow(logic);
    orr_elements_begin(logic->desc.elements);
    if (!lock(logic))
        return false;
    bool is_ready = follow_scene(logic);
    unlock(logic);
    return is_ready;
}

void orr_client_logic_hear(orr_client_logic *logic, const orr_link_event *event) {
    bool is_cue = event->type == ORR_LINK_EVENT_CUE;
    if (is_cue || event->type == ORR_LINK_EVENT_MESSAGE)
        deliver(logic,
                &(orr_event){is_cue ? ORR_EVENT_CUE : ORR_EVENT_MESSAGE, .player = event->player,
                             .name = event->name, .value = event->value, .values = event->values,
                             .value_count = event->value_count});
}

bool orr_client_logic_is_running(const orr_client_logic *logic) {
    return logic->script != NULL;
}

const orr_camera_settings *orr_client_logic_camera(const orr_client_logic *logic) {
    return &logic->camera;
}

bool orr_client_logic_take_turn(orr_client_logic *logic, orr_vec3 *direction) {
    *direction = logic->turn;
    logic->turn = (orr_vec3){0};
    return orr_vec3_length_squared(*direction) > 0;
}
