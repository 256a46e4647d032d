// Which input a controller acts on. Everything here only reads, so a predicting client gets the
// same from the same components.
#include "world/internal.h"

#define TURN_SPEED 14.0f // rad/s, of a character that faces its movement
#define LEAST_MOVE 0.05f

static const void *component_at(const orr_world *world, uint32_t index, orr_component_kind kind) {
    if (!world->contents.components.holders[kind].count)
        return NULL;
    const orr_node_extras *extras = orr_node_at(world, index)->extras;
    return extras ? orr_component_find(&extras->components, kind) : NULL;
}

static uint32_t seat_at(const orr_world *world, uint32_t index) {
    const orr_carried *carried = component_at(world, index, ORR_COMPONENT_CARRIED);
    uint32_t parent = orr_node_at(world, index)->parent;
    return carried && parent != ORR_NO_INDEX && component_at(world, parent, ORR_COMPONENT_VEHICLE)
               ? carried->seat
               : 0;
}

uint32_t orr_node_seat(const orr_world *world, orr_node node) {
    return orr_node_to_read(world, node) ? seat_at(world, orr_node_index(node)) : 0;
}

uint32_t orr_seat_rider(const orr_world *world, uint32_t vehicle, uint32_t seat) {
    ORR_EACH_CHILD (child, world, vehicle)
        if (seat_at(world, child) == seat)
            return child;
    return ORR_NO_INDEX;
}

const orr_driver *orr_steered_driver(const orr_world *world, uint32_t index) {
    const orr_node_record *record = orr_node_at(world, index);
    if (record->parent != ORR_NO_INDEX && seat_at(world, index) == 1)
        record = orr_node_at(world, record->parent);
    return record->driver == ORR_NO_INDEX ? NULL : &world->contents.drivers.items[record->driver];
}

static orr_input input_of_rider(const orr_world *world, uint32_t vehicle) {
    uint32_t index = orr_seat_rider(world, vehicle, 1);
    const orr_node_record *rider = index == ORR_NO_INDEX ? NULL : orr_node_at(world, index);
    return rider && rider->active && rider->driver != ORR_NO_INDEX
               ? world->contents.drivers.items[rider->driver].input
               : (orr_input){0};
}

// The same move, given as if the player aimed a step nearer to where it leads.
static orr_input face_movement(orr_input input, float yaw, float dt) {
    float length = sqrtf(input.right * input.right + input.forward * input.forward);
    float heading = input.yaw + orr_atan2(-input.right, input.forward);
    if (length > LEAST_MOVE)
        yaw += orr_clamp(remainderf(heading - yaw, 2 * ORR_PI), -TURN_SPEED * dt, TURN_SPEED * dt);
    return (orr_input){-length * orr_sin(heading - yaw), length * orr_cos(heading - yaw), yaw,
                       input.pitch, input.actions};
}

orr_input orr_steering_input(const orr_world *world, const orr_driver *driver) {
    if (component_at(world, driver->node, ORR_COMPONENT_VEHICLE))
        return input_of_rider(world, driver->node);
    const orr_locomotion *locomotion = component_at(world, driver->node, ORR_COMPONENT_LOCOMOTION);
    if (!locomotion || locomotion->desc.faces != ORR_FACES_MOVEMENT ||
        driver->desc.kind != ORR_CONTROLLER_CHARACTER)
        return driver->input;
    orr_body body = orr_node_at(world, driver->node)->body;
    orr_quat rotation = orr_physics_state(world->contents.physics, body).pose.rotation;
    return face_movement(driver->input, orr_quat_yaw(rotation), world->step_seconds);
}

bool orr_is_carried(const orr_world *world, uint32_t index) {
    for (; orr_node_at(world, index)->parent != ORR_NO_INDEX;
         index = orr_node_at(world, index)->parent)
        if (component_at(world, index, ORR_COMPONENT_CARRIED))
            return true;
    return false;
}
