/* Geometry as it is drawn, and the meshes that need no file. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"
#include "renderer/base/gpu_copy.h"

/* As a Godot shader sees it, after Godot's own rounding of each attribute. */
struct vertex {
    float position[3];
    float normal[3];
    float tangent[4]; /* w is the sign of the binormal */
    float uv[2], uv2[2];
    float color[4];
};

/* What each three, two or one of a mesh's indices make. */
enum primitive { PRIMITIVE_TRIANGLES, PRIMITIVE_LINES, PRIMITIVE_POINTS };

static inline size_t primitive_corners(enum primitive primitive) {
    return primitive == PRIMITIVE_TRIANGLES ? 3 : primitive == PRIMITIVE_LINES ? 2 : 1;
}

/* Triangles are counter-clockwise from the front. The last vertex of each is the one that Godot
 * takes flat varyings from. Owns its arrays; start from {0}. */
struct mesh {
    struct vertex *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t index_count;
    enum primitive primitive;
    unsigned revision; /* whoever changes the vertices in place adds one */
    struct gpu_copy gpu;
};

/* `spider` and Godot's primitives, then NULL. */
extern const char *const mesh_names[];

/* Generates mesh_names[which]. The spider comes fitted; a primitive has Godot's default size. */
bool mesh_generate(int which, bool z_up, struct mesh *mesh, struct error *err);

/* Release `to` after a failure too. */
bool mesh_copy(const struct mesh *from, struct mesh *to, struct error *err);

void mesh_release(struct mesh *mesh);
