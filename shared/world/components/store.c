#include "world/internal.h"

const orr_component_list *orr_components_of(const orr_world *world, orr_holder holder) {
    if (holder.player.id)
        return orr_slots_hold(&world->player_slots, holder.player.id)
                   ? &world->players.items[orr_player_index(holder.player)].components
                   : NULL;
    if (!holder.node.id)
        return &world->contents.components.of_world;
    const orr_node_extras *extras = orr_slots_hold(&world->contents.node_slots, holder.node.id)
                                        ? orr_node_at(world, orr_node_index(holder.node))->extras
                                        : NULL;
    return extras ? &extras->components : NULL;
}

static orr_component *find(const orr_component_list *list, orr_component_kind kind) {
    for (uint32_t i = 0; list && i < list->count; i++)
        if (list->items[i].kind == kind)
            return &list->items[i];
    return NULL;
}

const void *orr_component_find(const orr_component_list *list, orr_component_kind kind) {
    const orr_component *component = find(list, kind);
    return component ? component->memory.data : NULL;
}

const void *orr_component_get(const orr_world *world, orr_node node, orr_component_kind kind) {
    if (node.id && !world->contents.components.holders[kind].count)
        return NULL; // without a wait for the node's memory
    return orr_component_find(orr_components_of(world, (orr_holder){.node = node}), kind);
}

const void *orr_component_read(const orr_world *world, orr_node node, orr_component_kind kind) {
    const void *value = orr_component_get(world, node, kind);
    return value ? value : &orr_component_types[kind].initial;
}

const orr_node *orr_component_holders(const orr_world *world, orr_component_kind kind,
                                      uint32_t *count) {
    *count = world->contents.components.holders[kind].count;
    return world->contents.components.holders[kind].items;
}

static void drop(orr_world *world, orr_holder holder, orr_component_list *list,
                 orr_component *component) {
    orr_component_store *store = &world->contents.components;
    orr_component_kind kind = component->kind;
    if (holder.node.id) {
        orr_holder last = {.node = orr_array_last(&store->holders[kind])};
        find(orr_components_of(world, last), kind)->listed_at = component->listed_at;
        orr_array_remove_swap(&store->holders[kind], component->listed_at);
    }
    orr_writer_free(&component->memory);
    orr_array_remove_swap(list, component - list->items);
}

void orr_component_store_put(orr_world *world, orr_holder holder, orr_component_kind kind,
                             const void *value) {
    orr_component_store *store = &world->contents.components;
    if (holder.node.id)
        orr_node_need_extras(world, orr_node_index(holder.node));
    orr_component_list *list = (orr_component_list *)orr_components_of(world, holder);
    orr_component *component = find(list, kind);
    if (value && !component) {
        component = orr_array_add(list);
        *component = (orr_component){kind, .listed_at = store->holders[kind].count};
        if (holder.node.id)
            orr_array_push(&store->holders[kind], holder.node);
    }
    if (value)
        orr_describe_copy(&component->memory, orr_component_types[kind].fields, value);
    else if (component)
        drop(world, holder, list, component);
    if (kind == ORR_COMPONENT_COLLISION && holder.node.id)
        orr_body_follow_collision(world, orr_node_index(holder.node));
    if (kind == ORR_COMPONENT_VEHICLE && !world->is_replica)
        orr_driver_follow_vehicle(world, holder.node, value);
    if (kind == ORR_COMPONENT_CARRIED && !world->is_replica)
        orr_hierarchy_refresh(world, orr_node_index(holder.node));
}

void orr_component_list_free(orr_world *world, orr_holder holder, orr_component_list *list) {
    while (list->count)
        drop(world, holder, list, list->items);
    orr_array_free(list);
}

void orr_component_store_free(orr_world *world) {
    orr_component_store *store = &world->contents.components;
    orr_component_list_free(world, (orr_holder){0}, &store->of_world);
    for (size_t kind = 0; kind < ORR_COMPONENT_COUNT; kind++)
        orr_array_free(&store->holders[kind]);
    orr_array_free(&store->sockets);
    orr_writer_free(&store->record);
    orr_writer_free(&store->sent);
    orr_arena_free(&store->arena);
    orr_arena_free(&store->lent);
}

void orr_component_send(orr_outlet outlet, orr_holder holder, orr_component_kind kind) {
    if (orr_component_types[kind].replication == ORR_REPLICATED_NEVER)
        return;
    const void *value = orr_component_find(orr_components_of(outlet.world, holder), kind);
    orr_writer *record = &outlet.world->contents.components.sent;
    record->size = 0;
    if (value)
        orr_describe_write(record, orr_component_types[kind].fields, value);
    orr_component_entry entry = {holder.node, kind, record->data, (uint32_t)record->size};
    orr_outlet_send(outlet, holder.player,
                    &(orr_message){ORR_MESSAGE_COMPONENT, .component = entry});
}
