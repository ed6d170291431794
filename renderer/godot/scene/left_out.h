/* Warnings of the nodes that would show in Godot, and are not drawn here. */
#pragma once

#include "renderer/godot/scene/node.h"

/* Nothing within a window or a dialog is drawn. */
bool left_out_is_window(const struct scene_node *node);

/* One for each class that `is_drawn` does not know, unless its nodes show nothing in Godot either.
 */
void left_out_warn(struct scene_node *root, bool (*is_drawn)(const struct scene_node *node),
                   struct warnings *warnings);
