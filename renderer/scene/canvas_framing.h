/* camera.fill for a 2D scene: all that it draws, over all frames, scaled and centred in the frame.
 */
#pragma once

#include "renderer/scene/scene.h"

/* Sets the scene's `canvas_framing`. */
bool canvas_framing_find(struct scene *scene, struct error *err);

/* Moves the items of the frame that the subject has just added. */
void canvas_framing_apply(struct scene *scene);
