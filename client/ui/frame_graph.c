#include "ui/frame_graph.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/math.h"

#include <string.h>

#define WIDTH (ORR_GRAPH_WIDTH - 20)
#define LANE_HEIGHT 15.0f
#define THREAD_NAME_WIDTH 56.0f
enum {
    MAX_THREADS = 8,
    MAX_DEPTH = 5
};

static float milliseconds(orr_time time) {
    return (float)orr_time_to_milliseconds(time);
}

void orr_frame_graph_add(orr_frame_graph *graph, const orr_frame_sample *sample) {
    orr_history_add(&graph->lengths, milliseconds(sample->length));
    orr_history_add(&graph->work, milliseconds(sample->work));
    orr_history_add(&graph->waiting_gpu, milliseconds(sample->waiting_gpu));

    struct orr_frame_spans *longest = &graph->longest;
    if (sample->length > longest->length) {
        longest->length = sample->length;
        longest->count = 0;
        for (uint32_t i = 0; i < sample->spans.count && longest->count < ORR_FRAME_GRAPH_SPANS; i++)
            if (sample->spans.items[i].thread < MAX_THREADS &&
                sample->spans.items[i].depth < MAX_DEPTH)
                longest->items[longest->count++] = sample->spans.items[i];
    }
    graph->frames_gathered++;
    graph->gathered += sample->length;
    if (graph->gathered < ORR_SECOND / 2)
        return;
    graph->frames_per_second = 1000 * (float)graph->frames_gathered / milliseconds(graph->gathered);
    graph->shown = *longest;
    graph->gathered = longest->length = graph->frames_gathered = 0;
}

// Where the spans go: each thread has a lane for each depth that it reached.
typedef struct lanes {
    uint32_t first[MAX_THREADS + 1];
    orr_time begin, end;
} lanes;

static lanes arrange(const struct orr_frame_spans *spans) {
    lanes arranged = {.begin = INT64_MAX};
    uint32_t depths[MAX_THREADS] = {0};
    for (const orr_span *span = spans->items; span < spans->items + spans->count; span++) {
        depths[span->thread] = ORR_MAX(depths[span->thread], span->depth + 1u);
        arranged.begin = ORR_MIN(arranged.begin, span->begin);
        arranged.end = ORR_MAX(arranged.end, span->end + 1);
    }
    for (int thread = 0; thread < MAX_THREADS; thread++)
        arranged.first[thread + 1] = arranged.first[thread] + depths[thread];
    return arranged;
}

static void draw_span(orr_canvas *canvas, const orr_span *span, orr_rect box) {
    static const uint32_t colors[] = {0x7bdc9a, 0xffc857, 0x78b8ff, 0xd39bff, 0xff9f80, 0x6fdcd6};
    uint32_t color = colors[orr_hash_text(span->name) % ORR_COUNT(colors)];
    orr_canvas_panel(canvas, box, 2, orr_rgba_of(color, 0.92f));
    orr_text_style style = {.size = 10, .color = orr_rgba_of(0x10141e, 1)};
    float room = box.width - 6 - orr_canvas_measure(canvas, 0, 0, &style, span->name).width;
    if (room > 34)
        orr_canvas_print(canvas, box.x + 3, box.y, &style, "%s %.1f", span->name,
                         milliseconds(span->end - span->begin));
    else if (room > 0)
        orr_canvas_text(canvas, box.x + 3, box.y, &style, span->name);
}

static void draw_spans(orr_canvas *canvas, float left, float top,
                       const struct orr_frame_spans *spans, const lanes *arranged,
                       const orr_profiler *profiler) {
    orr_text_style name = {.size = 10, .color = ORR_INK_DIM};
    for (int thread = 0; thread < MAX_THREADS; thread++)
        if (arranged->first[thread + 1] > arranged->first[thread])
            orr_canvas_text(canvas, left, top + LANE_HEIGHT * (float)arranged->first[thread], &name,
                            orr_profiler_thread_name(profiler, (uint16_t)thread));

    for (const orr_span *span = spans->items; span < spans->items + spans->count; span++) {
        float scale = (WIDTH - THREAD_NAME_WIDTH) / milliseconds(arranged->end - arranged->begin);
        orr_rect box = {left + THREAD_NAME_WIDTH +
                            milliseconds(span->begin - arranged->begin) * scale,
                        top + LANE_HEIGHT * (float)(arranged->first[span->thread] + span->depth),
                        milliseconds(span->end - span->begin) * scale, LANE_HEIGHT - 1};
        draw_span(canvas, span, box);
    }
}

static void draw_times(const orr_frame_graph *graph, orr_canvas *canvas, float left, float top) {
    const struct {
        const char *name;
        const orr_history *history;
        orr_rgba color;
    } series[] = {{"Frame", &graph->lengths, orr_rgba_of(0x8894a8, 1)},
                  {"Waiting GPU", &graph->waiting_gpu, ORR_INK_BAD},
                  {"CPU", &graph->work, ORR_INK_GOOD}};
    float ceiling = orr_max(orr_history_peak(&graph->lengths), 20);
    for (size_t i = 0; i < ORR_COUNT(series); i++) {
        orr_text_style style = {.size = 11, .color = i ? series[i].color : ORR_INK};
        orr_canvas_print(canvas, left + WIDTH / 3 * (float)i, top, &style, "%s %.1f ms",
                         series[i].name, orr_history_at(series[i].history, 0));
        orr_draw_history(canvas, (orr_rect){left, top + 19, WIDTH, 48}, series[i].history, ceiling,
                         orr_rgba_fade(series[i].color, 0.75f));
    }
}

float orr_frame_graph_draw(const orr_frame_graph *graph, orr_canvas *canvas, float top,
                           const orr_profiler *profiler, const orr_gpu *gpu,
                           orr_queue_statistics queue) {
    lanes arranged = arrange(&graph->shown);
    float lanes_height = LANE_HEIGHT * (float)arranged.first[MAX_THREADS];
    orr_rect body = {ORR_MARGIN + 10, top + 8, WIDTH, 112 + lanes_height};
    orr_canvas_panel(canvas, orr_rect_grow(body, 10, 8), ORR_ROUNDING, ORR_GLASS_DARK);
    draw_times(graph, canvas, body.x, body.y);
    draw_spans(canvas, body.x, body.y + 75, &graph->shown, &arranged, profiler);

    orr_text_style style = {.size = 11, .color = ORR_INK_DIM};
    float y = body.y + 81 + lanes_height;
    float x = body.x + orr_canvas_text(canvas, body.x, y, &style, "GPU ms:").width;
    for (orr_phase phase = 0; phase < ORR_PHASE_COUNT; phase++)
        x += orr_canvas_print(canvas, x, y, &style, "  %s %.1f", orr_phase_name(phase),
                              milliseconds(gpu->phase_times[phase]))
                 .width;
    orr_canvas_print(canvas, body.x, y + 16, &style, "%u draws, %u instances on %.48s", queue.draws,
                     queue.instances, gpu->name);
    return body.y + body.height + 8;
}
