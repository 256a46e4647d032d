// A prediction is a centre and a covariance for the rotation, and then, once the rotation is known,
// for the position. The order matters: for a body on the ground the rotation gives the height and
// most of the rolling, and for one in flight it tells whether something has struck it.
#include "proto/snapshot/motion.h"

#include "base/memory.h"
#include "proto/snapshot/residual.h"

// A symmetric matrix.
typedef struct covariance {
    orr_floats xx, xy, xz, yy, yz, zz;
} covariance;

typedef struct belief {
    orr_vectors centre;
    covariance spread;
} belief;

// Four bodies on their way through the coder.
typedef struct batch {
    orr_coder *coder;
    const orr_units *units;
    uint32_t count;
    orr_tracks tracks;
    orr_states states;

    orr_floats time;   // to predict over
    orr_floats growth; // of a drift over that time
    orr_floats gap;    // between the body and the ground, at its last state
    orr_ints grounded;
    orr_ints tumbling; // grounded, and not round

    orr_vectors travel, turn, extra_turn; // predicted; the last is the part due to a torque
    orr_quats rotation;
    orr_floats swing; // the turn's size in rotation steps

    // By how much the variances have fallen short for the components coded so far.
    orr_floats surprise;
} batch;

static inline covariance diagonal(orr_floats x, orr_floats y, orr_floats z) {
    return (covariance){.xx = x, .yy = y, .zz = z};
}

// Adds `variance` times the square of `v`.
static inline void stretch(covariance *c, orr_vectors v, orr_floats variance) {
    orr_vectors u = vectors_scale(v, variance);
    c->xx += u.x * v.x;
    c->xy += u.x * v.y;
    c->xz += u.x * v.z;
    c->yy += u.y * v.y;
    c->yz += u.y * v.z;
    c->zz += u.z * v.z;
}

static inline orr_floats square(orr_floats value) {
    return value * value;
}

static inline orr_floats either(orr_ints mask, float yes, float no) {
    return lanes_pick(mask, lanes_all(yes), lanes_all(no));
}

// Gives the component's error. `weight` is how much that says about the components to come.
static inline orr_floats code_component(batch *b, orr_ints *values, orr_floats centre,
                                        orr_floats variance, float weight) {
    variance = lanes_max(variance, lanes_all(0));
    orr_floats width = lanes_sqrt(variance * b->surprise + 0.00093f);
    *values = orr_code_residuals(b->coder, b->count, *values, centre, width);
    orr_floats error = lanes_float(*values) - centre;
    b->surprise += (square(error) / (variance + 0.1f) - b->surprise) * weight;
    return error;
}

// Codes each component given those before it, by factoring the covariance as L D L'.
static inline void code_vector(batch *b, orr_ints values[3], const belief *guess,
                               const float weights[3]) {
    const covariance *c = &guess->spread;
    orr_floats y_on_x = c->xy / c->xx, z_on_x = c->xz / c->xx;
    orr_floats y_variance = c->yy - y_on_x * c->xy, shared = c->yz - z_on_x * c->xy;
    orr_floats z_on_y = shared / y_variance;
    orr_floats z_variance = c->zz - z_on_x * c->xz - z_on_y * shared;

    orr_floats x = code_component(b, &values[0], guess->centre.x, c->xx, weights[0]);
    orr_floats y =
        code_component(b, &values[1], guess->centre.y + y_on_x * x, y_variance, weights[1]);
    code_component(b, &values[2], guess->centre.z + z_on_x * x + z_on_y * y, z_variance,
                   weights[2]);
}

static void extrapolate(batch *b) {
    const orr_tracks *t = &b->tracks;
    orr_floats time = lanes_pick(t->resting, lanes_min(t->elapsed, lanes_all(6)), t->elapsed);
    b->time = time;
    b->growth = time * (0.43f + 0.083f * time);
    b->gap = t->underside - t->ground;
    b->grounded = b->gap < 1.09f;
    b->tumbling = b->grounded & (t->half_size.x > 0);

    // Forces do not last, least of all on a box that is bumping along the ground.
    orr_floats half_square = lanes_only(~b->tumbling, time * time / 2);
    orr_floats lasting = half_square / (0.68f + 0.064f * time);
    b->travel = vectors_add_scaled(t->offset, t->velocity, time);
    b->travel = vectors_add_scaled(b->travel, t->acceleration, lasting);
    b->travel.y += t->acceleration.y * lasting * 0.23f - half_square * (b->units->gravity * 0.054f);

    b->extra_turn = vectors_scale(t->spin_change, time * time / 2);
    b->turn = vectors_scale(t->spin, time * either(b->tumbling, 0.92f, 0.95f));
    b->turn = vectors_add_scaled(b->turn, t->spin_change, half_square * 2.1f);
    b->rotation = quats_turn(t->rotation, b->turn);
    b->swing = vectors_length(b->turn) * b->units->rotation;
}

