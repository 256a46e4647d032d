// Counts frames by STRIDE, in its saved state, and shows the count as a property.
#include <orrery/orrery.h>

typedef struct counter {
    double count;
    double unsaved;
} counter;

static bool show_stride(orr_call *call, void *context) {
    (void)context;
    orr_call_print(call, "stride %d", STRIDE);
    return true;
}

static void init(orr_world *world, void *state, orr_start start) {
    const counter *self = state;
    orr_print(world, "init %d: start %d, count %g, unsaved %g", STRIDE, start, self->count,
              self->unsaved);
    orr_command_add(world, &(orr_command_desc){.name = "stride", .run = show_stride});
}

static void update(orr_world *world, void *state) {
    counter *self = state;
    self->unsaved = self->count += STRIDE;
    orr_property_set(world, (orr_node){0}, "count",
                     (orr_value){ORR_VALUE_NUMBER, .number = self->count});
}

static void shutdown(orr_world *world, void *state) {
    (void)state;
    orr_print(world, "shutdown %d", STRIDE);
}

ORR_MODULE(.name = "counter", .state_size = sizeof(counter), .saved_size = sizeof(double),
           .init = init, .update = update, .shutdown = shutdown);
