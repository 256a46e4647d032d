#include <inttypes.h>
#include <stdio.h>

#include "base/flags.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "commands.h"
#include "storage/verify.h"

int orr_ctl_verify(int argc, char **argv) {
    const char *path = NULL;
    uint32_t threads = 1;
    const orr_flag flags[] = {
        {"threads", "N", "threads to simulate on (1)", .count = &threads, .min = 1,
         .max = ORR_MAX_THREADS},
    };
    const orr_command command = {
        .name = "orreryctl verify",
        .synopsis = "RECORDING",
        .summary =
            "Simulates a recording again, and names the first tick that comes out otherwise.",
        .flags = flags,
        .flag_count = ORR_COUNT(flags),
        .operands = &path,
        .min_operands = 1,
        .max_operands = 1,
    };
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;

    orr_error error;
    orr_recording *recording = orr_recording_open(path, &error);
    if (!recording)
        return orr_ctl_fail(&error);
    orr_jobs *jobs = orr_jobs_create(threads);
    orr_verification result;
    bool same = orr_recording_verify(recording, jobs, ORR_SIMD_BEST, &result, &error);
    bool complete = orr_recording_get_span(recording).complete;
    orr_jobs_destroy(jobs);
    orr_recording_close(recording);
    if (!same) {
        orr_fail_within(&error, "%s", path);
        return orr_ctl_fail(&error);
    }
    printf("%s: all %" PRIu64 " steps match, up to tick %" PRIu64 "%s\n", path, result.steps,
           result.last_tick, complete ? "" : ", where it is cut short");
    return EXIT_SUCCESS;
}
