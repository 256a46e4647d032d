// Drops a green ball ahead of the player, and tells the daemon at what height it came to rest.
#include <orrery/orrery.h>

static void drop(orr_world *world, void *state) {
    (void)state;
    orr_node player = orr_node_find(world, "player");
    if (!player.id || orr_node_find(world, "debris").id)
        return;
    orr_vec3 at = orr_node_pose(world, player).position;
    orr_shape_desc ball = {ORR_SHAPE_SPHERE, .radius = 0.75f};
    orr_node_create(world, &(orr_node_desc){.name = "debris",
                                            .form = {&ball, 1, .color = 0x00ff00ff},
                                            .pose.position = {at.x - 2, 1.5f, at.z - 1}});
}

static void hear(orr_world *world, void *state, const orr_event *event) {
    (void)state;
    if (event->type == ORR_EVENT_SLEPT) {
        orr_value height = {ORR_VALUE_NUMBER,
                            .number = orr_node_pose(world, event->node).position.y};
        orr_message_send(world, (orr_player){0}, "rested", height);
    }
    if (event->type == ORR_EVENT_MESSAGE)
        orr_print(world, "the daemon says %s", event->name);
}

ORR_MODULE(.name = "debris", .update = drop, .event = hear);
