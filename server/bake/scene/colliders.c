// Fits a shape to an object: to the bounds of its mesh, or to the cube from -1 to 1 that Blender
// draws for an empty.
#include "bake/scene/scene.h"
#include "document/keys.h"
#include "document/tree.h"
#include "schema/descriptors.h"

#define THINNEST 0.002f

json_t *orr_json_of_vector(orr_vec3 vector) {
    return json_pack("[fff]", vector.x, vector.y, vector.z);
}

json_t *orr_json_with_pose(json_t *map, orr_pose pose) {
    orr_quat turn = pose.rotation;
    json_object_set_new(map, "position", orr_json_of_vector(pose.position));
    if (orr_vec3_length_squared(orr_quat_imaginary(turn)) > 0)
        json_object_set_new(map, "rotation", json_pack("[ffff]", turn.x, turn.y, turn.z, turn.w));
    return map;
}

// A capsule lies along the longest side. A cylinder lies across the two that are most alike.
static int axis_of(const float sides[3], bool is_capsule) {
    int best = 1;
    for (int axis = 0; axis < 3; axis += 2) {
        float difference = fabsf(sides[(axis + 1) % 3] - sides[(axis + 2) % 3]);
        float least = fabsf(sides[(best + 1) % 3] - sides[(best + 2) % 3]);
        if (is_capsule ? sides[axis] > 1.01f * sides[best]
                       : difference + 0.02f * sides[axis] < least)
            best = axis;
    }
    return best;
}

static json_t *fit_round(orr_vec3 size, bool is_capsule, orr_quat *rotation) {
    const float sides[] = {size.x, size.y, size.z};
    int axis = axis_of(sides, is_capsule);
    float width = orr_max(sides[(axis + 1) % 3], sides[(axis + 2) % 3]);
    *rotation = orr_quat_from_y((orr_vec3){axis == 0, axis == 1, axis == 2});
    return json_pack("{s{sfsf}}", is_capsule ? "capsule" : "cylinder", "radius", width / 2,
                     "length", is_capsule ? orr_max(sides[axis] - width, 0) : sides[axis]);
}

static orr_bounds bounds_of_empty(const orr_scene_object *object) {
    orr_transform stretch = orr_scene_stretch(object);
    orr_mat3 axes = orr_transform_round(&stretch).linear;
    orr_vec3 half = {orr_vec3_length(axes.x), orr_vec3_length(axes.y), orr_vec3_length(axes.z)};
    return (orr_bounds){orr_vec3_negate(half), half};
}

orr_bounds orr_scene_bounds(const orr_scene_baker *baker, uint32_t node,
                            const orr_scene_model *model) {
    if (!orr_source_has_triangles(&baker->source.nodes[node]))
        return bounds_of_empty(&baker->objects[node]);
    return (orr_bounds){orr_vec3_scale(model->built.bounds.min, model->scale),
                        orr_vec3_scale(model->built.bounds.max, model->scale)};
}

// Those of a material's custom properties that a shape may have. The baker keeps them.
static json_t *part_keys_of(orr_scene_baker *baker, uint32_t material) {
    orr_array_resize(&baker->part_keys, ORR_MAX(baker->part_keys.count, material + 1));
    json_t **keys = &baker->part_keys.items[material], *value;
    if (*keys)
        return *keys;
    const char *const *texts = baker->source.material_extras;
    json_t *extras = texts ? json_loads(texts[material], 0, NULL) : NULL;
    const char *key;
    *keys = json_object();
    json_object_foreach (extras, key, value) {
        if (orr_keys_find(orr_part_fields, key, &(size_t){0}))
            json_object_set(*keys, key, value);
    }
    json_decref(extras);
    return *keys;
}

// Gives a list of {keys, parts}, in which the model's parts that have the same keys are together.
static json_t *group_parts(orr_scene_baker *baker, const orr_built_model *model) {
    json_t *groups = json_array();
    for (uint32_t part = 0; part < model->part_count; part++) {
        json_t *keys = part_keys_of(baker, model->part_materials[part]);
        size_t at = 0;
        while (at < json_array_size(groups) &&
               !json_equal(json_object_get(json_array_get(groups, at), "keys"), keys))
            at++;
        if (at == json_array_size(groups))
            json_array_append_new(groups, json_pack("{sOs[]}", "keys", keys, "parts"));
        json_array_append_new(json_object_get(json_array_get(groups, at), "parts"),
                              json_integer(part + 1));
    }
    return groups;
}

// Takes the shape.
static void add_with_materials(orr_scene_baker *baker, uint32_t node, const orr_scene_model *model,
                               json_t *shape, json_t *shapes) {
    json_t *groups = group_parts(baker, &model->built), *group;
    size_t index, count = json_array_size(groups);
    if (count > 1 && json_object_get(shape, "mesh")) {
        json_array_foreach (groups, index, group) {
            json_t *part = json_copy(shape);
            json_object_set_new(part, "mesh",
                                json_pack("{sssO}", "model", model->name, "parts",
                                          json_object_get(group, "parts")));
            json_object_update(part, json_object_get(group, "keys"));
            json_array_append_new(shapes, part);
        }
    } else {
        if (count > 1)
            orr_import_warn(baker->import,
                            "the materials of \"%s\" differ in their keys, which are left out: "
                            "only a mesh collider can have several",
                            baker->source.nodes[node].name);
        else if (count)
            json_object_update(shape, json_object_get(json_array_get(groups, 0), "keys"));
        json_array_append(shapes, shape);
    }
    json_decref(groups);
    json_decref(shape);
}

bool orr_scene_add_collider(orr_scene_baker *baker, uint32_t node, const orr_scene_model *model,
                            const char *kind, orr_scene_object *body) {
    const orr_scene_object *object = &baker->objects[node];
    bool has_mesh = orr_source_has_triangles(&baker->source.nodes[node]);
    orr_bounds bounds = orr_scene_bounds(baker, node, model);
    orr_vec3 size = orr_vec3_max(orr_vec3_sub(bounds.max, bounds.min),
                                 (orr_vec3){THINNEST, THINNEST, THINNEST});
    orr_pose offset = {orr_vec3_scale(orr_vec3_add(bounds.min, bounds.max), 0.5f),
                       ORR_QUAT_IDENTITY};
    json_t *shape;
    if (orr_same_word(kind, "none"))
        return true;
    if (orr_same_word(kind, "box")) {
        shape = json_pack("{so}", "box", orr_json_of_vector(size));
    } else if (orr_same_word(kind, "sphere")) {
        shape = json_pack("{sf}", "sphere", orr_max(size.x, orr_max(size.y, size.z)) / 2);
    } else if (orr_same_word(kind, "capsule") || orr_same_word(kind, "cylinder")) {
        shape = fit_round(size, orr_same_word(kind, "capsule"), &offset.rotation);
    } else if (orr_same_word(kind, "hull") || orr_same_word(kind, "mesh")) {
        if (!has_mesh)
            return orr_fail(baker->import->error, "it has no mesh to make a %s of", kind);
        shape = json_pack("{sssf}", orr_same_word(kind, "hull") ? "hull" : "mesh", model->name,
                          "scale", model->scale);
        offset.position = (orr_vec3){0};
    } else {
        return orr_fail(
            baker->import->error,
            "collider must be box, sphere, capsule, cylinder, hull, mesh or none, not \"%s\"",
            kind);
    }
    if (object != body)
        offset = orr_pose_mul(orr_pose_relative(body->pose, object->pose), offset);
    add_with_materials(baker, node, model, orr_json_with_pose(shape, offset), body->shapes);
    return true;
}
