/* The classes of node that add to the 3D world. world_nodes.c lists them. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/godot/scene/node_3d.h"
#include "renderer/scene/world.h"

struct world_class {
    /* Either may be NULL. What `load` keeps is the node's `loaded`. */
    bool (*load)(struct assets *assets, struct scene_node *node, struct error *err);
    void (*release)(struct scene_node *node);
    /* For each frame in which the node is visible. */
    bool (*add)(struct placed_node *placed, struct world *world, struct error *err);
    /* If set, and the node has `loaded`, moves it from where its properties put it. */
    void (*place)(struct placed_node *placed, const struct placed_node *parent);
};

extern const struct world_class mesh_instance_class, sprite_3d_class, light_3d_class,
    skeleton_3d_class, bone_attachment_class;
