#include "link/prediction/node_copies.h"

#include "base/heading.h"
#include "world/change.h"
#include "world/components/component.h"
#include "world/control/controller.h"

#define STAND_IN_SECONDS 1
#define ABSENT (UINT64_C(1) << 30) // in a handle's index, where no world has a node

// The daemon's state of a node at a tick.
typedef struct server_state {
    orr_body_state state;
    bool resting;
    bool has_velocity; // as opposed to one worked out from its positions
    float tolerance;   // metres; infinite for a guess from older states
    uint8_t teleports;
} server_state;

typedef struct update {
    orr_prediction_world *prediction;
    orr_world *world;
    const orr_scene *scene;
    orr_tick tick;
} update;

static server_state server_state_of(const update *in, const orr_scene_body *body) {
    orr_body_sample sample =
        orr_interpolation_at(&body->buffer, (orr_moment){in->tick, 0}, &in->scene->rules);
    const orr_precise_state *precise = &body->precise;
    if (body->has_precise && (body->precise_tick == in->tick || precise->asleep))
        return (server_state){{precise->pose, precise->velocity, precise->angular_velocity},
                              precise->asleep,
                              true,
                              ORR_PRECISE_TOLERANCE,
                              sample.teleports};

    bool is_known = sample.resting || orr_ticks_after(body->buffer.states[0].tick, in->tick) >= 0;
    return (server_state){sample.state, sample.resting, sample.resting,
                          is_known ? 2 * in->scene->position_step : INFINITY, sample.teleports};
}

static bool is_near(orr_pose a, orr_pose b, float tolerance) {
    orr_quat turn = orr_quat_mul(a.rotation, orr_quat_conjugate(b.rotation));
    return orr_vec3_distance(a.position, b.position) <= tolerance &&
           orr_vec3_length(orr_quat_imaginary(turn)) <= 2 * tolerance;
}

static bool agrees(const update *in, const orr_node_copy *copy, const server_state *server) {
    orr_body_state state = orr_node_world_state(in->world, copy->copy);
    if (!is_near(state.pose, server->state.pose, server->tolerance))
        return false;
    return !server->has_velocity || copy->root.id ||
           (orr_vec3_distance(state.velocity, server->state.velocity) < 10 * server->tolerance &&
            orr_vec3_distance(state.angular_velocity, server->state.angular_velocity) <
                40 * server->tolerance);
}

static void place(const update *in, orr_node copy, const server_state *server) {
    orr_node_set_pose(in->world, copy, server->state.pose);
    orr_body_set_velocity(in->world, copy, server->state.velocity);
    orr_body_set_angular_velocity(in->world, copy, server->state.angular_velocity);
    if (server->resting)
        orr_world_apply(in->world, &(orr_change){ORR_CHANGE_SETTLE, .node = copy});
}

// A node that hangs from a bone is not where its description says, so there the daemon's state
// gives its place on the root.
static orr_pose place_on_root(const update *in, orr_node root, orr_pose described,
                              const server_state *server) {
    orr_pose origin = orr_node_pose(in->world, root);
    return is_near(orr_pose_mul(origin, described), server->state.pose, server->tolerance)
               ? described
               : orr_pose_relative(origin, server->state.pose);
}

// Another player most likely goes on as before.
static orr_input guess_input(orr_body_state state, const orr_controller_desc *controller) {
    float yaw = orr_quat_yaw(state.pose.rotation);
    orr_quat facing = orr_quat_from_axis_angle((orr_vec3){0, 1, 0}, yaw);
    orr_vec3 move = orr_vec3_scale(orr_quat_unrotate(facing, state.velocity),
                                   1 / orr_controller_resolve(controller).speed);
    return (orr_input){.right = move.x, .forward = -move.z, .yaw = yaw};
}

static void drop_player(orr_world *world, orr_node_copy *copy) {
    if (copy->player.id)
        orr_world_drop_player(world, copy->player);
    copy->player = (orr_player){0};
}

