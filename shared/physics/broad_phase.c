#include "physics/broad_phase.h"

#include "physics/crowding.h"
#include "physics/filters.h"
#include "physics/pairs.h"

// A box is renewed before its shape comes within the least margin of its side. It then gets the
// usual margin, and is stretched over the path of the next few steps.
#define LEAST_MARGIN 0.005f
#define USUAL_MARGIN 0.05f
#define STEPS_AHEAD 4.0f
#define LONGEST_STRETCH 1.0f
#define SURPLUS_GIRTH 0.3f
// A body that cannot tip over is likely to be a character, which probes the ground that far ahead
// and does so fastest within its box.
#define CHARACTERS_FORESIGHT 2.0f // steps

// Meets nothing.
#define NOWHERE ((orr_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

enum {
    BODIES_AT_ONCE = 32,
    FIXTURES_AT_ONCE = 16,
};

typedef struct box_note {
    uint32_t fixture;
    orr_bounds box;
} box_note;

// A pair to remove, or else the fixtures of one to add.
typedef struct pair_note {
    uint32_t parted;
    uint32_t fixtures[2];
} pair_note;

static orr_bvh *tree_of(orr_physics *physics, uint32_t body) {
    return orr_is_dynamic(physics, body) ? &physics->dynamic_tree : &physics->level_tree;
}

static orr_bounds stretch(orr_bounds bounds, orr_vec3 by) {
    orr_vec3 most = {LONGEST_STRETCH, LONGEST_STRETCH, LONGEST_STRETCH};
    by = orr_vec3_max(orr_vec3_min(by, most), orr_vec3_negate(most));
    return orr_bounds_union(
        bounds, (orr_bounds){orr_vec3_add(bounds.min, by), orr_vec3_add(bounds.max, by)});
}

// Where the middle of a box on the body goes in the step, or steps, that its box must cover.
static orr_vec3 path_of(const orr_physics *physics, uint32_t body, orr_bounds box) {
    orr_vec3 middle = orr_vec3_lerp(box.min, box.max, 0.5f);
    float steps = physics->records.items[body].desc.lock_rotation ? CHARACTERS_FORESIGHT : 1;
    return orr_vec3_scale(orr_rigid_velocity_at(&physics->rigids.items[body], middle),
                          steps * physics->core.dt);
}

static orr_bounds roomy_box(orr_bounds tight, orr_vec3 path) {
    return stretch(orr_bounds_grow(tight, USUAL_MARGIN), orr_vec3_scale(path, STEPS_AHEAD));
}

static orr_bounds tight_box(const orr_physics *physics, const orr_fixture *fixture) {
    return orr_shape_bounds(orr_fixture_shape(physics, fixture),
                            orr_fixture_pose(physics, fixture));
}

static float room_within(orr_bounds box, orr_bounds tight) {
    orr_vec3 room =
        orr_vec3_min(orr_vec3_sub(tight.min, box.min), orr_vec3_sub(box.max, tight.max));
    return orr_min(room.x, orr_min(room.y, room.z)) - LEAST_MARGIN;
}

static float girth_of(orr_bounds box) {
    orr_vec3 size = orr_vec3_sub(box.max, box.min);
    return size.x + size.y + size.z;
}

static void change_box(orr_physics *physics, uint32_t index, orr_bounds box) {
    orr_fixture *fixture = &physics->fixtures.items[index];
    if (!fixture->moved) {
        orr_array_push(&physics->moved, (orr_moved){index, .before = fixture->box});
        fixture->moved = physics->moved.count;
    }
    fixture->box = box;
}

void orr_broad_phase_add_body(orr_physics *physics, uint32_t body) {
    physics->upkeep.items[body].room = 0;
    ORR_EACH_FIXTURE (index, physics, body) {
        orr_fixture *fixture = &physics->fixtures.items[index];
        fixture->box = NOWHERE;
        orr_bounds tight = tight_box(physics, fixture);
        change_box(physics, index, roomy_box(tight, path_of(physics, body, tight)));
        orr_bvh_insert(tree_of(physics, body), index, fixture->box);
    }
}

