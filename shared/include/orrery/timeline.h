// The place of the world file's timeline. orrery.h gives the common rules. Both functions fail in
// a world without a timeline, and in a client's module.
#pragma once

#include <orrery/world.h>

// Seconds into the timeline, which go back at each loop.
ORR_API bool orr_timeline_time(const orr_world *world, double *seconds);

// Goes to a time from 0 to 1,000,000 s, as the console's `seek` does, when the next frame starts.
ORR_API bool orr_timeline_seek(orr_world *world, double seconds);
