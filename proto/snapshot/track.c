// An alpha-beta-gamma filter whose gains follow the size of each surprise. One as small as the
// rounding is averaged away; a larger one is believed; and one too sharp to be a steady force is
// taken for a collision, which changes the velocity and not the acceleration.
#include "proto/snapshot/track.h"

#include "base/memory.h"

#define LONGEST_GAP 120
#define NO_GROUND (-0x1p40f)

_Static_assert(sizeof(orr_track) == 2 * ORR_CACHE_LINE, "a track fills its cache lines");

orr_units orr_units_of(const orr_precision *precision) {
    float metre = (float)precision->position_steps, rotation = orr_rotation_scale(precision);
    return (orr_units){.tick = 60 / (float)precision->tick_rate,
                       .gravity = metre / 367,
                       .metre = metre,
                       .rotation = rotation,
                       .middle = (float)precision->rotation_steps / 2,
                       .lever = metre * 7 / (rotation * 10)};
}

// A member of four structs, across the lanes.
#define ACROSS(four, member)                                                                       \
    ((orr_ints){(four)[0]->member, (four)[1]->member, (four)[2]->member, (four)[3]->member})

static inline orr_quats load_row(const orr_track *const *four, int row) {
    return lanes_transpose(four[0]->rows[row], four[1]->rows[row], four[2]->rows[row],
                           four[3]->rows[row]);
}

static inline void split_row(orr_quats row, orr_vectors *vector, orr_floats *scalar) {
    *vector = row.v;
    *scalar = row.w;
}

static inline void store_row(orr_track *const *four, int row, orr_vectors v, orr_floats scalar) {
    orr_quats rows = lanes_transpose(v.x, v.y, v.z, scalar);
    four[0]->rows[row] = rows.v.x;
    four[1]->rows[row] = rows.v.y;
    four[2]->rows[row] = rows.v.z;
    four[3]->rows[row] = rows.w;
}

void orr_tracks_load(orr_tracks *lanes, const orr_track *tracks, const orr_record *records,
                     uint32_t count, const orr_units *units, orr_tick tick) {
    const orr_track *four[ORR_LANES];
    for (uint32_t lane = 0; lane < ORR_LANES; lane++)
        four[lane] = &tracks[records[ORR_MIN(lane, count - 1)].slot];

    for (int i = 0; i < 3; i++)
        lanes->position[i] = ACROSS(four, state.position[i]);
    lanes->resting = ACROSS(four, state.resting) != 0;
    orr_ints ticks =
        ((int32_t)(tick & ORR_TRACK_TICKS) - ACROSS(four, tick)) & (int32_t)ORR_TRACK_TICKS;
    lanes->elapsed = lanes_clamp(lanes_float(ticks) * units->tick, units->tick, LONGEST_GAP);
    lanes->half_size = (orr_vectors){lanes_float(ACROSS(four, outline.half_size[0])),
                                     lanes_float(ACROSS(four, outline.half_size[1])),
                                     lanes_float(ACROSS(four, outline.half_size[2]))};
    lanes->radius = lanes_float(ACROSS(four, outline.radius));

    split_row(load_row(four, ORR_ROW_OFFSET), &lanes->offset, &lanes->underside);
    split_row(load_row(four, ORR_ROW_VELOCITY), &lanes->velocity, &lanes->bobbing);
    split_row(load_row(four, ORR_ROW_ACCELERATION), &lanes->acceleration, &lanes->ground);
    split_row(load_row(four, ORR_ROW_SPIN), &lanes->spin, &lanes->drift);
    split_row(load_row(four, ORR_ROW_SPIN_CHANGE), &lanes->spin_change, &lanes->spin_drift);
    lanes->rotation = load_row(four, ORR_ROW_ROTATION);
}

static void store_estimates(const orr_tracks *lanes, orr_track *const *four) {
    store_row(four, ORR_ROW_OFFSET, lanes->offset, lanes->underside);
    store_row(four, ORR_ROW_VELOCITY, lanes->velocity, lanes->bobbing);
    store_row(four, ORR_ROW_ACCELERATION, lanes->acceleration, lanes->ground);
    store_row(four, ORR_ROW_SPIN, lanes->spin, lanes->drift);
    store_row(four, ORR_ROW_SPIN_CHANGE, lanes->spin_change, lanes->spin_drift);
    store_row(four, ORR_ROW_ROTATION, lanes->rotation.v, lanes->rotation.w);
}

void orr_states_load(orr_states *lanes, const orr_record *records, uint32_t count) {
    const orr_quantized *four[ORR_LANES];
    for (uint32_t lane = 0; lane < ORR_LANES; lane++)
        four[lane] = &records[ORR_MIN(lane, count - 1)].state;
    for (int i = 0; i < 3; i++) {
        lanes->position[i] = ACROSS(four, position[i]);
        lanes->rotation[i] = ACROSS(four, rotation[i]);
    }
    lanes->largest = ACROSS(four, largest);
}

// What the updates of one batch share.
typedef struct interval {
    orr_floats length, inverse;
    orr_floats per_error; // turns an error into a drift: errors grow a little faster than time
    orr_ints continues;   // otherwise the track starts afresh
} interval;

static inline void follow_axis(orr_floats *offset, orr_floats *velocity, orr_floats *acceleration,
                               orr_floats error, orr_floats smooth, const interval *time,
                               float gravity) {
    orr_floats belief = error * error / (error * error + 9.9f), rate = error * time->inverse;
    orr_floats push = rate * time->inverse * (0.1f + 0.47f * belief) * smooth;
    orr_floats kept = *acceleration * (1 - 0.3f * (1 - smooth));
    float limit = 1.6f * gravity;
    *offset = lanes_only(time->continues, error * (belief - 1) * 0.24f);
    *velocity = lanes_only(time->continues, *velocity + *acceleration * time->length +
                                                rate * (0.5f + 0.65f * belief));
    *acceleration = lanes_only(time->continues, lanes_clamp(kept + push, -limit, limit));
}

