// The last twelve seconds of the link: round trip, loss, delay, bandwidth and corrections.
#pragma once

#include "link/link.h"
#include "ui/widgets.h"

enum {
    ORR_NET_GRAPH_ROWS = 6
};

// All zeros is an empty one.
typedef struct orr_net_graph {
    orr_history rows[ORR_NET_GRAPH_ROWS];
    float peaks[ORR_NET_GRAPH_ROWS]; // within the column being gathered, so no spike goes unseen
    float seconds;                   // that it covers so far
    orr_link_stats latest;
} orr_net_graph;

void orr_net_graph_add(orr_net_graph *graph, const orr_link_stats *stats, float elapsed);

// Down the left side, from `top`.
void orr_net_graph_draw(const orr_net_graph *graph, orr_canvas *canvas, float top);
