// Worker threads for loops. The caller always works too, so a NULL pool, or one whose workers are
// busy elsewhere, gives the same result more slowly.
#pragma once

#include <stdint.h>

#define ORR_MAX_THREADS 64

typedef struct orr_jobs orr_jobs;

// Does items [begin, end). Within one loop no two threads share a `worker`, which is below
// orr_jobs_threads and is 0 for the caller: use it to index scratch space.
typedef void orr_job(void *context, uint32_t begin, uint32_t end, uint32_t worker);

// `threads` counts the caller. The workers attach to the caller's profiler.
orr_jobs *orr_jobs_create(uint32_t threads);
// No loop may be running. NULL is allowed.
void orr_jobs_destroy(orr_jobs *jobs);
uint32_t orr_jobs_threads(const orr_jobs *jobs);

// Runs `job` over [0, count) and returns when all is done. Every range starts on a multiple of
// `grain`; a loop of one grain or less wakes nobody. Several threads may run loops at once.
void orr_jobs_for(orr_jobs *jobs, uint32_t count, uint32_t grain, orr_job *job, void *context);

// Runs `job` exactly once on every thread of the pool, the caller included, with `begin` equal to
// `worker`, and returns when all are done. One thread at a time, and not from within a job.
void orr_jobs_on_all(orr_jobs *jobs, orr_job *job, void *context);
