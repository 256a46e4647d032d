// How much of the machine this process may use.
#pragma once

#include <stdint.h>

// How many threads can really run at once: the processors that this process may use, within its
// container's CPU quota, and at most ORR_MAX_THREADS.
uint32_t orr_quota_threads(void);
// The CPU quota, rounded up, of the control group (version 1 or 2) mounted at `folder`; 0 if none.
uint32_t orr_quota_of_cgroup(const char *folder);
// The most memory that the process has had resident.
double orr_quota_peak_mebibytes(void);