// How far below the ground a body in flight would get, if it reaches `depth` below its centre.
static orr_floats landing(const batch *b, orr_floats depth) {
    orr_floats height = lanes_float(b->tracks.position[1]) + b->travel.y;
    return lanes_only(~b->grounded, lanes_max(b->tracks.ground + depth - height, lanes_all(0)));
}

// The spread of the rotation's error in every direction, in steps.
static orr_floats rotation_width(const batch *b) {
    const orr_tracks *t = &b->tracks;
    orr_floats tumbling = 0.26f + 0.16f * b->swing + 0.13f * lanes_sqrt(b->swing) +
                          (0.027f * t->spin_drift + 0.041f * t->bobbing) * b->growth;
    orr_floats shove = lanes_sqrt(square(t->acceleration.x) + square(t->acceleration.z));
    orr_floats impact = landing(b, orr_tracks_depth(t, b->rotation));
    orr_floats knocks = (0.046f * t->drift + 0.77f * shove) * b->growth + 0.29f * impact;
    orr_floats free = 0.082f + 0.022f * b->swing + 0.16f * t->spin_drift * b->growth +
                      knocks * (1 / b->units->lever);
    return lanes_pick(b->tumbling, tumbling, free) + lanes_only(t->resting, lanes_all(0.87f));
}

// The further a component is predicted to be below the largest, the less likely it is to win.
static void code_largest(batch *b, orr_floats width) {
    const orr_quats *q = &b->rotation;
    orr_floats sizes[] = {lanes_abs(q->v.x), lanes_abs(q->v.y), lanes_abs(q->v.z), lanes_abs(q->w)};
    orr_floats top = lanes_max(lanes_max(sizes[0], sizes[1]), lanes_max(sizes[2], sizes[3]));
    orr_floats steepness = b->units->rotation * 0.5f / (width + 0.45f);
    orr_floats sums[4], sum = {0};
    for (int i = 0; i < 4; i++)
        sums[i] = sum += lanes_clamp(1 / square(1 + (top - sizes[i]) * steepness), 0x1p-14f, 1);

    orr_ints edges[5] = {[4] = (orr_ints){0} + (int32_t)ORR_CODER_TOTAL};
    orr_floats scale = (float)ORR_CODER_TOTAL / sum;
    for (int i = 0; i < 3; i++)
        edges[i + 1] = lanes_int(sums[i] * scale);
    for (uint32_t lane = 0; lane < b->count; lane++) {
        if (!b->coder->output) {
            int32_t share = (int32_t)orr_coder_peek(b->coder);
            b->states.largest[lane] =
                (share >= edges[1][lane]) + (share >= edges[2][lane]) + (share >= edges[3][lane]);
        }
        int32_t largest = b->states.largest[lane];
        orr_coder_narrow(b->coder, (uint32_t)edges[largest][lane],
                         (uint32_t)edges[largest + 1][lane]);
    }
}

