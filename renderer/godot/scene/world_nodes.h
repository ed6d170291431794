/* The 3D half of a scene: its nodes, made into a world for each frame. */
#pragma once

#include "renderer/godot/scene/world_classes.h"

/* Whether nodes of its class are drawn here, or steer what is. */
bool world_nodes_know(const struct scene_node *node);

/* For any node; these pass over those of other classes. */
bool world_nodes_load(struct assets *assets, struct scene_node *node, struct error *err);
void world_nodes_release(struct scene_node *node);

/* What one viewport has of 3D. */
struct world_view {
    struct scene_node *top;         /* above all the nodes that share its world */
    struct scene_node *camera;      /* or NULL */
    struct scene_node *environment; /* a WorldEnvironment or the camera, if either has one */
    bool has_nodes, has_light;      /* of its own; a WorldEnvironment counts as a light */
};

/* `viewport` is a SubViewport, or the scene's root. The nodes have been loaded. */
struct world_view world_nodes_survey(struct scene_node *viewport);

/* Adds the items and lights, and sets the camera and the environment if the view has them. */
bool world_nodes_add(const struct world_view *view, struct world *world, struct error *err);
