/* What all of Godot's Node3Ds have: a place, and whether they are seen. */
#pragma once

#include "renderer/godot/scene/node.h"

bool node_3d_is_one(const struct scene_node *node);

/* Relative to its parent: its `transform`, with any `position`, `rotation`, `rotation_degrees`,
 * `quaternion` or `scale` in the place of that part. */
mat4s node_3d_local(const struct scene_node *node);

/* A transform's rotation, in radians and in Godot's YXZ order. */
vec4s node_3d_euler(mat4s transform);

/* A node as it stands in the world. */
struct placed_node {
    mat4s transform;
    struct scene_node *node;
    bool is_visible;
};

/* `parent` is NULL for the root. A node of another kind starts afresh for those below it. */
struct placed_node node_3d_place(struct scene_node *node, const struct placed_node *parent);