// Other players' states are only read, so no replay hangs on them.
static void copy_state(const update *in, const orr_node_copy *copy) {
    const orr_world_settings *settings = orr_world_get_settings(in->world);
    for (uint32_t field = 0; field < settings->state_count; field++) {
        orr_value value = orr_node_published_state(in->scene->replica, copy->node, field);
        if (value.type != ORR_VALUE_NODE)
            orr_player_set_state(in->world, copy->player, settings->state[field].name, value);
    }
}

// `own_motion` is the daemon's state, less the velocity of any platform that carries it.
static bool update_controller(const update *in, orr_node_copy *copy, orr_player player,
                              orr_body_state own_motion) {
    const orr_roster_entry *found =
        player.id ? orr_table_find(&in->scene->players, player.id) : NULL;
    const orr_controller_desc *controller = found ? &found->entry->controller : NULL;
    uint64_t revision = found && orr_controller_check(controller, NULL) ? found->revision : 0;
    bool is_own = copy->node.id == in->scene->own.id;
    if (revision)
        copy->guess = guess_input(own_motion, controller);
    if (copy->player.id && !is_own)
        copy_state(in, copy);
    // The roster comes reliably, and so later than the controller in a player state.
    if (revision == copy->controller_revision ||
        (revision && copy->player.id && is_own && in->scene->has_player_state))
        return false;
    copy->controller_revision = revision;
    if (!revision)
        drop_player(in->world, copy);
    orr_world_apply(in->world, &(orr_change){revision ? ORR_CHANGE_CONTROLLER : ORR_CHANGE_RELEASE,
                                             .node = copy->copy, .controller = controller});
    if (revision && !copy->player.id)
        copy->player = orr_world_copy_player(in->world, copy->copy, found->entry->name, is_own);
    return true;
}

// Returns whether that is a change.
static bool set_component(const update *in, const orr_node_copy *copy, orr_component_kind kind,
                          const void *value) {
    const void *before = orr_component_get(in->world, copy->copy, kind);
    if (value && before ? orr_describe_equal(orr_component_types[kind].fields, value, before)
                        : value == before)
        return false;
    return orr_component_set(in->world, copy->copy, kind, value);
}

// Those that the simulation reads.
static bool update_components(const update *in, const orr_node_copy *copy) {
    static const orr_component_kind kinds[] = {ORR_COMPONENT_COLLISION, ORR_COMPONENT_LOCOMOTION,
                                               ORR_COMPONENT_VEHICLE, ORR_COMPONENT_CARRIED};
    bool changed = false;
    for (size_t i = 0; copy->copy.id && i < ORR_COUNT(kinds); i++)
        changed |= set_component(in, copy, kinds[i],
                                 orr_component_get(in->scene->replica, copy->node, kinds[i]));
    return changed;
}

// A mover's path may be out of date, as it comes reliably and states do not. It is followed only
// while the daemon's body is on it.
static bool update_mover(const update *in, const orr_node_copy *copy, const server_state *server) {
    const orr_mover *mover = orr_component_get(in->scene->replica, copy->node, ORR_COMPONENT_MOVER);
    orr_pose pose;
    if (mover && !(orr_mover_pose(mover, orr_world_time(in->world), &pose) &&
                   is_near(pose, server->state.pose, server->tolerance + 0.002f)))
        mover = NULL;
    return set_component(in, copy, ORR_COMPONENT_MOVER, mover);
}

static orr_node_copy *need_copy(const update *in, orr_node node) {
    orr_node_copy *copy = orr_table_find(&in->prediction->nodes, node.id);
    return copy ? copy : orr_table_add(&in->prediction->nodes, node.id);
}

static bool is_outdated(const update *in, const orr_node_copy *copy, orr_role role,
                        const orr_cached_description *cached, orr_node root) {
    return copy->description_id != cached->id || copy->role != role || copy->root.id != root.id ||
           !orr_node_exists(in->world, copy->copy) ||
           orr_node_form_id(in->world, copy->copy) != copy->form_id;
}

