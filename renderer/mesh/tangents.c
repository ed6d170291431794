#include "renderer/mesh/tangents.h"

#include "renderer/base/memory.h"
#include "renderer/mesh/corners.h"
#include "renderer/mesh/duplicates.h"

#include <stdlib.h>

void tangents_invent(struct vertex *vertex) {
    vec3s normal = vector_load(vertex->normal);
    vec3s tangent = glms_vec3_cross((vec3s){{normal.z, -normal.x, normal.y}}, normal);
    if (vector_is_zero(tangent))
        tangent = glms_vec3_cross(GLMS_YUP, normal);
    vector_store(vertex->tangent, glms_vec3_normalize(tangent));
    vertex->tangent[3] = 1;
}

static float uv_step(const struct mesh *mesh, size_t corner, size_t steps, int axis) {
    return corners_vertex(mesh, corner, steps)->uv[axis] -
           corners_vertex(mesh, corner, 0)->uv[axis];
}

/* Positive where the texture is seen unmirrored from the front. */
static float uv_area(const struct mesh *mesh, size_t corner) {
    return uv_step(mesh, corner, 2, 0) * uv_step(mesh, corner, 1, 1) -
           uv_step(mesh, corner, 1, 0) * uv_step(mesh, corner, 2, 1);
}

/* Sets w, and leaves the direction zero. */
static bool choose_signs(struct mesh *mesh, struct buffer *originals, struct error *err) {
    uint32_t *mirrored = memory_array(mesh->index_count, sizeof *mirrored, err);
    for (size_t i = 0; mirrored && i < mesh->index_count; i++)
        mirrored[i] = corners_vertex(mesh, i, 0)->tangent[3] == 0 && uv_area(mesh, i - i % 3) < 0;
    bool ok = mirrored && corners_split(mesh, mirrored, originals, err);
    for (size_t i = 0; ok && i < mesh->index_count; i++) {
        float *tangent = corners_vertex(mesh, i, 0)->tangent;
        if (tangent[3] == 0)
            memcpy(tangent, (float[]){0, 0, 0, mirrored[i] ? -1 : 1}, 4 * sizeof *tangent);
    }
    free(mirrored);
    return ok;
}

static vec3s flatten(vec3s vector, vec3s normal) {
    return glms_vec3_muladds(normal, -glms_vec3_dot(vector, normal), vector);
}

/* What a triangle adds to the tangent of one of its corners. */
static vec3s corner_share(const struct mesh *mesh, size_t corner) {
    vec3s normal = vector_load(corners_vertex(mesh, corner, 0)->normal);
    vec3s first = flatten(corners_edge(mesh, corner, 1), normal),
          second = flatten(corners_edge(mesh, corner, 2), normal);
    vec3s along_u = glms_vec3_sub(glms_vec3_scale(second, uv_step(mesh, corner, 1, 1)),
                                  glms_vec3_scale(first, uv_step(mesh, corner, 2, 1)));
    return glms_vec3_scale_as(along_u,
                              glm_signf(uv_area(mesh, corner)) * vector_angle(first, second));
}

/* Equal vertices share a tangent. */
static bool average(struct mesh *mesh, struct error *err) {
    struct vertex *vertices = mesh->vertices;
    uint32_t *firsts = duplicates_find(vertices, mesh->vertex_count, sizeof *vertices, err);
    vec3s *sums = firsts ? memory_array(mesh->vertex_count, sizeof *sums, err) : NULL;
    for (size_t i = 0; sums && i < mesh->index_count; i++) {
        uint32_t first = firsts[mesh->indices[i]];
        if (vector_is_zero(vector_load(vertices[first].tangent)) && uv_area(mesh, i) != 0)
            sums[first] = glms_vec3_add(sums[first], corner_share(mesh, i));
    }
    for (size_t i = 0; sums && i < mesh->vertex_count; i++) {
        if (isnormal(glms_vec3_norm2(sums[firsts[i]])))
            vector_store(vertices[i].tangent, glms_vec3_normalize(sums[firsts[i]]));
        else if (vector_is_zero(vector_load(vertices[i].tangent)))
            tangents_invent(&vertices[i]);
    }
    bool ok = sums;
    free(firsts);
    free(sums);
    return ok;
}

bool tangents_fill(struct mesh *mesh, struct buffer *originals, struct error *err) {
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (mesh->vertices[i].tangent[3] == 0)
            return choose_signs(mesh, originals, err) && average(mesh, err);
    return true;
}
