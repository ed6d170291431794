/* Camera3D, and the Environment that it or a WorldEnvironment holds. */
#pragma once

#include "renderer/godot/scene/world_classes.h"

void camera_3d_read(struct placed_node *placed, struct camera *camera);

/* It sets a node's `loaded` only if that has an Environment. */
extern const struct world_class environment_holder_class;
void environment_holder_read(const struct scene_node *holder, struct environment *environment);
