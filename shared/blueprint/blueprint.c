#include "blueprint/blueprint.h"

#include "base/math.h"
#include "base/text.h"
#include "blueprint/assets.h"
#include "blueprint/brushes.h"
#include "blueprint/paint.h"
#include "blueprint/repeat.h"
#include "blueprint/scope.h"

#include <stdio.h>
#include <string.h>

static const orr_scope world_scope = {.prefix = "", .pose.rotation.w = 1};

static bool read_bodies(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                        const orr_tree *list);

void orr_blueprint_clear(orr_blueprint *blueprint) {
    blueprint->nodes.count = blueprint->joints.count = blueprint->group_count = 0;
    blueprint->values_read_again = 0;
    orr_map_clear(&blueprint->names);
}

void orr_blueprint_free(orr_blueprint *blueprint) {
    orr_array_free(&blueprint->nodes);
    orr_array_free(&blueprint->joints);
    orr_map_free(&blueprint->names);
}

static bool take_property(orr_reading *reading, const char *name, const orr_tree *tree,
                          void *context) {
    orr_blueprint_properties *properties = context;
    orr_blueprint_property *property = &properties->items[properties->count++];
    orr_text_copy(property->name, sizeof property->name, name);
    return orr_tree_to_value(reading, tree, "a property", &property->value);
}

bool orr_blueprint_read_properties(orr_reading *reading, const orr_tree *map,
                                   orr_blueprint_properties *properties) {
    *properties = (orr_blueprint_properties){0};
    if (!map)
        return true;
    properties->items = ORR_ARENA_NEW(reading->arena, orr_blueprint_property,
                                      ORR_MIN(map->count, ORR_MAX_PROPERTIES));
    return orr_tree_each_entry(reading, map, "properties", ORR_MAX_PROPERTIES, take_property,
                               properties);
}

static bool is_linked(orr_blueprint_link link) {
    return link.number || link.existing.id;
}

// `joint` has all but its descriptor, which comes from `draft`, whose anchors are in `space`.
static bool add_joint(orr_blueprint *blueprint, orr_reading *reading, const orr_joint_draft *draft,
                      orr_pose space, orr_blueprint_joint joint) {
    if (blueprint->joints.count == ORR_BLUEPRINT_MAX_JOINTS)
        return orr_refuse(reading, joint.place, "a world may have at most %u joints",
                          ORR_BLUEPRINT_MAX_JOINTS);
    if (joint.a.number == joint.b.number && joint.a.existing.id == joint.b.existing.id)
        return orr_refuse(reading, joint.place,
                          "a joint needs two different bodies as \"a\" and \"b\"; leave one out "
                          "for the world");
    orr_pose a = orr_blueprint_pose(blueprint, reading, joint.a);
    orr_pose b = orr_blueprint_pose(blueprint, reading, joint.b);
    if (!orr_joint_draft_place(reading, draft, space, is_linked(joint.a) ? &a : NULL,
                               is_linked(joint.b) ? &b : NULL, &joint.desc))
        return false;
    orr_array_push(&blueprint->joints, joint);
    return true;
}

static bool read_joint(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                       const orr_tree *tree) {
    orr_joint_draft draft;
    orr_blueprint_joint joint = {.place = tree->place};
    return orr_tree_to_joint(reading, tree, &draft) &&
           orr_scope_qualify(scope, reading, tree->place, draft.name, &joint.name) &&
           orr_scope_resolve(scope, blueprint, reading, draft.a, &joint.a) &&
           orr_scope_resolve(scope, blueprint, reading, draft.b, &joint.b) &&
           add_joint(blueprint, reading, &draft, scope->pose, joint);
}

static bool read_joints(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                        const orr_tree *list) {
    if (!orr_tree_expect_list(reading, list, "joints", ORR_BLUEPRINT_MAX_JOINTS))
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (!read_joint(blueprint, reading, scope, &list->items[i]))
            return false;
    return true;
}

