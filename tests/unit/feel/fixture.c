#include "fixture.h"

const orr_link_desc fixture_client = {
    .transport.conditions = RIG_BAD_LINK, .draws = true, .predicts = true, .reconnects = true};

rig *fixture_range(void) {
    return rig_create(&(orr_host_desc){.world = RIG_RANGE}, 0);
}

orr_node fixture_box(rig *test, orr_vec3 position, orr_vec3 size, orr_body_desc body) {
    orr_shape_desc box = {.kind = ORR_SHAPE_BOX, .size = size};
    orr_node_desc desc = {.form = {&box, 1, .body = body}, .pose.position = position};
    orr_node node = orr_node_create(test->world, &desc);
    ck_assert_msg(node.id, "%s", orr_world_error(test->world));
    return node;
}

orr_vec3 fixture_true_position(const rig_player *player) {
    return orr_node_pose(player->rig->world, rig_own_node(player)).position;
}

double fixture_correction(const rig_player *player, double percent) {
    const orr_distribution *corrections = &player->measures[ORR_MEASURE_CORRECTION_M];
    ck_assert_uint_gt(corrections->count, 20);
    return percent == 100 ? corrections->max : orr_distribution_percentile(corrections, percent);
}

void fixture_set_conditions(rig_player *player, int latency_ms, float loss_percent) {
    orr_link_conditions conditions = {.latency = latency_ms * ORR_MILLISECOND,
                                      .loss_percent = loss_percent};
    orr_link_set_conditions(player->link, &conditions);
}

bool fixture_next_event(rig_player *player, orr_link_event_type type, orr_link_event *event) {
    while (orr_link_next_event(player->link, event))
        if (event->type == type)
            return true;
    return false;
}
