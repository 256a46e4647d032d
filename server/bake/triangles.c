#include "bake/import.h"
#include "base/hash.h"
#include "base/math.h"

enum {
    DEEPEST_NODE = 256
};

// In double, so that a deep hierarchy far from the origin rounds once and not at every level.
typedef struct transform {
    double rows[3][4];
} transform;

// One use of a mesh by a node.
typedef struct instance {
    const struct aiMesh *mesh;
    transform placement;
    const struct aiNode *node;
} instance;

typedef struct flattening {
    orr_import *import;
    ORR_ARRAY(instance) instances;
    uint64_t faces;
    ORR_ARRAY(uint32_t) renumbered; // a mesh's vertex to one more than the model's, or 0
    const orr_influence *skin;      // of the mesh in hand, if the model has bones
    orr_map seen;                   // triangles, by the hash of their corners
} flattening;

static transform compose(const transform *parent, const struct aiMatrix4x4 *m) {
    const double local[4][4] = {{m->a1, m->a2, m->a3, m->a4},
                                {m->b1, m->b2, m->b3, m->b4},
                                {m->c1, m->c2, m->c3, m->c4},
                                {0, 0, 0, 1}};
    transform result = {0};
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 4; column++)
            for (size_t k = 0; k < 4; k++)
                result.rows[row][column] += parent->rows[row][k] * local[k][column];
    return result;
}

static orr_vec3 place(const transform *t, struct aiVector3D v) {
    float placed[3];
    for (size_t i = 0; i < 3; i++) {
        const double *row = t->rows[i];
        placed[i] = (float)(row[0] * v.x + row[1] * v.y + row[2] * v.z + row[3]);
    }
    return (orr_vec3){placed[0], placed[1], placed[2]};
}

static orr_vec3 column_of(const transform *t, size_t column) {
    return (orr_vec3){(float)t->rows[0][column], (float)t->rows[1][column],
                      (float)t->rows[2][column]};
}

static bool gather(flattening *f, const struct aiNode *node, const transform *parent,
                   uint32_t depth) {
    if (depth == DEEPEST_NODE)
        return orr_fail(f->import->error, "its nodes nest more than %d deep", DEEPEST_NODE);
    transform placement = compose(parent, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = f->import->scene->mMeshes[node->mMeshes[i]];
        orr_array_push(&f->instances, (instance){mesh, placement, node});
        f->faces += mesh->mNumFaces;
    }
    if (f->faces > ORR_MODEL_MAX_TRIANGLES)
        return orr_fail(f->import->error, "it has more than %u triangles", ORR_MODEL_MAX_TRIANGLES);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!gather(f, node->mChildren[i], &placement, depth + 1))
            return false;
    return true;
}

static uint64_t hash_point(orr_vec3 point) {
    point = orr_vec3_add(point, (orr_vec3){0}); // -0 and 0 are one place
    return orr_hash_bytes(0, &point, sizeof point);
}

// The sum over directed edges is the same from whichever corner a triangle starts, but not for its
// reverse, which is the back of a two-sided wall and must stay.
static bool is_new_triangle(flattening *f, const orr_vec3 corners[3]) {
    uint64_t hash = 0;
    for (size_t i = 0; i < 3; i++)
        hash +=
            orr_hash_mix(orr_hash_add(hash_point(corners[i]), hash_point(corners[(i + 1) % 3])));
    if (orr_map_get(&f->seen, hash) != ORR_MAP_NONE)
        return false;
    orr_map_set(&f->seen, hash, 0);
    return true;
}

