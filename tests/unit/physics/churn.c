// A world that is changed at random, against slow and obvious references.
#include "base/random.h"
#include "physics/collision/cast.h"
#include "physics/collision/manifold.h"
#include "stage.h"

enum {
    BODIES = 150
};

typedef struct churn {
    orr_physics *physics;
    orr_random random;
    orr_body bodies[BODIES];
    orr_constraint joint;
} churn;

static orr_pose random_pose(churn *world) {
    orr_vec3 position = random_vector(&world->random, 6);
    return (orr_pose){position, orr_quat_from_vector(random_vector(&world->random, 2))};
}

static orr_shape random_shape(churn *world) {
    orr_shape shapes[] = {cube(0.9f), orr_shape_sphere(0.6f), orr_shape_capsule(0.3f, 1)};
    return shapes[orr_random_below(&world->random, 3)];
}

static orr_body_desc random_desc(churn *world) {
    uint32_t bits = orr_random_below(&world->random, 1u << 16);
    return (orr_body_desc){.motion = bits % 8 < 3 ? (orr_motion)(bits % 8) : ORR_MOTION_DYNAMIC,
                           .layers = {1u << (bits >> 3 & 1), (bits >> 4) % 8 ? 0 : 2},
                           .sensor = (bits >> 7) % 16 == 0,
                           .linear_damping = 4,
                           .angular_damping = 4};
}

static void add_random(churn *world, uint32_t index) {
    orr_pose pose = random_pose(world);
    orr_shape shape = random_shape(world);
    world->bodies[index] = ADD(world->physics, shape, .at = pose.position,
                               .rotation = pose.rotation, .desc = random_desc(world), .tag = index);
}

static void start(churn *world, uint64_t seed) {
    *world = (churn){.physics = stage_in_space(), .random = {seed}};
    for (uint32_t i = 0; i < BODIES; i++)
        add_random(world, i);
}

static void change_something(churn *world) {
    orr_physics *physics = world->physics;
    uint32_t index = orr_random_below(&world->random, BODIES);
    orr_body body = world->bodies[index];
    orr_body_desc desc = random_desc(world);
    orr_shape shape = random_shape(world);
    switch (orr_random_below(&world->random, 7)) {
    case 0:
        orr_physics_remove_body(physics, body);
        add_random(world, index);
        break;
    case 1:
        ck_assert(orr_physics_set_pose(physics, body, random_pose(world), NULL));
        break;
    case 2:
        ck_assert(orr_physics_change_body(physics, body, &desc, NULL));
        break;
    case 3:
        ck_assert(orr_physics_set_shapes(physics, body, &shape, 1, NULL));
        break;
    case 4:
        orr_physics_set_enabled(physics, body, !orr_physics_is_enabled(physics, body));
        break;
    case 5:
        if (orr_physics_has_joint(physics, world->joint))
            orr_physics_remove_joint(physics, world->joint);
        world->joint =
            join(physics, body, world->bodies[(index + 1) % BODIES], position_of(physics, body),
                 (orr_vec3){1, 0, 0}, (orr_joint_desc){ORR_JOINT_SLIDER, .collide = true});
        break;
    default:
        orr_physics_add_impulse(physics, body, random_vector(&world->random, 4000));
    }
}

static bool should_collide(const orr_physics *physics, orr_body a, orr_body b) {
    orr_body_desc first = orr_physics_body_desc(physics, a),
                  second = orr_physics_body_desc(physics, b);
    return orr_physics_is_enabled(physics, a) && orr_physics_is_enabled(physics, b) &&
           !first.sensor && !second.sensor &&
           (first.motion == ORR_MOTION_DYNAMIC || second.motion == ORR_MOTION_DYNAMIC) &&
           !(first.layers.member & second.layers.ignores) &&
           !(second.layers.member & first.layers.ignores);
}

static bool has_touch(const orr_physics *physics, orr_body a, orr_body b) {
    orr_physics_touch touches[128];
    for (uint32_t i = orr_physics_touches(physics, a, touches, 128); i > 0; i--)
        if (touches[i - 1].other.id == b.id)
            return true;
    return false;
}

// Steps once. Returns how many pairs overlapped before it, having checked that each had a contact.
static uint32_t step_and_check_contacts(const churn *world) {
    orr_physics *physics = world->physics;
    orr_pose poses[BODIES];
    for (uint32_t i = 0; i < BODIES; i++)
        poses[i] = orr_physics_pose(physics, world->bodies[i]);
    run_for(physics, 1);
    uint32_t overlaps = 0;
    for (uint32_t i = 0; i < BODIES; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (orr_vec3_distance(poses[i].position, poses[j].position) > 2)
                continue;
            orr_body a = world->bodies[i], b = world->bodies[j];
            orr_manifold manifold;
            bool overlap = orr_collide(orr_physics_shape(physics, a, 0), &poses[i],
                                       orr_physics_shape(physics, b, 0), &poses[j], 0,
                                       &(orr_collide_cache){0}, &manifold) &&
                           manifold.points[0].separation < -0.01f;
            if (overlap && should_collide(physics, a, b) != has_touch(physics, a, b))
                ck_abort_msg("bodies %u and %u", i, j);
            overlaps += overlap;
        }
    }
    return overlaps;
}

