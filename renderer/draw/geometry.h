/* The driver's copy of a mesh. */
#pragma once

#include "renderer/gl/gl.h"
#include "renderer/program/program.h"
#include "renderer/scene/bounds.h"

struct geometry {
    const struct mesh *mesh;
    unsigned revision; /* of the mesh, when it was copied */
    struct bounds bounds;
    GLuint layout, vertices, indices;
    GLuint edges; /* pairs of indices, once they have been drawn */
    GLuint part;  /* the indices that geometry_draw_part() was last given */
};

struct index_list {
    const uint32_t *indices;
    size_t count;
};

/* Made on first use, kept in mesh->gpu, and brought up to date. NULL on failure. */
struct geometry *geometry_of(struct mesh *mesh, struct error *err);

/* `topology` is what a program makes of triangles. Lines and points stay as they are. */
bool geometry_draw(struct geometry *geometry, enum topology topology, struct error *err);

/* Only these triangles of the mesh. */
void geometry_draw_part(struct geometry *geometry, struct index_list triangles);