static uint32_t add_vertex(flattening *f, const instance *used, orr_mat3 for_normals,
                           unsigned index, orr_vec3 face_normal) {
    uint32_t *number = &f->renumbered.items[index];
    if (*number)
        return *number - 1;
    const struct aiMesh *mesh = used->mesh;
    orr_model_vertex vertex = {.position = place(&used->placement, mesh->mVertices[index])};
    if (mesh->mNormals) {
        struct aiVector3D given = mesh->mNormals[index];
        vertex.normal =
            orr_vec3_normalize(orr_mat3_apply(for_normals, (orr_vec3){given.x, given.y, given.z}));
    }
    if (!orr_vec3_is_finite(vertex.normal) || orr_vec3_length(vertex.normal) == 0)
        vertex.normal = face_normal;
    if (mesh->mTextureCoords[0]) {
        struct aiVector3D given = mesh->mTextureCoords[0][index];
        vertex.u = isfinite(given.x) ? given.x : 0;
        vertex.v = isfinite(given.y) ? 1 - given.y : 0; // Assimp counts rows from the bottom
    }
    orr_array_push(&f->import->vertices, vertex);
    if (f->skin)
        orr_array_push(&f->import->influences, f->skin[index]);
    *number = f->import->vertices.count;
    return *number - 1;
}

static bool add_instance(flattening *f, const instance *used) {
    orr_mat3 linear = {column_of(&used->placement, 0), column_of(&used->placement, 1),
                       column_of(&used->placement, 2)};
    orr_mat3 for_normals = orr_mat3_transpose(orr_mat3_invert(linear));
    bool mirrored = orr_vec3_dot(linear.x, orr_vec3_cross(linear.y, linear.z)) < 0;
    if (f->import->bones.count) {
        orr_affine placement = {linear, column_of(&used->placement, 3)};
        f->skin = orr_import_skin(f->import, used->node, used->mesh, placement);
        if (!f->skin)
            return false;
    }
    f->renumbered.count = 0;
    orr_array_resize(&f->renumbered, used->mesh->mNumVertices);

    for (unsigned i = 0; i < used->mesh->mNumFaces; i++) {
        const struct aiFace *face = &used->mesh->mFaces[i];
        if (face->mNumIndices != 3)
            continue;
        unsigned order[3] = {face->mIndices[0], face->mIndices[mirrored ? 2 : 1],
                             face->mIndices[mirrored ? 1 : 2]};
        orr_vec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = place(&used->placement, used->mesh->mVertices[order[k]]);
            if (!orr_vec3_is_finite(corners[k]))
                return orr_fail(f->import->error, "a vertex of it is not a finite number");
        }
        orr_vec3 normal = orr_vec3_normalize(orr_vec3_cross(orr_vec3_sub(corners[1], corners[0]),
                                                            orr_vec3_sub(corners[2], corners[0])));
        if (orr_vec3_length(normal) == 0 || !is_new_triangle(f, corners)) {
            f->import->result->dropped_triangles++;
            continue;
        }
        for (size_t k = 0; k < 3; k++)
            orr_array_push(&f->import->indices, add_vertex(f, used, for_normals, order[k], normal));
    }
    return true;
}

static bool add_part(flattening *f, unsigned material) {
    orr_import *import = f->import;
    orr_model_part part = {.first_triangle = import->indices.count / 3};
    ORR_EACH (used, &f->instances)
        if (used->mesh->mMaterialIndex == material && !add_instance(f, used))
            return false;
    part.triangle_count = import->indices.count / 3 - part.first_triangle;
    if (part.triangle_count == 0)
        return true;
    if (import->parts.count == ORR_MODEL_MAX_PARTS)
        return orr_fail(import->error, "it uses more than %u materials", ORR_MODEL_MAX_PARTS);
    if (!orr_import_material(import, import->scene->mMaterials[material], &part))
        return false;
    orr_array_push(&import->parts, part);
    return true;
}

bool orr_import_triangles(orr_import *import) {
    static const transform identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    flattening f = {.import = import};
    bool done = !import->scene->mRootNode || gather(&f, import->scene->mRootNode, &identity, 0);
    for (unsigned material = 0; done && material < import->scene->mNumMaterials; material++)
        done = add_part(&f, material);
    orr_array_free(&f.instances);
    orr_array_free(&f.renumbered);
    orr_map_free(&f.seen);
    return done;
}
