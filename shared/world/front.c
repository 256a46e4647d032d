// Writes the front copy. A change only lists its slot, and the publish visits the listed slots.
// The exception is a step's results, which go straight in: no output runs between a step's end and
// the next publish, and copying them twice would cost more than all the rest.
#include "base/text.h"
#include "world/internal.h"

#define PUBLIC_FLAGS (ORR_FRONT_REREAD - 1u)

const orr_front *orr_world_front(const orr_world *world) {
    return &world->publisher.front;
}

static orr_front_change *pending_change(orr_publisher *publisher, uint32_t index) {
    if (index >= publisher->pending_at.count)
        orr_array_resize(&publisher->pending_at, index + 1);
    uint32_t *at = &publisher->pending_at.items[index];
    if (!*at) {
        orr_array_push(&publisher->pending, (orr_front_change){.index = index});
        *at = publisher->pending.count;
    }
    return &publisher->pending.items[*at - 1];
}

void orr_front_mark(orr_world *world, uint32_t index, uint32_t flags) {
    if (!world->is_replica)
        pending_change(&world->publisher, index)->flags |= flags | ORR_FRONT_MARKED;
}

const orr_front_node *orr_front_if_current(const orr_world *world, uint32_t index) {
    const orr_publisher *publisher = &world->publisher;
    if (index >= publisher->nodes.count || publisher->pending_at.items[index])
        return NULL;
    return publisher->nodes.items[index].node.id ? &publisher->nodes.items[index] : NULL;
}

static void set_state(orr_front_node *node, const orr_body_state *state, bool asleep) {
    node->pose = state->pose;
    node->velocity = state->velocity;
    node->angular_velocity = state->angular_velocity;
    node->asleep = asleep;
}

void orr_front_move(orr_world *world, const orr_physics_move *move) {
    orr_publisher *publisher = &world->publisher;
    uint32_t index = (uint32_t)move->tag;
    orr_front_change *change = pending_change(publisher, index);
    if (index >= publisher->nodes.count || publisher->nodes.items[index].node.id != move->tag)
        return;
    orr_front_node *node = &publisher->nodes.items[index];
    if (world->steps_in_tick == 0 || !(change->flags & ORR_FRONT_MOVED))
        change->previous_pose = node->pose;
    change->flags |= ORR_FRONT_MOVED;
    set_state(node, &move->state, move->fell_asleep);
}

static void pass_down(orr_world *world, uint32_t index, uint32_t flags) {
    ORR_EACH_CHILD (child, world, index) {
        orr_front_mark(world, child, flags);
        pass_down(world, child, flags);
    }
}

static void mark_descendants(orr_world *world) {
    const orr_front_changes *pending = &world->publisher.pending;
    for (uint32_t i = 0, listed = pending->count; i < listed; i++) {
        uint32_t index = pending->items[i].index, flags = pending->items[i].flags;
        if (!(flags & ORR_FRONT_MARKED) || index >= world->contents.nodes.count ||
            !orr_node_at(world, index)->active)
            continue;
        uint32_t inherited = flags & (ORR_FRONT_REREAD | ORR_FRONT_JUMPED | ORR_FRONT_AUDIENCE);
        inherited |= flags & ORR_FRONT_MOVED ? ORR_FRONT_REREAD : 0;
        if (inherited)
            pass_down(world, index, inherited);
    }
}

static bool is_restricted(const orr_world *world, uint32_t index) {
    for (; index != ORR_NO_INDEX; index = orr_node_at(world, index)->parent) {
        const orr_node_record *record = orr_node_at(world, index);
        if (record->audience.relevance || record->audience.groups || record->hidden)
            return true;
    }
    return false;
}

static void vacate(orr_front_node *node, orr_front_detail *detail) {
    orr_shared_form_release(node->form);
    if (*detail->name)
        free((char *)detail->name);
    *node = (orr_front_node){.revision = node->revision, .teleports = node->teleports};
    *detail = (orr_front_detail){.name = ""};
}

static void describe(const orr_world *world, uint32_t index, orr_front_node *node,
                     orr_front_detail *detail) {
    const orr_node_record *record = orr_node_at(world, index);
    orr_shared_form_retain(&record->form->shared);
    if (node->form)
        orr_shared_form_release(node->form);
    node->form = &record->form->shared;
    node->revision++;
    node->motion = (uint8_t)orr_node_motion(record);
    detail->parent = orr_node_handle(world, record->parent);
    detail->local_pose = detail->parent.id ? record->local_pose : (orr_pose){0};
    detail->player = orr_player_handle(world, record->player);
}

// Writes what `flags` say is out of date in a slot that holds its node, and returns what changed.
static uint32_t update_slot(orr_world *world, orr_front_change *change, uint32_t flags) {
    uint32_t index = change->index;
    orr_front_node *node = &world->publisher.nodes.items[index];
    orr_front_detail *detail = &world->publisher.details.items[index];
    if (!(flags & ORR_FRONT_MOVED))
        change->previous_pose = node->pose;
    if (flags & ORR_FRONT_REVISED)
        describe(world, index, node, detail);
    if (flags & ORR_FRONT_AUDIENCE) {
        detail->audience = orr_node_at(world, index)->audience;
        node->restricted = is_restricted(world, index);
    }
    if (flags & ORR_FRONT_REREAD) {
        orr_body_state state = orr_node_state(world, index);
        set_state(node, &state, orr_body_asleep(world, node->node));
        flags |= ORR_FRONT_MOVED;
    }
    if (flags & ORR_FRONT_JUMPED) {
        node->teleports++;
        change->previous_pose = node->pose;
    }
    return flags & PUBLIC_FLAGS;
}

