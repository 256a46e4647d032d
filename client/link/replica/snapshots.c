// What snapshots tell a scene.
#include "link/replica/scene_parts.h"

#include "base/math.h"

// Ticks for which a body that has left is kept, if no view gets as far as its leaving.
#define LONGEST_FAREWELL 128

static orr_scene_body *in_slot(const orr_scene *scene, orr_slot slot) {
    if (slot >= scene->slots.count || !scene->slots.items[slot].node.id)
        return NULL;
    return orr_table_find(&scene->bodies, scene->slots.items[slot].node.id);
}

static void leave(orr_scene *scene, orr_scene_body *body, orr_tick tick) {
    if (!body || body->slot == ORR_NO_SLOT)
        return;
    scene->slots.items[body->slot] = (orr_scene_slot){0};
    scene->leaving++;
    body->slot = ORR_NO_SLOT;
    body->left = tick;
}

static void drop(orr_scene *scene, orr_scene_body *body) {
    leave(scene, body, 0);
    scene->leaving--;
    if (!orr_scene_static(scene, body->node))
        orr_world_forget_node(scene->replica, body->node);
    orr_description_cache_release(&scene->descriptions, body->cached, &scene->retired);
    orr_table_remove(&scene->bodies, body);
}

// A body that has left keeps its slot in the replica, and so its properties, while it is drawn.
static void copy_unless_waiting(orr_scene *scene, orr_scene_body *body) {
    orr_node holder = orr_world_slot_holder(scene->replica, body->node);
    const orr_scene_body *before = holder.id ? orr_table_find(&scene->bodies, holder.id) : NULL;
    if (!before || before == body || !before->appearance.shown)
        orr_scene_copy_body(scene, body);
}

static bool enter(orr_scene *scene, const orr_snapshot_entry *entry, orr_tick tick) {
    if (entry->slot >= ORR_MAX_NODES || !entry->node.id)
        return false;
    orr_bytes encoded = {entry->description, entry->description_size};
    orr_cached_description *cached =
        orr_description_cache_acquire(&scene->descriptions, encoded, &scene->retired);
    if (!cached)
        return false;

    orr_scene_body *body = orr_table_find(&scene->bodies, entry->node.id);
    if (body && body->slot == entry->slot) {
        orr_description_cache_release(&scene->descriptions, body->cached, &scene->retired);
        body->cached = scene->slots.items[body->slot].cached = cached;
        copy_unless_waiting(scene, body);
        return true;
    }
    if (body)
        drop(scene, body);
    leave(scene, in_slot(scene, entry->slot), tick);

    if (entry->slot >= scene->slots.count)
        orr_array_resize(&scene->slots, entry->slot + 1);
    scene->slots.items[entry->slot] = (orr_scene_slot){entry->node, .cached = cached};
    body = orr_table_add(&scene->bodies, entry->node.id);
    body->cached = cached;
    body->slot = entry->slot;
    body->entered = tick;
    copy_unless_waiting(scene, body);
    return true;
}

static void add_state(orr_scene *scene, const orr_snapshot_state *state, orr_tick tick) {
    orr_scene_body *body = in_slot(scene, state->slot);
    if (!body)
        return;
    orr_interpolation_add(&body->buffer, tick, state, &scene->rules);
    scene->slots.items[state->slot].position = body->buffer.states[0].pose.position;
    body->appearance.revised = true;
    orr_scene_move_body(scene, body);

    // A sleeping body's precise state is not repeated, and holds until the body is seen to move.
    float moved = orr_vec3_distance(state->pose.position, body->precise.pose.position);
    if (body->precise.asleep && orr_ticks_after(tick, body->precise_tick) > 0 &&
        (!state->resting || state->teleported || moved > scene->position_step))
        body->has_precise = false;
}

static void add_precise(orr_scene *scene, const orr_precise_state *precise, orr_tick tick) {
    orr_scene_body *body = in_slot(scene, precise->slot);
    if (!body)
        return;
    body->has_precise = true;
    body->precise_tick = tick;
    body->precise = *precise;
}

static bool take_lead(orr_scene *scene, const orr_snapshot *snapshot) {
    const orr_scene_body *own = in_slot(scene, snapshot->own);
    scene->tick = snapshot->tick;
    scene->own = own ? own->node : (orr_node){0};
    for (size_t i = 0; i < snapshot->precise_count; i++) {
        add_precise(scene, &snapshot->precise[i], snapshot->tick);
        if (snapshot->precise[i].slot == snapshot->own)
            scene->controller = snapshot->controller;
    }
    return !snapshot->precise_count || orr_scene_take_player_state(scene, snapshot);
}

bool orr_scene_apply_snapshot(orr_scene *scene, const orr_snapshot *snapshot) {
    bool understood = true;
    for (size_t i = 0; i < snapshot->left_count; i++)
        leave(scene, in_slot(scene, snapshot->left[i]), snapshot->tick);
    for (size_t i = 0; i < snapshot->entry_count; i++)
        understood &= enter(scene, &snapshot->entries[i], snapshot->tick);
    for (size_t i = 0; i < snapshot->state_count; i++)
        add_state(scene, &snapshot->states[i], snapshot->tick);
    if (snapshot->leads && orr_ticks_after(snapshot->tick, scene->tick) >= 0)
        understood &= take_lead(scene, snapshot);

    bool is_watched = scene->retired.views > 0 && scene->leaving < ORR_SNAPSHOT_MAX_SLOTS;
    orr_scene_drop_departed(scene, snapshot->tick - (is_watched ? LONGEST_FAREWELL : 0));
    orr_world_tidy(scene->replica);
    return understood;
}

void orr_scene_drop_departed(orr_scene *scene, orr_tick tick) {
    for (uint32_t i = scene->bodies.count; scene->leaving > 0 && i-- > 0;) {
        orr_scene_body *body = &scene->bodies.items[i];
        if (body->slot == ORR_NO_SLOT && orr_ticks_after(tick, body->left) >= 0)
            drop(scene, body);
    }
}

void orr_scene_drop_bodies(orr_scene *scene) {
    while (scene->bodies.count)
        drop(scene, &orr_array_last(&scene->bodies));
    orr_scene_forget_prediction(scene);
    scene->has_player_state = false;
    scene->player_state.projectile_count = 0;
    scene->own = (orr_node){0};
    scene->controller = (orr_controller_state){0};
}
