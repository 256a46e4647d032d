// The JSON Schema and the Lua types say of each key what its row says. With ORRERY_GENERATE set,
// which is what `./dev generate` does, they are rewritten to. A key that its reader makes sense of
// by hand is described by hand.
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "blueprint/assets.h"
#include "blueprint/brushes.h"
#include "blueprint/motions.h"
#include "blueprint/paint.h"
#include "fixture.h"
#include "loading/settings.h"
#include "world/components/component.h"

typedef struct description {
    const char *name;
    const orr_field *fields;
} description;

static const description definitions[] = {
    {"world", orr_settings_draft_keys}, {"defaults", orr_form_fields},
    {"player", orr_player_fields},      {"dash", orr_dash_fields},
    {"body", orr_node_fields},          {"body", orr_shape_draft_keys},
    {"shape", orr_pose_fields},         {"shape", orr_shape_draft_keys},
    {"group", orr_pose_fields},         {"round", orr_shape_fields},
    {"flow", orr_volume_fields},        {"force", orr_force_fields},
    {"stamp", orr_stamp_keys},          {"paint_layer", orr_paint_layer_fields},
    {"mover", orr_mover_keys},          {"keyframe", orr_mover_key_fields},
    {"body", orr_collision_fields},     {"shape", orr_part_fields},
    {"joint", orr_joint_fields},        {"animation", orr_animation_fields},
    {"light", orr_light_fields},        {"material", orr_material_keys},
    {"interior", orr_interior_fields},  {"locomotion", orr_locomotion_fields},
    {"gesture", orr_gesture_fields},    {"vehicle", orr_vehicle_keys},
    {"seat", orr_seat_fields},          {"placed_model", orr_placed_model_keys},
    {"body", orr_component_draft_keys}, {"camera", orr_camera_fields},
    {"defaults", orr_collision_fields},
};

static const description classes[] = {
    {"Traits", orr_form_fields},
    {"Traits", orr_audience_fields},
    {"Traits", orr_collision_fields},
    {"Part", orr_part_fields},
    {"Flow", orr_volume_fields},
    {"Force", orr_force_fields},
    {"Mover", orr_mover_keys},
    {"Keyframe", orr_mover_key_fields},
    {"Animation", orr_animation_fields},
    {"JointTuning", orr_joint_fields},
    {"Controller", orr_controller_fields},
    {"Dash", orr_dash_fields},
    {"PaintLayer", orr_paint_layer_fields},
    {"Brush", orr_brush_keys},
    {"Stamp", orr_stamp_keys},
    {"CameraSettings", orr_camera_fields},
    {"Light", orr_light_fields},
    {"Material", orr_material_keys},
    {"Interior", orr_interior_fields},
    {"Locomotion", orr_locomotion_fields},
    {"Gesture", orr_gesture_fields},
    {"Vehicle", orr_vehicle_keys},
    {"Fittings", orr_component_draft_keys},
};

static void assert_current(const char *path, const char *text) {
    orr_bytes bytes = {(const uint8_t *)text, strlen(text)};
    if (getenv("ORRERY_GENERATE"))
        ck_assert(orr_file_write(path, bytes, NULL));
    orr_writer file = {0};
    ck_assert(orr_file_read(path, 1 << 20, &file, NULL));
    ck_assert_msg(strcmp((char *)file.data, text) == 0, "%s is out of date: ./dev generate", path);
    orr_writer_free(&file);
}

static json_t *reference(const char *name) {
    return json_pack("{ss+}", "$ref", "#/$defs/", name);
}

