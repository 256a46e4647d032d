// Imports a scene's nodes as bones, with its skins and animations. A mesh without a skin is bound
// wholly to its own node, so rigid parts move by the same means.
#include "bake/import.h"
#include "base/text.h"

#include <assimp/cimport.h>
#include <stdio.h>
#include <string.h>

// How much each binding pulls on one vertex.
typedef struct pulls {
    uint16_t bindings[ORR_INFLUENCES];
    float weights[ORR_INFLUENCES];
} pulls;

static orr_vec3 vector_of(struct aiVector3D v) {
    return (orr_vec3){v.x, v.y, v.z};
}

static orr_quat quat_of(struct aiQuaternion q) {
    return orr_quat_normalize((orr_quat){q.x, q.y, q.z, q.w});
}

static bool can_move(const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mNumBones)
            return true;
    return scene->mNumAnimations > 0;
}

static bool add_bones(orr_import *import, const struct aiNode *node, uint32_t parent) {
    uint32_t index = import->bones.count;
    if (index == ORR_MAX_BONES)
        return false;
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&node->mTransformation, &scale, &rotation, &position);
    orr_bone bone = {.parent = parent,
                     .rest = {vector_of(position), quat_of(rotation), vector_of(scale)}};
    orr_text_clean(bone.name, sizeof bone.name, node->mName.data);
    orr_array_push(&import->bones, bone);
    orr_array_push(&import->bone_nodes, node);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_bones(import, node->mChildren[i], index))
            return false;
    return true;
}

static uint32_t bone_named(const orr_import *import, const struct aiString *name) {
    for (uint32_t i = 0; i < import->bones.count; i++)
        if (strcmp(import->bone_nodes.items[i]->mName.data, name->data) == 0)
            return i;
    return ORR_SKELETON_NONE;
}

static orr_clip_key key_of(const struct aiNodeAnim *channel, orr_track_kind kind, unsigned index,
                           double rate) {
    if (kind == ORR_TRACK_ROTATION) {
        const struct aiQuatKey *key = &channel->mRotationKeys[index];
        return (orr_clip_key){(float)(key->mTime / rate), quat_of(key->mValue)};
    }
    const struct aiVectorKey *key =
        &(kind == ORR_TRACK_POSITION ? channel->mPositionKeys : channel->mScalingKeys)[index];
    return (orr_clip_key){(float)(key->mTime / rate),
                          {key->mValue.x, key->mValue.y, key->mValue.z, 0}};
}

static orr_bone_clip clip_of(orr_import *import, const struct aiAnimation *animation,
                             unsigned number) {
    double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 1;
    orr_clip_track *tracks =
        ORR_ARENA_NEW(&import->arena, orr_clip_track, 3 * (size_t)animation->mNumChannels);
    orr_bone_clip clip = {.seconds = (float)(animation->mDuration / rate), .tracks = tracks};
    orr_text_clean(clip.name, sizeof clip.name, animation->mName.data);
    if (!clip.name[0])
        snprintf(clip.name, sizeof clip.name, "clip%u", number);
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        const unsigned counts[] = {channel->mNumPositionKeys, channel->mNumRotationKeys,
                                   channel->mNumScalingKeys};
        uint32_t bone = bone_named(import, &channel->mNodeName);
        for (unsigned kind = 0; bone != ORR_SKELETON_NONE && kind < ORR_COUNT(counts); kind++) {
            orr_clip_key *keys = ORR_ARENA_NEW(&import->arena, orr_clip_key, counts[kind]);
            for (unsigned k = 0; k < counts[kind]; k++)
                keys[k] = key_of(channel, kind, k, rate);
            if (counts[kind])
                tracks[clip.track_count++] = (orr_clip_track){bone, kind, keys, counts[kind]};
        }
    }
    return clip;
}

bool orr_import_skeleton(orr_import *import) {
    const struct aiScene *scene = import->scene;
    if (!scene->mRootNode || !can_move(scene))
        return true;
    if (!add_bones(import, scene->mRootNode, ORR_SKELETON_NONE)) {
        orr_import_warn(import, "it has more than %u nodes, so it is not animated", ORR_MAX_BONES);
        import->bones.count = 0;
        return true;
    }
    if (scene->mNumAnimations > ORR_MAX_CLIPS)
        return orr_fail(import->error, "it has more than %u animations", ORR_MAX_CLIPS);
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        orr_array_push(&import->clips, clip_of(import, scene->mAnimations[i], i + 1));
    return true;
}