// A box on the ground lies on an edge or a face, and then one or two of its axes are level. So the
// tilt of each axis is "measured" as zero, in a Kalman update, with a doubt that grows with the
// tilt that it had and the one that it is heading for. `slope` is the tilt's gradient.
static inline void level_axis(const batch *b, belief *guess, orr_vectors *shift, orr_floats before,
                              orr_floats after, orr_quats slope, orr_vectors dropped_slope,
                              orr_floats doubt) {
    orr_ints largest = b->states.largest;
    orr_vectors g = vectors_add_scaled(quats_without(slope, largest), dropped_slope,
                                       quats_component(slope, largest));
    const covariance *c = &guess->spread;
    orr_vectors reach = {c->xx * g.x + c->xy * g.y + c->xz * g.z,
                         c->xy * g.x + c->yy * g.y + c->yz * g.z,
                         c->xz * g.x + c->yz * g.y + c->zz * g.z};
    doubt +=
        0.49f * lanes_abs(before) + either(before * after > 0, 0.39f, 0.067f) * lanes_abs(after);
    orr_ints applies = b->tumbling & (lanes_abs(before) < b->units->rotation * 0.63f);
    orr_floats gain = lanes_only(applies, -1 / (vectors_dot(reach, g) + square(doubt)));
    *shift = vectors_add_scaled(*shift, reach, (after + vectors_dot(g, *shift)) * gain);
    stretch(&guess->spread, reach, gain);
}

static void level_axes(const batch *b, belief *guess, orr_quats q, orr_floats width) {
    orr_floats steps = lanes_all(b->units->rotation / 2);
    orr_vectors before = vectors_scale(quats_uprightness(b->tracks.rotation), steps);
    orr_vectors after = vectors_scale(quats_uprightness(q), steps);
    orr_vectors dropped_slope = vectors_scale(quats_without(q, b->states.largest),
                                              -1 / quats_component(q, b->states.largest));
    orr_floats doubt = 0.15f + 0.077f * width + 0.029f * b->swing;
    orr_floats x = q.v.x, y = q.v.y, z = q.v.z, w = q.w;
    orr_vectors shift = {0};
    level_axis(b, guess, &shift, before.z, after.z, (orr_quats){{-w, z, y}, -x}, dropped_slope,
               doubt);
    level_axis(b, guess, &shift, before.x, after.x, (orr_quats){{y, x, w}, z}, dropped_slope,
               doubt);
    level_axis(b, guess, &shift, before.y, after.y, (orr_quats){{-x, y, -z}, w}, dropped_slope,
               doubt);
    guess->centre = vectors_add_scaled(guess->centre, shift, lanes_all(1));
}

static void code_rotation(batch *b) {
    orr_floats width = rotation_width(b);
    code_largest(b, width);

    orr_ints largest = b->states.largest;
    orr_quats q =
        quats_scale(b->rotation, either(quats_component(b->rotation, largest) < 0, -1, 1));
    orr_vectors kept = quats_without(q, largest);
    orr_floats steps = lanes_all(b->units->rotation), middle = lanes_all(b->units->middle);
    orr_floats variance = square(width);
    belief guess = {vectors_add_scaled((orr_vectors){middle, middle, middle}, kept, steps),
                    diagonal(variance, variance, variance)};

    // Errors keep a quaternion's length, and lie mostly along the spin and along the torque.
    stretch(&guess.spread, kept, variance * -0.39f);
    stretch(&guess.spread, quats_without(quats_rate(b->turn, q), largest),
            square(steps * either(b->tumbling, 1.08f, 0.074f)));
    stretch(&guess.spread, quats_without(quats_rate(b->extra_turn, q), largest),
            square(steps * 4.4f));
    if (b->tumbling[0] | b->tumbling[1] | b->tumbling[2] | b->tumbling[3])
        level_axes(b, &guess, q, width);
    code_vector(b, b->states.rotation, &guess, (const float[]){0.62f, 0.42f, 0.3f});
}

