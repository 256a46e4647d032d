// The playground's knights, as a player's client sees them.
#include "fixture.h"

#include <string.h>

TEST(a_knight_roams_the_playground_and_is_seen_to_walk) {
    rig *test = rig_create(&(orr_host_desc){.world = "playground"}, 0);
    orr_node knight = orr_node_find(test->world, "stroller");
    orr_vec3 home = orr_node_pose(test->world, knight).position;
    rig_player *player = rig_join(test, &fixture_client);
    bool walks = false;
    for (int second = 0; !walks; second++) {
        ck_assert_int_lt(second, 30);
        rig_run(test, 1);
        const orr_view_node *seen = rig_seen(player, knight);
        orr_value clip = orr_scene_property(orr_link_scene(player->link), knight, "animation.clip");
        walks = seen && orr_vec3_distance(seen->pose.position, home) > 3 &&
                clip.type == ORR_VALUE_TEXT && strcmp(clip.text, "Walk") == 0;
    }
    rig_destroy(test);
}