static bool is_same_place(orr_vec3 a, orr_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool bind(orr_import *import, uint32_t bone, orr_affine to_bone, uint16_t *binding) {
    for (*binding = 0; *binding < import->bindings.count; ++*binding) {
        const orr_skin_binding *known = &import->bindings.items[*binding];
        if (known->bone == bone && is_same_place(known->to_bone.shift, to_bone.shift) &&
            is_same_place(known->to_bone.linear.x, to_bone.linear.x) &&
            is_same_place(known->to_bone.linear.y, to_bone.linear.y) &&
            is_same_place(known->to_bone.linear.z, to_bone.linear.z))
            return true;
    }
    orr_array_push(&import->bindings, (orr_skin_binding){bone, to_bone});
    return import->bindings.count <= ORR_MAX_BINDINGS ||
           orr_fail(import->error, "its skins have more than %u joints", ORR_MAX_BINDINGS);
}

// Keeps the strongest, in order.
static void add_pull(pulls *vertex, uint16_t binding, float weight) {
    if (!isfinite(weight))
        return;
    for (uint32_t k = ORR_INFLUENCES; k-- > 0 && weight > vertex->weights[k];) {
        if (k + 1 < ORR_INFLUENCES) {
            vertex->bindings[k + 1] = vertex->bindings[k];
            vertex->weights[k + 1] = vertex->weights[k];
        }
        vertex->bindings[k] = binding;
        vertex->weights[k] = weight;
    }
}

// The strongest takes what rounding leaves over, and all if nothing pulls.
static orr_influence influence_of(const pulls *vertex) {
    double total = 0;
    for (uint32_t k = 0; k < ORR_INFLUENCES; k++)
        total += vertex->weights[k];
    orr_influence influence = {.weights = {ORR_FULL_WEIGHT}};
    memcpy(influence.bindings, vertex->bindings, sizeof influence.bindings);
    for (uint32_t k = 1; k < ORR_INFLUENCES && total > 0; k++) {
        influence.weights[k] = (uint8_t)lround(vertex->weights[k] / total * ORR_FULL_WEIGHT);
        influence.weights[0] -= influence.weights[k];
    }
    return influence;
}

static bool add_joint(orr_import *import, const struct aiBone *joint, const orr_affine *to_mesh,
                      pulls *vertices) {
    const struct aiMatrix4x4 *m = &joint->mOffsetMatrix;
    orr_affine offset = {{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                         {m->a4, m->b4, m->c4}};
    uint32_t bone = bone_named(import, &joint->mName);
    uint16_t binding;
    if (bone == ORR_SKELETON_NONE)
        return orr_fail(import->error, "a joint of its skin is not in its scene");
    if (!bind(import, bone, orr_affine_mul(&offset, to_mesh), &binding))
        return false;
    for (unsigned i = 0; i < joint->mNumWeights; i++)
        add_pull(&vertices[joint->mWeights[i].mVertexId], binding, joint->mWeights[i].mWeight);
    return true;
}

const orr_influence *orr_import_skin(orr_import *import, const struct aiNode *node,
                                     const struct aiMesh *mesh, orr_affine placement) {
    orr_affine to_mesh = {.linear = orr_mat3_invert(placement.linear)};
    to_mesh.shift = orr_vec3_negate(orr_mat3_apply(to_mesh.linear, placement.shift));
    uint32_t own_bone = 0;
    while (import->bone_nodes.items[own_bone] != node)
        own_bone++;
    uint16_t rigid;
    if (!bind(import, own_bone, to_mesh, &rigid))
        return NULL;

    pulls *vertices = ORR_ARENA_NEW(&import->arena, pulls, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        vertices[i] = (pulls){.bindings = {rigid}};
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        if (!add_joint(import, mesh->mBones[i], &to_mesh, vertices))
            return NULL;
    orr_influence *influences = ORR_ARENA_NEW(&import->arena, orr_influence, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        influences[i] = influence_of(&vertices[i]);
    return influences;
}
