#include "trace.h"

#include "base/file.h"
#include "base/memory.h"

#define MAX_TRACE_SIZE ((size_t)1 << 30)
#define FRAME_SIZE (TRACE_CUBES * sizeof(trace_cube))

static bool is_valid(const trace_cube *cube) {
    bool valid = (uint32_t)cube->largest < 4 && (uint32_t)cube->awake < 2;
    for (int i = 0; i < 3; i++)
        valid &= (uint32_t)cube->rotation[i] <= TRACE_PRECISION.rotation_steps;
    return valid;
}

// The trace's y, z and x become x, y and z.
static trace_cube with_y_up(trace_cube cube) {
    int32_t q[4] = {0};
    for (int i = 0; i < 3; i++)
        q[i + (i >= cube.largest)] = cube.rotation[i];
    const int32_t turned[] = {q[1], q[2], q[0], q[3]};
    trace_cube result = {.largest = cube.largest == 3 ? 3 : (cube.largest + 2) % 3,
                         .position = {cube.position[1], cube.position[2], cube.position[0]},
                         .awake = cube.awake};
    for (int i = 0; i < 3; i++)
        result.rotation[i] = turned[i + (i >= result.largest)];
    return result;
}

// A daemon knows its bodies' shapes, but a trace does not give them. The lowest cubes of the first
// frame are taken to lie on the ground, which gives their size; the others' is left unknown.
static void guess_outlines(trace *recorded) {
    const trace_cube *first = trace_frame(recorded, 0);
    int32_t lowest = UINT16_MAX;
    for (uint32_t cube = 0; cube < TRACE_CUBES; cube++)
        lowest = ORR_MAX(ORR_MIN(lowest, first[cube].position[1]), 0);
    for (uint32_t cube = 0; cube < TRACE_CUBES; cube++) {
        uint16_t half = first[cube].position[1] == lowest ? (uint16_t)lowest : 0;
        recorded->outlines[cube] = (orr_outline){.half_size = {half, half, half}};
    }
}

static bool convert(trace *recorded, const char *path, uint32_t min_frames, orr_error *error) {
    size_t size = recorded->file.size;
    recorded->frame_count = (uint32_t)(size / FRAME_SIZE);
    if (size % FRAME_SIZE || recorded->frame_count < min_frames)
        return orr_fail(error, "%s is not %u or more frames of %zu bytes; is it still packed?",
                        path, min_frames, FRAME_SIZE);
    trace_cube *cubes = (trace_cube *)recorded->file.data;
    for (size_t i = 0; i < size / sizeof *cubes; i++) {
        if (!is_valid(&cubes[i]))
            return orr_fail(error, "%s: cube %zu of frame %zu is out of range", path,
                            i % TRACE_CUBES, i / TRACE_CUBES);
        cubes[i] = with_y_up(cubes[i]);
    }
    guess_outlines(recorded);
    return true;
}

bool trace_load(trace *recorded, const char *path, uint32_t min_frames, orr_error *error) {
    *recorded = (trace){0};
    if (orr_file_read(path, MAX_TRACE_SIZE, &recorded->file, error) &&
        convert(recorded, path, min_frames, error))
        return true;
    trace_free(recorded);
    return false;
}

void trace_free(trace *recorded) {
    orr_writer_free(&recorded->file);
}
