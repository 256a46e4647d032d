// Gusts of wind that blow loose things about, except in the lee of something else. It shows where
// each kind of work belongs: slow and self-contained in update_async, many small reads of the world
// in update_sync, and changes on the main thread.
//
//     orreryd playground --module build/examples/gusts.so
#include <math.h>

#include <orrery/orrery.h>

enum {
    CELLS = 32, // of the weather map, along x and along z
    MAX_SAILS = 1024,
};

#define CELL_SIZE 4.0f
#define SHELTER_LENGTH 3.0f

typedef struct weather {
    double time;
    float strength[CELLS][CELLS]; // from 0 to 1
} weather;

typedef struct gusts {
    struct {
        double strongest; // the most force on one body so far
    } saved;

    float force;                // N, in the strongest gust
    weather current, forecast;  // update_async has the forecast to itself until swap
    orr_node sails[MAX_SAILS];  // the bodies within reach
    orr_vec3 pushes[MAX_SAILS]; // each worker writes its own share
    size_t sail_count;
} gusts;

static const orr_vec3 upwind = {-1, 0, 0};

static void init(orr_world *world, void *state, orr_start start) {
    gusts *self = state;
    self->force = 400;
    orr_variable_add(world, &(orr_variable_desc){.name = "gusts.force",
                                                 .help = "Newtons on a body in the strongest gust",
                                                 .type = ORR_VARIABLE_FLOAT,
                                                 .value = &self->force,
                                                 .max = 1e6});
    if (start != ORR_START_FRESH)
        orr_print(world, "gusts: the record stands at %.0f N", self->saved.strongest);
}

static void make_forecast(void *state) {
    weather *forecast = &((gusts *)state)->forecast;
    for (int x = 0; x < CELLS; x++) {
        for (int z = 0; z < CELLS; z++) {
            double front = sin(0.4 * x - 1.3 * forecast->time + 2 * sin(0.3 * z));
            forecast->strength[x][z] = (float)(front * front);
        }
    }
}

static size_t cell_at(float coordinate) {
    return (size_t)lroundf(coordinate / CELL_SIZE) % CELLS;
}

static void find_shelter(const orr_world *world, void *state, uint32_t worker, uint32_t workers) {
    gusts *self = state;
    size_t end = self->sail_count * (worker + 1) / workers;
    for (size_t i = self->sail_count * worker / workers; i < end; i++) {
        orr_node sail = self->sails[i];
        self->pushes[i] = (orr_vec3){0};
        if (!orr_node_exists(world, sail))
            continue;
        orr_vec3 at = orr_node_pose(world, sail).position;
        orr_cast lookout = {at, upwind, SHELTER_LENGTH, .filter = {.ignore = sail}};
        if (!orr_world_cast(world, &lookout, &(orr_hit){0}))
            self->pushes[i].x = self->force * self->current.strength[cell_at(at.x)][cell_at(at.z)];
    }
}

static void keep_record(orr_world *world, void *state) {
    gusts *self = state;
    for (size_t i = 0; i < self->sail_count; i++)
        self->saved.strongest = fmax(self->saved.strongest, self->pushes[i].x);
    orr_value record = {ORR_VALUE_NUMBER, .number = round(self->saved.strongest)};
    orr_property_set(world, (orr_node){0}, "strongest_gust", record);
}

static void blow(orr_world *world, void *state) {
    const gusts *self = state;
    for (size_t i = 0; i < self->sail_count; i++)
        if (orr_node_exists(world, self->sails[i]))
            orr_body_add_force(world, self->sails[i], self->pushes[i]);
}

static void prepare_next_frame(orr_world *world, void *state) {
    gusts *self = state;
    self->current = self->forecast;
    self->forecast.time = orr_world_time(world);

    orr_shape_desc reach = {.kind = ORR_SHAPE_SPHERE, .radius = CELLS * CELL_SIZE / 2};
    size_t found = orr_world_overlap(world, &reach, &(orr_filter){.ignore_static = true},
                                     self->sails, MAX_SAILS);
    self->sail_count = found < MAX_SAILS ? found : MAX_SAILS;
}

ORR_MODULE(.name = "gusts", .state_size = sizeof(gusts), .saved_size = sizeof((gusts *)0)->saved,
           .init = init, .update_async = make_forecast, .update_sync = find_shelter,
           .update = keep_record, .update_physics = blow, .swap = prepare_next_frame);
