// What the tests on virtual time share.
#pragma once

#include "base/math.h"
#include "rig/rig.h"
#include "support/test.h"

// Draws, predicts and reconnects over the bad link, as the desktop client would.
extern const orr_link_desc fixture_client;

rig *fixture_range(void);
orr_node fixture_box(rig *test, orr_vec3 position, orr_vec3 size, orr_body_desc body);
orr_vec3 fixture_true_position(const rig_player *player);
double fixture_correction(const rig_player *player, double percent);
void fixture_set_conditions(rig_player *player, int latency_ms, float loss_percent);
// Reads events until one is of `type`.
bool fixture_next_event(rig_player *player, orr_link_event_type type, orr_link_event *event);
