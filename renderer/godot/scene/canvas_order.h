/* One canvas's nodes as items, in the order in which Godot draws them: by z, then as in the tree
 * or by y. */
#pragma once

#include "renderer/godot/scene/canvas_node.h"

struct canvas_order {
    struct buffer *entries; /* borrowed, and empty at first */
    mat4s view;             /* from the canvas to the viewport's pixels */
    uint32_t layers;        /* the visibility layers that are drawn */
    vec4s tint;             /* of its CanvasModulate */
};

/* For each root in turn. Its nodes have been placed. */
void canvas_order_visit(struct canvas_order *order, struct canvas_node *root);

/* Adds the items of all that was visited. */
bool canvas_order_add(struct canvas_order *order, double time, struct canvas_list *list,
                      struct error *err);