// The position's belief is in the order y, x, z: the height is the surest, and says the most.
static belief guess_position(const batch *b) {
    const orr_tracks *t = &b->tracks;
    orr_quats rotation = orr_states_rotation(&b->states, b->units);
    orr_floats depth = orr_tracks_depth(t, rotation), impact = landing(b, depth);
    orr_vectors slip = quats_between(b->rotation, rotation);
    orr_ints touches = b->grounded | (impact > 0);

    // Turning more than was predicted, about a point on the ground, carries the centre along.
    orr_floats roll = lanes_only(touches, depth * either(b->grounded, 1.4f, 1.1f));
    orr_floats standing =
        t->ground + depth - lanes_float(t->position[1]) + lanes_only(b->grounded, b->gap * 0.35f);
    orr_vectors centre = {lanes_pick(touches, standing, b->travel.y), b->travel.x - roll * slip.z,
                          b->travel.z + roll * slip.x};

    float lever = b->units->lever;
    slip = vectors_scale(slip, lanes_all(b->units->rotation * lever));
    orr_floats slip_squared = vectors_dot(slip, slip), swing = b->swing * lever;
    orr_floats speed = vectors_length(t->velocity), waking = lanes_only(t->resting, lanes_all(1));
    orr_floats ground_height = 0.21f + 0.027f * (lanes_sqrt(slip_squared) + swing) +
                               0.25f * lanes_abs(b->gap) + 1.3f * waking;
    orr_floats air_height =
        0.67f +
        (0.64f * t->drift + 0.37f * lanes_abs(t->acceleration.y) + 0.011f * speed) * b->growth;
    air_height = air_height * either(touches, 0.43f, 1) + 0.083f * impact;
    orr_floats ground_level =
        0.087f + 0.046f * swing + 0.35f * waking +
        (0.046f * t->drift + 0.037f * lever * t->spin_drift + 0.034f * speed) * b->growth;
    orr_floats air_level = 1.5f + 0.017f * swing + 0.16f * impact + 0.25f * t->drift * b->growth;
    orr_floats level = square(lanes_pick(b->grounded, ground_level, air_level));
    covariance spread =
        diagonal(square(lanes_pick(b->grounded, ground_height, air_height)), level, level);

    // A blow changes the spin about an axis at right angles to the change in velocity.
    orr_floats blow = either(touches, 0.12f, 0.072f);
    orr_floats across = blow * slip_squared;
    spread.xx += lanes_only(~touches, across);
    spread.yy += across;
    spread.zz += across;
    stretch(&spread, (orr_vectors){lanes_only(~touches, slip.y), slip.x, slip.z}, -blow);
    stretch(&spread, (orr_vectors){lanes_all(0), t->acceleration.x, t->acceleration.z},
            square(square(b->time) * either(b->grounded, 0.51f, 0.086f)));
    return (belief){centre, spread};
}

static void code_position(batch *b) {
    static const int axes[] = {1, 0, 2};
    belief guess = guess_position(b);
    b->surprise = 1 + (b->surprise - 1) * either(b->grounded, 0.15f, 0.14f);
    orr_ints moved[3];
    for (int i = 0; i < 3; i++)
        moved[i] = lanes_subtract(b->states.position[axes[i]], b->tracks.position[axes[i]]);
    code_vector(b, moved, &guess, (const float[]){0.043f, 0.2f, 0});
    for (int i = 0; i < 3; i++)
        b->states.position[axes[i]] =
            (orr_ints)((orr_uints)b->tracks.position[axes[i]] + (orr_uints)moved[i]);
}

static void store_states(const batch *b, const orr_precision *precision, orr_record *records) {
    for (uint32_t lane = 0; lane < b->count; lane++) {
        orr_quantized *state = &records[lane].state;
        state->largest = (uint8_t)b->states.largest[lane];
        for (int i = 0; i < 3; i++) {
            b->coder->failed |= (uint32_t)b->states.rotation[i][lane] > precision->rotation_steps;
            state->position[i] = b->states.position[i][lane];
            state->rotation[i] = (uint16_t)b->states.rotation[i][lane];
        }
    }
}

void orr_code_motion(orr_coder *coder, const orr_precision *precision, const orr_track *tracks,
                     orr_record *records, uint32_t count, orr_tick tick) {
    orr_units units = orr_units_of(precision);
    batch b = {.coder = coder, .units = &units};
    // How well the predictions have been doing in this datagram: below 1 in a calm world.
    float unrest = 1;
    for (uint32_t first = 0; first < count; first += ORR_LANES) {
        b.count = ORR_MIN(count - first, ORR_LANES);
        orr_tracks_load(&b.tracks, tracks, records + first, b.count, &units, tick);
        if (coder->output)
            orr_states_load(&b.states, records + first, b.count);
        b.surprise = lanes_all(unrest * unrest);

        extrapolate(&b);
        code_rotation(&b);
        orr_floats felt = lanes_clamp(lanes_sqrt(b.surprise), 0, 3.0f);
        code_position(&b);

        if (!coder->output)
            store_states(&b, precision, records + first);
        for (uint32_t lane = 0; lane < b.count; lane++)
            unrest += (felt[lane] - unrest) * 0.025f;
    }
}