static json_t *limit(double value) {
    return fabs(value) < 1e15 && value == floor(value) ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

static json_t *schema_of_number(orr_range range) {
    if (range.angle)
        return reference("angle");
    json_t *schema = json_pack("{ss}", "type", range.whole ? "integer" : "number");
    if (range.min < range.max) {
        json_object_set_new(schema, range.above_min ? "exclusiveMinimum" : "minimum",
                            limit(range.min));
        json_object_set_new(schema, "maximum", limit(range.max));
    }
    return schema;
}

static json_t *schema_of_numbers(orr_range range, int count) {
    return json_pack("{sssosisi}", "type", "array", "items", schema_of_number(range), "minItems",
                     count, "maxItems", count);
}

static void define(json_t *all, const char *name, const orr_field *fields);

static json_t *schema_of(json_t *all, const orr_field *key) {
    json_t *words;
    switch (key->type) {
    case ORR_FIELD_BOOL:
        return json_pack("{ss}", "type", "boolean");
    case ORR_FIELD_WORD:
        words = json_array();
        for (const char *const *word = key->words; *word; word++)
            json_array_append_new(words, json_string(*word));
        return json_pack("{so}", "enum", words);
    case ORR_FIELD_VECTOR:
        return schema_of_numbers(key->range, 3);
    case ORR_FIELD_LIMIT:
        return json_pack("{s[o{sb}]}", "anyOf", schema_of_numbers(key->range, 2), "const", false);
    case ORR_FIELD_RECORD:
        define(all, key->name, key->fields);
        return reference(key->name);
    case ORR_FIELD_COLOR:
        return reference("color");
    case ORR_FIELD_BITS:
        return reference("bits");
    case ORR_FIELD_ROTATION:
        return reference("rotation");
    case ORR_FIELD_STRING:
        return reference("name");
    default:
        return schema_of_number(key->range);
    }
}

static void define(json_t *all, const char *name, const orr_field *fields) {
    if (!json_object_get(all, name))
        json_object_set_new(all, name,
                            json_pack("{sss{}s{s{}}sb}", "type", "object", "properties",
                                      "patternProperties", "^(x-|\\$|<<$)", "additionalProperties",
                                      false));
    json_t *keys = json_object_get(json_object_get(all, name), "properties");
    ORR_EACH_FIELD (key, fields) {
        if (key->type == ORR_FIELD_INCLUDE)
            define(all, name, key->fields);
        // A file cannot name a player or a node.
        if (!orr_field_is_key(key) || key->type == ORR_FIELD_PLAYER || key->type == ORR_FIELD_NODE)
            continue;
        if (key->type == ORR_FIELD_TREE) {
            ck_assert_msg(json_object_get(keys, key->name), "%s lacks %s", name, key->name);
            continue;
        }
        json_t *schema = schema_of(all, key);
        if (key->help)
            json_object_set_new(schema, "description", json_string(key->help));
        json_object_set_new(keys, key->name, schema);
    }
}

TEST(the_json_schema_is_what_the_tables_give) {
    const char *path = DOCS "/world.schema.json";
    json_t *schema = json_load_file(path, JSON_REJECT_DUPLICATES, NULL);
    for (size_t i = 0; i < ORR_COUNT(definitions); i++)
        define(json_object_get(schema, "$defs"), definitions[i].name, definitions[i].fields);
    char *dumped = json_dumps(schema, JSON_INDENT(2) | JSON_REAL_PRECISION(7)), *text;
    ck_assert_int_gt(asprintf(&text, "%s\n", dumped), 0);
    assert_current(path, text);
    free(dumped);
    free(text);
    json_decref(schema);
}

static void print_type(FILE *out, const orr_field *key) {
    static const char *const types[] = {
        [ORR_FIELD_BOOL] = "boolean",    [ORR_FIELD_U32] = "integer",
        [ORR_FIELD_COLOR] = "Color",     [ORR_FIELD_BITS] = "Bits",
        [ORR_FIELD_NODE] = "Node|false", [ORR_FIELD_PLAYER] = "Player|false",
        [ORR_FIELD_FLOAT] = "number",    [ORR_FIELD_OPTIONAL] = "number",
        [ORR_FIELD_VECTOR] = "Vector",   [ORR_FIELD_ROTATION] = "Rotation",
        [ORR_FIELD_STRING] = "string",   [ORR_FIELD_LIMIT] = "Angle[]|false"};
    if (key->type == ORR_FIELD_RECORD) {
        ORR_EACH_FIELD (inner, key->fields) {
            fprintf(out, "%s %s?: ", inner == key->fields ? "{" : ",", inner->name);
            print_type(out, inner);
        }
        fputs(" }", out);
    } else if (key->words) {
        for (const char *const *word = key->words; *word; word++)
            fprintf(out, "%s\"%s\"", word == key->words ? "" : "|", *word);
    } else {
        fputs(key->type != ORR_FIELD_LIMIT && key->range.angle ? "Angle" : types[key->type], out);
    }
}

// Puts a key's line in place of the one that its class has, or else at the end of the class.
static char *annotate_key(char *text, const char *class, const orr_field *key) {
    char *line = NULL, *start = NULL, *result = NULL;
    size_t size;
    ck_assert_int_gt(asprintf(&line, "\n---@class %s", class), 0);
    for (start = strstr(text, line); start && !strchr(":\n", start[strlen(line)]);)
        start = strstr(start + 1, line);
    ck_assert_msg(start, "there is no class %s", class);
    free(line);
    ck_assert_int_gt(asprintf(&line, "\n---@field %s%s ", key->name, key->required ? "" : "?"), 0);
    char *end = strstr(start, "\n\n"), *at = strstr(start, line);
    at = at && at < end ? at : end;
    ck_assert_msg(key->type != ORR_FIELD_TREE || at < end, "%s lacks %s", class, key->name);
    FILE *out = open_memstream(&result, &size);
    if (key->type == ORR_FIELD_TREE) {
        fputs(text, out);
    } else {
        fprintf(out, "%.*s%s", (int)(at - text), text, line);
        print_type(out, key);
        fprintf(out, "%s%s%s", key->help ? " " : "", key->help ? key->help : "",
                at < end ? strchr(at + 1, '\n') : end);
    }
    fclose(out);
    free(line);
    free(text);
    return result;
}

static char *annotate(char *text, const char *class, const orr_field *fields) {
    ORR_EACH_FIELD (key, fields) {
        if (key->type == ORR_FIELD_INCLUDE)
            text = annotate(text, class, key->fields);
        else if (orr_field_is_key(key))
            text = annotate_key(text, class, key);
    }
    return text;
}

TEST(the_lua_types_are_what_the_tables_give) {
    const char *path = SOURCE_DIR "/server/script/orrery.lua";
    orr_writer file = {0};
    ck_assert(orr_file_read(path, 1 << 20, &file, NULL));
    char *text = (char *)file.data;
    for (size_t i = 0; i < ORR_COUNT(classes); i++)
        text = annotate(text, classes[i].name, classes[i].fields);
    assert_current(path, text);
    free(text);
}
