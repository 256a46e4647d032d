#include "physics/solver/joint_solver.h"

#include "physics/joints.h"

// Joints are springs that ring at this share of the substep rate.
#define JOINT_FREQUENCY_SHARE 0.25f
#define JOINT_DAMPING_RATIO 2.0f
// The fastest that a joint corrects an error, in m/s or rad/s.
#define FASTEST_CORRECTION 30.0f
// A row that keeps less than this share of its yield beside the locks before it cannot move.
#define LEAST_INDEPENDENCE 1e-6f

// So that a number of locks which is a constant unrolls the loops.
#define INLINE static inline __attribute__((always_inline))

enum {
    JOINTS_A_GRAIN = 32
};

typedef enum joint_pass {
    PREPARE,
    PUSH,
    RELAX,
} joint_pass;

typedef struct color_work {
    orr_solver *solver;
    orr_joint_work *joints;
    joint_pass pass;
    orr_softness softness;
} color_work;

// The velocities of a joint's bodies while it is being solved.
typedef struct couple {
    orr_rates a, b;
} couple;

INLINE void add_row_impulse(orr_joint_impulse *sum, const orr_joint_row *row, float impulse) {
    sum->linear = orr_vec3_add_scaled(sum->linear, row->force, impulse);
    sum->turn_a = orr_vec3_add_scaled(sum->turn_a, row->turn_a, impulse);
    sum->turn_b = orr_vec3_add_scaled(sum->turn_b, row->turn_b, impulse);
}

INLINE void apply(orr_joint_work *joint, couple *rates, const orr_joint_impulse *impulse) {
    float a = -joint->inverse_masses[0], b = joint->inverse_masses[1];
    rates->a.linear = orr_vec3_add_scaled(rates->a.linear, impulse->linear, a);
    rates->a.angular = orr_vec3_add_scaled(rates->a.angular, impulse->turn_a, a);
    rates->b.linear = orr_vec3_add_scaled(rates->b.linear, impulse->linear, b);
    rates->b.angular = orr_vec3_add_scaled(rates->b.angular, impulse->turn_b, b);
    joint->applied.linear = orr_vec3_add(joint->applied.linear, impulse->linear);
    joint->applied.turn_a = orr_vec3_add(joint->applied.turn_a, impulse->turn_a);
    joint->applied.turn_b = orr_vec3_add(joint->applied.turn_b, impulse->turn_b);
}

INLINE float speed_of(const orr_joint_row *row, const couple *rates) {
    return orr_vec3_dot(row->force, orr_vec3_sub(rates->b.linear, rates->a.linear)) +
           orr_vec3_dot(row->turn_b, rates->b.angular) -
           orr_vec3_dot(row->turn_a, rates->a.angular);
}

// The speed that a unit impulse on one row gives another.
INLINE float coupling(const orr_joint_work *joint, const orr_joint_row *first,
                      const orr_joint_row *second) {
    float linear = orr_vec3_dot(first->force, second->force);
    return joint->inverse_masses[0] * (linear + orr_vec3_dot(first->turn_a, second->turn_a)) +
           joint->inverse_masses[1] * (linear + orr_vec3_dot(first->turn_b, second->turn_b));
}

INLINE float mass_of(float yield, float yield_alone) {
    return yield > LEAST_INDEPENDENCE * yield_alone && yield > 1e-30f ? 1 / yield : 0;
}

INLINE uint32_t below(uint32_t row, uint32_t column) {
    return row * (row - 1) / 2 + column;
}

// Leaves the reciprocals of D as the locks' masses.
INLINE void factor_locks(orr_joint_work *joint, uint32_t locks) {
    for (uint32_t i = 0; i < locks; i++) {
        float scaled[ORR_MAX_LOCKS];
        float alone = coupling(joint, &joint->rows[i], &joint->rows[i]), yield = alone;
        for (uint32_t j = 0; j < i; j++) {
            scaled[j] = coupling(joint, &joint->rows[i], &joint->rows[j]);
            for (uint32_t k = 0; k < j; k++)
                scaled[j] -= scaled[k] * joint->lower[below(j, k)];
            joint->lower[below(i, j)] = scaled[j] * joint->rows[j].mass;
            yield -= scaled[j] * joint->lower[below(i, j)];
        }
        joint->rows[i].mass = mass_of(yield, alone);
    }
}

// Turns speeds of the locks into the impulses that would cause them.
INLINE void solve_locks(const orr_joint_work *joint, uint32_t locks, float *values) {
    for (uint32_t i = 1; i < locks; i++)
        for (uint32_t j = 0; j < i; j++)
            values[i] -= joint->lower[below(i, j)] * values[j];
    for (uint32_t i = locks; i-- > 0;) {
        values[i] *= joint->rows[i].mass;
        for (uint32_t j = i + 1; j < locks; j++)
            values[i] -= joint->lower[below(j, i)] * values[j];
    }
}

