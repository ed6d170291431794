/* What MeshInstance3D and Sprite3D share: surfaces in materials, with the node's own settings. */
#pragma once

#include "renderer/godot/scene/world_classes.h"

struct instance_surface {
    struct mesh *mesh;
    struct material *material;
};

struct geometry_instance {
    struct instance_surface *surfaces;
    int surface_count;
    struct material *overlay;
    const char **parameters; /* the node's instance_shader_parameters, then NULL */
};

/* The caller has set the surfaces, each in its own material or in NULL. This lays the node's
 * override and overlay on them, and gives Godot's default to those that still have none. */
bool geometry_instance_load(struct assets *assets, struct scene_node *node,
                            struct geometry_instance *instance, struct error *err);

bool geometry_instance_add(struct geometry_instance *instance, struct placed_node *placed,
                           struct world *world, struct error *err);
