/* Whether a scene is the same in every frame, so that it need be drawn only once. */
#pragma once

#include "renderer/scene/scene.h"

/* After scene_update() for any frame. Not for a Godot scene, whose nodes choose their textures by
 * the time. */
bool stillness_of_scene(const struct scene *scene);
