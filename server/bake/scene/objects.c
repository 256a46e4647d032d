// Decides what each of a scene's objects becomes.
#include "bake/builder.h"
#include "bake/scene/scene.h"
#include "base/hash.h"
#include "base/text.h"
#include "document/keys.h"
#include "loading/baked.h"
#include "schema/descriptors.h"

#include <stdio.h>
#include <string.h>

typedef struct listing {
    orr_scene_baker *baker;
    json_t *root, *objects;
    orr_map name_counts;
} listing;

// Keys are spelled as freely as in a world file.
static const json_t *extra(const orr_scene_object *object, const char *wanted) {
    const char *key;
    json_t *value;
    json_object_foreach (object->extras, key, value) {
        if (orr_same_word(key, wanted))
            return value;
    }
    return NULL;
}

static bool says(const orr_scene_object *object, const char *key, const char *word) {
    const char *text = json_string_value(extra(object, key));
    return text && orr_same_word(text, word);
}

static bool is_region(const orr_scene_object *object) {
    const json_t *sensor = extra(object, "sensor");
    return json_is_true(sensor) || json_number_value(sensor) != 0 ||
           says(object, "sensor", "true") || says(object, "sensor", "yes") ||
           extra(object, "water") || extra(object, "wind") || extra(object, "force");
}

static bool is_named_collider(const char *name) {
    return strcasestr(name, "collider") != NULL;
}

static void survey(orr_scene_baker *baker) {
    const orr_source_file *source = &baker->source;
    for (uint32_t i = 0; i < source->node_count; i++) {
        const orr_source_object *node = &source->nodes[i];
        orr_scene_object *object = &baker->objects[i];
        object->global = orr_transform_of(&node->transform);
        if (node->parent != ORR_SOURCE_NONE)
            object->global =
                orr_transform_mul(&baker->objects[node->parent].global, &object->global);
        object->pose = orr_transform_pose(&object->global);
        object->extras = node->extras ? json_loads(node->extras, JSON_DECODE_ANY, NULL) : NULL;
        for (uint32_t k = 0; node->skin && k < node->skin->joint_count; k++)
            baker->objects[node->skin->joints[k]].is_joint = true;
    }
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint32_t parent = source->nodes[i].parent;
        baker->objects[i].is_collider =
            parent != ORR_SOURCE_NONE && !source->nodes[parent].is_added &&
            !baker->objects[parent].is_joint && !baker->objects[parent].is_collider &&
            is_named_collider(source->nodes[i].name);
        if (baker->objects[i].is_collider)
            baker->objects[parent].has_colliders = true;
    }
}

static const char *collider_of(const orr_scene_baker *baker, uint32_t index,
                               const orr_scene_object *body) {
    const orr_scene_object *object = &baker->objects[index];
    const json_t *given = extra(object, "collider");
    if (given)
        return json_is_string(given) ? json_string_value(given) : "";
    if (object->has_colliders)
        return "none";
    bool needs_inside = is_region(body) || says(body, "motion", "dynamic");
    if (orr_source_has_triangles(&baker->source.nodes[index]))
        return needs_inside ? "hull" : "mesh";
    return object->is_collider || is_region(object) ? "box" : "none";
}

static bool add_child_collider(orr_scene_baker *baker, uint32_t index,
                               const orr_scene_model *model) {
    orr_scene_object *object = &baker->objects[index],
                     *body = &baker->objects[baker->source.nodes[index].parent];
    size_t shapes_before = json_array_size(body->shapes);
    if (!orr_scene_add_collider(baker, index, model, collider_of(baker, index, body), body))
        return false;
    const char *key, *name = baker->source.nodes[index].name;
    json_t *value;
    json_object_foreach (object->extras, key, value) {
        if (orr_keys_find(orr_part_fields, key, &(size_t){0}))
            for (size_t i = shapes_before; i < json_array_size(body->shapes); i++)
                json_object_set(json_array_get(body->shapes, i), key, value);
        else if (!orr_same_word(key, "collider"))
            orr_import_warn(baker->import,
                            "\"%s\" is a shape of its parent, so its \"%s\" is left out", name,
                            key);
    }
    if (object->channels[ORR_PATH_POSITION] || object->channels[ORR_PATH_ROTATION])
        orr_import_warn(baker->import,
                        "\"%s\" is a shape of its parent, so its animation is left out", name);
    return true;
}