TEST_EACH(overlapping_bodies_have_a_contact_exactly_if_they_should, 3) {
    churn world;
    start(&world, (uint64_t)_i);
    uint32_t overlaps = 0;
    for (int step = 0; step < 150; step++) {
        for (int i = 0; i < (step % 50 < 10 ? 20 : 0); i++)
            change_something(&world);
        overlaps += step_and_check_contacts(&world);
    }
    ck_assert_uint_gt(overlaps, 500);
    for (uint32_t i = 0; i < BODIES; i++)
        orr_physics_remove_body(world.physics, world.bodies[i]);
    orr_physics_stats left = orr_physics_get_stats(world.physics);
    ck_assert_uint_eq(left.bodies + left.awake_bodies + left.joints + left.pairs + left.contacts,
                      0);
}

static bool count_visit(void *context, orr_body body, uint64_t tag) {
    (void)body;
    ((uint8_t *)context)[tag]++;
    return true;
}

static bool is_not_seventh(void *context, orr_body body, uint64_t tag) {
    (void)context;
    (void)body;
    return tag % 7;
}

static bool is_wanted(const churn *world, const orr_physics_filter *filter, uint32_t index) {
    orr_body body = world->bodies[index];
    orr_body_desc desc = orr_physics_body_desc(world->physics, body);
    return orr_physics_is_enabled(world->physics, body) && index % 7 &&
           body.id != filter->except.id && (filter->sensors || !desc.sensor) &&
           !(desc.layers.member & filter->ignores) &&
           !(filter->skip_static && desc.motion == ORR_MOTION_STATIC);
}

// Returns how many of the two casts hit.
static uint32_t check_queries(churn *world, const orr_physics_filter *filter, float reach) {
    const orr_physics *physics = world->physics;
    orr_pose pose = random_pose(world);
    orr_vec3 path = random_vector(&world->random, reach);
    orr_shape probe = random_shape(world);
    uint8_t visits[BODIES] = {0}, expected[BODIES] = {0};
    float by_ray = 2, by_shape = 2;
    for (uint32_t i = 0; i < BODIES; i++) {
        if (!is_wanted(world, filter, i))
            continue;
        const orr_shape *shape = orr_physics_shape(physics, world->bodies[i], 0);
        orr_pose at = orr_physics_pose(physics, world->bodies[i]);
        orr_shape_hit hit;
        expected[i] = orr_shape_overlap(shape, at, &probe, pose);
        if (orr_shape_cast_ray(shape, at, pose.position, path, 1, &hit))
            by_ray = orr_min(by_ray, hit.fraction);
        if (orr_shape_cast(shape, at, &probe, pose, path, 1, &hit))
            by_shape = orr_min(by_shape, hit.fraction);
    }
    orr_physics_overlap_shape(physics, &probe, pose, filter, count_visit, visits);
    ck_assert_mem_eq(visits, expected, BODIES);
    orr_physics_hit ray = {.fraction = 2}, swept = {.fraction = 2};
    uint32_t hits = orr_physics_cast_ray(physics, pose.position, path, filter, &ray);
    hits += orr_physics_cast_shape(physics, &probe, pose, path, filter, &swept);
    ck_assert_float_eq_tol(ray.fraction, by_ray, 1e-4f);
    ck_assert_float_eq_tol(swept.fraction, by_shape, 1e-3f);
    return hits;
}

// Returns how many of the casts hit, among those of bodies that have a vicinity.
static uint32_t check_vicinities(churn *world) {
    uint32_t hits = 0;
    const orr_shape ball = orr_shape_sphere(0.1f);
    for (uint32_t i = 0; i < BODIES; i++) {
        orr_physics_filter anywhere = {.except = world->bodies[i], .as_except = true};
        orr_physics_vicinity vicinity;
        if (!orr_physics_is_enabled(world->physics, world->bodies[i]) ||
            !orr_physics_find_vicinity(world->physics, &anywhere, &vicinity))
            continue;
        orr_physics_filter nearby = anywhere;
        nearby.vicinity = &vicinity;
        orr_pose from = orr_physics_pose(world->physics, world->bodies[i]);
        orr_vec3 path = random_vector(&world->random, i % 2 ? 0.5f : 3);
        orr_physics_hit slow = {.fraction = 2}, quick = {.fraction = 2};
        hits += orr_physics_cast_shape(world->physics, &ball, from, path, &anywhere, &slow);
        orr_physics_cast_shape(world->physics, &ball, from, path, &nearby, &quick);
        ck_assert_float_eq_tol(quick.fraction, slow.fraction, 1e-3f);
    }
    return hits;
}

TEST(a_cast_finds_the_same_with_a_vicinity_as_without) {
    churn world;
    start(&world, 5);
    uint32_t hits = 0;
    for (int step = 0; step < 40; step++) {
        run_for(world.physics, 1);
        change_something(&world);
        hits += check_vicinities(&world); // while pairs may be out of date
        orr_physics_find_pairs(world.physics);
        hits += check_vicinities(&world);
    }
    ck_assert_uint_gt(hits, 200);
}

TEST(queries_find_what_trying_every_body_finds) {
    churn world;
    start(&world, 9);
    uint32_t hits = 0;
    for (uint32_t round = 0; round < 300; round++) {
        change_something(&world);
        run_for(world.physics, round % 3 == 0);
        orr_physics_filter filter = {.ignores = round % 3,
                                     .except = world.bodies[round % BODIES],
                                     .skip_static = round % 5 == 0,
                                     .sensors = round % 2,
                                     .accept = is_not_seventh};
        hits += check_queries(&world, &filter, round % 4 ? 10 : 0.5f);
    }
    ck_assert_uint_gt(hits, 100);
    ck_assert(!orr_physics_cast_ray(world.physics, (orr_vec3){0}, (orr_vec3){NAN, 0, 0}, NULL,
                                    &(orr_physics_hit){0}));
}
