// A world's settings: their defaults and their limits.
#include <string.h>

#include "base/text.h"
#include "world/control/controller.h"
#include "world/internal.h"

// Deep enough to watch a long fall, and no deeper: a falling body never sleeps.
#define DEFAULT_FLOOR (-10000.0f)
#define PLAYER_FALL 50.0f

orr_world_settings orr_world_default_settings(void) {
    const float far = ORR_PHYSICS_MAX_COORDINATE;
    return (orr_world_settings){
        .tick_rate = 60,
        .iterations = 1,
        .substeps = ORR_PHYSICS_DEFAULT_SUBSTEPS,
        .gravity = {0, -9.81f, 0},
        .sleep = true,
        .bounds = {{-far, DEFAULT_FLOOR, -far}, {far, far, far}},
        .network = {.snapshot_rate = 30,
                    .interest_radius = 50,
                    .budget_kbit = 256,
                    .position_steps = 512,
                    .rotation_bits = 10},
        .player = {.spawn_points = {{0, 2, 0}}, .spawn_point_count = 1},
        .actions = {{"jump", "Space"}},
        .action_count = 1,
    };
}

static bool within(const char *name, double value, double low, double high, orr_error *error) {
    return (value >= low && value <= high) ||
           orr_fail(error, "%s is %g, but must be from %g to %g", name, value, low, high);
}

static bool is_place(const char *name, orr_vec3 place, orr_error *error) {
    const double far = ORR_PHYSICS_MAX_COORDINATE;
    return within(name, place.x, -far, far, error) && within(name, place.y, -far, far, error) &&
           within(name, place.z, -far, far, error);
}

static bool is_name(const char name[ORR_MAX_NAME + 1], const char *what, orr_error *error) {
    size_t size = strnlen(name, ORR_MAX_NAME + 1);
    return (size <= ORR_MAX_NAME && orr_text_is_valid(name, size)) ||
           orr_fail(error, "%s must be UTF-8 of at most %d bytes", what, ORR_MAX_NAME);
}

static bool check_bounds(orr_bounds bounds, orr_error *error) {
    if (!is_place("a bound", bounds.min, error) || !is_place("a bound", bounds.max, error))
        return false;
    orr_vec3 size = orr_vec3_sub(bounds.max, bounds.min);
    return (size.x > 0 && size.y > 0 && size.z > 0) ||
           orr_fail(error, "the bounds' min must be below their max on every axis");
}

static bool check_network(const orr_network_settings *network, orr_error *error) {
    return within("snapshot_rate", network->snapshot_rate, 0.01, 1000, error) &&
           within("interest_radius", network->interest_radius, 0.01, 4e6, error) &&
           within("budget_kbit", network->budget_kbit, 1, 1e7, error) &&
           within("position_steps", network->position_steps, 16, 16384, error) &&
           within("rotation_bits", network->rotation_bits, 6, 15, error);
}

static bool check_player(const orr_player_settings *player, orr_error *error) {
    if (!within("the number of spawn points", player->spawn_point_count, 1, ORR_MAX_SPAWN_POINTS,
                error))
        return false;
    for (uint32_t i = 0; i < player->spawn_point_count; i++)
        if (!is_place("a spawn point", player->spawn_points[i], error))
            return false;
    return within("spread", player->spread, 0, ORR_PHYSICS_MAX_COORDINATE, error) &&
           orr_controller_check(&player->controller, error);
}

static bool check_actions(const orr_world_settings *settings, orr_error *error) {
    if (!within("the number of actions", settings->action_count, 1, ORR_MAX_ACTIONS, error))
        return false;
    for (uint32_t i = 0; i < settings->action_count; i++) {
        const orr_action *action = &settings->actions[i];
        if (!is_name(action->name, "an action's name", error) ||
            !is_name(action->key, "an action's key", error))
            return false;
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if (strcmp(settings->actions[earlier].name, action->name) == 0)
                return orr_fail(error, "the action \"%s\" is declared twice", action->name);
    }
    return true;
}

bool orr_world_check_settings(const orr_world_settings *settings, orr_error *error) {
    return is_name(settings->name, "the world's name", error) &&
           within("tick_rate", settings->tick_rate, 1, 1000, error) &&
           within("iterations", settings->iterations, 1, 64, error) &&
           within("substeps", settings->substeps, 1, ORR_PHYSICS_MAX_SUBSTEPS, error) &&
           is_place("gravity", settings->gravity, error) && check_bounds(settings->bounds, error) &&
           check_network(&settings->network, error) && check_player(&settings->player, error) &&
           check_actions(settings, error);
}

orr_physics_settings orr_settings_for_physics(const orr_world_settings *settings) {
    return (orr_physics_settings){.gravity = settings->gravity,
                                  .substeps = settings->substeps,
                                  .never_sleep = !settings->sleep,
                                  .bounds = settings->bounds};
}

// Nobody wants to fall for the 45 seconds that the default floor allows. So unless the world sets
// its own, players turn back a little below the lowest thing that they could have landed on.
float orr_settings_fall_height(const orr_world *world) {
    const orr_world_settings *settings = &world->settings;
    if (settings->bounds.min.y != DEFAULT_FLOOR)
        return -INFINITY;
    float lowest = INFINITY;
    for (uint32_t i = 0; i < settings->player.spawn_point_count; i++)
        lowest = orr_min(lowest, settings->player.spawn_points[i].y);
    ORR_EACH (node, &world->contents.nodes)
        if (node->body.id && orr_node_motion(node) != ORR_MOTION_DYNAMIC)
            lowest =
                orr_min(lowest, orr_physics_body_bounds(world->contents.physics, node->body).min.y);
    return lowest - PLAYER_FALL;
}
