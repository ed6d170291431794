/* The uniforms that a node, 2D or 3D, gives values of its own. */
#pragma once

#include "renderer/godot/scene/node.h"
#include "renderer/scene/material.h"

/* The names of its instance_shader_parameters, then NULL. NULL when out of memory. */
const char **instance_uniforms_list(const struct scene_node *node, struct arena *arena);

/* Replaces a material and its next passes by copies that have instance uniforms of their own, and
 * share the numbers of all others. False when out of memory. */
bool instance_uniforms_unshare(struct material **link, struct arena *arena);

/* For each frame, on such a copy. */
void instance_uniforms_set(struct material *material, const struct scene_node *node,
                           const char **names);
