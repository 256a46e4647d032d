#include "base/quota.h"

#include <math.h>
#include <uv.h>

#include "base/file.h"
#include "base/jobs.h"
#include "base/memory.h"

// Reads the numbers that a file starts with, leaving zeros for the rest.
static void read_numbers(const char *folder, const char *name, double *numbers, size_t count) {
    char path[ORR_PATH_MAX], text[128];
    orr_writer writer = orr_writer_over(text, sizeof text);
    if (!orr_path_join(path, folder, name, NULL) ||
        !orr_file_read(path, sizeof text - 1, &writer, NULL))
        return;
    char *at = text;
    for (size_t i = 0; i < count; i++)
        numbers[i] = strtod(at, &at);
}

uint32_t orr_quota_of_cgroup(const char *folder) {
    enum {
        QUOTA,
        PERIOD
    };
    double limit[2] = {0};
    read_numbers(folder, "cpu/cpu.cfs_quota_us", &limit[QUOTA], 1);
    read_numbers(folder, "cpu/cpu.cfs_period_us", &limit[PERIOD], 1);
    read_numbers(folder, "cpu.max", limit, 2);
    if (!(limit[QUOTA] > 0 && limit[PERIOD] > 0))
        return 0;
    return (uint32_t)fmin(ceil(limit[QUOTA] / limit[PERIOD]), UINT16_MAX);
}

uint32_t orr_quota_threads(void) {
    uint32_t processors = ORR_MIN(uv_available_parallelism(), ORR_MAX_THREADS);
    uint32_t quota = orr_quota_of_cgroup("/sys/fs/cgroup");
    return quota ? ORR_MIN(quota, processors) : processors;
}

double orr_quota_peak_mebibytes(void) {
    uv_rusage_t usage = {0};
    uv_getrusage(&usage);
    return (double)usage.ru_maxrss / 1024;
}
