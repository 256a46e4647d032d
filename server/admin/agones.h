// Reports to the Agones sidecar over its REST API: ready, health, the player count and shutdown.
// Calls never block, and whatever fails is tried again, so the sidecar may start after the daemon.
// It all runs on the daemon's loop, so health reports stop when the tick hangs.
//
// Every function accepts NULL, which is a daemon outside a fleet.
#pragma once

#include "base/log.h"

#include <orrery/types.h>

#include <uv.h>

typedef struct orr_agones orr_agones;

// `port` is the value of AGONES_SDK_HTTP_PORT. Returns NULL if that is unset or not a port.
// `log` must outlive it.
orr_agones *orr_agones_start(uv_loop_t *loop, const char *port, const orr_log *log);
// Its memory is released when the loop next runs.
void orr_agones_stop(orr_agones *agones);

// Once the world is loaded and clients can join.
void orr_agones_ready(orr_agones *agones);
// Sets the "players" counter. Cheap enough for every frame: only changes are sent.
void orr_agones_set_players(orr_agones *agones, uint32_t players, uint32_t capacity);

// Asks Agones to delete this server, when the daemon ends for a reason of its own. Keep the loop
// running afterwards: Agones answers with SIGTERM.
void orr_agones_shutdown(orr_agones *agones);
