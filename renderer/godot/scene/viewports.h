/* A scene's own viewport and its SubViewports, each with its 2D nodes and its view of a world. They
 * live in the assets' arena. */
#pragma once

#include "renderer/godot/scene/sub_viewport.h"

/* Start from {0}. */
struct viewports {
    struct assets *assets;
    struct scene_node *loading;
    struct canvas_nodes nodes;
    struct sub_viewport *first; /* in the order of the tree */
    vec2s window;
    struct color clear_color;
};

bool viewports_know(const struct scene_node *node);

/* Loads all the nodes, 3D ones too, for a window of this size. It leaves assets->viewport_texture
 * set, for the caller to clear. Release it after a failure too. */
bool viewports_load(struct viewports *viewports, struct assets *assets, struct scene_node *root,
                    vec2s window, struct error *err);
void viewports_release(struct viewports *viewports);

/* For each frame, with the scene's own viewport. The first settles all sizes, and comes before its
 * world is filled. The second adds its 2D items, and makes its inputs the SubViewports it shows. */
void viewports_place(struct viewports *viewports, const struct viewport *own, double time);
bool viewports_add(struct viewports *viewports, struct viewport *own, double time,
                   struct error *err);
