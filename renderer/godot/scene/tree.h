/* A .tscn as a tree of nodes: instanced and inherited scenes are put in place, with the properties
 * that outer files lay over them. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/godot/scene/node.h"

enum { TREE_MOST_NODES = 200000, TREE_MOST_DEPTH = 256 };

/* `scene` is a PackedScene. Give the root to node_release() when done. NULL on failure. */
struct scene_node *tree_build(struct assets *assets, const struct resource *scene,
                              struct error *err);
