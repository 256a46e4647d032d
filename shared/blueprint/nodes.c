#include "blueprint/assets.h"
#include "blueprint/descriptors.h"
#include "model/asset.h"

#include <string.h>

const orr_field *orr_volume_keys(orr_volume_kind kind) {
    return kind == ORR_VOLUME_FORCE ? orr_force_fields : orr_volume_fields;
}

typedef struct body_draft {
    orr_node_draft node;
    orr_shape_draft shape;
    const orr_tree *shapes, *model, *volumes[3];
} body_draft;

const orr_field orr_body_keys[] = {
    {ORR_KEYS_OF(body_draft, shape, orr_shape_draft_keys)},
    {ORR_KEYS_OF(body_draft, node.desc, orr_node_fields)},
    {ORR_KEYS_OF(body_draft, node.collision, orr_collision_fields)},
    {ORR_KEY("shapes", TREE, body_draft, shapes)},
    {ORR_KEY("model", TREE, body_draft, model)},
    {ORR_KEY("wind", TREE, body_draft, volumes[0])},
    {ORR_KEY("force", TREE, body_draft, volumes[1])},
    {ORR_KEY("water", TREE, body_draft, volumes[2])},
    {ORR_KEY("parent", TREE, body_draft, node.parent)},
    {ORR_KEY("properties", TREE, body_draft, node.properties)},
    {ORR_KEY("paint", TREE, body_draft, node.paint)},
    {ORR_KEY("stamp", TREE, body_draft, node.stamp)},
    {ORR_KEY("repeat", TREE, body_draft, node.repeat)},
    {ORR_KEY("mover", TREE, body_draft, node.mover)},
    {ORR_KEY("animation", TREE, body_draft, node.animation)},
    {ORR_KEY("bone", TREE, body_draft, node.bone)},
    {ORR_KEYS_OF(body_draft, node.components, orr_component_draft_keys)},
    {0},
};

// The tree's text does not last as long as a blueprint.
static const char *keep(const orr_reading *reading, const char *text) {
    return text ? orr_arena_copy(reading->arena, text, strlen(text)) : NULL;
}

static bool read_compound(orr_reading *reading, const orr_tree *list, orr_node_draft *node) {
    if (!orr_tree_expect_list(reading, list, "shapes", ORR_MAX_SHAPES))
        return false;
    orr_shape_desc *shapes = ORR_ARENA_NEW(reading->arena, orr_shape_desc, list->count);
    orr_part_desc *parts = ORR_ARENA_NEW(reading->arena, orr_part_desc, list->count);
    node->desc.form.shapes = shapes;
    node->desc.form.shape_count = list->count;
    node->collision.parts = parts;
    node->collision.part_count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        orr_part_desc *part = &parts[node->collision.part_count];
        bool differs;
        if (!orr_tree_to_part(reading, &list->items[i], &shapes[i], part, &differs))
            return false;
        part->shape = i;
        part->surface = keep(reading, part->surface);
        node->collision.part_count += differs;
        if (node->collision.part_count > ORR_MAX_PARTS)
            return orr_refuse(reading, list->items[i].place,
                              "at most %d of a body's shapes may differ from it", ORR_MAX_PARTS);
    }
    return true;
}

static bool has_model(const orr_form *form) {
    return !orr_asset_is_none(&form->model);
}

static bool has_shape_from(const orr_form *form, orr_shape_kind first) {
    for (uint32_t i = 0; i < form->shape_count; i++)
        if (form->shapes[i].kind >= first)
            return true;
    return false;
}

static bool has_surface(const orr_form *form) {
    return has_shape_from(form, ORR_SHAPE_MESH);
}

// Geometry is scaled as it is built, and a model as it is drawn. The two must not come apart.
static bool read_scale(orr_reading *reading, const orr_tree *tree, body_draft *body,
                       orr_shape_kind given) {
    orr_form *form = &body->node.desc.form;
    if (body->shape.scale == 0)
        return true;
    if (given == ORR_SHAPE_NONE && !body->shapes && !body->model &&
        has_shape_from(form, ORR_SHAPE_HULL))
        return orr_refuse(
            reading, tree->place,
            "to scale a hull, a mesh or a height field, give it again with the scale");
    form->model_scale = has_model(form) ? body->shape.scale : 0;
    return has_model(form) || given >= ORR_SHAPE_HULL ||
           orr_refuse(reading, tree->place,
                      "scale is for a model, a hull, a mesh or a height field");
}

