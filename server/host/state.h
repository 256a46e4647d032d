// The state that this folder's files share.
#pragma once

#include "base/array.h"
#include "host/history.h"
#include "host/host.h"

struct orr_host {
    orr_host_desc desc;
    orr_kernel *kernel;
    orr_world *world;
    ORR_ARRAY(orr_node) file_nodes;

    orr_transport *transport;
    orr_sessions *sessions;
    orr_bans *bans;
    orr_history *history;
    bool has_logic;      // without any, nobody could ask the history, so none is kept
    orr_tick input_tick; // the last whose inputs were applied

    orr_time output_time;
};

// commands.c
bool orr_host_add_commands(orr_host *host, orr_error *error);
