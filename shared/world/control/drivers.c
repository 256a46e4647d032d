// Controllers on nodes, and the inputs that they act on.
#include "base/jobs.h"
#include "base/prefetch.h"
#include "base/profiler.h"
#include "world/control/controller.h"
#include "world/internal.h"

#define DRIVERS_WORTH_WORKERS 128

bool orr_apply_controller(orr_world *world, const orr_change *change) {
    orr_node_record *record = orr_node_to_change(world, change->node);
    if (!record || !orr_require_given(world, change->controller, "the controller"))
        return false;
    orr_error error;
    if (!orr_controller_check(change->controller, &error))
        return orr_world_adopt_error(world, &error);
    if (record->driver == ORR_NO_INDEX) {
        record->driver = world->contents.drivers.count;
        orr_array_push(&world->contents.drivers,
                       (orr_driver){.node = orr_node_index(change->node)});
    }
    orr_driver *driver = &world->contents.drivers.items[record->driver];
    if (!driver->state || driver->desc.kind != change->controller->kind) {
        free(driver->state);
        driver->state = orr_allocate(1, orr_controller_state_size(change->controller->kind));
    }
    driver->desc = *change->controller;
    return true;
}

// Whether the two need the same body.
static bool have_same_build(const orr_controller_desc *a, const orr_controller_desc *b) {
    orr_controller_desc x = orr_controller_resolve(a), y = orr_controller_resolve(b);
    return x.kind == y.kind && x.mass == y.mass && x.radius == y.radius && x.height == y.height &&
           orr_vec3_distance(x.size, y.size) == 0;
}

// What the body meets and how it falls are logic's to say, and no controller's.
static bool fit_body(orr_world *world, orr_node node, const orr_controller_desc *controller) {
    orr_form form = orr_node_at(world, orr_node_index(node))->form->shared.form;
    orr_body_desc before = form.body;
    orr_shape_desc shape;
    orr_controller_body(controller, &form.body, &shape);
    form.body.layers = before.layers;
    form.body.gravity_scale = before.gravity_scale;
    form.shapes = &shape;
    form.shape_count = 1;
    return orr_node_set_form(world, node, &form);
}

bool orr_node_drive(orr_world *world, orr_node node, const orr_controller_desc *controller) {
    const orr_node_record *record = orr_node_to_change(world, node);
    if (!record)
        return false;
    bool was_driven = record->driver != ORR_NO_INDEX;
    orr_controller_desc before =
        was_driven ? world->contents.drivers.items[record->driver].desc : (orr_controller_desc){0};
    orr_change change = {.type = ORR_CHANGE_CONTROLLER, .node = node, .controller = controller};
    return orr_world_apply(world, &change) &&
           ((was_driven && have_same_build(&before, controller)) ||
            fit_body(world, node, controller));
}

bool orr_apply_release(orr_world *world, const orr_change *change) {
    const orr_node_record *record = orr_node_to_change(world, change->node);
    if (!record)
        return false;
    if (record->player != ORR_NO_INDEX)
        return orr_world_fail(world, "a player's node cannot be without a controller");
    orr_driver_remove(world, orr_node_index(change->node));
    return true;
}

bool orr_apply_input(orr_world *world, const orr_change *change) {
    const orr_node_record *record = orr_node_to_change(world, change->node);
    if (!record || !orr_require_given(world, change->input, "the input"))
        return false;
    if (record->driver == ORR_NO_INDEX)
        return orr_world_fail(world, "the node has no controller to give an input to");
    world->contents.drivers.items[record->driver].input = *change->input;
    return true;
}

void orr_driver_remove(orr_world *world, uint32_t node) {
    uint32_t index = orr_node_at(world, node)->driver;
    if (index == ORR_NO_INDEX)
        return;
    free(world->contents.drivers.items[index].state);
    orr_node_at(world, orr_array_last(&world->contents.drivers).node)->driver = index;
    orr_array_remove_swap(&world->contents.drivers, index);
    orr_node_at(world, node)->driver = ORR_NO_INDEX;
}

// The controller follows from the component, and so is no change of its own.
void orr_driver_follow_vehicle(orr_world *world, orr_node node, const orr_vehicle_desc *vehicle) {
    if (orr_node_at(world, orr_node_index(node))->player != ORR_NO_INDEX)
        return;
    if (!vehicle) {
        orr_driver_remove(world, orr_node_index(node));
        return;
    }
    orr_controller_desc controller = orr_vehicle_controller_of(vehicle);
    orr_apply_controller(world, &(orr_change){.node = node, .controller = &controller});
}

static void prefetch(const orr_world *world, const orr_driver *drivers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        orr_prefetch(orr_node_at(world, drivers[i].node), sizeof(orr_node_record));
        orr_prefetch(drivers[i].state, sizeof(orr_drive_state));
    }
    orr_body bodies[ORR_PREFETCH_BATCH];
    for (uint32_t i = 0; i < count; i++)
        bodies[i] = orr_node_at(world, drivers[i].node)->body;
    orr_physics_prefetch_bodies(world->contents.physics, bodies, count);
}

static void plan_step(const orr_world *world, const orr_driver *driver, orr_driver_step *step) {
    const orr_node_record *record = orr_node_at(world, driver->node);
    bool drives = record->active && orr_node_motion(record) == ORR_MOTION_DYNAMIC;
    step->body = drives ? record->body : (orr_body){0};
    step->is_planned =
        !step->body.id ||
        orr_controller_plan(world->contents.physics, step->body, &driver->desc, driver->state,
                            orr_steering_input(world, driver), world->step_seconds, &step->plan);
}

static void plan_steps(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const orr_world *world = context;
    const orr_driver *drivers = world->contents.drivers.items;
    for (uint32_t i = begin; i < end; i++) {
        if (end > ORR_PREFETCH_BATCH && i % ORR_PREFETCH_BATCH == 0)
            prefetch(world, &drivers[i], ORR_MIN(end - i, ORR_PREFETCH_BATCH));
        plan_step(world, &drivers[i], &world->driver_steps.items[i]);
    }
}

// Each plans from the world as the last step left it, so neither order nor threads matter.
void orr_drivers_step(orr_world *world) {
    uint32_t count = world->contents.drivers.count;
    if (count == 0)
        return;
    orr_span_begin("Find pairs");
    orr_physics_find_pairs(world->contents.physics);
    orr_span_next("Controllers");
    orr_array_resize(&world->driver_steps, count);
    orr_jobs_for(count >= DRIVERS_WORTH_WORKERS ? world->jobs : NULL, count, 2 * ORR_PREFETCH_BATCH,
                 plan_steps, world);
    for (uint32_t i = 0; i < count; i++) {
        const orr_driver *driver = &world->contents.drivers.items[i];
        const orr_driver_step *step = &world->driver_steps.items[i];
        if (!step->is_planned)
            orr_controller_step(world->contents.physics, step->body, &driver->desc, driver->state,
                                orr_steering_input(world, driver), world->step_seconds);
        else if (step->body.id)
            orr_controller_follow(world->contents.physics, step->body, &step->plan);
    }
    orr_span_end();
}