void orr_broad_phase_remove_body(orr_physics *physics, uint32_t body) {
    ORR_EACH_FIXTURE (index, physics, body) {
        orr_fixture *fixture = &physics->fixtures.items[index];
        while (fixture->first_pair)
            orr_pairs_remove(physics, fixture->first_pair / 2);
        if (fixture->moved) {
            physics->fixtures.items[orr_array_last(&physics->moved).fixture].moved = fixture->moved;
            orr_array_remove_swap(&physics->moved, fixture->moved - 1);
            fixture->moved = 0;
        }
        orr_bvh_remove(tree_of(physics, body), index);
    }
}

static void note_new_boxes(orr_physics *physics, uint32_t body, orr_note_writer writer) {
    float least = INFINITY;
    ORR_EACH_FIXTURE (index, physics, body) {
        const orr_fixture *fixture = &physics->fixtures.items[index];
        orr_bounds tight = tight_box(physics, fixture), box = fixture->box;
        orr_vec3 next_step = path_of(physics, body, tight);
        // A body that has slowed down gives up its stretched box, and the pairs that go with it.
        orr_bounds roomy = roomy_box(tight, next_step);
        if (room_within(box, stretch(tight, next_step)) < 0 ||
            girth_of(box) > girth_of(roomy) + SURPLUS_GIRTH)
            *ORR_NOTE(writer, box_note) = (box_note){index, box = roomy};
        least = orr_min(least, room_within(box, tight));
    }
    physics->upkeep.items[body].room = least;
}

static void apply_new_box(void *context, const void *note) {
    orr_physics *physics = context;
    const box_note *change = note;
    change_box(physics, change->fixture, change->box);
    orr_bvh_move(tree_of(physics, physics->fixtures.items[change->fixture].body), change->fixture,
                 change->box);
}

void orr_broad_phase_fit_body(orr_physics *physics, uint32_t body) {
    note_new_boxes(physics, body, (orr_note_writer){.notes = &physics->notes});
    orr_physics_read_notes(physics, sizeof(box_note), apply_new_box);
}

// Returns how many of the bodies may have run out of room, and lists them.
static uint32_t find_cramped(orr_physics *physics, uint32_t begin, uint32_t end, uint32_t *bodies) {
    uint32_t count = 0;
    for (uint32_t slot = begin; slot < end; slot++) {
        uint32_t body = bodies[count] = physics->awake.items[slot];
        float travel = orr_body_travel(physics, body), *room = &physics->upkeep.items[body].room;
        *room -= travel;
        count += *room < travel;
    }
    return count;
}

static void check_boxes(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    orr_physics *physics = context;
    for (uint32_t first = begin; first < end; first += BODIES_AT_ONCE) {
        uint32_t bodies[BODIES_AT_ONCE];
        uint32_t count = find_cramped(physics, first, ORR_MIN(first + BODIES_AT_ONCE, end), bodies);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t fixture = physics->records.items[bodies[i]].first_fixture;
            orr_prefetch(&physics->rigids.items[bodies[i]], sizeof(orr_rigid));
            orr_prefetch(&physics->fixtures.items[fixture], sizeof(orr_fixture));
            orr_prefetch(&physics->shapes.items[fixture], sizeof(orr_shape));
        }
        for (uint32_t i = 0; i < count; i++)
            note_new_boxes(physics, bodies[i], (orr_note_writer){&physics->notes, begin, worker});
    }
}

void orr_broad_phase_fit_awake(orr_physics *physics) {
    orr_physics_for(physics, physics->awake.count, 256, check_boxes, physics);
    orr_physics_read_notes(physics, sizeof(box_note), apply_new_box);
}

typedef struct search {
    const orr_physics *physics;
    orr_moved *moved;
    orr_note_writer writer;
} search;

typedef struct boxes_met {
    uint32_t count, fixtures[ORR_MOST_BOXES_MET];
} boxes_met;

// Of two fixtures that have both moved, one answers for the pair.
static bool answers_for(const search *from, const orr_fixture *other) {
    return !other->moved || &from->physics->moved.items[other->moved - 1] > from->moved;
}

static void note_if_new(const search *from, uint32_t index) {
    const orr_physics *physics = from->physics;
    const orr_fixture *own = &physics->fixtures.items[from->moved->fixture];
    const orr_fixture *other = &physics->fixtures.items[index];
    if (!answers_for(from, other))
        return;
    orr_bounds before = other->moved ? physics->moved.items[other->moved - 1].before : other->box;
    if (!orr_bounds_overlap(from->moved->before, before) && orr_may_pair(physics, own, other))
        *ORR_NOTE(from->writer, pair_note) = (pair_note){.fixtures = {from->moved->fixture, index}};
}