// Joins each of the latest copies to the next. The joint is described as that of the first pair.
static bool chain_copies(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                         const orr_repeat *repeat, orr_vec3 origin) {
    orr_joint_draft draft;
    orr_blueprint_joint joint = {.place = repeat->joint->place};
    if (!orr_tree_to_joint(reading, repeat->joint, &draft) ||
        !orr_scope_qualify(scope, reading, joint.place, draft.name, &joint.name))
        return false;
    if (draft.a || draft.b)
        return orr_refuse(reading, joint.place,
                          "a repeat's joint is between each copy and the next, so has no a or b");
    uint32_t first = blueprint->nodes.count - repeat->total + 1;
    for (uint32_t i = 0; i + 1 < repeat->total; i++) {
        joint.a.number = first + i;
        joint.b.number = first + i + 1;
        orr_pose space = orr_pose_mul(scope->pose, orr_repeat_motion(repeat, origin, i));
        if (!add_joint(blueprint, reading, &draft, space, joint))
            return false;
    }
    return true;
}

static bool add_copies(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                       const orr_blueprint_body *body, const orr_repeat *repeat) {
    if (blueprint->nodes.count + repeat->total > ORR_BLUEPRINT_MAX_BODIES)
        return orr_refuse(reading, body->place, "a world may have at most %u bodies",
                          ORR_BLUEPRINT_MAX_BODIES);
    for (uint32_t i = 0; i < repeat->total; i++) {
        orr_pose pose = orr_repeat_pose(repeat, body->desc.pose, i);
        if (scope->outer && !is_linked(body->parent))
            pose = orr_pose_mul(scope->pose, pose);
        uint32_t color = orr_repeat_color(repeat, i, body->desc.form.color);
        orr_array_push(&blueprint->nodes, (orr_blueprint_node){body, pose, color});
        orr_scope_declare(scope, blueprint);
    }
    return !repeat->joint ||
           chain_copies(blueprint, reading, scope, repeat, body->desc.pose.position);
}

static bool read_single(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                        const orr_tree *tree) {
    orr_node_draft draft = {
        .desc = {.form = blueprint->defaults.form, .pose.rotation = ORR_QUAT_IDENTITY},
        .collision = blueprint->defaults.collision};
    if (scope->color)
        draft.desc.form.color = scope->color;
    if (!orr_tree_to_node(reading, tree, true, &draft))
        return false;

    orr_blueprint_body *body = ORR_ARENA_NEW(reading->arena, orr_blueprint_body, 1);
    *body = (orr_blueprint_body){
        .desc = draft.desc, .collision = draft.collision, .place = tree->place};
    if (scope->outer) {
        body->desc.velocity = orr_quat_rotate(scope->pose.rotation, draft.desc.velocity);
        body->desc.angular_velocity =
            orr_quat_rotate(scope->pose.rotation, draft.desc.angular_velocity);
    }
    orr_repeat repeat;
    return orr_scope_qualify(scope, reading, tree->place, draft.desc.name, &body->desc.name) &&
           orr_scope_resolve(scope, blueprint, reading, draft.parent, &body->parent) &&
           orr_blueprint_read_properties(reading, draft.properties, &body->properties) &&
           orr_tree_to_paint(reading, draft.paint, &body->paint) &&
           orr_tree_to_stamp(reading, draft.stamp, &body->stamp) &&
           orr_motions_read(reading, &draft, &body->motions) &&
           orr_tree_to_repeat(reading, draft.repeat,
                              ORR_BLUEPRINT_MAX_BODIES - blueprint->nodes.count, &repeat) &&
           add_copies(blueprint, reading, scope, body, &repeat);
}

typedef struct group_draft {
    const char *name;
    orr_pose pose;
    uint32_t color;
    const orr_tree *bodies, *scene, *joints, *repeat;
} group_draft;

static const orr_field group_keys[] = {
    {ORR_KEY("name", STRING, group_draft, name)},
    {ORR_KEYS_OF(group_draft, pose, orr_pose_fields)},
    {ORR_KEY("color", COLOR, group_draft, color)},
    {ORR_KEY("scene", TREE, group_draft, scene)},
    {ORR_KEY("bodies", TREE, group_draft, bodies)},
    {ORR_KEY("joints", TREE, group_draft, joints)},
    {ORR_KEY("repeat", TREE, group_draft, repeat)},
    {0},
};