// A mover needs a body, so one with no shape gets a speck that meets nothing.
static void add_speck(orr_scene_object *object) {
    json_t *layers = json_array();
    for (int layer = 0; layer < 32; layer++)
        json_array_append_new(layers, json_integer(layer));
    json_array_append_new(object->shapes, json_pack("{sf}", "sphere", 0.01));
    json_object_set_new(object->body, "ignores", layers);
    json_object_set_new(object->body, "invisible",
                        json_boolean(!json_object_get(object->body, "model")));
}

static void hang_from(orr_scene_object *object, const orr_scene_object *carrier) {
    char parent[2 * ORR_MAX_NAME];
    snprintf(parent, sizeof parent, "%s[%u]",
             json_string_value(json_object_get(carrier->body, "name")), carrier->ordinal);
    json_object_set_new(object->body, "parent", json_string(parent));
    orr_json_with_pose(object->body, orr_pose_relative(carrier->pose, object->pose));
}

// Only what can move holds its children. The rest stand by themselves, as static bodies are cheap.
static void place(orr_scene_baker *baker, uint32_t index) {
    orr_scene_object *object = &baker->objects[index];
    bool is_dynamic = says(object, "motion", "dynamic");
    bool is_animated = object->channels[ORR_PATH_POSITION] || object->channels[ORR_PATH_ROTATION];
    uint32_t carrier = baker->source.nodes[index].parent;
    while (carrier != ORR_SOURCE_NONE && !baker->objects[carrier].moves)
        carrier = baker->source.nodes[carrier].parent;
    object->moves =
        is_dynamic || is_animated || says(object, "motion", "kinematic") || extra(object, "mover");
    orr_pose pose = object->pose;
    if (is_animated && is_dynamic) {
        orr_import_warn(baker->import, "\"%s\" is dynamic, so its animation is left out",
                        baker->source.nodes[index].name);
    } else if (is_animated) {
        json_object_set_new(object->body, "mover", orr_scene_mover_of(baker, index, &pose));
        if (!json_array_size(object->shapes) && !object->has_colliders)
            add_speck(object);
    }
    if (carrier != ORR_SOURCE_NONE && !object->moves)
        hang_from(object, &baker->objects[carrier]);
    else
        orr_json_with_pose(object->body, pose);
}

static void add_sun(listing *list, uint32_t index) {
    const orr_source_object *node = &list->baker->source.nodes[index];
    orr_vec3 toward =
        orr_quat_rotate(list->baker->objects[index].pose.rotation, (orr_vec3){.z = 1});
    if (json_object_get(list->root, "sun")) {
        orr_import_warn(list->baker->import,
                        "the directional light \"%s\" is left out: a world has one sun",
                        node->name);
        return;
    }
    json_object_set_new(list->root, "sun", orr_json_of_vector(toward));
    json_object_set_new(
        list->root, "sunlight",
        orr_json_of_vector(orr_vec3_scale(node->light->intensity, 1 / ORR_LUX_OF_WHITE)));
}

static json_t *light_of(const orr_source_light *given) {
    orr_vec3 light = orr_vec3_max(given->intensity, (orr_vec3){0});
    float peak = orr_max(light.x, orr_max(light.y, light.z));
    orr_vec3 hue = orr_vec3_scale(light, peak > 0 ? 1 / peak : 0);
    char color[sizeof "#rrggbb"];
    snprintf(color, sizeof color, "#%02x%02x%02x", orr_srgb_of(hue.x), orr_srgb_of(hue.y),
             orr_srgb_of(hue.z));
    json_t *keys = json_pack("{sssfsfsf}", "color", color, "intensity",
                             orr_min(peak / ORR_LUX_OF_WHITE, 1e9f), "angle", given->outer_angle,
                             "inner_angle", orr_min(given->inner_angle, given->outer_angle));
    if (given->range > 0)
        json_object_set_new(keys, "range", json_real(orr_min(given->range, ORR_MAX_LIGHT_RANGE)));
    return keys;
}

static json_t *interior_of(orr_bounds box) {
    return json_pack("{soso}", "size", orr_json_of_vector(orr_vec3_sub(box.max, box.min)),
                     "position", orr_json_of_vector(orr_vec3_lerp(box.min, box.max, 0.5f)));
}

