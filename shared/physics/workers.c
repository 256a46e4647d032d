// A step's parallel loops.
#include "physics/state.h"

#define MOST_GRAINS 128

void orr_physics_for(const orr_physics *physics, uint32_t count, uint32_t grain, orr_job *job,
                     void *context) {
    grain *= 1 + count / (grain * MOST_GRAINS);
    orr_jobs *jobs = physics->awake.count >= ORR_BUSY_BODIES ? physics->jobs : NULL;
    orr_jobs_for(jobs, count, grain, job, context);
}

void orr_physics_read_notes(orr_physics *physics, size_t size, orr_note_reader *read) {
    orr_notes_drain(&physics->notes, orr_jobs_threads(physics->jobs), size, read, physics);
}