// Adds to a row the reaction that it would draw from the locks.
static void free_from_locks(const orr_joint_work *joint, orr_joint_row *row) {
    float reactions[ORR_MAX_LOCKS], alone = coupling(joint, row, row);
    for (uint32_t i = 0; i < joint->counts.locks; i++)
        reactions[i] = -coupling(joint, &joint->rows[i], row);
    solve_locks(joint, joint->counts.locks, reactions);
    for (uint32_t i = 0; i < joint->counts.locks; i++) {
        const orr_joint_row *lock = &joint->rows[i];
        row->force = orr_vec3_add_scaled(row->force, lock->force, reactions[i]);
        row->torque = orr_vec3_add_scaled(row->torque, lock->torque, reactions[i]);
        row->turn_a = orr_vec3_add_scaled(row->turn_a, lock->turn_a, reactions[i]);
        row->turn_b = orr_vec3_add_scaled(row->turn_b, lock->turn_b, reactions[i]);
    }
    row->mass = mass_of(coupling(joint, row, row), alone);
}

// Moves one of the frames as its body has moved so far in the step. Returns how far it went.
INLINE orr_vec3 follow_body(const orr_solver *solver, uint32_t slot, orr_quat *rotation,
                            orr_vec3 *arm) {
    if (!slot)
        return (orr_vec3){0};
    const orr_solver_frame *frame = &solver->frames[slot];
    const orr_rates *total = &solver->histories[slot].total;
    orr_vec3 turn = orr_mat3_apply((orr_mat3){frame->x, frame->y, frame->z},
                                   orr_vec3_scale(total->angular, solver->substep));
    float squared = orr_vec3_length_squared(turn);
    if (squared > ORR_FASTEST_TURN * ORR_FASTEST_TURN) {
        turn = orr_vec3_scale(turn, ORR_FASTEST_TURN / sqrtf(squared));
        squared = ORR_FASTEST_TURN * ORR_FASTEST_TURN;
    }
    orr_vec3 axis = orr_vec3_scale(turn, ORR_HALF_SINE_OVER_ANGLE(squared)), before = *arm;
    orr_quat by = {axis.x, axis.y, axis.z, ORR_HALF_COSINE(squared)};
    *rotation = orr_quat_mul(by, *rotation);
    *arm = orr_quat_rotate(by, before);
    return orr_vec3_add_scaled(orr_vec3_sub(*arm, before), total->linear, solver->substep);
}

INLINE orr_joint_frames frames_so_far(const orr_solver *solver, const orr_joint_work *joint) {
    orr_joint_frames frames = joint->start;
    orr_vec3 a = follow_body(solver, joint->slots[0], &frames.rotation_a, &frames.arm_a);
    orr_vec3 b = follow_body(solver, joint->slots[1], &frames.rotation_b, &frames.arm_b);
    frames.gap = orr_vec3_add(frames.gap, orr_vec3_sub(b, a));
    return frames;
}

INLINE void set_up_rows(const orr_solver *solver, orr_joint_work *joint, uint32_t locks,
                        const orr_joint_frames *frames) {
    orr_joint_type type = joint->record->desc.type;
    // The origins of these part by design, and A is pushed where B's frame is.
    bool slides = type == ORR_JOINT_SLIDER || type == ORR_JOINT_WHEEL;
    orr_vec3 arm_a = slides ? orr_vec3_add(frames->arm_a, frames->gap) : frames->arm_a;
    for (orr_joint_row *row = joint->rows; row < joint->rows + joint->counts.count; row++) {
        row->turn_a = orr_frame_apply(&solver->frames[joint->slots[0]],
                                      orr_vec3_add(orr_vec3_cross(arm_a, row->force), row->torque));
        row->turn_b =
            orr_frame_apply(&solver->frames[joint->slots[1]],
                            orr_vec3_add(orr_vec3_cross(frames->arm_b, row->force), row->torque));
    }
    factor_locks(joint, locks);
    for (uint32_t i = locks; i < joint->counts.count; i++)
        free_from_locks(joint, &joint->rows[i]);
}

INLINE void reckon_owed(orr_joint_work *joint) {
    orr_joint_impulse owed = {orr_vec3_negate(joint->applied.linear),
                              orr_vec3_negate(joint->applied.turn_a),
                              orr_vec3_negate(joint->applied.turn_b)};
    for (uint32_t i = 0; i < joint->counts.count; i++)
        add_row_impulse(&owed, &joint->rows[i], joint->record->impulses[i]);
    joint->owed = owed;
}

