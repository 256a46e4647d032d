#include "support/rig.h"

TEST(a_node_is_described_as_it_was_made) {
    rig *r = rig_start();
    orr_node_desc made = {.name = "crate",
                          .form = {.color = 0xe07a5fff, .body.mass = 3},
                          .pose.position = {1, 2, 3},
                          .velocity = {4, 5, 6}},
                  read;
    orr_node node = rig_add(r->world, made, rig_cube(2));
    ck_assert(orr_node_describe(r->world, node, &read));
    ck_assert_str_eq(read.name, "crate");
    ck_assert_uint_eq(read.form.color, 0xe07a5fff);
    ck_assert_float_eq(read.form.shapes[0].size.y, 2);
    ck_assert_float_eq(read.pose.rotation.w, 1);
    assert_vec3_near(read.pose.position, 0, 1, 2, 3);
    assert_vec3_near(read.velocity, 0, 4, 5, 6);
    ck_assert_float_eq_tol(orr_body_mass(r->world, node), 3, 1e-5f);
    rig_stop(r);
}

TEST(a_name_finds_the_oldest_node_that_has_it) {
    rig *r = rig_start();
    orr_node twins[3];
    for (int i = 0; i < 3; i++)
        twins[i] = rig_crate(r->world, "twin", 2.0f * (float)i, 0, 0);
    for (int i = 0; i < 3; i++) {
        ck_assert_uint_eq(orr_node_find(r->world, "twin").id, twins[i].id);
        orr_node_destroy(r->world, twins[i]);
    }
    ck_assert_uint_eq(orr_node_find(r->world, "twin").id, 0);
    ck_assert_uint_eq(orr_world_error_count(r->world), 0);
    rig_stop(r);
}

TEST(a_stale_handle_is_an_error_even_after_its_slot_is_reused) {
    rig *r = rig_start();
    orr_node old = rig_crate(r->world, NULL, 0, 0, 0);
    orr_node_destroy(r->world, old);
    rig_run(r, 1);
    orr_node heir = rig_crate(r->world, NULL, 0, 0, 0);
    ck_assert_uint_eq(orr_node_index(heir), orr_node_index(old));
    assert_refused(r->world, orr_node_destroy(r->world, old), "stale");
    assert_refused(r->world, orr_body_add_impulse(r->world, old, (orr_vec3){1, 0, 0}), "stale");
    assert_refused(r->world, orr_node_attach(r->world, heir, old, (orr_pose){0}), "stale");
    assert_refused(r->world, orr_property_set(r->world, old, "a", NUMBER(1)), "stale");
    assert_refused(r->world, orr_body_mass(r->world, (orr_node){UINT64_MAX}) > 0, "stale");
    assert_refused(r->world, orr_body_wake(r->world, NO_NODE), "no node was given");
    ck_assert(orr_node_exists(r->world, heir));
    rig_stop(r);
}

