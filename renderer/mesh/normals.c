/* Corners in one place that are joined through soft edges form a fan, and share a normal. */
#include "renderer/mesh/normals.h"

#include "renderer/base/memory.h"
#include "renderer/mesh/corners.h"
#include "renderer/mesh/duplicates.h"
#include "renderer/mesh/shape.h"

#include <stdlib.h>

/* Between the bend of an eight-sided leg, meant to be round, and that of a six-sided nut. */
#define HARD_EDGE_DEGREES 50

/* Places are told apart to about a millionth of the mesh, so that a seam's two sides are one. */
#define PLACE_STEPS 0x1p19

struct fans {
    struct mesh *mesh;
    double scale, centre[3]; /* into steps */
    vec3s *areas;            /* of each triangle */
    uint32_t *links;         /* from each corner towards its fan's first */
};

/* For each vertex, the first in the same place. */
static uint32_t *find_places(const struct fans *fans, struct error *err) {
    const struct mesh *mesh = fans->mesh;
    int32_t(*keys)[3] = memory_array(mesh->vertex_count, sizeof *keys, err);
    if (!keys)
        return NULL;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            keys[i][axis] = (int32_t)lrint((mesh->vertices[i].position[axis] - fans->centre[axis]) *
                                           fans->scale);
    uint32_t *places = duplicates_find(keys, mesh->vertex_count, sizeof *keys, err);
    free(keys);
    return places;
}

/* An edge goes by the corner that it leaves. For each, the first edge between the same places. */
static uint32_t *find_edges(const struct mesh *mesh, const uint32_t *places, struct error *err) {
    uint32_t(*keys)[2] = memory_array(mesh->index_count, sizeof *keys, err);
    if (!keys)
        return NULL;
    for (size_t i = 0; i < mesh->index_count; i++) {
        uint32_t from = places[mesh->indices[i]], to = places[mesh->indices[corners_next(i, 1)]],
                 third = places[mesh->indices[corners_next(i, 2)]];
        bool has_area = from != to && from != third && to != third;
        /* A collapsed triangle must not come between its neighbours. */
        keys[i][0] = has_area ? LESSER(from, to) : (uint32_t)i;
        keys[i][1] = has_area ? GREATER(from, to) : (uint32_t)i;
    }
    uint32_t *edges = duplicates_find(keys, mesh->index_count, sizeof *keys, err);
    free(keys);
    return edges;
}

static uint32_t fan_of(uint32_t *links, size_t corner) {
    while (links[corner] != corner)
        corner = links[corner] = links[links[corner]];
    return (uint32_t)corner;
}

static void join(uint32_t *links, size_t a, size_t b) {
    uint32_t first = fan_of(links, a), second = fan_of(links, b);
    links[GREATER(first, second)] = LESSER(first, second);
}

static bool is_soft(vec3s area, vec3s other) {
    return glms_vec3_dot(glms_vec3_normalize(area), glms_vec3_normalize(other)) >=
           cosf(glm_rad(HARD_EDGE_DEGREES));
}

static bool join_soft_edges(const struct fans *fans, struct error *err) {
    const struct mesh *mesh = fans->mesh;
    uint32_t *places = find_places(fans, err);
    uint32_t *edges = places ? find_edges(mesh, places, err) : NULL;
    for (size_t i = 0; edges && i < mesh->index_count; i++) {
        size_t other = edges[i];
        if (places[mesh->indices[other]] != places[mesh->indices[i]] &&
            is_soft(fans->areas[i / 3], fans->areas[other / 3])) {
            join(fans->links, i, corners_next(other, 1));
            join(fans->links, corners_next(i, 1), other);
        }
    }
    bool ok = edges;
    free(places);
    free(edges);
    return ok;
}

/* In units of the mesh's own size, in which a float neither vanishes nor overflows. */
static vec3s edge_at(const struct fans *fans, size_t corner, size_t steps) {
    return glms_vec3_scale(corners_edge(fans->mesh, corner, steps), (float)fans->scale);
}

/* Weighed by area, a large flat face stays flat beside a bevel; weighed by angle, it does not
 * matter how a face was cut into triangles. */
static bool average_fans(const struct fans *fans, struct buffer *originals, struct error *err) {
    struct mesh *mesh = fans->mesh;
    vec3s *sums = memory_array(mesh->index_count, sizeof *sums, err);
    for (size_t i = 0; sums && i < mesh->index_count; i++) {
        vec3s *sum = &sums[fans->links[i] = fan_of(fans->links, i)];
        float angle = vector_angle(edge_at(fans, i, 1), edge_at(fans, i, 2));
        *sum = glms_vec3_muladds(fans->areas[i / 3], angle, *sum);
    }
    bool ok = sums && corners_split(mesh, fans->links, originals, err);
    for (size_t i = 0; ok && i < mesh->index_count; i++) {
        float *normal = corners_vertex(mesh, i, 0)->normal;
        if (vector_is_zero(vector_load(normal))) {
            vec3s mean = glms_vec3_normalize(sums[fans->links[i]]);
            vector_store(normal, vector_is_zero(mean) ? GLMS_YUP : mean);
        }
    }
    free(sums);
    return ok;
}

static bool any_is_missing(const struct mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (vector_is_zero(vector_load(mesh->vertices[i].normal)))
            return true;
    return false;
}

bool normals_fill(struct mesh *mesh, enum normals_style style, struct buffer *originals,
                  struct error *err) {
    if (!any_is_missing(mesh))
        return true;
    struct fans fans = {.mesh = mesh};
    fans.scale = PLACE_STEPS / fmax(shape_bounds(mesh, fans.centre), 1e-30);
    fans.areas = memory_array(mesh->index_count / 3, sizeof *fans.areas, err);
    fans.links = memory_array(mesh->index_count, sizeof *fans.links, err);
    bool ok = fans.areas && fans.links;
    for (size_t i = 0; ok && i < mesh->index_count; i++) {
        fans.links[i] = (uint32_t)i;
        if (i % 3 == 0)
            fans.areas[i / 3] = glms_vec3_cross(edge_at(&fans, i, 1), edge_at(&fans, i, 2));
    }
    ok = ok && (style == NORMALS_FLAT || join_soft_edges(&fans, err)) &&
         average_fans(&fans, originals, err);
    free(fans.areas);
    free(fans.links);
    return ok;
}