static void start_body(listing *list, uint32_t index, const orr_scene_model *model) {
    const orr_source_object *node = &list->baker->source.nodes[index];
    orr_scene_object *object = &list->baker->objects[index];
    char name[ORR_MAX_NAME + 1];
    if (!orr_text_clean(name, sizeof name, *node->name ? node->name : "object"))
        orr_import_warn(list->baker->import, "the name \"%s\" is cut to %d bytes", node->name,
                        ORR_MAX_NAME);
    uint32_t before = orr_map_get(&list->name_counts, orr_hash_text(name));
    object->ordinal = before == ORR_MAP_NONE ? 1 : before + 1;
    orr_map_set(&list->name_counts, orr_hash_text(name), object->ordinal);
    object->shapes = json_array();
    object->body =
        json_pack("{ssssso}", "name", name, "motion", "static", "shapes", object->shapes);
    if (*model->name) {
        json_object_set_new(object->body, "model", json_string(model->name));
        json_object_set_new(object->body, "scale", json_real(model->scale));
    }
    if (node->light && !node->light->directional)
        json_object_set_new(object->body, "light", light_of(node->light));
    if (extra(object, "interior"))
        json_object_set_new(object->body, "interior",
                            interior_of(orr_scene_bounds(list->baker, index, model)));
    if (object->extras && !json_is_object(object->extras))
        orr_import_warn(list->baker->import, "the extras of \"%s\" are not a map, and are left out",
                        name);
    const char *kind = node->light    ? (node->light->directional ? "sun" : "light")
                       : *model->name ? "model"
                                      : "marker";
    json_array_append_new(list->objects,
                          json_pack("{sssosO*}", "kind", kind, "body", object->body, "extras",
                                    json_is_object(object->extras) ? object->extras : NULL));
}

static bool add_object(listing *list, uint32_t index) {
    orr_scene_baker *baker = list->baker;
    const orr_source_object *node = &baker->source.nodes[index];
    orr_scene_object *object = &baker->objects[index];
    if (node->is_added || (object->is_joint && !node->mesh && !node->light))
        return true;
    if (!orr_vec3_is_finite(object->pose.position) || !orr_quat_is_finite(object->pose.rotation))
        return orr_fail(baker->import->error, "its transform is not finite");
    orr_scene_model model;
    if (!orr_scene_model_of(baker, index, &model))
        return false;
    if (object->is_collider && baker->objects[node->parent].body)
        return add_child_collider(baker, index, &model);
    start_body(list, index, &model);
    if (!orr_scene_add_collider(baker, index, &model, collider_of(baker, index, object), object))
        return false;
    place(baker, index);
    if (node->light && node->light->directional)
        add_sun(list, index);
    return true;
}

static int append(const char *text, size_t size, void *writer) {
    orr_write_raw(writer, text, size);
    return 0;
}

bool orr_build_scene(orr_import *import) {
    orr_scene_baker baker = {
        import, import->source,
        .objects = ORR_ARENA_NEW(&import->arena, orr_scene_object, import->source.node_count)};
    listing list = {&baker, json_object(), .objects = json_array()};
    json_object_set_new(list.root, "objects", list.objects);
    survey(&baker);
    orr_scene_find_channels(&baker);
    bool built = orr_scene_share_textures(&baker);
    for (uint32_t i = 0; built && i < baker.source.node_count; i++)
        built = add_object(&list, i) ||
                orr_fail_within(import->error, "the object \"%s\"", baker.source.nodes[i].name);
    orr_writer *result = &import->result->model;
    orr_write_blob(result, baker.assets.data, baker.assets.size);
    json_dump_callback(list.root, append, result, JSON_COMPACT | JSON_REAL_PRECISION(9));
    for (uint32_t i = 0; i < baker.source.node_count; i++)
        json_decref(baker.objects[i].extras);
    json_decref(list.root);
    orr_map_free(&list.name_counts);
    orr_map_free(&baker.asset_names);
    orr_map_free(&baker.models_by_recipe);
    ORR_EACH (keys, &baker.part_keys)
        json_decref(*keys);
    orr_array_free(&baker.part_keys);
    orr_array_free(&baker.models);
    orr_writer_free(&baker.assets);
    return built && (result->size <= ORR_BAKED_MAX_SCENE_BYTES ||
                     orr_fail(import->error, "its models are over the limit of %u MiB baked",
                              ORR_BAKED_MAX_SCENE_BYTES >> 20));
}
