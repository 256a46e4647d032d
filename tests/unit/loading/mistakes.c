// A mistake is refused with its file, line and column, and its cause.
#include "base/memory.h"
#include "fixture.h"

#define TWO "bodies: [{name: p, sphere: 1}, {name: q, sphere: 1}]\n"

static const struct {
    const char *text, *error;
} mistakes[] = {
    {"bodies:\n  - {sphere: 1, postion: [0, 1, 0]}",
     "yard.yaml:2:17: unknown key \"postion\" in a body; did you mean \"position\"?"},
    {"\xef\xbb\xbf"
     "bodies:\r\n  - {name: 箱箱, zzz: 1}",
     ":2:16: unknown key \"zzz\" in a body"},
    {"", ":1:1: the file is empty"},
    {"name: a", ":1:1: a world needs \"bodies\""},
    {"- 1", ":1:1: a world must be a map of keys and values, not a list of 1"},
    {"bodies: 3", ":1:9: bodies must be a list, not \"3\""},
    {"bodies: []\nBODIES: []", ":2:1: \"bodies\" is given twice"},
    {"bodies: []\n---\nbodies: []", ":3:1: a second document"},
    {"bodies:\n\t- {sphere: 1}", ":2:1: YAML allows no tab here"},
    {"bodies: [{sphere: 1]", ":1:20: did not find expected ',' or '}'"},
    {"bodies: []\nname: caf\xe9", ":2:10: this is not Unicode text"},
    {"name:\xc2\xa0yard\nbodies: []", "is the no-break space at 1:6 meant as a space?"},
    {"```yaml\nbodies: []", ":1:1: a ` is not YAML"},
    {"bodies: &all [*all]", ":1:15: *all has no finished anchor"},
    {"bodies: [{<<: 1}]", ":1:15: << merges maps"},
    {"bodies: [{position: [0, 0, 0]}]", ":1:10: a body needs a box"},
    {"bodies: [{sphere: 1, box: [1, 1, 1]}]", ":1:22: this is already a sphere"},
    {"bodies: [{sphere: big}]", ":1:19: a sphere's radius must be a finite number, not \"big\""},
    {"bodies: [{sphere: .inf}]", ":1:19: a sphere's radius must be a finite number"},
    {"bodies: [{sphere: 1e999}]", ":1:19: a sphere's radius must be a finite number"},
    {"bodies: [{box: [1, .nan, 1]}]", ":1:20: a box's size must be a finite number"},
    {"bodies: [{box: [1, 0, 1]}]", ":1:20: a box's size must be more than 0"},
    {"bodies: [{sphere: -1}]", ":1:19: a sphere's radius must be more than 0"},
    {"bodies: [{sphere: 1, mass: 1e-60}]", ":1:28: mass must be more than 0"},
    {"bodies: [{sphere: 1, mass: 2 kg}]", ":1:28: mass must be a finite number"},
    {"bodies: [{capsule: {radius: 1}}]", ":1:20: a capsule needs \"length\""},
    {"bodies: [{box: [1, 1]}]", ":1:16: a box's size must be a list of 3 numbers, not a list of 2"},
    {"bodies: [{sphere: 0,5}]", ":1:19: 0,5 reads as two values; a decimal comma"},
    {"bodies: [{box: [1, 0,5, 1]}]", ":1:20: a box's size must be 3 numbers, not 4; if 0,5 has"},
    {"bodies:\n- sphere: 1,5", ":2:11: a sphere's radius is \"1,5\"; a decimal comma"},
    {"bodies:\n- sphere: 1\n  color: #fff", "color must be like \"#e07a5f\", with the quotes"},
    {"bodies: [{sphere: 1, motion: fixed}]", ":1:30: motion must be dynamic, static or kinematic"},
    {"bodies: [{sphere: 1, restitution: 2}]", ":1:35: restitution must be from 0 to 1"},
    {"bodies: [{sphere: 1, rotation: [0, 0, 0, 0]}]", ":1:32: rotation is all zeros"},
    {"bodies: [{sphere: 1, rotation: [0, 90, 0]}]", "or like {yaw: 90deg}"},
    {"bodies: [{sphere: 1, rotation: {yaw: 90}}]", "or degrees, written as 90deg"},
    {"bodies: [{sphere: 1, scale: 2}]", "scale is for a model"},
    {"bodies: [{hull: [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]}]", "yard.yaml:1:17: "},
    {"bodies: [{height_field: {heights: [[0, 0], [0]]}}]", ":1:44: a row of heights must be"},
    {"bodies: [{height_field: {heights: [[0, 0], [0, 0]]}, motion: dynamic}]", "cannot be dynamic"},
    {"bodies: [{mesh: absent.obj}]", ":1:17: there is no file absent.obj"},
    {"bodies: []\nlogic: [absent.lua]", ":2:9: there is no file absent.lua"},
    {"bodies: []\ntick_rate: 59.5", ":2:12: tick_rate must be a whole number"},
    {"bodies: []\nplayer: {dashes: {zip: {impulse: [0, 1, 0]}}}", "actions have no \"zip\""},
    {"bodies: []\nplayer: {controller: character, height: 0.3}", "yard.yaml:2:9: "},
    {"bodies: []\nbounds: {min: [1, 1, 1], max: [0, 0, 0]}", "yard.yaml:2:9: the bounds' min"},
    {"bodies: []\nbounds: {max: [5, 5, 5]}\nplayer: {spawn: [[0, 1, 0], [0, 9, 0]]}",
     ":3:29: this spawn point is outside the world's bounds"},
    {TWO "joints: [{type: weld, a: p, b: qq}]", ":2:32: no body so far is named \"qq\"; did you"},
    {TWO "joints: [{type: weld, a: p, b: p}]", ":2:10: a joint needs two different bodies"},
    {TWO "joints: [{type: hinge, a: p, limit: [-45, 45]}]", ":2:37: a hinge's limit is in radians"},
    {TWO "joints: [{type: hinge, a: p, motor: {speed: 1}}]", "without a max_force"},
    {TWO "joints: [{type: hinge, a: p, spring: {target: 1}}]", "without a frequency"},
    {TWO "joints: [{type: weld, a: p, limit: [0, 1]}]", ":2:36: a weld joint has no limit"},
    {TWO "joints: [{type: hinge, a: p, length: 1}]", "a hinge joint has no length"},
    {TWO "joints: [{type: ball, a: p, steering: 1}]", "a ball joint has no steering"},
    {TWO "joints: [{type: wheel, a: p, axis: [0, 2, 0]}]", "must lie across its axis"},
    {TWO "joints: [{type: distance, a: p, limit: [-2, -1]}]", "limited to less than 0"},
    {TWO "joints: [{type: distance, a: p, b: q, anchor: [0, 1, 0]}]", "anchor_a and anchor_b"},
    {"bodies: [{sphere: 1, wind: {force: [0, 1, 0]}}]", "unknown key \"force\" in wind"},
    {"bodies: [{sphere: 1, force: {velocity: [0, 1, 0]}}]", "unknown key \"velocity\" in force"},
    {"bodies: [{cylinder: {radius: 1, length: 0}}]", "a cylinder's length must be more than 0"},
    {"bodies: [{name: p, sphere: 1, repeat: {count: 3, step: [2, 0, 0]}}]\n"
     "joints: [{type: weld, a: p}]",
     ":2:26: say which \"p\": from \"p[1]\" to \"p[3]\""},
};

TEST_EACH(a_mistake_is_located_and_explained, ORR_COUNT(mistakes)) {
    assert_contains(refusal(mistakes[_i].text), mistakes[_i].error);
}

TEST(a_body_without_a_shape_is_told_how_to_be_a_marker) {
    assert_contains(refusal("bodies: [{name: tee}]"), "a marker has an empty list of shapes");
    orr_world_file *file = orr_world_file_load(
        test_file("golf.yaml", "player: {spawn: tee}\nbodies: [{name: tee, shapes: []}]"), NULL,
        NULL);
    ck_assert_ptr_nonnull(file);
    orr_world_file_destroy(file);
}

TEST(a_missing_file_or_an_unknown_world_is_named) {
    orr_error error;
    ck_assert(!orr_world_file_load("no/such.yaml", NULL, &error));
    assert_contains(error.text, "no/such.yaml");
    ck_assert(!orr_world_file_load("playgrond", NULL, &error));
    assert_contains(error.text, "playgrond is neither a file nor a bundled world (arena, ");
}
