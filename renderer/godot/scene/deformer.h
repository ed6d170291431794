/* Bends a MeshInstance3D's surfaces by its skeleton and its blend shapes. */
#pragma once

#include "renderer/godot/mesh_resource.h"
#include "renderer/godot/scene/node.h"

struct deformer;

/* Sets `*out`, which stays NULL if nothing bends them. Each surface that does bend is given a mesh
 * of the deformer's. Release it after a failure too. */
bool deformer_create(struct assets *assets, struct scene_node *node, struct mesh_surfaces *surfaces,
                     struct deformer **out, struct error *err);
void deformer_release(struct deformer *deformer);

/* Bends them anew if the node's or its skeleton's properties have changed. */
void deformer_update(struct deformer *deformer);
