#include "yard.h"

#include "base/error.h"
#include "world/control/volume.h"

// The region's top is at y = 0.
static void soak(yard *scene, orr_volume_desc desc, float seconds) {
    orr_shape region = orr_shape_box((orr_vec3){2000, 2000, 2000});
    ck_assert(orr_volume_check(&desc, NULL));
    for (long tick = lroundf(seconds / TICK); tick > 0; tick--) {
        orr_volume_apply(scene->physics, &desc, &region,
                         (orr_pose){{0, -1000, 0}, ORR_QUAT_IDENTITY}, TICK);
        orr_physics_step(scene->physics, TICK);
    }
}

TEST_EACH(a_raft_floats_level_at_the_depth_of_its_density_and_sleeps, 3) {
    float density = (const float[]){20, 300, 800}[_i];
    yard scene = yard_empty();
    orr_pose tilted = {{0, 1, 0}, orr_quat_from_vector((orr_vec3){0.4f, 0, 0.2f})};
    orr_body raft = add_shape(&scene, (orr_body_desc){.material.density = density},
                              orr_shape_box((orr_vec3){2, 0.5f, 2}), tilted);
    soak(&scene, (orr_volume_desc){.kind = ORR_VOLUME_WATER}, 12);
    orr_pose pose = orr_physics_pose(scene.physics, raft);
    ck_assert_float_eq_tol(pose.position.y, 0.25f - 0.5f * density / 1000, 0.02f);
    ck_assert_float_gt(fabsf(orr_quat_rotate(pose.rotation, (orr_vec3){0, 1, 0}).y), 0.999f);
    ck_assert(!orr_physics_is_awake(scene.physics, raft));
    yard_free(&scene);
}

TEST(a_stone_sinks_and_a_cork_rises_and_drifts) {
    yard scene = yard_empty();
    orr_body stone = add_shape(&scene, (orr_body_desc){.material.density = 2500},
                               orr_shape_sphere(0.2f), (orr_pose){{0, -3, 0}, ORR_QUAT_IDENTITY});
    orr_body cork = add_shape(&scene, (orr_body_desc){.material.density = 1},
                              orr_shape_sphere(0.2f), (orr_pose){{0, -3, 5}, ORR_QUAT_IDENTITY});
    soak(&scene, (orr_volume_desc){ORR_VOLUME_WATER, .velocity = {2, 0, 0}}, 6);
    ck_assert_float_lt(orr_physics_pose(scene.physics, stone).position.y, -10);
    ck_assert_float_eq_tol(orr_physics_pose(scene.physics, cork).position.y, 0.19f, 0.03f);
    ck_assert_float_eq_tol(orr_physics_state(scene.physics, cork).velocity.x, 2, 0.05f);
    yard_free(&scene);
}

TEST(a_body_falls_through_wind_at_its_terminal_speed) {
    yard scene = yard_empty();
    orr_body box =
        add_box(&scene, (orr_body_desc){.mass = 2}, (orr_vec3){1, 1, 1}, (orr_vec3){0, -5, 0});
    soak(&scene, (orr_volume_desc){ORR_VOLUME_WIND, .velocity = {10, 0, 0}}, 8);
    assert_vec3_near(orr_physics_state(scene.physics, box).velocity, 0.15f, 10,
                     -sqrtf(2 * 2 * 9.81f / 1.2f), 0);
    yard_free(&scene);
}

TEST(a_force_acts_only_inside_its_region) {
    yard scene = yard_empty();
    orr_body inside =
        add_box(&scene, (orr_body_desc){.mass = 4}, (orr_vec3){1, 1, 1}, (orr_vec3){0, -5, 0});
    orr_body outside =
        add_box(&scene, (orr_body_desc){.mass = 4}, (orr_vec3){1, 1, 1}, (orr_vec3){0, 50, 0});
    soak(&scene,
         (orr_volume_desc){ORR_VOLUME_FORCE, .force = {8, 0, 0}, .acceleration = {0, 9.81f, 0}}, 1);
    assert_vec3_near(orr_physics_state(scene.physics, inside).velocity, 1e-3f, 2, 0, 0);
    assert_vec3_near(orr_physics_state(scene.physics, outside).velocity, 1e-3f, 0, -9.81f, 0);
    yard_free(&scene);
}

TEST(bad_parameters_are_refused_by_name) {
    orr_error error;
    ck_assert(!orr_volume_check(&(orr_volume_desc){ORR_VOLUME_WATER, .density = -1}, &error));
    assert_contains(error.text, "density is -1");
    ck_assert(!orr_volume_check(&(orr_volume_desc){ORR_VOLUME_WIND, .velocity.y = NAN}, &error));
    assert_contains(error.text, "velocity");
}
