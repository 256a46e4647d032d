#include "base/random.h"
#include "support/rig.h"

TEST(the_front_copy_lists_what_changed_and_nothing_while_all_sleeps) {
    rig *r = rig_start();
    const orr_front *front = orr_world_front(r->world);
    orr_node ground = rig_ground(r->world), crate = rig_crate(r->world, "crate", 0, 1, 0);
    ck_assert_uint_eq(front->node_count, 0);
    rig_run(r, 1);
    ck_assert_uint_eq(rig_flags(r->world, ground), ORR_FRONT_ADDED);
    ck_assert_str_eq(front->details[orr_node_index(crate)].name, "crate");
    float height = front->nodes[orr_node_index(crate)].pose.position.y;
    rig_run(r, 1);
    ck_assert_uint_eq(front->change_count, 1);
    ck_assert_uint_eq(front->changes[0].flags, ORR_FRONT_MOVED);
    ck_assert_float_eq(front->changes[0].previous_pose.position.y, height);
    rig_run(r, 180);
    ck_assert_uint_eq(front->change_count, 0);
    ck_assert(front->nodes[orr_node_index(crate)].asleep);
    ck_assert_float_eq(front->nodes[orr_node_index(crate)].pose.position.y,
                       rig_position(r->world, crate).y);
    rig_stop(r);
}

TEST(a_placing_is_a_teleport) {
    rig *r = rig_start();
    orr_node crate = rig_crate(r->world, NULL, 0, 0, 0);
    rig_run(r, 2);
    const orr_front *front = orr_world_front(r->world);
    uint8_t teleports = front->nodes[0].teleports;
    orr_node_set_pose(r->world, crate, (orr_pose){.position.x = 50});
    rig_run(r, 1);
    ck_assert_uint_ne(front->nodes[0].teleports, teleports);
    ck_assert_float_eq(front->changes[0].previous_pose.position.x, 50);
    rig_stop(r);
}

TEST(equal_forms_are_shared) {
    rig *r = rig_start();
    orr_node_desc desc = {.form = {(orr_shape_desc[]){rig_cube(2)}, 1}};
    orr_node_create(r->world, &desc);
    orr_node_create(r->world, &desc);
    desc.form.color = 1;
    orr_node_create(r->world, &desc);
    rig_run(r, 1);
    const orr_front_node *nodes = orr_world_front(r->world)->nodes;
    ck_assert_ptr_eq(nodes[0].form, nodes[1].form);
    ck_assert_uint_ne(nodes[0].form->id, nodes[2].form->id);
    ck_assert_float_eq_tol(nodes[0].form->radius, sqrtf(3), 1e-5f);
    rig_stop(r);
}

TEST(audiences_decide_who_may_see) {
    rig *r = rig_start();
    orr_world *world = r->world;
    orr_player ann = rig_join(world, "ann"), bob = rig_join(world, "bob");
    const orr_audience audiences[] = {{0},
                                      {ORR_RELEVANCE_OWNER, .owner = ann},
                                      {.relevance = ORR_RELEVANCE_NEVER},
                                      {.groups = 6},
                                      {0}};
    const bool seen_by_ann[] = {true, true, false, false, false};
    const bool seen_by_bob[] = {true, false, false, true, true};
    orr_node children[ORR_COUNT(audiences)], parent;
    for (size_t i = 0; i < ORR_COUNT(audiences); i++) {
        parent = orr_node_create(world, &(orr_node_desc){.audience = audiences[i]});
        children[i] = orr_node_create(world, &(orr_node_desc){.parent = parent});
    }
    rig_run(r, 1);
    orr_player_set_groups(world, bob, 2);
    orr_node_hide(world, parent, ann, true);
    rig_run(r, 1);
    const orr_front *front = orr_world_front(world);
    ck_assert_uint_eq(rig_flags(world, children[4]), ORR_FRONT_AUDIENCE);
    for (size_t i = 0; i < ORR_COUNT(audiences); i++) {
        ck_assert(orr_front_may_see(front, ann, orr_node_index(children[i])) == seen_by_ann[i]);
        ck_assert(orr_front_may_see(front, bob, orr_node_index(children[i])) == seen_by_bob[i]);
    }

    // Whoever takes over Ann's slot inherits neither her rights nor what was kept from her.
    orr_world_remove_player(world, ann);
    rig_run(r, 1);
    orr_player heir = rig_join(world, "cat");
    rig_run(r, 1);
    ck_assert(!orr_front_may_see(front, heir, orr_node_index(children[1])));
    ck_assert(orr_front_may_see(front, heir, orr_node_index(children[4])));
    rig_stop(r);
}

