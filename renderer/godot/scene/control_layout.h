/* Where Godot's Controls lie: by their anchors and offsets, or where a container puts them. */
#pragma once

#include "renderer/godot/scene/canvas_node.h"

/* Sets the `rect` of each Control from `root` down, in a viewport of this size. */
void control_layout(struct canvas_node *root, vec2s size, double time);

/* For containers: the first from `child` on that they lay out, or NULL. */
struct canvas_node *control_next_laid_out(struct canvas_node *child);

/* For containers: puts a child in a cell, as its size flags ask. */
void control_fit(struct canvas_node *child, vec4s cell);

/* Whether a child asks for a share of the room that is left along an axis. */
bool control_expands(const struct canvas_node *child, int axis);
