#include "base/file.h"
#include "saved_game.h"

typedef struct keepsakes {
    orr_node crate, pet, ball;
} keepsakes;

// Moves the first unnamed crate and the ball, and leaves a pet on the shelf.
static keepsakes play_first_edition(void) {
    game *g = game_start((edition){0});
    orr_hit hit;
    ck_assert(orr_world_cast(g->world, &(orr_cast){{0, 3, 5}, {0, -1, 0}, .distance = 9}, &hit));
    orr_node_desc pet = {.parent = game_find(g, "shelf"), .pose.position.y = 1};
    keepsakes kept = {hit.node, orr_node_create(g->world, &pet), game_find(g, "ball")};
    g->table.favourite = kept.pet;
    orr_node_set_pose(g->world, kept.crate, (orr_pose){.position = {15, 0.5f, 15}});
    orr_node_set_pose(g->world, kept.ball, (orr_pose){.position = {-15, 0.5f, 15}});
    orr_property_set(g->world, NO_NODE, "target", NUMBER(9));
    rig_run(g->rig, 120);
    game_stop(g);
    return kept;
}

static void assert_kept(const game *g, keepsakes kept) {
    assert_vec3_near(rig_position(g->world, kept.crate), 0.05f, 15, 0.5f, 15);
    assert_vec3_near(rig_position(g->world, kept.ball), 0.05f, -15, 0.5f, 15);
    assert_vec3_near(rig_position(g->world, kept.pet), 0, 9, 6, 9);
    ck_assert(g->start == ORR_START_RESUME && g->table.favourite.id == kept.pet.id);
}

TEST(reordering_the_file_is_no_edit) {
    keepsakes kept = play_first_edition();
    game *g = game_start((edition){.shuffled = true});
    assert_kept(g, kept);
    assert_contains(g->rig->logged, "0 edits");
    ck_assert(!orr_file_exists(test_path("data/checkpoint.before-edit-120")));
    assert_done(g->world, orr_world_reset(g->world));
    assert_vec3_near(rig_position(g->world, kept.crate), 0, 0, 0.5f, 5);
    game_stop(g);
}

TEST(edits_take_effect_and_play_is_kept) {
    keepsakes kept = play_first_edition();
    edition second = {.script = "second",
                      .shuffled = true,
                      .with_pillar = true,
                      .without_shelf = true,
                      .without_rope = true,
                      .ground_drop = 1,
                      .ball_shift = 3,
                      .ball_mass = 5,
                      .gravity = 1,
                      .target_score = 3};
    game *g = game_start(second);
    assert_kept(g, kept);
    const char *const lines[] = {"adds the body \"pillar\"",
                                 "no longer has the body \"shelf\"",
                                 "no longer has the joint \"rope\"",
                                 "moves the body \"ground\"",
                                 "changes the body \"ball\"",
                                 "changes the property \"target\"",
                                 "changes gravity",
                                 "rules.script has been edited",
                                 "checkpoint.before-edit-120"};
    for (size_t i = 0; i < ORR_COUNT(lines); i++)
        assert_contains(g->rig->logged, lines[i]);
    ck_assert(game_find(g, "pillar").id && !game_find(g, "shelf").id);
    ck_assert_float_eq_tol(orr_body_mass(g->world, kept.ball), 5, 1e-4f);
    ck_assert_double_eq(orr_property_get(g->world, NO_NODE, "target").number, 3);
    ck_assert_float_eq(orr_world_get_settings(g->world)->gravity.y, -10.81f);
    rig_run(g->rig, 90);
    assert_vec3_near(rig_position(g->world, kept.crate), 0.05f, 15, -0.5f, 15);
    ck_assert_float_lt(rig_position(g->world, game_find(g, "lamp")).y, 1);
    game_stop(g);

    g = game_start(second);
    assert_contains(g->rig->logged, "0 edits");
    game_stop(g);
    g = game_start((edition){0});
    assert_contains(g->rig->logged, "adds the joint \"rope\"");
    ck_assert(orr_joint_find(g->world, "rope").id && !game_find(g, "pillar").id);
    game_stop(g);
}

TEST(a_dry_run_tells_the_same_beside_a_running_daemon_and_writes_nothing) {
    play_first_edition();
    game *live = game_start((edition){0});
    orr_error error;
    game *g = game_try((edition){.with_pillar = true}, true, &error);
    ck_assert_msg(g, "%s", error.text);
    assert_contains(g->rig->logged, "adds the body \"pillar\"\nwould resume at tick 120");
    rig_run(g->rig, 10);
    game_stop(g);
    game_crash(live);
    ck_assert(!orr_file_exists(test_path("data/checkpoint.before-edit-120")));
    g = game_start((edition){0});
    assert_contains(g->rig->logged, "resumed at tick 120 with 8 nodes and 0 edits");
    game_stop(g);
}
