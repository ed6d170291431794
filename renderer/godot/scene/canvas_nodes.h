/* The 2D half of one viewport: its canvas and its CanvasLayers, made into a list for each frame. */
#pragma once

#include "renderer/godot/scene/canvas_node.h"

/* Start from {0}. */
struct canvas_nodes {
    struct buffer layers, roots, cameras, tints; /* each in the order of the tree */
    struct buffer entries;

    /* The viewport's settings, which the caller keeps up to date. */
    vec2s size;    /* in the canvas's units */
    vec2s stretch; /* pixels to a unit */
    enum texture_filter filter;
    enum texture_repeat repeat;
    bool snaps_controls;
    uint32_t visibility_layers;
};

/* Where a node of the scene lies among them. Start from {0} below a viewport. */
struct canvas_position {
    struct canvas_node *item; /* NULL if the node is of another kind */
    size_t layer;             /* 0 for the viewport's own canvas */
};

/* Whether nodes of its class are drawn here, or steer what is. */
bool canvas_nodes_know(const struct scene_node *node);

/* For each of the viewport's nodes, of any class, parents first. `position` comes as the parent's,
 * and is left as the node's own. */
bool canvas_nodes_load(struct canvas_nodes *nodes, struct assets *assets, struct scene_node *node,
                       struct canvas_position *position, struct error *err);
void canvas_nodes_release(struct canvas_nodes *nodes);

/* From Godot's numbers for a viewport's default filter and repeat, which may ask for `outer`'s. */
void canvas_nodes_set_sampling(struct canvas_nodes *nodes, const struct canvas_nodes *outer,
                               const struct variant *filter, const struct variant *repeat);

/* For each frame, these two in turn. The first also sizes the viewports in containers. */
void canvas_nodes_place(struct canvas_nodes *nodes, double time);
bool canvas_nodes_add(struct canvas_nodes *nodes, double time, struct canvas_list *list,
                      struct error *err);
