/* The vertices of an ArrayMesh's surface, as Godot packs them. */
#pragma once

#include "renderer/mesh/mesh.h"

enum { MOST_INFLUENCES = 8 };

struct packed_surface {
    uint64_t format; /* Godot's Mesh.ArrayFormat */
    size_t vertex_count;
    struct bytes vertices;   /* positions, normals and tangents */
    struct bytes attributes; /* colours, UVs and custom arrays */
    /* What compressed values are shares of: a corner and a size, and the UVs' spans. */
    double box[6], uv_scale[4];
};

/* The bytes that its `vertices` must have. */
size_t mesh_vertices_size(const struct packed_surface *packed);

/* Whether it has all the bytes that its format calls for. Only then may it be read. */
bool mesh_vertices_are_whole(const struct packed_surface *packed);

bool mesh_vertices_have_custom(const struct packed_surface *packed);

/* Of each vertex: 0, 4 or 8. */
size_t mesh_vertices_influence_count(const struct packed_surface *packed);

/* Sets the members that the format has. */
void mesh_vertices_read(const struct packed_surface *packed, size_t index, struct vertex *vertex);
