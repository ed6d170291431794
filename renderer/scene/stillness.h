/* Whether a scene is the same in every frame, so that it need be drawn only once. */
#pragma once

#include "renderer/scene/scene.h"

/* Its subject is drawn in `material` with `main`, or else in a model's own materials. */
bool stillness_of_scene(const struct scene *scene, const struct material *material,
                        const struct slot *main);
