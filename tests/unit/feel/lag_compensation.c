#include "fixture.h"
#include "rig/orbit.h"

static double share_that_hits(orr_smoothing smoothing, bool compensates) {
    rig *test = fixture_range();
    rig_orbit *orbit = ORR_NEW(rig_orbit);
    rig_orbit_start(orbit, test);
    orr_link_desc desc = fixture_client;
    desc.smoothing = smoothing;
    rig_player *player = rig_join(test, &desc);
    rig_run(test, 1);

    orbit->shoots = true;
    orbit->compensates = compensates;
    rig_orbit_watch(player);
    rig_run(test, compensates ? 20 : 3);
    player->look = NULL;
    rig_run(test, 1);
    double share = (double)orbit->hits / orbit->shots;
    free(orbit);
    rig_destroy(test);
    return share;
}

TEST(a_shot_hits_the_ball_where_it_was_drawn) {
    ck_assert_double_ge(share_that_hits(ORR_SMOOTHING_INTERPOLATE, true), 0.99);
}

TEST(so_it_does_without_smoothing) {
    ck_assert_double_ge(share_that_hits(ORR_SMOOTHING_OFF, true), 0.99);
}

TEST(the_same_shots_miss_without_compensation) {
    ck_assert_double_eq(share_that_hits(ORR_SMOOTHING_INTERPOLATE, false), 0);
}
