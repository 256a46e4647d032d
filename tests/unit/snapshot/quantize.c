#include "proto/snapshot/quantize.h"
#include "base/math.h"
#include "base/random.h"
#include "support/test.h"

static orr_pose round_trip(const orr_precision *precision, orr_pose pose) {
    orr_quantized state = orr_quantize(precision, pose);
    return orr_dequantize(precision, &state);
}

TEST_EACH(a_pose_is_good_to_its_precision, 10) {
    uint32_t bits = 6 + (uint32_t)_i;
    orr_precision precision = {16u << _i, orr_rotation_steps(bits), 60};
    orr_random random = {bits};
    float worst_position = 0, worst_angle = 0;
    for (int i = 0; i < 1000; i++) {
        float v[7];
        for (int k = 0; k < 7; k++)
            v[k] = orr_random_between(&random, -20, 20);
        orr_pose pose = {{v[0], v[1], v[2]},
                         orr_quat_normalize((orr_quat){v[3], v[4], v[5], v[6]})};
        orr_pose error = orr_pose_relative(pose, round_trip(&precision, pose));
        worst_position = orr_max(worst_position, orr_vec3_length(error.position));
        worst_angle = orr_max(worst_angle, 2 * orr_vec3_length(orr_quat_imaginary(error.rotation)));
    }
    ck_assert_float_le(worst_position, 0.9f / (float)precision.position_steps);
    ck_assert_float_le(worst_angle, 5.0f / (float)precision.rotation_steps);
}

TEST(what_stands_level_stays_level) {
    orr_precision precision = {512, orr_rotation_steps(10), 60};
    orr_quat q = round_trip(&precision, (orr_pose){.rotation.w = -1}).rotation;
    ck_assert(q.x == 0 && q.y == 0 && q.z == 0 && q.w == 1);
}

TEST(a_position_out_of_range_is_clamped) {
    orr_precision precision = {512, orr_rotation_steps(10), 60};
    orr_pose far = {{1e30f, -INFINITY, 5}, ORR_QUAT_IDENTITY};
    assert_vec3_near(round_trip(&precision, far).position, 0, 0x1p21f, -0x1p21f, 5);
}
