/* complete_vertices(): a surface's vertices as Godot holds them after an import. */
#include "renderer/base/memory.h"
#include "renderer/mesh/normals.h"
#include "renderer/mesh/rounding.h"
#include "renderer/mesh/tangents.h"
#include "renderer/mesh/vector.h"
#include "renderer/model/complete.h"

static bool clean_vertex(struct vertex *vertex) {
    vec3s normal = vector_unit(vector_load(vertex->normal));
    vec3s tangent = vector_unit(vector_load(vertex->tangent));
    vector_store(vertex->normal, normal);
    if (vector_is_zero(normal) || vector_is_zero(tangent)) {
        memset(vertex->tangent, 0, sizeof vertex->tangent);
    } else {
        vector_store(vertex->tangent, tangent);
        vertex->tangent[3] = vertex->tangent[3] < 0 ? -1 : 1;
    }
    rounding_store_color(vertex);
    return isfinite(vertex->position[0]) && isfinite(vertex->position[1]) &&
           isfinite(vertex->position[2]);
}

/* Puts those that hold first, and makes them add up to 1. */
static void clean_influences(struct surface *surface, struct influence *influences) {
    int kept = 0;
    float sum = 0;
    for (int i = 0; i < surface->influence_count; i++) {
        struct influence influence = influences[i];
        influences[i] = (struct influence){0};
        if (influence.weight > 0 && isfinite(influence.weight)) {
            influences[kept++] = influence;
            sum += influence.weight;
            surface->joint_count = GREATER(surface->joint_count, influence.joint + 1);
        }
    }
    for (int i = 0; i < kept; i++)
        influences[i].weight /= sum;
}

static bool clean(const struct reader *reader, struct surface *surface) {
    for (size_t i = 0; i < surface->mesh.vertex_count; i++) {
        if (!clean_vertex(&surface->mesh.vertices[i]))
            return fail(reader->err, ERR_BAD_FILE,
                        "the mesh has a vertex whose position is NaN or infinite; remove it, and "
                        "export again");
        if (surface->influences)
            clean_influences(surface, &surface->influences[i * (size_t)surface->influence_count]);
    }
    return true;
}

static void compress(const struct reader *reader, struct surface *surface) {
    struct mesh *mesh = &surface->mesh;
    if (!surface->has_own_normals || surface->influences || surface->morphs ||
        !rounding_can_compress(mesh))
        return;
    rounding_compress_positions(mesh);
    /* It is slow, and shows only where a shader steps on the normal. */
    if (!reader->options->materials)
        rounding_compress_normals(mesh);
}

/* Lengthens each of `rows` rows of items by a copy of the items that `originals` lists. */
static void *lengthen(const void *array, int rows, size_t old_count, size_t size,
                      struct bytes originals, struct error *err) {
    const uint32_t *indices = (const void *)originals.data;
    size_t added = originals.size / sizeof *indices, count = old_count + added;
    uint8_t *longer = memory_array((size_t)rows * count, size, err);
    for (size_t i = 0; longer && i < (size_t)rows; i++) {
        uint8_t *row = longer + i * count * size;
        memcpy(row, (const uint8_t *)array + i * old_count * size, old_count * size);
        for (size_t k = 0; k < added; k++)
            memcpy(row + (old_count + k) * size, row + indices[k] * size, size);
    }
    return longer;
}

/* A vertex that was split off moves as its original does. */
static bool follow_split(struct surface *surface, struct bytes originals, struct error *err) {
    size_t old_count = surface->mesh.vertex_count - originals.size / sizeof(uint32_t);
    struct influence *influences = surface->influences;
    struct morph_offset *morphs = surface->morphs;
    if (influences)
        surface->influences =
            lengthen(influences, 1, old_count,
                     (size_t)surface->influence_count * sizeof *influences, originals, err);
    if (morphs)
        surface->morphs =
            lengthen(morphs, surface->morph_count, old_count, sizeof *morphs, originals, err);
    bool ok = (!influences || surface->influences) && (!morphs || surface->morphs);
    free(influences);
    free(morphs);
    return ok;
}

static bool needs_true_tangents(const struct reader *reader, const struct surface *surface) {
    const struct model_options *options = reader->options;
    return surface->has_uvs &&
           (options->tangents || !options->materials ||
            reader->model->materials[surface->material].standard.normal_enabled);
}

static bool fill_directions(const struct reader *reader, struct surface *surface) {
    struct mesh *mesh = &surface->mesh;
    enum normals_style style = reader->wants_flat_normals ? NORMALS_FLAT : NORMALS_SMOOTH;
    struct buffer originals = {0};
    bool ok =
        normals_fill(mesh, style, &originals, reader->err) &&
        (!needs_true_tangents(reader, surface) || tangents_fill(mesh, &originals, reader->err)) &&
        (!originals.size || follow_split(surface, buffer_bytes(&originals), reader->err));
    buffer_release(&originals);
    return ok;
}

static void invent_directions(struct mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        struct vertex *vertex = &mesh->vertices[i];
        if (vector_is_zero(vector_load(vertex->normal)))
            vector_store(vertex->normal, GLMS_YUP);
        if (vertex->tangent[3] == 0)
            tangents_invent(vertex);
    }
}

bool complete_vertices(const struct reader *reader, struct surface *surface) {
    if (!clean(reader, surface))
        return false;
    /* Merging makes normals of its own, across all surfaces and after they are posed. */
    if (!surface->has_own_normals && !reader->options->materials)
        return true;
    if (surface->mesh.primitive == PRIMITIVE_TRIANGLES) {
        compress(reader, surface);
        if (!fill_directions(reader, surface))
            return false;
    }
    invent_directions(&surface->mesh);
    return true;
}