static bool read_shapes(orr_reading *reading, const orr_tree *tree, body_draft *body) {
    orr_form *form = &body->node.desc.form;
    orr_shape_desc shape = {0};
    orr_asset source = {0};
    if (!orr_shape_draft_finish(reading, tree, &body->shape, &shape, &source))
        return false;
    if (!orr_asset_is_none(&source)) {
        form->model = source;
        form->model_scale = 0;
    }
    if (shape.kind != ORR_SHAPE_NONE) {
        if (body->shapes)
            return orr_refuse(reading, body->shapes->place,
                              "this body is already a %s; move that into \"shapes\"",
                              orr_shape_word(shape.kind));
        form->shapes = orr_arena_copy(reading->arena, &shape, sizeof shape);
        form->shape_count = 1;
        body->node.collision.part_count = 0;
    }
    return (!body->shapes || read_compound(reading, body->shapes, &body->node)) &&
           (!body->model || orr_tree_to_model(reading, body->model, &form->model)) &&
           read_scale(reading, tree, body, shape.kind);
}

static bool read_volume(orr_reading *reading, body_draft *body) {
    orr_volume_desc *volume = &body->node.desc.form.volume;
    bool seen = false;
    for (uint32_t i = 0; i < ORR_COUNT(body->volumes); i++) {
        const orr_tree *tree = body->volumes[i];
        orr_volume_kind kind = ORR_VOLUME_WIND + i;
        if (!tree)
            continue;
        if (seen)
            return orr_refuse(reading, tree->place, "a body may be one of wind, force and water");
        seen = true;
        if (orr_tree_is_false(tree)) {
            if (volume->kind == kind)
                *volume = (orr_volume_desc){0};
            continue;
        }
        if (volume->kind != kind)
            *volume = (orr_volume_desc){.kind = kind};
        if (!orr_keys_read(reading, tree, orr_volume_words[kind], orr_volume_keys(kind), volume))
            return false;
    }
    return true;
}

static bool finish_new(orr_reading *reading, const orr_tree *tree, body_draft *body) {
    orr_form *form = &body->node.desc.form;
    const orr_tree *const *components = body->node.components.trees;
    bool is_bare = form->shape_count == 0 && !has_model(form);
    bool only_lights = is_bare && (components[ORR_KEY_LIGHT] || components[ORR_KEY_INTERIOR]);
    if (is_bare && !body->shapes && !only_lights && !components[ORR_KEY_VEHICLE])
        return orr_refuse(
            reading, tree->place,
            "a body needs a box, sphere, capsule, cylinder, hull, mesh, height_field, "
            "shapes or model; a marker has an empty list of shapes");
    bool stays_put = only_lights || has_surface(form) || form->body.sensor ||
                     form->volume.kind != ORR_VOLUME_NONE;
    if (stays_put && !orr_tree_find(tree, "motion"))
        form->body.motion = ORR_MOTION_STATIC;
    return true;
}

// A body's own density must not lose to a mass from the defaults, from a merge or from before.
static bool density_outranks_mass(const orr_tree *map) {
    const orr_tree *density = orr_tree_find(map, "density");
    const orr_tree *mass = orr_tree_find(map, "mass");
    return density && (!mass || (orr_tree_is_merged(mass) && !orr_tree_is_merged(density)));
}

bool orr_tree_to_node(orr_reading *reading, const orr_tree *tree, bool is_new,
                      orr_node_draft *node) {
    body_draft body = {.node = *node};
    orr_form *form = &body.node.desc.form;
    if (!orr_keys_read(reading, tree, "a body", orr_body_keys, &body) ||
        !read_shapes(reading, tree, &body) || !read_volume(reading, &body) ||
        (is_new && !finish_new(reading, tree, &body)))
        return false;
    if (form->body.mass > 0 && density_outranks_mass(tree))
        form->body.mass = 0;
    body.node.collision.surface = keep(reading, body.node.collision.surface);
    *node = body.node;
    return !has_surface(form) || form->body.motion != ORR_MOTION_DYNAMIC ||
           orr_refuse(reading, tree->place,
                      "a mesh or a height field cannot be dynamic; use a hull, or make it static");
}
