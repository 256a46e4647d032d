// Runs the golden scene at every width, with nothing linked but the physics and the C library.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "../golden_scene.h"
#include "base/jobs.h"
#include "base/profiler.h"

// The real ones need libuv, which a cross compiler does not bring.
uint32_t orr_jobs_threads(const orr_jobs *jobs) {
    (void)jobs;
    return 1;
}

void orr_jobs_for(orr_jobs *jobs, uint32_t count, uint32_t grain, orr_job *job, void *context) {
    (void)jobs;
    (void)grain;
    if (count)
        job(context, 0, count, 0);
}

void orr_span_begin(const char *name) {
    (void)name;
}

void orr_span_end(void) {}

void orr_span_next(const char *name) {
    (void)name;
}

int main(void) {
    int status = EXIT_SUCCESS;
    for (orr_simd simd = ORR_SIMD_SCALAR; orr_simd_supported(simd); simd++) {
        golden_scene scene = golden_scene_create(simd, NULL);
        uint64_t hash = golden_scene_run(scene.physics, GOLDEN_STEPS);
        printf("%s: %#" PRIx64 "\n", orr_simd_name(simd), hash);
        status = hash == GOLDEN_HASH ? status : EXIT_FAILURE;
        golden_scene_destroy(&scene);
    }
    return status;
}