// A fixture's list of pairs is strewn over memory, so several lists are walked side by side, and
// each link is asked for a round before it is read.
static void note_parted(const orr_physics *physics, const search *searches, uint32_t count) {
    struct {
        const search *from;
        uint32_t link;
    } walks[FIXTURES_AT_ONCE];
    uint32_t walking = 0;
    for (const search *from = searches; from < searches + count; from++) {
        walks[walking].from = from;
        walks[walking].link = physics->fixtures.items[from->moved->fixture].first_pair;
        orr_prefetch(&physics->pairs.items[walks[walking].link / 2], sizeof(orr_pair));
        walking += walks[walking].link != 0;
    }
    while (walking) {
        for (uint32_t i = 0; i < walking; i++) {
            uint32_t link = walks[i].link, next = physics->pairs.items[link / 2].next[link % 2];
            orr_prefetch(&physics->pairs.items[next / 2], sizeof(orr_pair));
            orr_prefetch(&physics->fixtures.items[orr_link_other_fixture(physics, link)],
                         sizeof(orr_fixture));
        }
        uint32_t still_walking = 0;
        for (uint32_t i = 0; i < walking; i++) {
            const search *from = walks[i].from;
            uint32_t link = walks[i].link, next = physics->pairs.items[link / 2].next[link % 2];
            const orr_fixture *own = &physics->fixtures.items[from->moved->fixture];
            const orr_fixture *other =
                &physics->fixtures.items[orr_link_other_fixture(physics, link)];
            if (!orr_bounds_overlap(own->box, other->box) && answers_for(from, other))
                *ORR_NOTE(from->writer, pair_note) = (pair_note){.parted = link / 2};
            walks[still_walking].from = from;
            walks[still_walking].link = next;
            still_walking += next != 0;
        }
        walking = still_walking;
    }
}

static bool collect(void *context, uint32_t index) {
    boxes_met *met = context;
    met->fixtures[met->count++] = index;
    return met->count < ORR_MOST_BOXES_MET;
}

static void note_met(const search *from) {
    const orr_physics *physics = from->physics;
    const orr_fixture *own = &physics->fixtures.items[from->moved->fixture];
    bool fixed = !orr_may_pair_with_level(physics, own);
    boxes_met met;
    met.count = 0;
    if (from->moved->unpaired || !orr_bvh_query(&physics->dynamic_tree, own->box, collect, &met) ||
        !(fixed || orr_bvh_query(&physics->level_tree, own->box, collect, &met))) {
        from->moved->unpaired = true;
        return;
    }
    for (uint32_t i = 0; i < met.count; i++)
        note_if_new(from, met.fixtures[i]);
}

static void find_changes(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    orr_physics *physics = context;
    for (uint32_t first = begin; first < end; first += FIXTURES_AT_ONCE) {
        search searches[FIXTURES_AT_ONCE];
        uint32_t count = ORR_MIN(end - first, FIXTURES_AT_ONCE);
        for (uint32_t i = 0; i < count; i++)
            searches[i] = (search){
                physics, &physics->moved.items[first + i], {&physics->notes, begin, worker}};
        note_parted(physics, searches, count);
        for (uint32_t i = 0; i < count; i++)
            note_met(&searches[i]);
    }
}

static void apply_change(void *context, const void *note) {
    orr_physics *physics = context;
    const pair_note *change = note;
    if (change->parted)
        orr_pairs_remove(physics, change->parted);
    else if (orr_has_room_for_pair(physics))
        orr_pairs_add(physics, change->fixtures[0], change->fixtures[1]);
    else
        physics->moved.items[physics->fixtures.items[change->fixtures[0]].moved - 1].unpaired =
            true;
}

void orr_broad_phase_update_pairs(orr_physics *physics) {
    orr_physics_for(physics, physics->moved.count, FIXTURES_AT_ONCE, find_changes, physics);
    orr_physics_read_notes(physics, sizeof(pair_note), apply_change);
    orr_crowding_pair(physics);
}
