/* Godot's meshes of every class, from their resources. They live as long as the assets. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/mesh/mesh.h"

struct mesh_surface {
    struct mesh *mesh;
    const struct resource *material; /* or NULL */
};

struct mesh_surfaces {
    struct mesh_surface *list;
    int count;
};

/* A NULL resource has no surfaces. Nor has one that cannot be drawn, which is warned of. */
bool mesh_of_resource(struct assets *assets, const struct resource *resource,
                      struct mesh_surfaces *out, struct error *err);
