#include "base/math.h"
#include "base/heading.h"
#include "support/test.h"

TEST(trigonometry_matches_the_c_library) {
    double worst_sine = 0, worst_arctangent = 0;
    for (int i = -20000; i <= 20000; i++) {
        float angle = (float)i * 0.0937f, y = sinf(angle) * 3, x = cosf(angle) * 3;
        worst_sine = fmax(worst_sine, fabs(orr_sin(angle) - sin((double)angle)));
        worst_sine = fmax(worst_sine, fabs(orr_cos(angle) - cos((double)angle)));
        worst_arctangent = fmax(worst_arctangent, fabs(orr_atan2(y, x) - atan2((double)y, x)));
    }
    ck_assert_double_lt(worst_sine, 2e-7);
    ck_assert_double_lt(worst_arctangent, 4e-7);
}

TEST(a_heading_is_found_again_from_its_direction) {
    orr_quat turn = orr_quat_from_heading(2.5f, -0.7f);
    orr_vec3 ahead = orr_quat_rotate(turn, (orr_vec3){.z = -3});
    ck_assert_float_eq_tol(orr_yaw_toward(ahead), 2.5f, 1e-5f);
    ck_assert_float_eq_tol(orr_pitch_toward(ahead), -0.7f, 1e-5f);
    ck_assert_float_eq_tol(orr_quat_yaw(turn), 2.5f, 1e-5f);
    ck_assert_float_eq(orr_yaw_toward((orr_vec3){.y = -1}), 0);
}

TEST(a_positive_yaw_turns_left) {
    orr_quat turn = orr_quat_from_axis_angle((orr_vec3){0, 1, 0}, ORR_PI / 2);
    orr_vec3 ahead = {0, 0, -1};
    assert_vec3_near(orr_quat_rotate(turn, ahead), 1e-6f, -1, 0, 0);
    assert_vec3_near(orr_mat3_apply(orr_mat3_from_quat(turn), ahead), 1e-6f, -1, 0, 0);
}

TEST(slerp_takes_the_short_way) {
    orr_quat almost_round = orr_quat_from_axis_angle((orr_vec3){0, 0, 1}, 2 * ORR_PI - 0.4f);
    orr_quat quarter = orr_quat_slerp(ORR_QUAT_IDENTITY, almost_round, 0.25f);
    assert_vec3_near(orr_quat_to_vector(quarter), 1e-6f, 0, 0, -0.1f);
}

TEST_EACH(y_is_turned_onto_any_direction, 5) {
    const orr_vec3 directions[] = {{3, 4, -5}, {0, 2, 0}, {0, -2, 0}, {1e-4f, -1, 0}, {0, -1, 9}};
    orr_vec3 unit = orr_vec3_normalize(directions[_i]);
    assert_vec3_near(orr_quat_rotate(orr_quat_from_y(directions[_i]), (orr_vec3){.y = 1}), 1e-6f,
                     unit.x, unit.y, unit.z);
    ck_assert_float_eq(orr_quat_from_y((orr_vec3){0}).w, 1);
}

TEST(a_blend_moves_and_turns_by_the_same_share) {
    orr_pose to = {{4, 0, 8}, orr_quat_from_vector((orr_vec3){0, 2, 0})};
    orr_pose quarter = orr_pose_blend((orr_pose){.rotation = ORR_QUAT_IDENTITY}, to, 0.25f);
    assert_vec3_near(quarter.position, 1e-6f, 1, 0, 2);
    assert_vec3_near(orr_quat_to_vector(quarter.rotation), 1e-6f, 0, 0.5f, 0);
}

TEST(a_relative_pose_composes_back) {
    orr_pose frame = {{1, 2, 3}, orr_quat_from_vector((orr_vec3){0.3f, -1, 0.5f})};
    orr_pose pose = {{-4, 0, 2}, orr_quat_from_vector((orr_vec3){1, 0.2f, 0})};
    orr_pose back = orr_pose_mul(frame, orr_pose_relative(frame, pose));
    assert_vec3_near(back.position, 1e-5f, -4, 0, 2);
    assert_vec3_near(orr_quat_to_vector(back.rotation), 1e-5f, 1, 0.2f, 0);
}

TEST(a_matrix_times_its_inverse_changes_nothing) {
    orr_mat3 m = {{2, 1, 0}, {-1, 3, 4}, {0.5f, 0, 1}};
    orr_vec3 v = {1, 2, 3};
    assert_vec3_near(orr_mat3_apply(orr_mat3_mul(orr_mat3_invert(m), m), v), 1e-5f, 1, 2, 3);
}
