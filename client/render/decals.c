#include "render/decals.h"

#include "base/math.h"

#include <string.h>

static uint64_t key_of(orr_vec3 position) {
    uint32_t bits[3];
    memcpy(bits, &position, sizeof bits);
    return ((uint64_t)bits[0] << 32 | bits[2]) ^ (uint64_t)bits[1] << 16;
}

static bool lies_on(const orr_decal *decal, const orr_instance *box, orr_vec3 eye) {
    orr_quat a = decal->pose.rotation, b = box->pose.rotation;
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w &&
           orr_vec3_distance(decal->half_size, box->scale) == 0 &&
           orr_vec3_distance(orr_vec3_sub(decal->pose.position, eye), box->pose.position) == 0;
}

static void find_boxes(orr_decals *decals, const orr_batches *batches, orr_vec3 eye) {
    orr_map_clear(&decals->by_position);
    for (uint32_t i = 0; i < decals->all.count; i++)
        orr_map_set(&decals->by_position,
                    key_of(orr_vec3_sub(decals->all.items[i].decal.pose.position, eye)), i);
    orr_run boxes = orr_batch_run(&batches->by_mesh.items[ORR_MESH_BOX], ORR_BATCH_OPAQUE);
    for (uint32_t i = boxes.first; i < boxes.first + boxes.count; i++) {
        const orr_instance *box = &batches->joined.items[i];
        uint32_t found = orr_map_get(&decals->by_position, key_of(box->pose.position));
        if (found != ORR_MAP_NONE && lies_on(&decals->all.items[found].decal, box, eye)) {
            decals->all.items[found].instance = i;
            decals->all.items[found].is_mixed = true;
        }
    }
}

void orr_decals_place(orr_decals *decals, orr_batches *batches, orr_vec3 eye) {
    if (decals->all.count && batches->by_mesh.count)
        find_boxes(decals, batches, eye);
    ORR_EACH (placed, &decals->all) {
        if (placed->is_mixed)
            continue;
        orr_pose pose = placed->decal.pose;
        placed->instance = batches->joined.count;
        orr_array_push(&batches->joined,
                       (orr_instance){{orr_vec3_sub(pose.position, eye), pose.rotation},
                                      {1, 1, 1},
                                      .color = {255, 255, 255, 255}});
    }
}

void orr_decals_free(orr_decals *decals) {
    orr_array_free(&decals->all);
    orr_map_free(&decals->by_position);
}
