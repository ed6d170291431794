/* Godot's meshes of every class, from their resources. They live as long as the assets. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/model/model.h"

/* What an ArrayMesh has as its `imported`. */
struct surface_list {
    struct surface *surfaces;
    int count;
};

struct mesh_surface {
    struct mesh *mesh;
    const struct variant *material; /* a reference, if it has one */
    const struct surface *source;   /* with its bones and blend shapes; NULL for a primitive */
};

struct mesh_surfaces {
    struct mesh_surface *list;
    int count;
    const struct variant *shape_names; /* an array, if it has blend shapes */
};

/* A NULL resource has no surfaces. Nor has one that cannot be drawn, which is warned of. */
bool mesh_of_resource(struct assets *assets, const struct resource *resource,
                      struct mesh_surfaces *out, struct error *err);
