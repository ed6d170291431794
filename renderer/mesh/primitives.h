/* Godot's primitive meshes, triangle for triangle. */
#pragma once

#include "renderer/mesh/shape.h"

/* In the order of mesh_names, after the spider. */
enum solid_kind {
    SOLID_SPHERE,
    SOLID_BOX,
    SOLID_PLANE,
    SOLID_QUAD,
    SOLID_CYLINDER,
    SOLID_CAPSULE,
    SOLID_TORUS,
    SOLID_PRISM
};

/* Each kind reads only its own. */
struct solid {
    enum solid_kind kind;
    double radius, height;
    double top_radius;   /* of a cylinder, whose `radius` is at the bottom */
    double inner_radius; /* of a torus, whose `radius` is the outer one */
    int segments, rings; /* around the y axis; and along it, or around a torus's tube */
    bool is_hemisphere, has_top, has_bottom;
    double size[3], offset[3];
    int cuts[3];
    int facing_axis; /* of a plane or a quad, which has two sizes and cuts */
    double apex;     /* of a prism, from its left to its right */
};

struct solid primitives_defaults(enum solid_kind kind);

/* It has no more than this. */
double primitives_triangles(const struct solid *solid);

void primitives_generate(const struct solid *solid, struct shape *shape);
