#include "render/lens.h"
#include "base/math.h"
#include "support/test.h"

TEST(a_point_is_found_on_the_screen) {
    orr_sky sky = orr_sky_afternoon();
    orr_camera facing_minus_x = {{10, 1, 0}, ORR_PI / 2, 0, ORR_PI / 2};
    orr_lens lens = orr_lens_make(&facing_minus_x, &sky, orr_preset_of(ORR_QUALITY_LOW), 400, 200);
    float pixel[2];
    ck_assert_float_eq_tol(orr_lens_project(&lens, (orr_vec3){6, 3, -4}, pixel), 4, 1e-4f);
    ck_assert_float_eq_tol(pixel[0], 300, 0.01f);
    ck_assert_float_eq_tol(pixel[1], 50, 0.01f);
}

// Shadows hold still if a fixed point keeps its place within its texel, wherever the camera is.
TEST_EACH(shadow_texels_stay_fixed_to_the_world, 2) {
    orr_sky sky = orr_sky_afternoon();
    const orr_vec3 point = {_i ? 8000 : 0, 0, _i ? -5000 : 0};
    float first_phase = 0;
    for (int step = 0; step < 200; step++) {
        float t = (float)step;
        orr_camera camera = {orr_vec3_add(point, (orr_vec3){t * 0.0137f, 2, t * 0.0071f}), t,
                             sinf(t), 1};
        orr_lens lens = orr_lens_make(&camera, &sky, orr_preset_of(ORR_QUALITY_HIGH), 400, 200);
        float along = orr_vec3_dot(orr_vec3_sub(point, lens.eye), lens.light_right);
        float phase = (along - lens.cascades[0].x) / lens.cascades[0].texel;
        first_phase = step ? first_phase : phase;
        ck_assert_float_eq_tol(remainderf(phase - first_phase, 1), 0, 0.01f);
    }
}