// Returns whether the world changed. It refuses a form whose geometry has yet to be offered.
static bool make_copy(const update *in, orr_node_copy *copy, orr_role role,
                      const orr_cached_description *cached, orr_node root, orr_pose pose) {
    orr_node_desc desc = {cached->description->name, cached->description->form, pose,
                          .parent = root};
    if (role == ORR_ROLE_STAND_IN)
        desc.form = (orr_form){.color = desc.form.color};
    if (role != ORR_ROLE_MOVING)
        desc.form.body.motion = ORR_MOTION_STATIC;
    else if (cached->description->parent.id)
        desc.form.body.motion = ORR_MOTION_KINEMATIC;
    orr_node before = copy->copy;
    copy->copy = orr_world_copy_node(in->world, before, &desc);
    if (copy->copy.id != before.id) {
        copy->controller_revision = 0;
        drop_player(in->world, copy);
        if (before.id)
            orr_node_destroy(in->world, before);
    }
    copy->role = role;
    copy->description_id = cached->id;
    copy->form_id = copy->copy.id ? orr_node_form_id(in->world, copy->copy) : 0;
    copy->root = root;
    copy->predicted =
        copy->copy.id && role == ORR_ROLE_MOVING && desc.form.volume.kind == ORR_VOLUME_NONE;
    return before.id || copy->copy.id;
}

static bool update_static(const update *in, orr_node node) {
    orr_node_copy *copy = need_copy(in, node);
    const orr_cached_description *cached = orr_scene_static(in->scene, node);
    bool is_new = is_outdated(in, copy, ORR_ROLE_STATIC, cached, (orr_node){0});
    bool changed = false;
    if (is_new || in->prediction->statics_revision != in->scene->statics_revision) {
        orr_pose pose = orr_node_pose(in->scene->replica, node);
        if (is_new || !is_near(orr_node_pose(in->world, copy->copy), pose, 1e-6f))
            changed = make_copy(in, copy, ORR_ROLE_STATIC, cached, (orr_node){0}, pose);
    }
    return update_components(in, copy) || changed;
}

// It bursts only while the own player is its owner.
static bool claim(const update *in, const orr_node_copy *copy) {
    const orr_node_copy *own = orr_table_find(&in->prediction->nodes, in->scene->own.id);
    orr_node_desc desc;
    return own && orr_node_describe(in->world, copy->copy, &desc) &&
           desc.audience.owner.id != own->player.id &&
           orr_node_set_audience(in->world, copy->copy, (orr_audience){.owner = own->player});
}

// An attached node hangs from its root if that is simulated too. Otherwise it coasts.
static bool update_body(const update *in, orr_choice choice, const orr_scene_body *body) {
    orr_pose described;
    const orr_scene_body *top = orr_scene_root(in->scene, body, &described);
    const orr_node_copy *above = top ? orr_table_find(&in->prediction->nodes, top->node.id) : NULL;
    bool hangs = above && above->role == ORR_ROLE_MOVING && choice.role == ORR_ROLE_MOVING;
    orr_node root = hangs ? above->copy : (orr_node){0};

    orr_node_copy *copy = need_copy(in, choice.node);
    server_state server = server_state_of(in, body);
    // A projectile's own course is better than any that could be guessed from a state or two.
    if (choice.is_projectile && !server.has_velocity && copy->copy.id)
        return false;
    server.has_velocity &= choice.role == ORR_ROLE_MOVING;
    orr_body_state own_motion = server.state;
    own_motion.velocity =
        orr_vec3_sub(own_motion.velocity, orr_node_ride_velocity(in->world, copy->copy));
    bool is_new = is_outdated(in, copy, choice.role, body->cached, root) ||
                  !orr_node_is_active(in->world, copy->copy);
    bool changed = is_new || !agrees(in, copy, &server);
    if (is_new || (changed && root.id))
        changed =
            make_copy(in, copy, choice.role, body->cached, root,
                      root.id ? place_on_root(in, root, described, &server) : server.state.pose);
    if (changed && !root.id)
        place(in, copy->copy, &server);
    copy->teleports = server.teleports;
    if (!copy->copy.id)
        return changed;
    if (choice.is_projectile)
        changed |= claim(in, copy);
    changed |= update_controller(in, copy, body->cached->description->player, own_motion);
    changed |= update_components(in, copy);
    return update_mover(in, copy, &server) || changed;
}

