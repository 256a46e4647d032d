#include "render/batches.h"

#include "base/math.h"

#include <string.h>

// Both tests take a sphere, relative to the eye.
static bool in_frustum(const orr_lens *lens, orr_vec3 center, float radius, float depth) {
    return fabsf(orr_vec3_dot(center, lens->right)) <=
               depth * lens->across_slope + radius * lens->across_secant &&
           fabsf(orr_vec3_dot(center, lens->up)) <=
               depth * lens->up_slope + radius * lens->up_secant;
}

static uint32_t cascades_shadowed(const orr_lens *lens, orr_vec3 center, float radius) {
    float x = orr_vec3_dot(center, lens->light_right), y = orr_vec3_dot(center, lens->light_up);
    uint32_t passes = 0;
    for (int i = 0; i < lens->cascade_count; i++) {
        const orr_cascade *cascade = &lens->cascades[i];
        float reach = cascade->reach + radius;
        bool shows = (fabsf(x - cascade->x) <= reach) & (fabsf(y - cascade->y) <= reach) &
                     (radius > cascade->texel);
        passes |= (uint32_t)shows << (ORR_BATCH_FIRST_CASCADE + i);
    }
    return passes;
}

void orr_batches_add(orr_batches *batches, const orr_lens *lens, const orr_meshes *meshes,
                     orr_mesh_id mesh, const orr_instance *instance) {
    const orr_mesh *all = meshes->all.items;
    orr_vec3 scale = instance->scale;
    float largest = orr_max(scale.x, orr_max(scale.y, scale.z));
    float radius = all[mesh].radius * largest + instance->stretch;
    orr_vec3 position = orr_vec3_sub(instance->pose.position, lens->eye), center = position;
    if (mesh > ORR_MESH_CYLINDER)
        center = orr_vec3_add(center, orr_quat_rotate(instance->pose.rotation,
                                                      orr_vec3_mul(all[mesh].center, scale)));

    bool opaque = instance->color.alpha == UINT8_MAX;
    float depth = orr_vec3_dot(center, lens->forward);
    uint32_t passes = opaque ? cascades_shadowed(lens, center, radius) : 0;
    if (in_frustum(lens, center, radius, depth))
        passes |= 1u << (opaque ? ORR_BATCH_OPAQUE : ORR_BATCH_TRANSLUCENT);
    if (!passes)
        return;

    while (all[mesh].coarser &&
           scale.x * lens->focal_length < all[mesh].coarser_below * fabsf(depth))
        mesh = all[mesh].coarser;
    orr_kept_instance kept = {*instance, mesh, passes};
    kept.instance.pose.position = position;
    orr_array_push(&batches->kept, kept);
}

// Gives each run its place and empties it, to be filled again. Returns the total length.
static uint32_t lay_out_runs(orr_batches *batches) {
    uint32_t total = 0;
    ORR_EACH (batch, &batches->by_mesh) {
        for (int pass = 0; pass < ORR_BATCH_PASSES; pass++) {
            batch->first[pass] = total;
            total += batch->count[pass];
            batch->count[pass] = 0;
        }
    }
    return total;
}

void orr_batches_sort(orr_batches *batches, uint32_t mesh_count) {
    orr_array_resize(&batches->by_mesh, mesh_count);
    orr_batch *by_mesh = batches->by_mesh.items;
    memset(by_mesh, 0, mesh_count * sizeof *by_mesh);
    ORR_EACH (kept, &batches->kept)
        for (int pass = 0; pass < ORR_BATCH_PASSES; pass++)
            by_mesh[kept->mesh].count[pass] += kept->passes >> pass & 1;

    uint32_t total = lay_out_runs(batches);
    orr_array_resize(&batches->sorted, total);
    ORR_EACH (kept, &batches->kept) {
        orr_batch *batch = &by_mesh[kept->mesh];
        for (int pass = 0; kept->passes >> pass; pass++)
            if (kept->passes >> pass & 1)
                batches->sorted.items[batch->first[pass] + batch->count[pass]++] = kept->instance;
    }
    batches->kept.count = 0;
}

void orr_batches_free(orr_batches *batches) {
    orr_array_free(&batches->kept);
    orr_array_free(&batches->by_mesh);
    orr_array_free(&batches->sorted);
}