static uint32_t publish_slot(orr_world *world, orr_front_change *change) {
    uint32_t index = change->index, flags = 0;
    orr_front_node *node = &world->publisher.nodes.items[index];
    orr_front_detail *detail = &world->publisher.details.items[index];
    bool present = index < world->contents.nodes.count && orr_node_at(world, index)->active;
    change->was_static = node->node.id && node->motion == ORR_MOTION_STATIC;
    if (node->node.id && (!present || change->flags & ORR_FRONT_ADDED)) {
        change->removed = node->node;
        vacate(node, detail);
        flags = ORR_FRONT_REMOVED;
    }
    if (!present)
        return flags;
    if (node->node.id)
        return update_slot(world, change, change->flags);

    const char *name = orr_names_get(&world->contents.node_names, index);
    detail->name = *name ? orr_text_duplicate(name) : "";
    node->node = orr_node_handle(world, index);
    update_slot(world, change,
                ORR_FRONT_REVISED | ORR_FRONT_AUDIENCE | ORR_FRONT_REREAD | ORR_FRONT_JUMPED);
    return flags | ORR_FRONT_ADDED;
}

static void publish_nodes(orr_world *world) {
    orr_publisher *publisher = &world->publisher;
    orr_world_update_nodes(world);
    mark_descendants(world);
    orr_array_resize(&publisher->nodes, publisher->pending_at.count);
    orr_array_resize(&publisher->details, publisher->pending_at.count);
    orr_array_resize(&publisher->uncaptured, publisher->pending_at.count);
    orr_front_changes changes = publisher->pending;
    uint32_t kept = 0;
    ORR_EACH (change, &changes) {
        publisher->pending_at.items[change->index] = 0;
        publisher->uncaptured.items[change->index] = true;
        if (change->flags & ORR_FRONT_MARKED)
            change->flags = publish_slot(world, change);
        if (change->flags)
            changes.items[kept++] = *change;
    }
    changes.count = kept;
    publisher->pending = publisher->published;
    publisher->pending.count = 0;
    publisher->published = changes;
}

static const orr_player_state *publish_state(orr_world *world, uint32_t index) {
    orr_player_state *state = &world->publisher.states.items[index];
    orr_projectiles_expire(world, &world->players.items[index].shared->state);
    orr_player_state_copy(world, orr_player_handle(world, index), state);
    return state;
}

static void publish_players(orr_world *world) {
    orr_publisher *publisher = &world->publisher;
    orr_array_resize(&publisher->players, world->players.count);
    if (world->updates.have_run)
        orr_array_resize(&publisher->states, world->players.count);
    ORR_EACH (driver, &world->contents.drivers)
        __builtin_prefetch(driver->state);
    for (uint32_t index = 0; index < world->players.count; index++) {
        const orr_player_record *record = &world->players.items[index];
        const orr_driver *driver = orr_player_driver(world, record);
        bool plays = driver && orr_node_at(world, driver->node)->active;
        const orr_driver *steered = driver ? orr_steered_driver(world, driver->node) : NULL;
        publisher->players.items[index] = (orr_front_player){
            .player = orr_player_handle(world, index),
            .node = plays ? record->node : (orr_node){0},
            .groups = record->groups,
            .revision = record->revision,
            .viewpoint =
                plays ? publisher->nodes.items[driver->node].pose.position : record->viewpoint,
            .input = record->input,
            .controller = steered ? orr_controller_pack(steered->desc.kind, steered->state)
                                  : (orr_controller_state){0},
            .state = plays && world->updates.have_run ? publish_state(world, index) : NULL,
        };
    }
}

void orr_world_publish(orr_world *world) {
    orr_publisher *publisher = &world->publisher;
    publish_nodes(world);
    publish_players(world);
    orr_paint_publish(world);
    if (publisher->settings_changed)
        publisher->settings = world->settings;
    if (publisher->hidden_changed) {
        publisher->hidden.count = 0;
        ORR_EACH (pair, &world->contents.hidden)
            orr_array_push(&publisher->hidden, *pair);
    }
    publisher->settings_changed = publisher->hidden_changed = false;
    publisher->front = (orr_front){.serial = publisher->front.serial + 1,
                                   .epoch = publisher->epoch,
                                   .tick = world->tick,
                                   .settings = &publisher->settings,
                                   .nodes = publisher->nodes.items,
                                   .details = publisher->details.items,
                                   .node_count = publisher->nodes.count,
                                   .changes = publisher->published.items,
                                   .change_count = publisher->published.count,
                                   .players = publisher->players.items,
                                   .player_count = publisher->players.count,
                                   .hidden = publisher->hidden.items,
                                   .hidden_count = publisher->hidden.count};
}

void orr_publisher_free(orr_publisher *publisher) {
    for (uint32_t index = 0; index < publisher->nodes.count; index++)
        if (publisher->nodes.items[index].node.id)
            vacate(&publisher->nodes.items[index], &publisher->details.items[index]);
    orr_array_free(&publisher->nodes);
    orr_array_free(&publisher->details);
    orr_array_free(&publisher->players);
    orr_array_free(&publisher->states);
    orr_array_free(&publisher->hidden);
    orr_array_free(&publisher->published);
    orr_array_free(&publisher->pending);
    orr_array_free(&publisher->pending_at);
    orr_array_free(&publisher->uncaptured);
}
