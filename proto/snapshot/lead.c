// What the first datagram of a turn adds. None of it depends on the baseline.
#include <string.h>

#include "base/math.h"
#include "proto/snapshot/datagram.h"

#define EARLINESS_STEP (100 * ORR_MICROSECOND)
#define POSITION_STEPS 8192.0f // in a metre
#define VELOCITY_STEPS 1024.0f // in a metre or a radian a second
#define ROTATION_BITS 16

static void code_input(orr_coder *coder, orr_tick tick, orr_input_report *input) {
    if (!orr_code_flag(coder, input->any)) {
        *input = (orr_input_report){0};
        return;
    }
    orr_number_model model = {0};
    input->any = true;
    input->received =
        tick + (orr_tick)orr_code_signed(coder, &model, (int64_t)(input->received - tick));
    input->applied =
        tick + (orr_tick)orr_code_signed(coder, &model, (int64_t)(input->applied - tick));
    int64_t early = orr_code_signed(coder, &model, input->early / EARLINESS_STEP);
    input->early = ORR_MAX(ORR_MIN(early, INT32_MAX), INT32_MIN) * EARLINESS_STEP;
}

static void code_controller(orr_coder *coder, orr_controller_state *state) {
    orr_number_model model = {0};
    state->held = (uint32_t)orr_code_number(coder, &model, state->held);
    for (int i = 0; i < ORR_MAX_DASHES; i++)
        state->cooldowns[i] = (uint16_t)orr_code_number(coder, &model, state->cooldowns[i]);
    state->air_ticks = (uint8_t)orr_code_number(coder, &model, state->air_ticks);
    state->jump_ticks = (uint8_t)orr_code_number(coder, &model, state->jump_ticks);
    state->steer = (int16_t)orr_code_signed(coder, &model, state->steer);
}

// A body that stands upright, or on level ground, has many zeros.
static void code_exact(orr_coder *coder, orr_precise_state *state, bool omits_zeros) {
    orr_vec3 *p = &state->pose.position, *v = &state->velocity, *w = &state->angular_velocity;
    orr_quat *q = &state->pose.rotation;
    float *const numbers[] = {&p->x, &p->y, &p->z, &q->x, &q->y, &q->z, &q->w,
                              &v->x, &v->y, &v->z, &w->x, &w->y, &w->z};
    uint32_t present = 0;
    for (uint32_t i = 0; i < ORR_COUNT(numbers); i++)
        present |= (uint32_t)(!omits_zeros || *numbers[i] != 0 || signbit(*numbers[i])) << i;
    if (omits_zeros)
        present = orr_code_symbol(coder, present, ORR_COUNT(numbers));
    for (; present; present &= present - 1) {
        float *number = numbers[__builtin_ctz(present)];
        uint32_t bits;
        memcpy(&bits, number, sizeof bits);
        bits = (uint32_t)orr_code_bits(coder, bits, 32);
        memcpy(number, &bits, sizeof bits);
        coder->failed |= !isfinite(*number);
    }
    coder->failed |= fabsf(orr_quat_dot(*q, *q) - 1) > 0.01f;
}

// All three components take as many bits as the longest.
static orr_vec3 code_fine_vector(orr_coder *coder, orr_vec3 v, float steps) {
    float components[] = {v.x, v.y, v.z};
    uint32_t folded[3];
    for (int i = 0; i < 3; i++) {
        long whole = lrintf(orr_clamp(components[i] * steps, -0x1p29f, 0x1p29f));
        folded[i] = (uint32_t)(whole < 0 ? -2 * whole - 1 : 2 * whole);
    }
    uint32_t any = folded[0] | folded[1] | folded[2];
    unsigned length =
        (unsigned)orr_code_bits(coder, any ? 32u - (unsigned)__builtin_clz(any) : 0, 5);
    for (int i = 0; i < 3; i++)
        folded[i] = (uint32_t)orr_code_bits(coder, folded[i], length);
    for (int i = 0; i < 3 && !coder->output; i++)
        components[i] = (float)(int32_t)(folded[i] >> 1 ^ -(folded[i] & 1)) / steps;
    return (orr_vec3){components[0], components[1], components[2]};
}

static orr_quat code_fine_rotation(orr_coder *coder, orr_quat rotation) {
    orr_precision precision = {1, orr_rotation_steps(ROTATION_BITS), 1};
    orr_quantized state = orr_quantize(&precision, (orr_pose){.rotation = rotation});
    state.largest = (uint8_t)orr_code_bits(coder, state.largest, 2);
    for (int i = 0; i < 3; i++)
        state.rotation[i] = (uint16_t)orr_code_bits(coder, state.rotation[i], ROTATION_BITS);
    return coder->output ? rotation : orr_dequantize(&precision, &state).rotation;
}

static orr_precise_state code_neighbour(orr_coder *coder, orr_precise_state state,
                                        orr_vec3 origin) {
    state.slot = (orr_slot)orr_code_bits(coder, state.slot, 16);
    orr_vec3 offset = orr_vec3_sub(state.pose.position, origin);
    state.pose.position = orr_vec3_add(origin, code_fine_vector(coder, offset, POSITION_STEPS));
    state.pose.rotation = code_fine_rotation(coder, state.pose.rotation);
    state.velocity = code_fine_vector(coder, state.velocity, VELOCITY_STEPS);
    state.angular_velocity = code_fine_vector(coder, state.angular_velocity, VELOCITY_STEPS);
    state.asleep = orr_code_flag(coder, state.asleep);
    return state;
}

// What protocol 1 lacks is marked by multiples of the limit, which are added to the count.
static void code_counts(orr_coder *coder, orr_lead *lead) {
    enum {
        MOST = ORR_SNAPSHOT_MAX_PRECISE,
        HAS_STATE = 1,
        OMITS_ZEROS = 2,
        ALL_MARKS = 3,
    };
    uint32_t marks =
        (lead->player_state_size ? HAS_STATE : 0) | (lead->omits_zeros ? OMITS_ZEROS : 0);
    uint32_t count =
        orr_code_count(coder, lead->precise_count ? lead->precise_count + marks * MOST : 0,
                       MOST + ALL_MARKS * MOST);
    marks = count ? (count - 1) / MOST : 0;
    lead->precise_count = count - marks * MOST;
    lead->omits_zeros = marks & OMITS_ZEROS;
    lead->player_state_size = marks & HAS_STATE ? orr_code_count(coder, lead->player_state_size,
                                                                 sizeof lead->player_state)
                                                : 0;
    orr_code_bytes(coder, lead->player_state, lead->player_state_size, lead->player_state);
}

void orr_code_lead(orr_coder *coder, orr_tick tick, orr_lead *lead) {
    code_input(coder, tick, &lead->input);
    bool embodied = orr_code_flag(coder, lead->own != ORR_NO_SLOT);
    lead->own = embodied ? (orr_slot)orr_code_bits(coder, lead->own, 16) : ORR_NO_SLOT;
    if (embodied)
        code_counts(coder, lead);
    else
        lead->precise_count = 0;
    if (lead->precise_count == 0)
        return;
    if (!coder->output)
        memset(lead->precise, 0, lead->precise_count * sizeof lead->precise[0]);

    orr_precise_state *own = &lead->precise[0];
    code_controller(coder, &lead->controller);
    own->slot = lead->own;
    code_exact(coder, own, lead->omits_zeros);
    own->asleep = orr_code_flag(coder, own->asleep);
    for (uint32_t i = 1; i < lead->precise_count; i++) {
        orr_precise_state coded = code_neighbour(coder, lead->precise[i], own->pose.position);
        if (!coder->output)
            lead->precise[i] = coded;
    }
}
