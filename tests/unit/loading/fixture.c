#include "fixture.h"

#include "base/memory.h"

#include <string.h>

static loaded latest;

static orr_bytes bytes_of(const char *text) {
    return (orr_bytes){(const uint8_t *)text, strlen(text)};
}

loaded load_bytes(orr_bytes bytes) {
    orr_error error;
    orr_world_file *file = orr_world_file_parse("yard.yaml", bytes, NULL, &error);
    ck_assert_msg(file, "%s", error.text);
    orr_world_destroy(latest.world);
    free(latest.nodes);
    latest.world =
        orr_world_create(&(orr_world_desc){.settings = orr_world_file_settings(file)}, &error);
    ck_assert_msg(latest.world, "%s", error.text);
    latest.settings = orr_world_get_settings(latest.world);
    latest.count = orr_world_file_body_count(file);
    latest.nodes = ORR_NEW_ARRAY(orr_node, latest.count);
    ck_assert_msg(orr_world_file_populate(file, latest.world, latest.nodes, &error), "%s",
                  error.text);
    orr_world_file_destroy(file);
    return latest;
}

loaded load(const char *text) {
    return load_bytes(bytes_of(text));
}

const char *refusal_of_bytes(orr_bytes bytes) {
    static orr_error error;
    ck_assert_msg(!orr_world_file_parse("yard.yaml", bytes, NULL, &error), "accepted: %.200s",
                  bytes.data);
    return error.text;
}

const char *refusal(const char *text) {
    return refusal_of_bytes(bytes_of(text));
}

orr_node_desc node_at(loaded file, size_t index) {
    orr_node_desc desc;
    ck_assert_uint_lt(index, file.count);
    ck_assert(orr_node_describe(file.world, file.nodes[index], &desc));
    return desc;
}

orr_joint_info joint_named(loaded file, const char *name) {
    orr_joint_info info;
    ck_assert(orr_joint_describe(file.world, orr_joint_find(file.world, name), &info));
    return info;
}