INLINE float correction(orr_softness soft, float error) {
    return orr_clamp(soft.rate * error, -FASTEST_CORRECTION, FASTEST_CORRECTION);
}

INLINE void solve_lock_rows(orr_joint_work *joint, uint32_t locks, orr_softness soft,
                            couple *rates) {
    float changes[ORR_MAX_LOCKS], *impulses = joint->record->impulses;
    for (uint32_t i = 0; i < locks; i++)
        changes[i] = speed_of(&joint->rows[i], rates) + correction(soft, joint->rows[i].error);
    solve_locks(joint, locks, changes);
    orr_joint_impulse sum = {0};
    for (uint32_t i = 0; i < locks; i++) {
        float change = -soft.gain * changes[i] - soft.leak * impulses[i];
        impulses[i] += change;
        add_row_impulse(&sum, &joint->rows[i], change);
    }
    apply(joint, rates, &sum);
}

static void solve_free_row(const orr_solver *solver, orr_joint_work *joint, uint32_t index,
                           orr_softness soft, couple *rates) {
    const orr_joint_desc *desc = &joint->record->desc;
    const orr_joint_row *row = &joint->rows[index];
    const orr_softness rigid = {.gain = 1};
    float bias, least = -INFINITY, most = INFINITY;
    if (row->kind == ORR_ROW_MOTOR) {
        soft = rigid;
        bias = -row->error;
        most = desc->motor.max_force * solver->substep;
        least = -most;
    } else if (row->kind == ORR_ROW_SPRING) {
        soft = orr_softness_of(desc->spring.frequency, desc->spring.damping_ratio, solver->substep);
        bias = soft.rate * row->error;
    } else {
        soft = row->error > 0 ? rigid : soft;
        bias = row->error > 0 ? row->error * solver->inverse_substep : correction(soft, row->error);
        least = 0;
    }
    float *impulse = &joint->record->impulses[index];
    float wanted = soft.gain * (*impulse - row->mass * (speed_of(row, rates) + bias));
    float solved = row->mass > 0 ? orr_clamp(wanted, least, most) : 0;
    orr_joint_impulse change = {0};
    add_row_impulse(&change, row, solved - *impulse);
    *impulse = solved;
    apply(joint, rates, &change);
}

static void measure_load(const orr_solver *solver, orr_joint_work *joint) {
    orr_joint_record *record = joint->record;
    orr_vec3 force = {0}, torque = {0};
    for (uint32_t i = 0; i < joint->counts.count; i++) {
        force = orr_vec3_add_scaled(force, joint->rows[i].force, record->impulses[i]);
        torque = orr_vec3_add_scaled(torque, joint->rows[i].torque, record->impulses[i]);
    }
    record->force = orr_vec3_length(force) * solver->inverse_substep;
    record->torque = orr_vec3_length(torque) * solver->inverse_substep;
    joint->broken |= (record->desc.break_force > 0 && record->force > record->desc.break_force) ||
                     (record->desc.break_torque > 0 && record->torque > record->desc.break_torque);
}

INLINE void run_joint(const color_work *work, orr_joint_work *joint, uint32_t locks) {
    const orr_solver *solver = work->solver;
    orr_rates *a = &solver->bodies[joint->slots[0]].now, *b = &solver->bodies[joint->slots[1]].now;
    couple rates = {*a, *b};
    if (work->pass == PREPARE) {
        set_up_rows(solver, joint, locks, &joint->start);
        reckon_owed(joint);
        apply(joint, &rates, &joint->owed);
        joint->owed = (orr_joint_impulse){0};
    } else {
        if (work->pass == RELAX) {
            orr_joint_frames frames = frames_so_far(solver, joint);
            orr_joint_build_rows(&joint->record->desc, &frames, joint->rows);
            set_up_rows(solver, joint, locks, &frames);
            reckon_owed(joint);
        } else {
            apply(joint, &rates, &joint->owed);
        }
        for (uint32_t i = locks; i < joint->counts.count; i++)
            solve_free_row(solver, joint, i, work->softness, &rates);
        solve_lock_rows(joint, locks, work->softness, &rates);
    }
    // A body that is not dynamic may be shared with other threads.
    if (joint->inverse_masses[0] > 0)
        *a = rates.a;
    if (joint->inverse_masses[1] > 0)
        *b = rates.b;
}

static void start_joint(const orr_solver *solver, orr_joint_work *joint) {
    orr_joint_record *record = joint->record;
    for (uint32_t side = 0; side < 2; side++) {
        joint->slots[side] = solver->physics->activities.items[record->bodies[side]].slot;
        joint->inverse_masses[side] = solver->frames[joint->slots[side]].inverse_mass;
    }
    for (uint32_t i = 0; i < record->rows; i++)
        record->impulses[i] *= solver->warm_start;
    joint->start = orr_joint_frames_now(solver->physics, record);
    joint->counts = orr_joint_build_rows(&record->desc, &joint->start, joint->rows);
    joint->applied = (orr_joint_impulse){0};
    joint->broken = false;
}

