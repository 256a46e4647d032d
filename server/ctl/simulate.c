// Runs the daemon's frames on virtual time, one tick each.
#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/distribution.h"
#include "base/flags.h"
#include "base/memory.h"
#include "base/quota.h"
#include "base/report.h"
#include "commands.h"
#include "host/host.h"

typedef struct simulation {
    orr_host_desc desc;
    uint32_t ticks, threads;
    const char *poses, *trace;
    orr_host *host;
    orr_distribution step_ms, frame_ms;
} simulation;

static bool run(simulation *job, orr_error *error) {
    orr_kernel *kernel = orr_host_kernel(job->host);
    orr_host_frame(job->host, 0);
    for (uint32_t done = 0; done < job->ticks;) {
        orr_time began = orr_clock_now();
        const orr_frame *frame = orr_host_frame(job->host, orr_kernel_deadline(kernel));
        orr_distribution_add(&job->frame_ms, orr_time_to_milliseconds(orr_clock_now() - began));
        orr_distribution_add(&job->step_ms, orr_time_to_milliseconds(frame->physics));
        done += frame->ticks;
        if (!frame->ticks && orr_kernel_get_status(kernel).time_scale == 0)
            return orr_fail(error, "the world's logic paused it after %u ticks", done);
    }
    return true;
}

// A body that has been deleted, or has left the world's bounds, keeps its place with no pose.
static json_t *pose_of(const orr_world *world, orr_node node) {
    orr_node_desc desc;
    if (!orr_node_exists(world, node) || !orr_node_describe(world, node, &desc))
        return json_pack("{sn,sn,sn}", "name", "position", "rotation");
    orr_pose pose = orr_node_pose(world, node);
    orr_vec3 p = pose.position;
    orr_quat q = pose.rotation;
    return json_pack("{ss,s[fff],s[ffff]}", "name", desc.name, "position", p.x, p.y, p.z,
                     "rotation", q.x, q.y, q.z, q.w);
}

static bool write_poses(const simulation *job, orr_error *error) {
    size_t count;
    const orr_node *nodes = orr_host_file_nodes(job->host, &count);
    json_t *poses = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(poses, pose_of(orr_host_world(job->host), nodes[i]));
    return orr_report_write(poses, job->poses, error);
}

static bool write_report(const simulation *job, orr_error *error) {
    const orr_world *world = orr_host_world(job->host);
    orr_kernel_status status = orr_kernel_get_status(orr_host_kernel(job->host));
    const orr_report_field fields[] = {
        {"ticks", orr_report_count(status.ticks)},
        {"bodies", orr_report_count(orr_world_count(world).bodies)},
        {"awake_bodies", orr_report_count(orr_world_count(world).awake_bodies)},
        {"step_ms", orr_distribution_to_json(&job->step_ms)},
        {"frame_ms", orr_distribution_to_json(&job->frame_ms)},
        {"script_errors", orr_report_count(status.logic_errors)},
        {"hash", json_sprintf("%016" PRIx64, orr_world_hash(world))},
    };
    return orr_report_write(orr_report_of(fields, ORR_COUNT(fields)), "-", error);
}

static bool simulate(simulation *job, orr_error *error) {
    orr_host_desc *desc = &job->desc;
    if (job->trace) {
        desc->profiler = orr_profiler_create();
        orr_profiler_attach(desc->profiler, "main");
    }
    desc->jobs = orr_jobs_create(job->threads);
    if ((!job->poses || orr_report_check_path(job->poses, error)) &&
        (!job->trace || orr_profiler_trace_to(desc->profiler, job->trace, error)))
        job->host = orr_host_create(desc, 0, error);
    bool done = job->host && run(job, error) && (!job->poses || write_poses(job, error)) &&
                write_report(job, error);
    orr_host_destroy(job->host);
    orr_jobs_destroy(desc->jobs);
    orr_profiler_destroy(desc->profiler);
    return done;
}

int orr_ctl_simulate(int argc, char **argv) {
    simulation job = {.desc.measures = true, .threads = orr_quota_threads()};
    int simd = ORR_SIMD_BEST, mode = ORR_PHYSICS_BEFORE_RENDER;
    const orr_flag flags[] = {
        {"ticks", "N", "how many ticks to run", .count = &job.ticks, .max = 1e9, .required = true},
        {"threads", "N", "threads for physics (as many as there are cores)", .count = &job.threads,
         .min = 1, .max = ORR_MAX_THREADS},
        {"simd", "best|scalar|sse2|avx2|avx512", "the solver's instruction set (best)",
         .choice = &simd},
        {"physics-mode", "before_render|async_render", "as for orreryd", .choice = &mode},
        {"poses", "FILE", "write the final pose of each of the file's bodies", .text = &job.poses},
        {"trace", "FILE", "write a Chrome trace of every frame", .text = &job.trace},
    };
    const orr_command command = {
        .name = "orreryctl simulate",
        .synopsis = "WORLD",
        .summary = "Runs a world with no network and no waiting, and prints its timings and hash.",
        .flags = flags,
        .flag_count = ORR_COUNT(flags),
        .operands = &job.desc.world,
        .min_operands = 1,
        .max_operands = 1,
    };
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;
    job.desc.simd = (orr_simd)simd;
    job.desc.physics_mode = (orr_physics_mode)mode;
    orr_error error;
    return simulate(&job, &error) ? EXIT_SUCCESS : orr_ctl_fail(&error);
}
