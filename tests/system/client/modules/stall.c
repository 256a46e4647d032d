// Holds the main thread in Swap for 40 seconds once the player is in the world, as the flip of a
// covered window can, and quits a little later.
#include <orrery/orrery.h>

#include <unistd.h>

static void stall(orr_world *world, void *state) {
    int *frames = state;
    *frames += orr_node_find(world, "player").id != 0;
    if (*frames == 1)
        sleep(40);
    if (*frames == 20)
        orr_command_run(world, "quit");
}

ORR_MODULE(.name = "stall", .state_size = sizeof(int), .swap = stall);