static bool is_known(const orr_scene *scene, orr_node node) {
    const orr_scene_body *body = orr_table_find(&scene->bodies, node.id);
    return body ? body->buffer.count > 0 : orr_scene_static(scene, node) != NULL;
}

static bool update_stand_in(const update *in, orr_node node) {
    const orr_scene_body *body = orr_table_find(&in->scene->bodies, node.id);
    const orr_cached_description *cached = body ? body->cached : orr_scene_static(in->scene, node);
    orr_pose pose = body ? body->buffer.states[0].pose : orr_node_pose(in->scene->replica, node);
    orr_node_copy *copy = need_copy(in, node);
    bool changed = is_outdated(in, copy, ORR_ROLE_STAND_IN, cached, (orr_node){0});
    if (changed)
        changed = make_copy(in, copy, ORR_ROLE_STAND_IN, cached, (orr_node){0}, pose);
    else
        orr_node_set_pose(in->world, copy->copy, pose);
    if (copy->copy.id) // for the surfaces that casts report
        set_component(in, copy, ORR_COMPONENT_COLLISION,
                      orr_component_get(in->scene->replica, node, ORR_COMPONENT_COLLISION));
    return (copy->copy.id && update_controller(in, copy, cached->description->player,
                                               (orr_body_state){.pose = pose})) ||
           changed;
}

static update update_of(orr_prediction_world *prediction) {
    return (update){prediction, prediction->world, prediction->scene, prediction->scene->tick};
}

bool orr_copy_update(orr_prediction_world *prediction, orr_choice choice) {
    update in = update_of(prediction);
    if (choice.role == ORR_ROLE_STATIC)
        return update_static(&in, choice.node);
    if (choice.role != ORR_ROLE_STAND_IN)
        return update_body(&in, choice, orr_table_find(&in.scene->bodies, choice.node.id));
    if (is_known(in.scene, choice.node))
        return update_stand_in(&in, choice.node);
    orr_copy_remove(prediction, need_copy(&in, choice.node));
    return true;
}

void orr_copy_remove(orr_prediction_world *prediction, orr_node_copy *copy) {
    drop_player(prediction->world, copy);
    orr_node_destroy(prediction->world, copy->copy);
    orr_table_remove(&prediction->nodes, copy);
}

orr_node_copy *orr_copy_of_local(const orr_prediction_world *prediction, orr_node local) {
    ORR_EACH (copy, &prediction->nodes)
        if (copy->copy.id == local.id)
            return copy;
    return NULL;
}

// The provisional node that a projectile of the daemon's will turn out to be, if any.
static orr_node provisional_for(const orr_prediction_world *prediction, orr_node node) {
    uint32_t serial = orr_scene_serial_of(prediction->scene, node);
    const orr_projectile *own;
    for (uint32_t i = 0; (own = orr_world_provisional_at(prediction->world, i)); i++)
        if (own->serial == serial)
            return own->node;
    return (orr_node){0};
}

orr_node orr_prediction_import(orr_prediction_world *prediction, orr_node node) {
    update in = update_of(prediction);
    orr_node provisional = provisional_for(prediction, node);
    if (!node.id || provisional.id)
        return provisional;
    if (!orr_table_find(&prediction->nodes, node.id) && is_known(in.scene, node))
        update_stand_in(&in, node);
    orr_node_copy *copy = orr_table_find(&prediction->nodes, node.id);
    if (!copy || !copy->copy.id)
        return (orr_node){node.id | ABSENT};
    copy->wanted_until =
        in.tick + (orr_tick)STAND_IN_SECONDS * orr_world_get_settings(in.world)->tick_rate;
    return copy->copy;
}

orr_node orr_prediction_export(const orr_prediction_world *prediction, orr_node local) {
    if (!local.id || local.id & ABSENT)
        return (orr_node){local.id & ~ABSENT};
    const orr_projectile *own;
    for (uint32_t i = 0; (own = orr_world_provisional_at(prediction->world, i)); i++)
        if (own->node.id == local.id)
            return orr_provisional_node(own->serial);
    const orr_node_copy *copy = orr_copy_of_local(prediction, local);
    return copy ? copy->node : (orr_node){0};
}