TEST(bad_descriptions_are_refused_and_leave_nothing_behind) {
    rig *r = rig_start();
    orr_shape_desc cube = rig_cube(1), flat = rig_cube(0), mesh = {.kind = ORR_SHAPE_MESH};
    const struct {
        orr_node_desc desc;
        const char *reason;
    } cases[] = {
        {{.pose.position.x = NAN}, "position"},
        {{.pose.position.z = 1e7f}, "position"},
        {{.pose.rotation.w = INFINITY}, "rotation"},
        {{.velocity.y = INFINITY}, "velocity"},
        {{.name = "\xff"}, "UTF-8"},
        {{.name = "0123456789012345678901234567890123456789012345678901234567890123"}, "63 bytes"},
        {{.form = {&flat, 1}}, "size"},
        {{.form = {&mesh, 1}}, "geometry"},
        {{.form = {NULL, 1}}, "shapes"},
        {{.form = {&cube, ORR_MAX_SHAPES + 1}}, "at most"},
        {{.form = {&cube, 1, .body.mass = NAN}}, "mass"},
        {{.form.model.hash = {1}}, "model"},
        {{.audience.relevance = 9}, "relevance"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++)
        assert_refused(r->world, orr_node_create(r->world, &cases[i].desc).id, cases[i].reason);
    assert_refused(r->world, orr_node_create(r->world, NULL).id, "must be given");
    ck_assert_uint_eq(orr_world_count(r->world).nodes, 0);
    ck_assert_uint_eq(orr_world_count(r->world).bodies, 0);
    rig_stop(r);
}

TEST(shapes_are_added_changed_and_removed_under_a_running_body) {
    rig *r = rig_start();
    rig_ground(r->world);
    orr_node crate = rig_crate(r->world, NULL, 0, 0.5f, 0);
    rig_run(r, 60);
    orr_shape_desc second = rig_cube(1);
    second.offset.position.x = 1;
    assert_done(r->world, orr_node_add_shape(r->world, crate, &second));
    ck_assert_float_eq_tol(orr_body_mass(r->world, crate), 2000, 1);
    assert_done(r->world, orr_node_remove_shape(r->world, crate, 0));
    ck_assert_float_eq_tol(orr_body_mass(r->world, crate), 1000, 1);
    assert_refused(r->world, orr_node_remove_shape(r->world, crate, 1), "no such shape");
    assert_done(r->world, orr_node_remove_shape(r->world, crate, 0));
    ck_assert_uint_eq(orr_world_count(r->world).bodies, 1);
    assert_refused(r->world, orr_body_wake(r->world, crate), "no body");
    assert_done(r->world, orr_node_add_shape(r->world, crate, &second));
    rig_run(r, 30);
    assert_vec3_near(rig_position(r->world, crate), 0.02f, 0, 0.5f, 0);
    rig_stop(r);
}

TEST(a_new_colour_does_not_wake_a_body) {
    rig *r = rig_start();
    rig_ground(r->world);
    orr_node crate = rig_crate(r->world, NULL, 0, 0.5f, 0);
    rig_run(r, 120);
    orr_node_desc desc;
    orr_node_describe(r->world, crate, &desc);
    desc.form.color = 0xff0000ff;
    assert_done(r->world, orr_node_set_form(r->world, crate, &desc.form));
    ck_assert(orr_body_asleep(r->world, crate));
    rig_stop(r);
}

TEST(geometry_made_at_run_time_can_be_stood_on) {
    rig *r = rig_start();
    const float heights[] = {2, 2, 2, 2};
    orr_geometry_desc field = {ORR_SHAPE_HEIGHT_FIELD, .heights = heights, .columns = 2, .rows = 2,
                               .spacing = 10};
    orr_asset asset = orr_asset_create(r->world, "mesa", &field);
    orr_asset found = orr_asset_find(r->world, "mesa");
    ck_assert_mem_eq(&asset, &found, sizeof asset);
    orr_shape_desc shape = {.kind = ORR_SHAPE_HEIGHT_FIELD, .geometry = asset};
    assert_refused(r->world, orr_node_create(r->world, &(orr_node_desc){.form = {&shape, 1}}).id,
                   "static or kinematic");
    rig_add(r->world, (orr_node_desc){.form.body.motion = ORR_MOTION_STATIC}, shape);
    orr_node crate = rig_crate(r->world, NULL, 0, 3, 0);
    rig_run(r, 90);
    assert_vec3_near(rig_position(r->world, crate), 0.02f, 0, 2.5f, 0);
    rig_stop(r);
}

TEST(a_volume_has_no_body_and_pushes_what_is_in_it) {
    rig *r = rig_start();
    orr_node_desc lift = {.form.volume = {ORR_VOLUME_FORCE, .acceleration = {0, 19.62f, 0}}};
    orr_node volume = rig_add(r->world, lift, rig_cube(100));
    orr_node crate = rig_crate(r->world, NULL, 0, 0, 0);
    rig_run(r, 60);
    ck_assert_uint_eq(orr_world_count(r->world).bodies, 1);
    assert_vec3_near(orr_body_velocity(r->world, crate), 0.05f, 0, 9.81f, 0);
    orr_node_destroy(r->world, volume);
    rig_run(r, 60);
    assert_vec3_near(orr_body_velocity(r->world, crate), 0.05f, 0, 0, 0);
    rig_stop(r);
}

TEST(changing_gravity_wakes_the_sleepers) {
    rig *r = rig_start();
    rig_ground(r->world);
    orr_node crate = rig_crate(r->world, NULL, 0, 0.5f, 0);
    rig_run(r, 120);
    ck_assert(orr_body_asleep(r->world, crate));
    assert_done(r->world, orr_world_set_gravity(r->world, (orr_vec3){0, 5, 0}));
    rig_run(r, 60);
    ck_assert_float_gt(rig_position(r->world, crate).y, 2);
    ck_assert_float_eq(orr_world_front(r->world)->settings->gravity.y, 5);
    rig_stop(r);
}