static void run_joints(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const color_work *work = context;
    for (orr_joint_work *joint = work->joints + begin; joint < work->joints + end; joint++) {
        if (work->pass == PREPARE)
            start_joint(work->solver, joint);
        if (joint->counts.locks == 3)
            run_joint(work, joint, 3);
        else if (joint->counts.locks == 5)
            run_joint(work, joint, 5);
        else
            run_joint(work, joint, ORR_MIN(joint->counts.locks, ORR_MAX_LOCKS));
        const orr_joint_desc *desc = &joint->record->desc;
        if (work->pass == RELAX &&
            (work->solver->last_substep || desc->break_force > 0 || desc->break_torque > 0))
            measure_load(work->solver, joint);
    }
}

static void for_each_color(orr_solver *solver, joint_pass pass, orr_softness softness) {
    uint32_t begin = 0, count = solver->physics->awake_joints.count;
    for (uint32_t color = 0; begin < count; begin = solver->joint_color_ends[color++]) {
        color_work work = {solver, solver->joints + begin, pass, softness};
        uint32_t joints = solver->joint_color_ends[color] - begin;
        orr_physics_for(solver->physics, joints,
                        color + 1 < ORR_JOINT_COLORS ? JOINTS_A_GRAIN : joints, run_joints, &work);
    }
}

// `taken` has a bit for each colour, by slot.
static uint32_t claim_color(const orr_physics *physics, const orr_joint_record *joint,
                            uint32_t *taken) {
    uint32_t slots[2];
    for (uint32_t side = 0; side < 2; side++)
        slots[side] = orr_is_dynamic(physics, joint->bodies[side])
                          ? physics->activities.items[joint->bodies[side]].slot
                          : 0;
    uint32_t color = (uint32_t)__builtin_ctz(~(taken[slots[0]] | taken[slots[1]]));
    for (uint32_t side = 0; side < 2 && color + 1 < ORR_JOINT_COLORS; side++)
        taken[slots[side]] |= slots[side] ? 1u << color : 0;
    return color;
}

static void order_by_color(orr_solver *solver) {
    orr_physics *physics = solver->physics;
    uint32_t count = physics->awake_joints.count, *ends = solver->joint_color_ends;
    physics->scratch.count = 0;
    orr_array_resize(&physics->scratch, count + physics->awake.count);
    uint32_t *colors = physics->scratch.items, sizes[ORR_JOINT_COLORS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        colors[i] = claim_color(physics, &physics->joints.items[physics->awake_joints.items[i]],
                                colors + count);
        sizes[colors[i]]++;
    }
    for (uint32_t color = 0, start = 0; color < ORR_JOINT_COLORS; start += sizes[color++])
        ends[color] = start;
    for (uint32_t i = 0; i < count; i++)
        solver->joints[ends[colors[i]]++].record =
            &physics->joints.items[physics->awake_joints.items[i]];
    orr_joint_row *rows = solver->joint_rows;
    for (uint32_t i = 0; i < count; rows += solver->joints[i++].record->rows)
        solver->joints[i].rows = rows;
}

void orr_joint_solver_prepare(orr_solver *solver) {
    if (solver->physics->awake_joints.count)
        order_by_color(solver);
    for_each_color(solver, PREPARE, (orr_softness){0});
}

void orr_joint_solver_push(orr_solver *solver) {
    for_each_color(solver, PUSH,
                   orr_softness_of(JOINT_FREQUENCY_SHARE * solver->inverse_substep,
                                   JOINT_DAMPING_RATIO, solver->substep));
}

void orr_joint_solver_relax(orr_solver *solver) {
    for_each_color(solver, RELAX, (orr_softness){.gain = 1});
}

void orr_joint_solver_finish(orr_solver *solver) {
    orr_physics *physics = solver->physics;
    for (uint32_t i = 0, count = physics->awake_joints.count; i < count; i++) {
        if (!solver->joints[i].broken)
            continue;
        const orr_joint_record *record = solver->joints[i].record;
        orr_physics_event *event = orr_physics_raise(physics, ORR_PHYSICS_JOINT_BROKE,
                                                     record->bodies[0], record->bodies[1]);
        event->joint_tag = record->tag;
        event->point = orr_pose_apply(orr_rigid_pose(&physics->rigids.items[record->bodies[0]]),
                                      record->desc.frame_a.position);
        orr_joints_remove(physics, (uint32_t)(record - physics->joints.items));
    }
}
