// Plays a world's timeline on the daemon: does its deeds when they are due, and keeps clients told
// where the score stands. Its place is kept in properties of the world, and so is checkpointed,
// recorded and sent to late joiners. Main thread only.
#pragma once

#include "loading/world_file.h"

typedef struct orr_conductor orr_conductor;

// Adds the console's `seek`. The kernel owns the result.
orr_conductor *orr_conductor_add(orr_kernel *kernel, const orr_log *log);

// Call before the world is cleared.
void orr_conductor_leave_world(orr_conductor *conductor);

// Call once `file` has been loaded into the kernel. Takes over the file. A fresh world has its
// events before zero run now, and a resumed one goes on from its place.
void orr_conductor_enter_world(orr_conductor *conductor, orr_world_file *file);
