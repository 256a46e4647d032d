// Where the frame's time goes: recent frame times, one frame's spans on every thread, and the
// device's time in each phase.
#pragma once

#include "base/profiler.h"
#include "ui/widgets.h"

enum {
    ORR_FRAME_GRAPH_SPANS = 512
};

// What a frame took, as the loop measured it.
typedef struct orr_frame_sample {
    orr_time length, work, waiting_gpu;
    orr_span_list spans;
} orr_frame_sample;

// All zeros is an empty one. Times are in milliseconds.
typedef struct orr_frame_graph {
    orr_history lengths, work, waiting_gpu;
    float frames_per_second;

    // The longest frame of the last half second is shown, as it is the one to explain.
    struct orr_frame_spans {
        orr_span items[ORR_FRAME_GRAPH_SPANS];
        uint32_t count;
        orr_time length;
    } shown, longest;
    orr_time gathered;
    uint32_t frames_gathered;
} orr_frame_graph;

void orr_frame_graph_add(orr_frame_graph *graph, const orr_frame_sample *sample);

// Down the left side, from `top`. Gives its bottom.
float orr_frame_graph_draw(const orr_frame_graph *graph, orr_canvas *canvas, float top,
                           const orr_profiler *profiler, const orr_gpu *gpu,
                           orr_queue_statistics queue);
