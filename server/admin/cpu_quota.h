// How many threads this process can keep busy.
#pragma once

#include <stdint.h>

// The cores that it may run on, capped by its container's CPU quota (rounded down, at least 1).
uint32_t orr_usable_cores(void);

// The quota in cores under the cgroup (v2 or v1) mounted at `root`, or 0 if there is none.
double orr_cgroup_cpu_quota(const char *root);
