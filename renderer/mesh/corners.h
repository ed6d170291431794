/* A corner is a place in the indices of a mesh of triangles. */
#pragma once

#include "renderer/mesh/mesh.h"
#include "renderer/mesh/vector.h"

/* The corner `steps` further counter-clockwise in the same triangle. */
static inline size_t corners_next(size_t corner, size_t steps) {
    return corner - corner % 3 + (corner + steps) % 3;
}

static inline struct vertex *corners_vertex(const struct mesh *mesh, size_t corner, size_t steps) {
    return &mesh->vertices[mesh->indices[corners_next(corner, steps)]];
}

/* From a corner to the one `steps` further. */
static inline vec3s corners_edge(const struct mesh *mesh, size_t corner, size_t steps) {
    return glms_vec3_sub(vector_load(corners_vertex(mesh, corner, steps)->position),
                         vector_load(corners_vertex(mesh, corner, 0)->position));
}

/* Across the front of a corner's triangle, and twice its area long. */
static inline vec3s corners_area(const struct mesh *mesh, size_t corner) {
    return glms_vec3_cross(corners_edge(mesh, corner, 1), corners_edge(mesh, corner, 2));
}

/* Copies vertices until corners with different labels share none. For each copy, appends the
 * uint32_t index of its original to `originals`, unless that is NULL. */
bool corners_split(struct mesh *mesh, const uint32_t *labels, struct buffer *originals,
                   struct error *err);