static void follow_position(orr_tracks *t, const orr_states *now, const interval *time,
                            const orr_units *units) {
    orr_vectors moved = {lanes_float(lanes_subtract(now->position[0], t->position[0])),
                         lanes_float(lanes_subtract(now->position[1], t->position[1])),
                         lanes_float(lanes_subtract(now->position[2], t->position[2]))};
    orr_vectors mean_velocity = vectors_add_scaled(t->velocity, t->acceleration, time->length / 2);
    orr_vectors error =
        vectors_subtract(moved, vectors_add_scaled(t->offset, mean_velocity, time->length));
    orr_floats size = vectors_length(error);
    orr_floats jolt = size * time->inverse * time->inverse * (0.49f / units->gravity);
    orr_floats smooth = 1 / (1 + jolt * jolt);

    float gravity = units->gravity;
    follow_axis(&t->offset.x, &t->velocity.x, &t->acceleration.x, error.x, smooth, time, gravity);
    follow_axis(&t->offset.y, &t->velocity.y, &t->acceleration.y, error.y, smooth, time, gravity);
    follow_axis(&t->offset.z, &t->velocity.z, &t->acceleration.z, error.z, smooth, time, gravity);
    t->drift += (size * time->per_error - t->drift) * 0.62f;
}

static void follow_rotation(orr_tracks *t, orr_quats now, const interval *time,
                            const orr_units *units) {
    orr_vectors mean_spin = vectors_add_scaled(t->spin, t->spin_change, time->length / 2);
    orr_quats expected = quats_turn(t->rotation, vectors_scale(mean_spin, time->length));
    orr_vectors error = vectors_only(time->continues, quats_between(expected, now));
    orr_floats angle = vectors_length(error), size = angle * units->rotation;
    orr_floats belief = size * size / (size * size + 16.0f);
    orr_floats jolt = angle * time->inverse * time->inverse * 40.0f;
    orr_floats smooth = 1 / (1 + jolt * jolt);

    orr_vectors spin = vectors_add_scaled(t->spin, t->spin_change, time->length);
    spin = vectors_add_scaled(spin, error, (0.32f + 0.74f * belief) * time->inverse);
    orr_vectors change = vectors_add_scaled(vectors_scale(t->spin_change, 0.75f * smooth), error,
                                            0.033f * smooth * time->inverse * time->inverse);
    t->spin = vectors_only(time->continues, spin);
    t->spin_change = vectors_only(time->continues, change);
    t->spin_drift += (size * time->per_error - t->spin_drift) * 0.48f;

    orr_quats back = quats_rate(vectors_scale(error, (belief - 1) * 0.37f), now);
    t->rotation =
        (orr_quats){{now.v.x + back.v.x, now.v.y + back.v.y, now.v.z + back.v.z}, now.w + back.w};
}

// A body whose lowest point keeps its height while it tumbles is on the ground. One that sinks
// well below that height has left it.
static void follow_ground(orr_tracks *t, orr_floats underside, orr_ints rests, const interval *time,
                          const orr_units *units) {
    orr_floats speed = lanes_abs(underside - t->underside) * time->inverse;
    t->bobbing = lanes_only(time->continues, t->bobbing + (speed - t->bobbing) * 0.57f);
    t->underside = underside;
    orr_ints steady = rests | (time->continues & (t->bobbing < 0.11f));
    orr_ints lost = ~time->continues | (underside < t->ground - units->metre * 0.47f);
    t->ground = lanes_pick(steady, underside, lanes_pick(lost, lanes_all(NO_GROUND), t->ground));
}

void orr_tracks_update(orr_track *tracks, const orr_record *records, uint32_t count,
                       const orr_units *units, orr_tick tick) {
    orr_track *four[ORR_LANES];
    orr_ints rests, jumps;
    for (uint32_t lane = 0; lane < ORR_LANES; lane++) {
        const orr_record *record = &records[ORR_MIN(lane, count - 1)];
        four[lane] = &tracks[record->slot];
        if (record->enters)
            four[lane]->outline = record->outline;
        rests[lane] = -(int32_t)record->state.resting;
        jumps[lane] = -(record->enters | (record->teleports != four[lane]->teleports));
    }
    orr_tracks t;
    orr_states now;
    orr_tracks_load(&t, tracks, records, count, units, tick);
    orr_states_load(&now, records, count);

    // A body that was resting set off at some time since, and probably not long ago.
    orr_floats length = lanes_pick(t.resting, lanes_min(t.elapsed, lanes_all(3)), t.elapsed);
    interval time = {length, 1 / length, 1 / (length * (1.4f + 0.016f * length)), ~(rests | jumps)};
    orr_quats rotation = orr_states_rotation(&now, units);
    follow_position(&t, &now, &time, units);
    follow_rotation(&t, rotation, &time, units);
    follow_ground(&t, lanes_float(now.position[1]) - orr_tracks_depth(&t, rotation), rests, &time,
                  units);
    t.drift = lanes_pick(time.continues, t.drift, lanes_only(~rests, lanes_all(units->metre / 16)));
    t.spin_drift = lanes_pick(time.continues, t.spin_drift,
                              lanes_only(~rests, lanes_all(units->rotation / 8)));

    store_estimates(&t, four);
    for (uint32_t lane = 0; lane < count; lane++)
        orr_track_keep(four[lane], &records[lane], tick);
}