// Each copy of a group is read anew, so copies count against the limit on values as aliases do.
static bool check_copies(orr_blueprint *blueprint, orr_reading *reading, const orr_tree *tree,
                         const orr_repeat *repeat) {
    if (repeat->joint)
        return orr_refuse(reading, repeat->joint->place,
                          "a repeat can join the copies of a body, but not those of a group");
    if (repeat->total > 1)
        blueprint->values_read_again += orr_tree_weight(tree) * (repeat->total - 1);
    return blueprint->values_read_again <= ORR_TREE_MAX_VALUES ||
           orr_refuse(reading, tree->place, "the copies of groups come to over %u values here",
                      ORR_TREE_MAX_VALUES);
}

// An error names the object, at the place of the scene's name.
static bool read_scene(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                       const orr_tree *tree) {
    const orr_asset_source *assets = orr_asset_source_of(reading);
    if (!assets->scene)
        return orr_refuse(reading, tree->place, "only a world file can have a scene");
    const orr_found_scene *scene = assets->scene(assets->context, reading, tree);
    orr_reading unplaced = *reading;
    unplaced.file = NULL;
    for (uint32_t i = 0; scene && i < scene->body_count; i++) {
        orr_tree body = scene->bodies[i];
        body.place = tree->place;
        if (!read_single(blueprint, &unplaced, scope, &body)) {
            orr_fail_within(reading->error, "%s: the object %s", tree->text,
                            orr_tree_phrase(orr_tree_find(&body, "name")).text);
            return orr_refuse_here(reading, tree->place);
        }
    }
    if (scene && scene->has_sun) {
        blueprint->sun = orr_quat_rotate(scope->pose.rotation, scene->sun);
        blueprint->sunlight = scene->sunlight;
    }
    return scene != NULL;
}

static bool read_group(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                       const orr_tree *tree) {
    group_draft group = {.pose.rotation = ORR_QUAT_IDENTITY, .color = scope->color};
    orr_repeat repeat;
    const char *name = NULL;
    if (!orr_keys_read(reading, tree, "a group", group_keys, &group) ||
        !orr_scope_qualify(scope, reading, tree->place, group.name, &name) ||
        !orr_tree_to_repeat(reading, group.repeat,
                            ORR_BLUEPRINT_MAX_BODIES - blueprint->nodes.count, &repeat) ||
        !check_copies(blueprint, reading, tree, &repeat))
        return false;

    char prefix[ORR_MAX_NAME + 2];
    snprintf(prefix, sizeof prefix, "%s%s", name ? name : scope->prefix, name ? "." : "");
    for (uint32_t i = 0; i < repeat.total; i++) {
        orr_scope inner = {
            .outer = scope,
            .id = ++blueprint->group_count,
            .prefix = prefix,
            .pose = orr_pose_mul(scope->pose, orr_repeat_pose(&repeat, group.pose, i)),
            .color = orr_repeat_color(&repeat, i, group.color),
        };
        if ((group.scene && !read_scene(blueprint, reading, &inner, group.scene)) ||
            (group.bodies && !read_bodies(blueprint, reading, &inner, group.bodies)) ||
            (group.joints && !read_joints(blueprint, reading, &inner, group.joints)))
            return false;
    }
    return true;
}

static bool read_body(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                      const orr_tree *tree) {
    return orr_tree_find(tree, "bodies") || orr_tree_find(tree, "scene")
               ? read_group(blueprint, reading, scope, tree)
               : read_single(blueprint, reading, scope, tree);
}

static bool read_bodies(orr_blueprint *blueprint, orr_reading *reading, const orr_scope *scope,
                        const orr_tree *list) {
    if (!orr_tree_expect_list(reading, list, "bodies", ORR_BLUEPRINT_MAX_BODIES))
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (!read_body(blueprint, reading, scope, &list->items[i]))
            return false;
    return true;
}

bool orr_blueprint_read_bodies(orr_blueprint *blueprint, orr_reading *reading,
                               const orr_tree *list) {
    return read_bodies(blueprint, reading, &world_scope, list);
}

bool orr_blueprint_read_body(orr_blueprint *blueprint, orr_reading *reading, const orr_tree *tree) {
    return read_body(blueprint, reading, &world_scope, tree);
}

bool orr_blueprint_read_joints(orr_blueprint *blueprint, orr_reading *reading,
                               const orr_tree *list) {
    return read_joints(blueprint, reading, &world_scope, list);
}

bool orr_blueprint_read_joint(orr_blueprint *blueprint, orr_reading *reading,
                              const orr_tree *tree) {
    return read_joint(blueprint, reading, &world_scope, tree);
}
