#include "support/test.h"
#include "ui/frame_graph.h"
#include "ui/net_graph.h"

TEST(the_net_graph_keeps_a_spike_of_one_frame) {
    orr_net_graph graph = {0};
    for (int frame = 0; frame < 144; frame++) {
        orr_link_stats stats = {.round_trip = (frame == 40 ? 300 : 20) * ORR_MILLISECOND};
        orr_net_graph_add(&graph, &stats, 1.0f / 144);
    }
    ck_assert_float_eq(orr_history_peak(&graph.rows[0]), 300);
    ck_assert_float_eq(orr_history_at(&graph.rows[0], 0), 20);
    ck_assert_float_eq(orr_history_at(&graph.rows[0], 11), 0);
}

TEST(the_frame_graph_explains_the_longest_frame) {
    static orr_frame_graph graph;
    for (int frame = 0; frame < 46; frame++) {
        bool slow = frame == 7;
        orr_span span = {.name = slow ? "slow" : "usual"};
        orr_frame_graph_add(
            &graph, &(orr_frame_sample){(slow ? 50 : 10) * ORR_MILLISECOND, .spans = {&span, 1}});
    }
    ck_assert_float_eq_tol(graph.frames_per_second, 92, 0.01f);
    ck_assert_str_eq(graph.shown.items[0].name, "slow");
}
