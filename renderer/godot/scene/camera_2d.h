/* Camera2D, as it stands once it has caught up with its node. */
#pragma once

#include "renderer/godot/scene/canvas_node.h"

/* From the canvas to a viewport of this size. The camera has been placed. */
mat4s camera_2d_view(const struct canvas_node *camera, vec2s size);
