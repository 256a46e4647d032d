// What it costs to cross into C#: bench_csharp Empty.dll. Each hook is called through the pointer
// that the kernel calls, and each figure is the median of nine batches. The first batches warm the
// JIT up, and are left out. It prints JSON.
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "csharp/loader.h"
#include "world/world.h"

enum {
    BATCHES = 9,
    CALLS = 100000,
    API_CALLS_IN_SWAP = 100
};

typedef struct bench {
    orr_world *world;
    orr_logic logic;
} bench;

static void update(const bench *self) {
    self->logic.hooks.update(self->world, self->logic.state);
}

static void update_physics(const bench *self) {
    self->logic.hooks.update_physics(self->world, self->logic.state);
}

static void update_sync(const bench *self) {
    self->logic.hooks.update_sync(self->world, self->logic.state, 0, 1);
}

static void update_async(const bench *self) {
    self->logic.hooks.update_async(self->logic.state);
}

static void event(const bench *self) {
    static const orr_event contact = {.type = ORR_EVENT_CONTACT_BEGAN};
    self->logic.hooks.event(self->world, self->logic.state, &contact);
}

static void swap(const bench *self) {
    self->logic.hooks.swap(self->world, self->logic.state);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double batch_nanoseconds(const bench *self, void (*hook)(const bench *), int calls) {
    orr_time began = orr_clock_now();
    for (int i = 0; i < calls; i++)
        hook(self);
    return (double)(orr_clock_now() - began) / calls;
}

static double median_nanoseconds(const bench *self, void (*hook)(const bench *), int calls) {
    for (orr_time warm = orr_clock_now() + ORR_SECOND; orr_clock_now() < warm;)
        batch_nanoseconds(self, hook, calls);
    double batches[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++)
        batches[batch] = batch_nanoseconds(self, hook, calls);
    qsort(batches, BATCHES, sizeof *batches, compare);
    return batches[BATCHES / 2];
}

int main(int argc, char **argv) {
    orr_error error = {"Usage: bench_csharp Empty.dll"};
    bench self = {.world = orr_world_create(&(orr_world_desc){0}, NULL)};
    orr_time began = orr_clock_now();
    if (argc != 2 || !orr_csharp_loader().load(NULL, self.world, argv[1], &self.logic, &error)) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    self.logic.hooks.init(self.world, self.logic.state, ORR_START_FRESH);
    printf("{\"start_ms\": %g,\n", (double)(orr_clock_now() - began) / ORR_MILLISECOND);
    printf("\"update\": %g,\n", median_nanoseconds(&self, update, CALLS));
    printf("\"update_physics\": %g,\n", median_nanoseconds(&self, update_physics, CALLS));
    printf("\"update_sync\": %g,\n", median_nanoseconds(&self, update_sync, CALLS));
    printf("\"update_async\": %g,\n", median_nanoseconds(&self, update_async, CALLS));
    printf("\"event\": %g,\n", median_nanoseconds(&self, event, CALLS));
    printf("\"api_call\": %g,\n",
           median_nanoseconds(&self, swap, CALLS / API_CALLS_IN_SWAP) / API_CALLS_IN_SWAP);
    printf("\"errors\": %u}\n", self.logic.take_errors(self.logic.state));
    self.logic.destroy(self.logic.state);
    orr_world_destroy(self.world);
    return EXIT_SUCCESS;
}
