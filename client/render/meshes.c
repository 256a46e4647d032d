#include "render/meshes.h"

#include "base/math.h"
#include "base/memory.h"
#include "render/primitives.h"

static orr_buffer add_buffer(orr_meshes *meshes, const void *data, size_t size) {
    orr_buffer buffer = meshes->gpu->create_buffer(meshes->gpu, data, size);
    orr_array_push(&meshes->buffers, buffer);
    return buffer;
}

static orr_texture add_texture(orr_meshes *meshes, const orr_model_texture *image,
                               orr_texture_format format) {
    orr_texture_desc desc = {.format = format,
                             .width = (int)image->width,
                             .height = (int)image->height,
                             .tiled = true,
                             .pixels = image->pixels};
    orr_texture texture = meshes->gpu->create_texture(meshes->gpu, &desc);
    orr_array_push(&meshes->textures, texture);
    return texture;
}

static orr_mesh_id add_mesh(orr_meshes *meshes, orr_mesh mesh) {
    orr_mesh_id id = meshes->all.count;
    for (size_t i = 0; i < ORR_COUNT(mesh.details); i++)
        mesh.details[i] = id;
    orr_array_push(&meshes->all, mesh);
    return id;
}

// Uploads the primitive and frees it.
static orr_mesh_id add_primitive(orr_meshes *meshes, orr_primitive primitive, orr_mesh mesh) {
    mesh.index_count = primitive.indices.count;
    mesh.closed = !mesh.two_sided;
    mesh.vertices = add_buffer(meshes, primitive.vertices.items,
                               primitive.vertices.count * sizeof(orr_model_vertex));
    mesh.indices = add_buffer(meshes, primitive.indices.items, mesh.index_count * sizeof(uint32_t));
    orr_primitive_free(&primitive);
    return add_mesh(meshes, mesh);
}

static void add_details(orr_meshes *meshes, orr_mesh_id id, orr_primitive (*make)(uint32_t)) {
    orr_mesh_id rough = add_primitive(meshes, make(16), (orr_mesh){0});
    orr_mesh_id crude = add_primitive(meshes, make(8), (orr_mesh){0});
    meshes->all.items[id].details[1] = rough;
    meshes->all.items[id].details[2] = crude;
}

void orr_meshes_init(orr_meshes *meshes, orr_gpu *gpu) {
    static const uint8_t white[] = {255, 255, 255, 255}, flat[] = {128, 128, 255, 255};
    *meshes = (orr_meshes){.gpu = gpu};
    meshes->white = add_texture(meshes, &(orr_model_texture){1, 1, white}, ORR_TEXTURE_RGBA);
    meshes->flat = add_texture(meshes, &(orr_model_texture){1, 1, flat}, ORR_TEXTURE_RGBA);

    add_primitive(meshes, orr_primitive_box(), (orr_mesh){.radius = sqrtf(3)});
    add_primitive(meshes, orr_primitive_round(40), (orr_mesh){.radius = 1});
    add_primitive(meshes, orr_primitive_cylinder(40), (orr_mesh){.radius = sqrtf(2)});
    add_details(meshes, ORR_MESH_ROUND, orr_primitive_round);
    add_details(meshes, ORR_MESH_CYLINDER, orr_primitive_cylinder);
}

void orr_meshes_free(orr_meshes *meshes) {
    ORR_EACH (buffer, &meshes->buffers)
        meshes->gpu->destroy_buffer(meshes->gpu, *buffer);
    ORR_EACH (texture, &meshes->textures)
        meshes->gpu->destroy_texture(meshes->gpu, *texture);
    orr_array_free(&meshes->buffers);
    orr_array_free(&meshes->textures);
    orr_array_free(&meshes->all);
}

static void enclose(orr_mesh *mesh, const orr_model_vertex *vertices, const uint32_t *indices,
                    uint32_t index_count) {
    orr_vec3 low = {0}, high = {0};
    for (uint32_t i = 0; i < index_count; i++) {
        orr_vec3 point = vertices[indices[i]].position;
        low = i ? orr_vec3_min(low, point) : point;
        high = i ? orr_vec3_max(high, point) : point;
    }
    mesh->center = orr_vec3_lerp(low, high, 0.5f);
    mesh->radius = orr_vec3_distance(low, high) / 2;
}

// A model's images as textures, by their number from 1. Each is uploaded when it is first needed.
typedef struct texture_set {
    orr_texture_format format;
    orr_texture by_number[ORR_MODEL_MAX_TEXTURES + 1];
} texture_set;

static orr_texture texture_from(orr_meshes *meshes, texture_set *set, const orr_model *model,
                                uint32_t number) {
    if (!set->by_number[number].id)
        set->by_number[number] = add_texture(meshes, &model->textures[number - 1], set->format);
    return set->by_number[number];
}

orr_mesh_id orr_meshes_add_model(orr_meshes *meshes, const orr_model *model) {
    orr_mesh_id first = meshes->all.count;
    texture_set colors = {ORR_TEXTURE_SRGB_ALPHA, {meshes->white}};
    texture_set normals = {ORR_TEXTURE_RGBA, {meshes->flat}};
    orr_mesh whole = {
        .vertices =
            add_buffer(meshes, model->vertices, model->vertex_count * sizeof *model->vertices),
        .indices =
            add_buffer(meshes, model->vertex_indices, model->triangle_count * sizeof(uint32_t[3])),
    };
    for (uint32_t i = 0; i < model->part_count; i++) {
        const orr_model_part *part = &model->parts[i];
        orr_mesh mesh = whole;
        mesh.first_index = 3 * part->first_triangle;
        mesh.index_count = 3 * part->triangle_count;
        mesh.two_sided = part->two_sided;
        if (part->color_texture || part->normal_texture) {
            mesh.color_texture = texture_from(meshes, &colors, model, part->color_texture);
            mesh.normal_texture = texture_from(meshes, &normals, model, part->normal_texture);
        }
        enclose(&mesh, model->vertices, model->vertex_indices + mesh.first_index, mesh.index_count);
        add_mesh(meshes, mesh);
    }
    return first;
}

orr_mesh_id orr_meshes_add_copy(orr_meshes *meshes, orr_mesh_id first, uint32_t count) {
    orr_buffer vertices = add_buffer(meshes, NULL, 0);
    for (uint32_t i = 0; i < count; i++) {
        orr_mesh mesh = meshes->all.items[first + i];
        mesh.vertices = vertices;
        add_mesh(meshes, mesh);
    }
    return meshes->all.count - count;
}

orr_mesh_id orr_meshes_add_triangles(orr_meshes *meshes, const orr_vec3 *corners,
                                     uint32_t triangle_count) {
    orr_primitive facets = {0};
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        const orr_vec3 *triangle = &corners[i - i % 3];
        orr_vec3 normal = orr_vec3_normalize(orr_vec3_cross(
            orr_vec3_sub(triangle[1], triangle[0]), orr_vec3_sub(triangle[2], triangle[0])));
        orr_array_push(&facets.vertices,
                       (orr_model_vertex){.position = corners[i], .normal = normal});
        orr_array_push(&facets.indices, i);
    }
    orr_mesh mesh = {.two_sided = true};
    enclose(&mesh, facets.vertices.items, facets.indices.items, facets.indices.count);
    return add_primitive(meshes, facets, mesh);
}