enum {
    SLOTS = 256
};

// Knows the world only through the lists of changes, as a client does.
typedef struct mirror {
    const orr_front *front;
    uint64_t serial;
    orr_front_node nodes[SLOTS];
} mirror;

static void follow(void *context, const orr_frame *frame) {
    (void)frame;
    mirror *self = context;
    if (!self->front || self->front->serial == self->serial)
        return;
    ck_assert_uint_eq(self->front->serial, ++self->serial);
    for (uint32_t i = 0; i < self->front->change_count; i++) {
        orr_front_change change = self->front->changes[i];
        orr_front_node *mine = &self->nodes[change.index], now = self->front->nodes[change.index];
        if (change.flags & ORR_FRONT_REMOVED) {
            ck_assert_uint_eq(change.removed.id, mine->node.id);
            mine->node = NO_NODE;
        }
        if (change.flags & ORR_FRONT_ADDED) {
            ck_assert_uint_eq(mine->node.id, 0);
            *mine = now;
        }
        if (change.flags & ORR_FRONT_MOVED)
            mine->pose = now.pose;
        if (change.flags & ORR_FRONT_REVISED)
            mine->form = now.form;
    }
}

static void meddle(orr_world *world, orr_random *random, orr_node *nodes, uint32_t count) {
    orr_node *node = &nodes[orr_random_below(random, count)];
    orr_node other = nodes[orr_random_below(random, count)];
    orr_pose pose = {.position = {orr_random_between(random, -9, 9), 2, orr_random_unit(random)}};
    orr_shape_desc cube = rig_cube(orr_random_between(random, 0.2f, 1));
    uint32_t choice = orr_random_below(random, 9);
    if (!orr_node_exists(world, *node))
        *node = rig_crate(world, "some", pose.position.x, 2, pose.position.z);
    else if (choice == 0)
        orr_node_destroy(world, *node);
    else if (choice == 1)
        orr_node_attach(world, *node, other, pose);
    else if (choice == 2)
        orr_node_detach(world, *node);
    else if (choice <= 4)
        orr_node_set_enabled(world, *node, orr_random_below(random, 3));
    else if (choice == 5)
        orr_node_set_pose(world, *node, pose);
    else if (choice == 6)
        orr_joint_create(world, NULL, *node, other, &(orr_joint_desc){.type = ORR_JOINT_DISTANCE});
    else
        orr_node_set_form(world, *node, &(orr_form){&cube, 1, .intangible = choice == 7});
}

static bool is_active(const orr_world *world, orr_node node) {
    orr_node_desc desc;
    return orr_node_describe(world, node, &desc) && !desc.disabled &&
           (!desc.parent.id || is_active(world, desc.parent));
}

TEST_EACH(the_changes_alone_rebuild_the_world_whatever_is_done_to_it, 4) {
    mirror *seen = ORR_NEW(mirror);
    rig *r = rig_start_with((orr_kernel_desc){.program = {seen, .output = follow}});
    seen->front = orr_world_front(r->world);
    seen->serial = seen->front->serial;
    orr_random random = {(uint64_t)_i};
    orr_node nodes[24] = {0};
    rig_ground(r->world);
    for (int frame = 0; frame < 300; frame++) {
        for (uint32_t left = orr_random_below(&random, 6); left; left--)
            meddle(r->world, &random, nodes, ORR_COUNT(nodes));
        if (!rig_frame(r, orr_random_below(&random, 40) * ORR_MILLISECOND)->ticks)
            continue;
        int missing = 0;
        for (orr_node node = {0}; (node = orr_node_next(r->world, node)).id;) {
            if (!is_active(r->world, node))
                continue;
            const orr_front_node *mine = &seen->nodes[orr_node_index(node)];
            orr_node_desc desc;
            orr_node_describe(r->world, node, &desc);
            ck_assert(mine->node.id == node.id && mine->form->form.shapes == desc.form.shapes &&
                      orr_vec3_distance(mine->pose.position, rig_position(r->world, node)) == 0);
            missing++;
        }
        for (size_t i = 0; i < SLOTS; i++)
            missing -= seen->nodes[i].node.id != 0;
        ck_assert_int_eq(missing, 0);
    }
    rig_stop(r);
    free(seen);
}
