#include "proto/snapshot/quantize.h"

#include "base/math.h"

static int32_t nearest(float value, float low, float high) {
    double clamped = orr_clamp(value, low, high);
    return (int32_t)(clamped + copysign(0.5, clamped));
}

orr_quantized orr_quantize(const orr_precision *precision, orr_pose pose) {
    orr_quantized state = {0};
    const float position[] = {pose.position.x, pose.position.y, pose.position.z};
    for (int i = 0; i < 3; i++)
        state.position[i] =
            nearest(position[i] * (float)precision->position_steps, -0x1p30f, 0x1p30f);

    const float q[] = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    for (uint8_t i = 1; i < 4; i++)
        state.largest = fabsf(q[i]) > fabsf(q[state.largest]) ? i : state.largest;
    float steps = (float)precision->rotation_steps;
    float scale = copysignf(orr_rotation_scale(precision), q[state.largest]);
    for (int i = 0; i < 3; i++)
        state.rotation[i] =
            (uint16_t)nearest(q[i + (i >= state.largest)] * scale + steps / 2, 0, steps);
    return state;
}

orr_pose orr_dequantize(const orr_precision *precision, const orr_quantized *state) {
    float middle = (float)precision->rotation_steps / 2, step = 1 / orr_rotation_scale(precision);
    float q[4], sum = 0;
    for (int i = 0; i < 3; i++) {
        float component = ((float)state->rotation[i] - middle) * step;
        q[i + (i >= state->largest)] = component;
        sum += component * component;
    }
    q[state->largest] = sqrtf(orr_max(1 - sum, 0));
    orr_quat rotation = {q[0], q[1], q[2], q[3]};

    float steps = (float)precision->position_steps;
    return (orr_pose){{(float)state->position[0] / steps, (float)state->position[1] / steps,
                       (float)state->position[2] / steps},
                      sum > 1 ? orr_quat_normalize(rotation) : rotation};
}
